"""Deletes the entries of the recall log, and the replies kept for idempotency keys, once they are old enough."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from doxa.core.errors import DoxaError
from doxa.core.ids import Kind, timed_id
from doxa.core.time import DAY, Instant
from doxa.ingest.files import cypher as ingest_cypher
from doxa.operations.files import cypher
from doxa.queries.snapshot import clock
from doxa.store.database import SHARED, Connection, Database
from doxa.store.settings import span_setting

_log = logging.getLogger(__name__)

_AT_ONCE = 2000
_FIRST_PAUSE_SECONDS, _PAUSE_SECONDS = 10, 3600


class Retention(NamedTuple):
    """In days, or None for ever."""

    recall_days: float | None
    reply_days: float | None

    @classmethod
    def from_environment(cls) -> "Retention":
        return cls(span_setting("DOXA_RECALL_LOG_DAYS", 90, "forever"), span_setting("DOXA_REPLY_DAYS", 30, "forever"))


def expire(database: Database, retention: Retention, now: Instant, space: str | None = SHARED) -> None:
    """Of one space or of all."""
    recalls_since, replies_since = (0 if days is None else max(0, now - int(days * DAY)) for days in retention)
    bounds = {
        "recallsSince": recalls_since,
        "firstKeptRecall": timed_id(Kind.RECALL, recalls_since, 0),
        "repliesSince": replies_since,
        "now": now,
    }
    with database.connect() as connection:
        for (name,) in list(connection.stream(cypher("expiring_spaces"), space=space, **bounds)):
            while _expire_some(connection, name, bounds):
                pass


def _expire_some(connection: Connection, space: str, bounds: dict[str, object]) -> bool:
    """Says whether there may be more. It holds the locks that an erasure and a backup would, but only briefly."""
    connection.begin()
    if not any("hidden" not in properties for (properties,) in connection.run(cypher("lock_space"), space=space)):
        connection.rollback()
        return False
    connection.run(ingest_cypher("lock_recall_log"), space=space)
    counts = [
        connection.run(cypher(statement), space=space, most=_AT_ONCE, **bounds)[0][0]
        for statement in ("expire_recalls", "expire_replies")
    ]
    connection.commit()
    return _AT_ONCE in counts


@contextmanager
def expiring(database: Database, retention: Retention) -> Iterator[None]:
    """Does so in the background: shortly after the start, and then every hour."""
    stopping = threading.Event()

    def run() -> None:
        pause = _FIRST_PAUSE_SECONDS
        while not stopping.wait(pause):
            pause = _PAUSE_SECONDS
            try:
                expire(database, retention, clock())
            except DoxaError:
                pass  # Neo4j is away, or its disk is full
            except Exception:  # noqa: BLE001 - the thread must outlive a fault
                if not stopping.is_set():
                    _log.exception("Old recalls and replies could not be deleted. It will be tried again.")

    threading.Thread(target=run, name="doxa-expire", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
