"""The recall log: who asked what, and which memories they got. It is written in the background, and makes no commit."""

import json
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
from doxa.recall.cypher_files import cypher
from doxa.recall.recalled import Recalled
from doxa.recall.use import use_of
from doxa.store.background import BackgroundLoop
from doxa.store.codec import read_time, stored_time
from doxa.store.database import Database
from doxa.store.rows import Row, rows_as

_log = logging.getLogger(__name__)

_LINKED_HITS = 4
"""The first hits of a recall are noted as having been recalled together."""
_FLUSH_SECONDS, _BATCH, _MOST_WAITING = 0.5, 200, 10_000
_LOGGED_CHARS = 2000
_FAILURE = "Part of the recall log could not be stored."


class LoggedDoubt(NamedTuple):
    """A claim, and the sentence of a later observation that says otherwise."""

    claim: str
    by: str
    start: int
    end: int
    confidence: float


class RecallEntry(NamedTuple):
    id: str
    query: str
    author: str
    at: Instant
    revision: int
    hits: list[str]
    doubt: LoggedDoubt | None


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


def new_entry(recalled: Recalled) -> RecallEntry:
    now, snapshot, doubt = clock(), recalled.pool.snapshot, recalled.doubt
    return RecallEntry(
        timed_id(Kind.RECALL, now, secrets.randbits(30)),
        without_credentials(recalled.pool.question.request.text)[:_LOGGED_CHARS],
        snapshot.connection.caller.name,
        now,
        snapshot.revision,
        [each.id for each in recalled.hits],
        doubt and LoggedDoubt(doubt.claim.id, doubt.by.observation.id, *doubt.by.sentence_span, doubt.confidence),
    )


class RecallLog:
    """Entries wait in memory for half a second, so a crash can lose that much of the log."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[dict[str, Any]] = []
        self._flushing = threading.Lock()
        self._loop = BackgroundLoop("doxa-trace", self._flush_quietly, _FLUSH_SECONDS, _FAILURE)

    def start(self) -> None:
        self._loop.start(after_seconds=_FLUSH_SECONDS)

    def add(self, snapshot: Snapshot, hash: str, entry: RecallEntry) -> None:
        if len(self._waiting) < _MOST_WAITING:
            place = {"space": snapshot.space, "incarnation": snapshot.incarnation, "hash": hash}
            times = {"at": stored_time(entry.at), "instant": entry.at}
            self._waiting.append(entry._asdict() | place | times | {"doubt": entry.doubt and json.dumps(entry.doubt)})

    def flush(self) -> None:
        with self._flushing:
            for _ in range(0, len(self._waiting), _BATCH):  # what arrives meanwhile can wait
                batch, by_space = self._waiting[:_BATCH], defaultdict(list)
                for entry in batch:
                    by_space[entry["space"]].append(entry)
                with self._database.connect() as connection:  # all servers lock the spaces' logs in the same order
                    connection.run(
                        cypher("trace"), spaces=sorted(by_space), recalls=dict(by_space), linked=_LINKED_HITS
                    )
                del self._waiting[: len(batch)]

    def stop(self) -> None:
        self._loop.stop()
        self._flush_quietly()

    def _flush_quietly(self) -> None:
        """Raises nothing. A batch that fails for an unexpected reason is dropped, so that it holds up no other."""
        try:
            self._database.require_room()
            self.flush()
        except DoxaError:
            pass  # Neo4j is away or its disk is full, and the entries wait
        except Exception:  # noqa: BLE001 - the thread must outlive a fault
            _log.exception(_FAILURE)
            with self._flushing:
                del self._waiting[:_BATCH]


def recalls(snapshot: Snapshot, about: str | None, first: int, skip: int) -> list[RecallEntry]:
    limits.check_page(first, skip)
    if about is not None:
        rows = snapshot.run(cypher("recalls_of"), id=check_filled("about", about), first=first, skip=skip)
    else:
        rows = snapshot.run(cypher("recalls"), first=first, skip=skip)
    return _entries(rows)


def recalls_after(snapshot: Snapshot, after: str, first: int) -> list[RecallEntry]:
    """Oldest first."""
    return _entries(snapshot.run(cypher("recalls_after"), after=after, first=first))


def _entries(rows: list[Row]) -> list[RecallEntry]:
    return [
        RecallEntry(
            row["id"],
            row["query"],
            row["author"],
            read_time(row["at"]),
            row["revision"],
            row["hits"],
            row["doubt"] and LoggedDoubt(*json.loads(row["doubt"])),
        )
        for row in rows
    ]


def usage(snapshot: Snapshot, id: str) -> Usage:
    (row,) = snapshot.run(cypher("usage_of"), id=check_filled("id", id))
    placed = tier_placements(snapshot, [id]).get(id)
    use = use_of(snapshot, [(id, placed.claim if placed else None)], tuned(snapshot, CENTRALITY))[id]
    helpful = sum(row["feedback"])
    return Usage(
        recall_count=row["recallCount"],
        salience=use.salience(snapshot.now),
        last_recalled_at=use.last,
        recalled_with=row["recalledWith"],
        helpful=helpful,
        unhelpful=len(row["feedback"]) - helpful,
        tier=placed.tier if placed else Tier.HOT,
        pinned=bool(placed and placed.pinned),
        retention=use.retention(placed.renewed, snapshot.now) if placed and not placed.lasting else 1,
    )


def statistics(snapshot: Snapshot) -> Statistics:
    (counts,) = rows_as(Statistics, snapshot.run(cypher("statistics")))
    return counts
