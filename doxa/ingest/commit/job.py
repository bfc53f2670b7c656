"""What one mutation is to do, as a value that `transaction.run_write` carries out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from doxa.core.access import Scope
from doxa.core.planner.plan import Plan
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.write import Review, Write
from doxa.queries.log.commits import CommitView, Operation


@dataclass(slots=True)
class Outcome:
    """What staging tells the commit about itself."""

    statements: list[str] = field(default_factory=list)
    """Its results, to be answered with the claims that hold them."""
    claims: list[str] = field(default_factory=list)
    observations: list[str] = field(default_factory=list)
    ending: str | None = None
    corrects: str | None = None
    import_id: str | None = None
    reverts: list[int] = field(default_factory=list)
    made: str | None = None
    """The edge, comment or proposal that it made, or found already there."""
    erase: Callable[[CommitView, Plan], CommitView] | None = None
    """An erasure's second half, which deletes from the graph once the plan is stored and reports that in the commit."""


class QueuedMutation(NamedTuple):
    """A mutation as it waits in the review queue. `mutations/review.py` makes a job of it again."""

    arguments: dict[str, object]
    summary: str


@dataclass(frozen=True, slots=True)
class Job:
    operation: Operation
    stage: Callable[[Write], Outcome]
    """Adds and withdraws statements, under the space's lock. It runs again if the transaction is interrupted."""
    input: object
    """Tells a retry from another request with the same idempotency key."""
    lookup: Lookup = field(default_factory=Lookup)
    """The names that `stage` will use, which are read together with the lock."""
    instants: int = 0
    """How many instants it needs between the last commit and its own, to order the observations that have no time."""
    scope: Scope | None = None
    """In place of the one that its operation needs."""
    for_review: Callable[[Write], QueuedMutation] | None = None
    """For a mutation that must happen whole or not at all: what to queue instead, if any part of it needs review."""
    reviewed: bool = False
    """Whether it carries out the decision of a reviewer or an admin."""

    @property
    def review(self) -> Review:
        if self.reviewed:
            return Review.DONE
        return Review.AS_A_WHOLE if self.for_review else Review.BY_STATEMENT
