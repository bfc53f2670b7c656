"""Who was told what, and how use has strengthened it. It is written off the request's path, and makes no commit."""

import logging
import secrets
import threading
from collections.abc import Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import DoxaError
from doxa.core.ids import Kind, timed_id
from doxa.core.text import check_filled
from doxa.core.time import Instant
from doxa.ingest.screen import without_credentials
from doxa.queries.snapshot import Snapshot, clock
from doxa.recall.files import cypher
from doxa.store.codec import read_time, stored_time
from doxa.store.database import Database

_log = logging.getLogger(__name__)

HALF_SALIENCE = 3.0
"""This many different questions give a memory half of full salience."""
_FEEDBACK = 2
"""One piece of feedback counts as this many questions, for or against."""
_LINKED = 4
_FLUSH_SECONDS, _BATCH, _WAITING = 0.5, 200, 10_000
_LOGGED_CHARS = 2000


class Logged(NamedTuple):
    id: str
    query: str
    author: str
    at: Instant
    revision: int
    hits: list[str]


class Usage(NamedTuple):
    recall_count: int
    salience: float
    last_recalled_at: Instant | None
    recalled_with: list[str]
    helpful: int
    unhelpful: int


class Statistics(NamedTuple):
    recalls: int
    claims_told: int
    claims_corrected: int
    helpful: int
    unhelpful: int


def salience(questions: int, feedback: Sequence[bool]) -> float:
    """From -1 to 1."""
    uses = questions + _FEEDBACK * (2 * sum(feedback) - len(feedback))
    return uses / (abs(uses) + HALF_SALIENCE)


def new_entry(snapshot: Snapshot, query: str, author: str, hits: list[str]) -> Logged:
    now = clock()
    return Logged(
        timed_id(Kind.RECALL, now, secrets.randbits(30)),
        without_credentials(query)[:_LOGGED_CHARS],
        author,
        now,
        snapshot.revision,
        hits,
    )


class Tracer:
    """Entries wait in memory for half a second, so a crash can lose that much of the log."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[dict[str, object]] = []
        self._flushing = threading.Lock()
        self._stopping = threading.Event()
        threading.Thread(target=self._run, name="doxa-trace", daemon=True).start()

    def add(self, space: str, hash: str, entry: Logged) -> None:
        if len(self._waiting) < _WAITING:
            self._waiting.append({**entry._asdict(), "at": stored_time(entry.at), "space": space, "hash": hash})

    def flush(self) -> None:
        with self._flushing:
            for _ in range(0, len(self._waiting), _BATCH):  # what arrives meanwhile can wait
                batch = self._waiting[:_BATCH]
                with self._database.link() as link:
                    link.run(cypher("trace"), recalls=batch, half=HALF_SALIENCE, linked=_LINKED)
                del self._waiting[: len(batch)]

    def stop(self) -> None:
        self._stopping.set()
        self._try()

    def _run(self) -> None:
        while not self._stopping.wait(_FLUSH_SECONDS):
            self._try()

    def _try(self) -> None:
        try:
            self._database.require_room()
            self.flush()
        except DoxaError:
            pass  # Neo4j is away or its disk is full, and the entries wait
        except Exception:  # noqa: BLE001 - the thread must outlive a fault
            _log.exception("Part of the recall log could not be stored.")
            del self._waiting[:_BATCH]


def recalls(snapshot: Snapshot, about: str | None, first: int, skip: int) -> list[Logged]:
    limits.check_page(first, skip)
    if about is not None:
        rows = snapshot.run(cypher("recalls_of"), id=check_filled("about", about), first=first, skip=skip)
    else:
        rows = snapshot.run(cypher("recalls"), first=first, skip=skip)
    return [
        Logged(id, query, author, read_time(at), revision, hits) for ((id, query, author, at, revision, hits),) in rows
    ]


def usage(snapshot: Snapshot, id: str) -> Usage:
    count, questions, last, together, feedback = snapshot.run(cypher("usage_of"), id=check_filled("id", id))[0]
    helpful = sum(feedback)
    return Usage(
        count, salience(questions, feedback), last and read_time(last), together, helpful, len(feedback) - helpful
    )


def statistics(snapshot: Snapshot) -> Statistics:
    return Statistics(*snapshot.run(cypher("statistics"))[0])
