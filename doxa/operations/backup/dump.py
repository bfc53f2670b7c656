"""Writes a backup: each space as it stood at one revision, with all its history."""

from collections.abc import Iterator, Sequence
from typing import IO

from doxa import __version__
from doxa.core.access import Scope
from doxa.core.time import rfc3339
from doxa.operations.audit import AuditAction, audit
from doxa.operations.backup.file_format import Record, write_records
from doxa.operations.backup.space_copy import present, space_records
from doxa.operations.cypher_files import cypher
from doxa.operations.keys.keyring import read_keys
from doxa.operations.spaces.lifecycle import known_space, spaces
from doxa.queries.snapshot import clock
from doxa.recall.cypher_files import cypher as recall_cypher
from doxa.store.codec import OPEN
from doxa.store.database import SHARED, Connection
from doxa.store.migration import migrations


def back_up(connection: Connection, file: IO[bytes], only: Sequence[str] = ()) -> None:
    """Of these spaces, or of all that the caller sees. Keys come too if that is the whole store."""
    connection.caller.require(Scope.ADMIN, "A backup")
    if only:
        names = [known_space(connection, name).name for name in dict.fromkeys(only)]
    else:
        names = [each.name for each in spaces(connection)]
    whole = not only and connection.caller.runs_everything
    header = {"storeFormat": len(migrations()), "doxa": __version__, "createdAt": rfc3339(clock())}
    write_records(file, header, _records(connection, names, whole))
    connection.restart_time_limit()
    audit(connection, AuditAction.BACK_UP, "all spaces" if whole else ", ".join(names), f"{file.tell():,} bytes.")


def _records(connection: Connection, names: list[str], whole: bool) -> Iterator[Record]:
    for name in names:
        yield from space_records(connection, name)
    connection.restart_time_limit()
    for row in connection.run(cypher("builtins"), space=SHARED):
        yield {"shared": "Ontology", "properties": row["ontology"]}
    for row in reversed(connection.run(recall_cypher("models"), space=SHARED)):
        fields = ("id", "name", "size", "probe", "wholeTexts")
        yield {"shared": "Model", "properties": {name: row[name] for name in fields}}
    if whole:
        for key in read_keys(connection):
            yield {"shared": "ApiKey", "properties": present(key.stored())}
        for row in connection.stream(cypher("audit"), space=SHARED, first=OPEN, skip=0):
            yield {"shared": "Audit", "properties": row["entry"]}
