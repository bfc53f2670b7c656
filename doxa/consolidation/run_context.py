"""What one step of a run works from, and how far it gets."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from doxa.consolidation.files import cypher
from doxa.consolidation.runs import Run
from doxa.core.access import Caller, Scope
from doxa.core.time import Instant
from doxa.queries.claims.details import known_claims
from doxa.queries.filters import BELIEVED
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.recall.engine import Engine
from doxa.store.database import Connection
from doxa.store.rows import Row

AUTHOR = "consolidation"
WINDOW = 2_000
"""A step reads whole commits until it has this many new claims and observations. The rest is for the next run."""
GROWTH = 0.1
_COMMITS_AT_ONCE = 20
_REST, _LONGEST_REST_SECONDS = 3, 2.0


class Halted(Exception):
    """The run must start again: its worker is stopping or has lost its lease, or something has been erased."""


class NotYet(Exception):
    """A step has got on with what it needs first, and is worth running again at once."""


class PacedConnection(Connection):
    """While the server is answering requests, it rests three times as long as it has worked."""

    def __init__(self, engine: Engine, space: str, halted: Callable[[], bool]) -> None:
        super().__init__(engine.database, Caller(AUTHOR, Scope.ADMIN, frozenset({space})))
        self._embedder, self._halted, self._rested = engine.embedder, halted, time.monotonic()

    def pace(self) -> None:
        if self._halted():
            raise Halted
        if not self._transaction:  # else it holds the space's lock
            if self._embedder.in_demand:
                time.sleep(min(_REST * (time.monotonic() - self._rested), _LONGEST_REST_SECONDS))
            self._rested = time.monotonic()
            self.restart_time_limit()

    def run(self, statement: str, /, **parameters: object) -> list[Row]:
        self.pace()
        return super().run(statement, **parameters)


class News(NamedTuple):
    observations: list[str]
    withdrawn: list[str]
    claims: list[str]
    stirred: list[str]
    """What was unpinned, restored or decanonized."""


@dataclass(slots=True)
class RunContext:
    engine: Engine
    connection: PacedConnection
    snapshot: Snapshot
    run: Run
    features: list[str]
    watermark: dict[str, Any]
    """The step's watermark. It is stored with the run's commit, unless the step fails."""
    read: int = 0
    more: bool = False
    notes: list[str] = field(default_factory=list)
    dues: list[tuple[str, Instant | None]] = field(default_factory=list)

    def news(self, name: str = "revision") -> News:
        """It moves the watermark of that name past them."""
        found, head = News([], [], [], []), self.snapshot.revision
        self.watermark.setdefault(name, 0)
        while self.watermark[name] < head and sum(map(len, found)) < WINDOW:
            rows = self.snapshot.run(cypher("news"), since=self.watermark[name], first=_COMMITS_AT_ONCE)
            for self.watermark[name], *lists in rows or [[head]]:
                for own, more in zip(found, lists, strict=False):
                    own += more
                if sum(map(len, found)) >= WINDOW:
                    break
        self.more |= self.watermark[name] < head
        return News(*(list(dict.fromkeys(each)) for each in found))

    def new_claims(self) -> list[ClaimView]:
        """Those that are believed."""
        found = {each.id: each for each in known_claims(self.snapshot, self.news().claims).values()}
        self.read = len(found)
        return [each for each in found.values() if each.status in BELIEVED]

    def grown(self) -> bool:
        """For a step that reads all of the space. Waiting for a tenth more keeps its cost in step with what is new."""
        changes = self.snapshot.run(cypher("growth"), since=self.watermark.get("revision", 0))[0][0]
        if self.run.order.named or (changes and changes >= GROWTH * self.watermark.get("changes", 0)):
            self.watermark.update(revision=self.snapshot.revision, changes=self.watermark.get("changes", 0) + changes)
            return True
        self.notes += ["It waits until a tenth more has changed."] * bool(changes)
        return False
