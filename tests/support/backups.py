"""Backups of one space, made, changed and restored in memory."""

import io
import json

from doxa.operations.backup.dump import back_up
from doxa.operations.backup.file_format import read_records, write_records
from doxa.operations.backup.restore import restore


def saved(memory):
    memory.service.recall_log.flush()
    with memory.database.connect() as connection:
        back_up(connection, file := io.BytesIO(), [memory.space])
    return file.getvalue()


def restored(memory, data, **options):
    with memory.database.connect() as connection:
        return restore(connection, io.BytesIO(data), [memory.space], **options)


def rewritten(data, change):
    header, *records = read_records(io.BytesIO(data))
    write_records(file := io.BytesIO(), header, json.loads(change(json.dumps(records))))
    return file.getvalue()
