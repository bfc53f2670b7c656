"""What one step of a run works from, and how far it gets."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from doxa.consolidation.cypher_files import cypher
from doxa.consolidation.resources import RunResources
from doxa.consolidation.runs import Run
from doxa.core.access import Caller, Scope
from doxa.core.time import FOREVER, Instant
from doxa.queries.claims.details import known_claims
from doxa.queries.filters import BELIEVED
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.store.database import Connection
from doxa.store.rows import Row

AUTHOR = "consolidation"
WINDOW = 2_000
"""A step reads whole commits until it has this many new claims and observations. The rest is for the next run."""
GROWTH = 0.1
AGAIN_AT = "againAt"
_COMMITS_AT_ONCE = 20
_REST, _LONGEST_REST_SECONDS = 3, 2.0


class RunInterrupted(Exception):
    """The run must start again: its worker is stopping or has lost its lease, or something has been erased."""


class StepPostponed(Exception):
    """A step is still preparing, such as by embedding the space. It has made progress, so another run should follow."""


class PacedConnection(Connection):
    """While the server is answering requests, it rests three times as long as it has worked."""

    def __init__(self, resources: RunResources, space: str, must_stop: Callable[[], bool]) -> None:
        super().__init__(resources.database, Caller(AUTHOR, Scope.ADMIN, frozenset({space})))
        self._embedder, self._must_stop, self._rested = resources.embedder, must_stop, time.monotonic()

    def pace(self) -> None:
        """A step calls this between pieces of work that send no statement."""
        if self._must_stop():
            raise RunInterrupted
        if not self._transaction:  # else it holds the space's lock
            if self._embedder.has_recent_request:
                time.sleep(min(_REST * (time.monotonic() - self._rested), _LONGEST_REST_SECONDS))
            self._rested = time.monotonic()
            self.restart_time_limit()

    def run(self, statement: str, /, **parameters: object) -> list[Row]:
        self.pace()
        return super().run(statement, **parameters)


class Changes(NamedTuple):
    """The ids of what some commits added, withdrew or changed."""

    observations: list[str]
    withdrawn: list[str]
    claims: list[str]
    may_fade_again: list[str]
    """What was unpinned, restored or decanonized."""

    def size(self) -> int:
        return sum(map(len, self))


@dataclass(slots=True)
class RunContext:
    resources: RunResources
    connection: PacedConnection
    snapshot: Snapshot
    run: Run
    features: list[str]
    watermark: dict[str, Any]
    """The step's watermark. It is stored with the run's commit, unless the step fails."""
    read: int = 0
    """How many claims, observations or recalls the step has looked at."""
    more: bool = False
    """Whether it leaves work for the next run."""
    notes: list[str] = field(default_factory=list)
    due_dates: list[tuple[str, Instant | None]] = field(default_factory=list)
    """When forgetting should next look at each of these memories, if ever."""

    def again_at(self, times: Iterable[Instant]) -> None:
        """Asks for a run at the first of these times, even if nothing is written. It replaces the step's last wish."""
        self.watermark[AGAIN_AT] = min(times, default=FOREVER)

    def changes(self, name: str = "revision") -> Changes:
        """What has changed since the watermark of that name, up to about `WINDOW` ids. It moves the watermark on."""
        found, head = Changes([], [], [], []), self.snapshot.revision
        self.watermark.setdefault(name, 0)
        while self.watermark[name] < head and found.size() < WINDOW:
            commits = self.snapshot.run(cypher("changes"), since=self.watermark[name], first=_COMMITS_AT_ONCE)
            if not commits:
                self.watermark[name] = head
            for commit in commits:
                self.watermark[name] = commit["revision"]
                found.observations.extend(commit["observations"])
                found.withdrawn.extend(commit["withdrawn"])
                found.claims.extend(commit["claims"])
                found.may_fade_again.extend(commit["mayFadeAgain"])
                if found.size() >= WINDOW:
                    break
        self.more |= self.watermark[name] < head
        return Changes(*(list(dict.fromkeys(each)) for each in found))

    def new_claims(self) -> list[ClaimView]:
        """The believed claims among those that have changed since the watermark."""
        found = {each.id: each for each in known_claims(self.snapshot, self.changes().claims).values()}
        self.read = len(found)
        return [each for each in found.values() if each.status in BELIEVED]

    def has_grown(self) -> bool:
        """Whether the space has changed by a tenth since the step last ran. If so, it moves the watermark on.

        A step that reads all of the space waits for that, which keeps its cost in proportion to what is new.
        """
        (growth,) = self.snapshot.run(cypher("growth"), since=self.watermark.get("revision", 0))
        new, earlier = growth["changes"], self.watermark.get("changes", 0)
        if self.run.options.by_name or (new and new >= GROWTH * earlier):
            self.watermark.update(revision=self.snapshot.revision, changes=earlier + new)
            return True
        if new:
            self.notes.append("It waits until a tenth more has changed.")
        return False
