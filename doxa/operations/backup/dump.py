"""Writes a backup: each space as it stood at one revision, with all its history."""

import base64
import re
import struct
from collections.abc import Iterator, Sequence
from typing import IO

from doxa import __version__
from doxa.core.access import Scope
from doxa.core.time import rfc3339
from doxa.operations.audit import AuditAction, audit
from doxa.operations.backup_file import Record, write_records
from doxa.operations.contents import PARTS
from doxa.operations.files import cypher
from doxa.operations.keyring import read_keys
from doxa.operations.spaces import known_space, spaces
from doxa.queries.snapshot import clock
from doxa.recall.files import cypher as recall_cypher
from doxa.store.codec import OPEN
from doxa.store.database import SHARED, Connection
from doxa.store.migration import migrations
from doxa.store.rows import Row

VECTOR = re.compile(r"vector\d+")
_LOCK_SECONDS = 24 * 3600


def back_up(connection: Connection, file: IO[bytes], only: Sequence[str] = ()) -> None:
    """Of these spaces, or of all that the caller sees. Keys come too if that is the whole store."""
    connection.caller.require(Scope.ADMIN, "A backup")
    names = [known_space(connection, name).name for name in dict.fromkeys(only)] or [
        each.name for each in spaces(connection)
    ]
    whole = not only and connection.caller.runs_everything
    header = {"storeFormat": len(migrations()), "doxa": __version__, "createdAt": rfc3339(clock())}
    write_records(file, header, _records(connection, names, whole))
    connection.restart_time_limit()
    audit(connection, AuditAction.BACK_UP, "all spaces" if whole else ", ".join(names), f"{file.tell():,} bytes.")


def _records(connection: Connection, names: list[str], whole: bool) -> Iterator[Record]:
    for name in names:
        try:
            connection.begin(_LOCK_SECONDS)
            for (properties,) in connection.run(cypher("lock_space"), space=name):
                if "hidden" not in properties:
                    yield {"space": name, "properties": properties}
                    yield from _contents(connection, name)
                    connection.run(cypher("lock_space"), space=name)  # it fails if the lock was lost meanwhile
        finally:
            connection.rollback()
    connection.restart_time_limit()
    yield from (
        {"shared": "Ontology", "properties": row} for (row,) in connection.run(cypher("builtins"), space=SHARED)
    )
    for row in reversed(connection.run(recall_cypher("models"), space=SHARED)):
        fields = ("id", "name", "size", "probe", "wholeTexts")
        yield {"shared": "Model", "properties": dict(zip(fields, row, strict=True))}
    if whole:
        yield from (
            {"shared": "ApiKey", "properties": _present(key.stored())} for key in read_keys(connection)[1] or ()
        )
        entries = connection.stream(cypher("audit"), space=SHARED, first=OPEN, skip=0)
        yield from ({"shared": "Audit", "properties": entry} for (entry,) in entries)


def _contents(connection: Connection, space: str) -> Iterator[Record]:
    for part in PARTS:
        for handle, labels, properties in connection.stream(part.statement("dump_nodes"), space=space):
            record = {"node": _short(handle), "labels": sorted(labels), "properties": _present(properties)}
            if part.label == "Passage":
                names = list(filter(VECTOR.fullmatch, properties))
                record["vectors"] = {name: _packed(record["properties"].pop(name)) for name in names}
            yield record
    for part in PARTS:
        for type, start, end, properties in connection.stream(part.statement("dump_edges"), space=space):
            yield {"edge": type, "from": _short(start), "to": _short(end), "properties": _present(properties)}


def _present(properties: Row) -> Row:
    return {name: value for name, value in properties.items() if value is not None}


def _short(handle: str) -> str:
    return handle.rpartition(":")[2]


def _packed(vector: list[float]) -> str:
    return base64.b64encode(struct.pack(f"<{len(vector)}f", *vector)).decode()
