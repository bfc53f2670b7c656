"""Who was told what, and how use has strengthened it. It is written off the request's path, and makes no commit."""

import logging
import secrets
import threading
from collections import defaultdict
from typing import Any, NamedTuple

from doxa.core import limits
from doxa.core.errors import DoxaError
from doxa.core.forgetting_curve import Tier
from doxa.core.ids import Kind, timed_id
from doxa.core.text import check_filled
from doxa.core.time import Instant
from doxa.ingest.commit.screen import without_credentials
from doxa.queries.claims.tiers import tier_placements
from doxa.queries.snapshot import Snapshot, clock
from doxa.queries.texts.remarks import CENTRALITY, tuned
from doxa.recall.files import cypher
from doxa.recall.use import use_of
from doxa.store.codec import read_time, stored_time
from doxa.store.database import Database
from doxa.store.rows import Row

_log = logging.getLogger(__name__)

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
    tier: Tier
    pinned: bool
    retention: float


class Statistics(NamedTuple):
    recalls: int
    claims_told: int
    claims_corrected: int
    helpful: int
    unhelpful: int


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


class RecallLog:
    """Entries wait in memory for half a second, so a crash can lose that much of the log."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[dict[str, Any]] = []
        self._flushing = threading.Lock()
        self._stopping = threading.Event()
        threading.Thread(target=self._run, name="doxa-trace", daemon=True).start()

    def add(self, snapshot: Snapshot, hash: str, entry: Logged) -> None:
        if len(self._waiting) < _WAITING:
            place = {"space": snapshot.space, "incarnation": snapshot.incarnation, "hash": hash}
            self._waiting.append(entry._asdict() | place | {"at": stored_time(entry.at), "instant": entry.at})

    def flush(self) -> None:
        with self._flushing:
            for _ in range(0, len(self._waiting), _BATCH):  # what arrives meanwhile can wait
                batch, by_space = self._waiting[:_BATCH], defaultdict(list)
                for entry in batch:
                    by_space[entry["space"]].append(entry)
                with self._database.connect() as connection:  # all servers lock the spaces' logs in the same order
                    connection.run(cypher("trace"), spaces=sorted(by_space), recalls=dict(by_space), linked=_LINKED)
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
            with self._flushing:
                del self._waiting[:_BATCH]


def recalls(snapshot: Snapshot, about: str | None, first: int, skip: int) -> list[Logged]:
    limits.check_page(first, skip)
    if about is not None:
        rows = snapshot.run(cypher("recalls_of"), id=check_filled("about", about), first=first, skip=skip)
    else:
        rows = snapshot.run(cypher("recalls"), first=first, skip=skip)
    return _logged(rows)


def recalls_after(snapshot: Snapshot, after: str, first: int) -> list[Logged]:
    """Oldest first."""
    return _logged(snapshot.run(cypher("recalls_after"), after=after, first=first))


def _logged(rows: list[Row]) -> list[Logged]:
    return [
        Logged(id, query, author, read_time(at), revision, hits) for ((id, query, author, at, revision, hits),) in rows
    ]


def usage(snapshot: Snapshot, id: str) -> Usage:
    count, together, feedback = snapshot.run(cypher("usage_of"), id=check_filled("id", id))[0]
    placed, helpful = tier_placements(snapshot, [id]).get(id), sum(feedback)
    use = use_of(snapshot, [(id, placed.claim if placed else None)], tuned(snapshot, CENTRALITY))[id]
    kept = 1 if not placed or placed.lasting else use.retention(placed.renewed, snapshot.now)
    return Usage(
        count, use.salience(snapshot.now), use.last, together, helpful, len(feedback) - helpful,
        placed.tier if placed else Tier.HOT, bool(placed and placed.pinned), kept,
    )  # fmt: skip


def statistics(snapshot: Snapshot) -> Statistics:
    return Statistics(*snapshot.run(cypher("statistics"))[0])
