"""What the API says of runs and tiers."""

from typing import Self

import strawberry

from doxa.consolidation import report as reports
from doxa.consolidation import runs
from doxa.core.forgetting_curve import Tier
from doxa.core.proposals import Fate, Step
from doxa.queries.texts.remarks import MoveView, TuningView
from doxa.schema.enums import Signal
from doxa.schema.fields import field
from doxa.schema.scalars import Moment

strawberry.enum(Step, name="ConsolidationStep")
strawberry.enum(Fate, description="QUEUED is in the review queue by itself; HELD waits there with the rest of its run.")
strawberry.enum(runs.State, name="RunState")
strawberry.enum(runs.Trigger, name="RunTrigger")


@strawberry.type
class StepReport:
    step: Step
    read: int = strawberry.field(description="The claims, observations or recalls that it looked at.")
    applied: int
    queued: int
    held: int
    dropped: int
    notes: list[str]

    @classmethod
    def of(cls, own: reports.StepReport) -> Self:
        counts = {fate.name.lower(): own.fates.get(fate, 0) for fate in Fate}
        return cls(step=own.step, read=own.read, notes=own.notes, **counts)


@strawberry.type(description="One proposal, and what the validator made of it.")
class RunItem:
    step: Step
    fate: Fate
    why: str | None
    summary: str
    about: list[strawberry.ID]


@strawberry.type(description="The quality of the recalls that have feedback, from -1 to 1.")
class Gate:
    recalls: int
    before: float
    after: float


@strawberry.type(description="A run of consolidation. Runs are not versioned: a snapshot shows them as they are now.")
class Run:
    id: strawberry.ID
    state: runs.State
    trigger: runs.Trigger
    queued_at: Moment
    started_at: Moment | None
    finished_at: Moment | None
    attempts: int = strawberry.field(description="How often a worker has taken it.")
    watermark: int | None = strawberry.field(description="The revision that it read at.")
    revision: int | None = strawberry.field(description="Of its commit, if it made one.")
    more: bool = strawberry.field(description="It left some of what is new for the next run.")
    steps: list[StepReport]
    items: list[RunItem] = strawberry.field(description=f"The first {reports.ITEMS_OF_A_STEP} of each step.")
    gate: Gate | None = strawberry.field(description="Null if no recall has feedback, or no change could alter one.")
    own: strawberry.Private[reports.Report]

    @field("In words, with up to that many items of each step.")
    def report(self, examples: int = 5) -> str:
        return "\n".join(self.own.lines(max(examples, 0)))

    @classmethod
    def of(cls, run: runs.Run) -> Self:
        own, times = run.report, {name: getattr(run, name) for name in ("queued_at", "started_at", "finished_at")}
        return cls(
            id=strawberry.ID(run.id), state=run.state, trigger=run.trigger, **times,
            attempts=run.attempts, watermark=own.watermark,
            revision=run.revision, more=own.more, steps=list(map(StepReport.of, own.steps)), own=own,
            items=[RunItem(**each._asdict()) for each in own.items],
            gate=Gate(**own.gate._asdict()) if own.gate else None,
        )  # fmt: skip


@strawberry.type(description="A claim or observation was put into a tier, pinned or unpinned.")
class Move:
    id: strawberry.ID
    memory: strawberry.ID
    tier: Tier
    pinned: bool
    why: str
    author: str
    recorded_at: Moment
    revision: int
    standing: bool = strawberry.field(description="False once its commit has been reverted.")

    @classmethod
    def of(cls, move: MoveView) -> Self:
        return cls(**move._asdict())


@strawberry.type
class Weight:
    signal: Signal
    weight: float


@strawberry.type(description="The newest that stands takes the place of the profile BALANCED.")
class RecallWeights:
    revision: int
    standing: bool
    weights: list[Weight]

    @classmethod
    def of(cls, tuning: TuningView) -> Self:
        weights = [Weight(signal=Signal[name], weight=weight) for name, weight in tuning.values.items()]
        return cls(revision=tuning.revision, standing=tuning.standing, weights=weights)
