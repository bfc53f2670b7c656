"""Listing, creating and dropping spaces."""

import secrets
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from doxa.core.access import Scope
from doxa.core.errors import conflict, not_found, shown
from doxa.core.text import check_space
from doxa.core.time import Instant
from doxa.ingest.commit.request import Outcome
from doxa.ingest.commit.transaction import Job
from doxa.ingest.commit.write import Write
from doxa.ingest.files import cypher as ingest_cypher
from doxa.operations.audit import AuditAction, audit
from doxa.operations.contents import PARTS
from doxa.operations.files import cypher
from doxa.queries.disturbance import DROP_NOTICE_SECONDS
from doxa.queries.log.commits import Operation
from doxa.store.codec import OPEN, read_time
from doxa.store.database import SHARED, Connection

T = TypeVar("T")
_DELETED_AT_ONCE = 5000


class SpaceSummary(NamedTuple):
    name: str
    revision: int
    recorded_at: Instant | None
    hash: str | None
    unfinished: str | None
    """What it is being, dropped or restored, while that is under way or if it was cut short."""
    incarnation: str


def spaces(
    connection: Connection, first: int = OPEN, skip: int = 0, among: Iterable[str] | None = None
) -> list[SpaceSummary]:
    """Those that the caller may see, by name."""
    names = connection.caller.spaces if among is None else filter(connection.caller.sees, among)
    rows = connection.run(
        cypher("spaces"), space=SHARED, names=None if names is None else list(names), first=first, skip=skip
    )
    return [SpaceSummary(name, revision, time and read_time(time), *rest) for name, revision, time, *rest in rows]


def known_space(connection: Connection, name: str) -> SpaceSummary:
    connection.caller.require_space(name := check_space(name))
    if not (found := spaces(connection, among=[name])):
        raise not_found(f"There is no space {shown(name)}. `spaces` lists them.")
    return found[0]


def create_space() -> Job:
    def act(write: Write) -> Outcome:
        if write.head:
            raise conflict(f"There is a space {shown(write.space)} already. Choose another name.")
        write.altered = True
        return Outcome()

    return Job(Operation.CREATE_SPACE, act, None)


def drop_space(connection: Connection, name: str, dry_run: bool) -> SpaceSummary:
    """It is gone for callers at once. If deleting its contents is cut short, dropping it again finishes that."""
    connection.caller.require(Scope.ADMIN, "Dropping a space")
    found, token = known_space(connection, name), secrets.token_hex(16)
    if dry_run:
        return found
    try:
        connection.begin()
        connection.run(cypher("lock_space"), space=found.name)
        found = known_space(connection, name)  # with any writes that it has waited for
        if not found.unfinished:
            connection.run(ingest_cypher("lock_recall_log"), space=found.name)
        connection.run(cypher("hide_space"), space=found.name, token=token)
        audit(
            connection, AuditAction.DROP_SPACE, found.name, f"At revision {found.revision}, with the hash {found.hash}."
        )
        connection.commit()
    finally:
        connection.rollback()
    connection.opened.pop(found.name, None)
    time.sleep(DROP_NOTICE_SECONDS)
    try:
        delete_hidden(connection, found.name, token, found.unfinished == "restored")
    finally:
        connection.database.caches.forget(found.name)
    return found


def begin_in_hidden(connection: Connection, space: str, token: str) -> None:
    """Else a drop or restore that was overtaken could go on in a new space of that name."""
    connection.begin()
    if not connection.run(cypher("still_claimed"), space=space, token=token):
        connection.rollback()
        raise conflict(f"The space {shown(space)} has been dropped by another request meanwhile. See `spaces`.")


def delete_hidden(connection: Connection, space: str, token: str, half_loaded: bool) -> None:
    for statement in [*(part.statement("handles") for part in PARTS), *[cypher("strays")] * half_loaded]:
        for batch in batches(connection.stream(statement, space=space), _DELETED_AT_ONCE):
            begin_in_hidden(connection, space, token)
            connection.run(cypher("delete_nodes"), space=space, handles=[handle for (handle,) in batch])
            connection.commit()
    begin_in_hidden(connection, space, token)
    connection.run(cypher("delete_space"), space=space)
    connection.commit()


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    source = iter(items)
    while batch := list(islice(source, size)):
        yield batch
