"""Deletes the entries of the recall log, and the replies kept for idempotency keys, once they are old enough."""

from typing import NamedTuple

from doxa.core.ids import Kind, timed_id
from doxa.core.time import DAY, Instant
from doxa.ingest.cypher_files import cypher as ingest_cypher
from doxa.operations.cypher_files import cypher
from doxa.operations.spaces.lifecycle import lock_space
from doxa.store.database import SHARED, Connection, Database
from doxa.store.settings import span_setting

_AT_ONCE = 2000
FIRST_PAUSE_SECONDS, PAUSE_SECONDS = 10, 3600
"""A server does this shortly after its start, and then every hour."""


class Retention(NamedTuple):
    """In days, or None for ever."""

    recall_days: float | None
    reply_days: float | None

    @classmethod
    def from_environment(cls) -> "Retention":
        return cls(span_setting("DOXA_RECALL_LOG_DAYS", 90, "forever"), span_setting("DOXA_REPLY_DAYS", 30, "forever"))


def expire(database: Database, retention: Retention, now: Instant, space: str | None = SHARED) -> None:
    """Of one space or of all."""
    recalls_since, replies_since = _kept_since(retention.recall_days, now), _kept_since(retention.reply_days, now)
    bounds = {
        "recallsSince": recalls_since,
        "firstKeptRecall": timed_id(Kind.RECALL, recalls_since, 0),
        "repliesSince": replies_since,
        "now": now,
    }
    with database.connect() as connection:
        names = [row["name"] for row in connection.stream(cypher("expiring_spaces"), space=space, **bounds)]
        for name in names:
            while _expire_some(connection, name, bounds):
                pass


def _kept_since(days: float | None, now: Instant) -> Instant:
    return 0 if days is None else max(0, now - int(days * DAY))


def _expire_some(connection: Connection, space: str, bounds: dict[str, object]) -> bool:
    """Says whether there may be more. It holds the locks that an erasure would, but only briefly."""
    with connection.transaction() as transaction:
        properties = lock_space(connection, space)
        if not properties or "hidden" in properties:
            return False
        connection.run(ingest_cypher("lock_recall_log"), space=space)
        (recalls,) = connection.run(cypher("expire_recalls"), space=space, most=_AT_ONCE, **bounds)
        (replies,) = connection.run(cypher("expire_replies"), space=space, most=_AT_ONCE, **bounds)
        connection.run(cypher("note_expiry"), space=space)
        transaction.commit()
    return _AT_ONCE in (recalls["count"], replies["count"])
