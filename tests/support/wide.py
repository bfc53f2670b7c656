"""Reads a wide table as the command would, with no server."""

import io

import pyarrow
from pyarrow import parquet

from doxa.core.errors import DoxaError
from doxa.importer.files import Importer
from doxa.importer.options import Options
from doxa.importer.read_options import read_options_of
from doxa.importer.readers.claim_formats import read_rows


def opened(folder, content, name="staff.csv", **options):
    (path := folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Importer(Options(**options)).open(path)


def rows_of(folder, content, name="staff.csv", **options):
    """Each claim's fields, or where and why it is refused; and the file."""
    file = opened(folder, content, name, **options)
    rows = read_rows(file, read_options_of(Options(**options)))
    return [f"{place}: {row.message}" if isinstance(row, DoxaError) else row for place, row in rows], file


def triples(folder, content, name="staff.csv", **options):
    rows, _ = rows_of(folder, content, name, **{"column": ["subject=Name"]} | options)
    return [
        row if isinstance(row, str) else (row["subject"], row["predicate"], row.get("object", row.get("value")))
        for row in rows
    ]


def as_parquet(table, **how):
    table = pyarrow.Table.from_pylist(table) if isinstance(table, list) else pyarrow.table(table)
    parquet.write_table(table, written := io.BytesIO(), **how)
    return written.getvalue()
