"""Copies a space as it stands at one revision, while writes to it go on.

It first reads the whole space with no lock. Then it takes the lock, and reads again only what the journal says that
writes have touched meanwhile. If something has changed that no journal tells of, it reads all again under the lock.
"""

import base64
import pickle
import re
import struct
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import IO, NamedTuple

from doxa.core.batching import batches
from doxa.operations.backup.file_format import Record
from doxa.operations.cypher_files import cypher
from doxa.operations.spaces.contents import PARTS, Part
from doxa.operations.spaces.lifecycle import lock_space
from doxa.queries.log.commits import Operation
from doxa.store.database import Connection, Interrupted
from doxa.store.journals import Journal
from doxa.store.rows import Row

VECTOR = re.compile(r"vector\d+")
_LOCK_SECONDS = 24 * 3600
_AT_ONCE = 2000
_LATE = [part for part in PARTS if part.label in ("Run", "Due", "Import")]
"""These change outside of commits, so they are always read under the lock."""
_EARLY = [part for part in PARTS if part not in _LATE]
_REWRITING = {each.value for each in (Operation.ERASE, Operation.RESCREEN, Operation.UPGRADE)}
_STEADY = ("incarnation", "hidden", "termsVersion", "valuesVersion", "expiries")
"""The properties of a space that show a drop, an upgrade or an expiry."""


class _Spool:
    """Records that wait in a temporary file, which only this process can open."""

    def __init__(self, file: IO[bytes], records: Iterable[Record]) -> None:
        self._file, self._count = file, 0
        for batch in batches(records, _AT_ONCE):
            pickle.dump(zlib.compress(pickle.dumps(batch), level=1), file)
            self._count += 1

    def __iter__(self) -> Iterator[Record]:
        self._file.seek(0)
        for _ in range(self._count):
            yield from pickle.loads(zlib.decompress(pickle.load(self._file)))


class _Copy(NamedTuple):
    nodes: Iterable[Record] = ()
    edges: Iterable[Record] = ()


def space_records(connection: Connection, space: str) -> Iterator[Record]:
    """The space's own, then its nodes, then its edges. Nothing if the space is gone or hidden."""
    with ExitStack() as files:

        def spooled(copy: _Copy) -> _Copy:
            return _Copy(*(_Spool(files.enter_context(tempfile.TemporaryFile()), each) for each in copy))

        with connection.database.journals.keeping(space) as journal:
            with connection.transaction(_LOCK_SECONDS):
                at_first = lock_space(connection, space)
            try:
                early = spooled(_parts(connection, space, _EARLY))
            except Interrupted:  # as when an erasure deletes a node that is being read
                at_first = None
            with connection.transaction(_LOCK_SECONDS):
                properties = lock_space(connection, space)
                if not properties or "hidden" in properties:
                    return
                if at_first and _is_complete(connection, journal, at_first, properties):
                    touched = _touched(connection, journal)
                    late = [_by_handle(connection, space, touched), _parts(connection, space, _LATE)]
                else:
                    early, touched, late = _Copy(), [], [_parts(connection, space, PARTS)]
                late = [spooled(each) for each in late]
                lock_space(connection, space)  # it fails if the lock was lost meanwhile

        outdated = set(map(_short, touched))
        yield {"space": space, "properties": properties}
        yield from (each for each in early.nodes if each["node"] not in outdated)
        yield from (each for copy in late for each in copy.nodes)
        yield from (each for each in early.edges if each["from"] not in outdated)
        yield from (each for copy in late for each in copy.edges)


def _is_complete(connection: Connection, journal: Journal, at_first: Row, now: Row) -> bool:
    """Whether the journal has every change between these two states of the space."""
    if any(at_first.get(name) != now.get(name) for name in _STEADY):
        return False
    commits = connection.run(cypher("commits_since"), space=journal.space, revision=at_first["revision"])
    return all(each["hash"] in journal.commits and each["operation"] not in _REWRITING for each in commits)


def _touched(connection: Connection, journal: Journal) -> list[str]:
    """An edge is copied with the node that it starts at."""
    rows = connection.run(cypher("edge_starts"), space=journal.space, handles=list(journal.edges))
    return list(journal.nodes.union(row["handle"] for row in rows))


def _parts(connection: Connection, space: str, parts: Sequence[Part]) -> _Copy:
    def rows(statement: str) -> Iterator[Row]:
        return (row for part in parts for row in connection.stream(part.statement(statement), space=space))

    return _Copy(map(_node, rows("dump_nodes")), map(_edge, rows("dump_edges")))


def _by_handle(connection: Connection, space: str, handles: list[str]) -> _Copy:
    def rows(name: str) -> Iterator[Row]:
        statement, left_out = cypher(name, way="by_handle"), [part.label for part in _LATE]
        for batch in batches(handles, _AT_ONCE):
            yield from connection.stream(statement, space=space, handles=batch, leftOut=left_out)

    return _Copy(map(_node, rows("dump_nodes")), map(_edge, rows("dump_edges")))


def _node(row: Row) -> Record:
    properties = present(row["properties"])
    record = {"node": _short(row["handle"]), "labels": sorted(row["labels"]), "properties": properties}
    if "Passage" in row["labels"]:
        names = list(filter(VECTOR.fullmatch, properties))
        record["vectors"] = {name: _packed(properties.pop(name)) for name in names}
    return record


def _edge(row: Row) -> Record:
    ends = {"from": _short(row["start"]), "to": _short(row["end"])}
    return {"edge": row["type"], **ends, "properties": present(row["properties"])}


def present(properties: Row) -> Row:
    return {name: value for name, value in properties.items() if value is not None}


def _short(handle: str) -> str:
    return handle.rpartition(":")[2]


def _packed(vector: list[float]) -> str:
    return base64.b64encode(struct.pack(f"<{len(vector)}f", *vector)).decode()
