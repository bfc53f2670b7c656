"""Listing, creating and dropping spaces."""

import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from doxa.core.access import Scope
from doxa.core.batching import batches
from doxa.core.errors import conflict, not_found, shown
from doxa.core.text import check_space
from doxa.core.time import Instant
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher as ingest_cypher
from doxa.operations.audit import AuditAction, audit
from doxa.operations.cypher_files import cypher
from doxa.operations.spaces.contents import PARTS
from doxa.queries.concurrent_deletion import DROP_NOTICE_SECONDS
from doxa.queries.log.commits import Operation
from doxa.store.codec import OPEN, read_time
from doxa.store.database import SHARED, Connection, Transaction
from doxa.store.rows import Row

_DELETED_AT_ONCE = 5000


class SpaceSummary(NamedTuple):
    name: str
    revision: int
    recorded_at: Instant | None
    hash: str | None
    unfinished: str | None
    """Either "dropped" or "restored", while that is under way or if it was cut short."""
    incarnation: str


def spaces(
    connection: Connection, first: int = OPEN, skip: int = 0, among: Iterable[str] | None = None
) -> list[SpaceSummary]:
    """Those that the caller may see, by name."""
    names = connection.caller.spaces if among is None else filter(connection.caller.sees, among)
    rows = connection.run(
        cypher("spaces"), space=SHARED, names=None if names is None else list(names), first=first, skip=skip
    )
    return [
        SpaceSummary(
            name=row["name"],
            revision=row["revision"],
            recorded_at=read_time(row["recordedAt"]) if row["recordedAt"] else None,
            hash=row["hash"],
            unfinished=row["unfinished"],
            incarnation=row["incarnation"],
        )
        for row in rows
    ]


def known_space(connection: Connection, name: str) -> SpaceSummary:
    connection.caller.require_space(name := check_space(name))
    if not (found := spaces(connection, among=[name])):
        raise not_found(f"There is no space {shown(name)}. `spaces` lists them.", missing="space")
    return found[0]


def lock_space(connection: Connection, name: str) -> Row | None:
    """Holds the space's lock until the open transaction ends. Gives its properties, or None if it does not exist."""
    rows = connection.run(cypher("lock_space"), space=name)
    return next((row["properties"] for row in rows), None)


def create_space() -> Job:
    def stage(write: Write) -> Outcome:
        if write.locked.head:
            raise conflict(f"There is a space {shown(write.space)} already. Choose another name.")
        write.changes.unlisted = True
        return Outcome()

    return Job(Operation.CREATE_SPACE, stage, None)


def drop_space(connection: Connection, name: str, dry_run: bool) -> SpaceSummary:
    """It is gone for callers at once. If deleting its contents is cut short, dropping it again finishes that."""
    connection.caller.require(Scope.ADMIN, "Dropping a space")
    found, token = known_space(connection, name), secrets.token_hex(16)
    if dry_run:
        return found
    with connection.transaction() as transaction:
        lock_space(connection, found.name)
        found = known_space(connection, name)  # with any writes that it has waited for
        if not found.unfinished:
            connection.run(ingest_cypher("lock_recall_log"), space=found.name)
        connection.run(cypher("hide_space"), space=found.name, token=token)
        audit(
            connection, AuditAction.DROP_SPACE, found.name, f"At revision {found.revision}, with the hash {found.hash}."
        )
        transaction.commit()
    connection.opened.pop(found.name, None)
    time.sleep(DROP_NOTICE_SECONDS)
    try:
        delete_hidden(connection, found.name, token, half_loaded=found.unfinished == "restored")
    finally:
        connection.database.caches.forget(found.name)
    return found


@contextmanager
def hidden_space_transaction(connection: Connection, space: str, token: str) -> Iterator[Transaction]:
    """A transaction that has locked a hidden space, and has checked that the holder of `token` still has it.

    Without that check, a drop or restore that was overtaken could go on in a new space of the same name.
    """
    with connection.transaction() as transaction:
        if not connection.run(cypher("still_claimed"), space=space, token=token):
            raise conflict(f"The space {shown(space)} has been dropped by another request meanwhile. See `spaces`.")
        yield transaction


def delete_hidden(connection: Connection, space: str, token: str, half_loaded: bool) -> None:
    """A space that a restore has `half_loaded` may have nodes that hang on no other yet."""
    statements = [part.statement("handles") for part in PARTS]
    if half_loaded:
        statements.append(cypher("strays"))
    for statement in statements:
        for batch in batches(connection.stream(statement, space=space), _DELETED_AT_ONCE):
            with hidden_space_transaction(connection, space, token) as transaction:
                connection.run(cypher("delete_nodes"), space=space, handles=[row["handle"] for row in batch])
                transaction.commit()
    with hidden_space_transaction(connection, space, token) as transaction:
        connection.run(cypher("delete_space"), space=space)
        transaction.commit()
