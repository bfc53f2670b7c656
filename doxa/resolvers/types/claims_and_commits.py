"""The Claim type and the loaders of its relations."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, TypeVar

import strawberry

from doxa.core.time import Period
from doxa.queries import claim_text
from doxa.queries.belief import canon, strength
from doxa.queries.claims import details
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.resolvers.batch import Batch, across, across_optional
from doxa.resolvers.context import Context
from doxa.resolvers.types.entity import Entity, Roster
from doxa.resolvers.types.evidence import Evidence, evidence_of
from doxa.schema.belief import RuleCheck
from doxa.schema.enums import Side, Status
from doxa.schema.fields import field
from doxa.schema.plain import Interval, moment
from doxa.schema.scalars import JSON, Moment

if TYPE_CHECKING:
    from doxa.resolvers.types.lineage import Explanation

T = TypeVar("T")
Claims = Batch[ClaimView]
Sharing = Annotated[Side, strawberry.argument(description="The end that the two claims have in common.")]


@strawberry.type(description="What is believed: one triple over one unbroken period, derived from statements.")
class Claim:
    id: strawberry.ID = strawberry.field(description="Shared by all its versions and by both its readings.")
    view_id: strawberry.ID = strawberry.field(description="Differs for each version and reading. Key a cache on it.")
    subject: Entity
    predicate: str
    object: Entity | None
    value: JSON | None
    context: str | None
    valid_from: Moment | None = strawberry.field(description="Null if it is timeless, or only its end is known.")
    valid_until: Moment | None = strawberry.field(description="The first instant at which it no longer holds.")
    recorded_at: Moment = strawberry.field(description="When this version was recorded.")
    revision: int = strawberry.field(description="The commit that recorded this version.")
    status: Status
    negated: bool = strawberry.field(description="A denial: its sources say that this is not so.")
    batch: strawberry.Private[Claims]
    index: strawberry.Private[int]

    @field("In one line of text.")
    def summary(self) -> str:
        return claim_text.summary(self.batch.items[self.index])

    @field("From 0 to 1: how strongly it is believed, given its sources, supporters, rebutters and rivals.")
    def strength(self) -> float:
        return self.each(strength.beliefs).strength

    @field("From 0 to 1: the weaker of the cases for and against it, so high only when both are strong.")
    def tension(self) -> float:
        return self.each(strength.beliefs).tension

    @field("Each rule of canonization, with its required and actual value.")
    def rules(self) -> list[RuleCheck]:
        return [RuleCheck.of(check) for check in self.each(canon.rule_checks)]

    @field("Why it is believed as it is, and how that came about.")
    def explain(self) -> Annotated["Explanation", strawberry.lazy("doxa.resolvers.types.lineage")]:
        from doxa.resolvers.types.lineage import Explanation  # which leads back to claims

        return Explanation(claim=self)

    @field("The rival that starts just when it ends, which may lie in the future.")
    def superseded_by(self) -> "Claim | None":
        return self._other("successor", details.successors)

    @field("The claim that `correct` put in its place.")
    def corrected_by(self) -> "Claim | None":
        return self._other("correctedBy", partial(details.corrections, replaced=False))

    @field("The claim that `correct` retracted in its favour.")
    def corrects(self) -> "Claim | None":
        return self._other("corrects", partial(details.corrections, replaced=True))

    @field("The last claim to start before it, of the same predicate and context; of several, the longest.")
    def previous(self, sharing: Sharing = Side.SUBJECT) -> "Claim | None":
        return self._neighbour(False, sharing)

    @field("The first claim to start after it, of the same predicate and context; of several, the shortest.")
    def next(self, sharing: Sharing = Side.SUBJECT) -> "Claim | None":
        return self._neighbour(True, sharing)

    @field("The rivals that overlap it.")
    def conflicts(self, first: int = 100, skip: int = 0) -> list["Conflict"]:
        return self.batch.load(("conflicts", first, skip), partial(_conflicts, first=first, skip=skip))[self.index]

    @strawberry.field
    def conflict_count(self) -> int:
        return self.each(details.conflict_counts)

    @field("Oldest first.")
    def evidence(self, first: int = 100, skip: int = 0) -> list[Evidence]:
        def load(batch: Claims) -> list[list[Evidence]]:
            found = details.evidence(batch.snapshot, batch.items, first, skip)
            return across(found, partial(evidence_of, batch.context, batch.snapshot))

        return self.batch.load(("evidence", first, skip), load)[self.index]

    @strawberry.field
    def evidence_count(self) -> int:
        return self.each(details.evidence_counts)

    @field("The claims that an inferred claim follows from; else empty.")
    def premises(self) -> list["Claim"]:
        return self.others("premises", lambda _, claims: [claim.premises for claim in claims])

    @field("Its versions up to the snapshot, oldest first, each as it stood last.")
    def history(self, first: int = 100, skip: int = 0) -> list["Claim"]:
        return self.others(("history", first, skip), partial(details.histories, first=first, skip=skip))

    @strawberry.field
    def version_count(self) -> int:
        return self.each(details.version_counts)

    def _neighbour(self, later: bool, sharing: Side) -> "Claim | None":
        return self._other((later, sharing), partial(details.neighbours, later=later, of_object=sharing is Side.OBJECT))

    def each(self, read: Callable[[Snapshot, details.Claims], Sequence[T]]) -> T:
        return self.batch.load(read, lambda batch: read(batch.snapshot, batch.items))[self.index]

    def _other(
        self, key: Hashable, read: Callable[[Snapshot, details.Claims], Sequence[ClaimView | None]]
    ) -> "Claim | None":
        def load(batch: Claims) -> list[Claim | None]:
            return across_optional(read(batch.snapshot, batch.items), partial(claims_of, batch.context, batch.snapshot))

        return self.batch.load(key, load)[self.index]

    def others(
        self, key: Hashable, read: Callable[[Snapshot, details.Claims], Sequence[details.Claims]]
    ) -> list["Claim"]:
        def load(batch: Claims) -> list[list[Claim]]:
            return across(read(batch.snapshot, batch.items), partial(claims_of, batch.context, batch.snapshot))

        return self.batch.load(key, load)[self.index]


@strawberry.type
class Conflict:
    claim: Claim
    during: Interval


def _conflicts(batch: Claims, first: int, skip: int) -> list[list[Conflict]]:
    def convert(overlaps: list[tuple[ClaimView, Period]]) -> list[Conflict]:
        rivals = claims_of(batch.context, batch.snapshot, [view for view, _ in overlaps])
        periods = [Interval.of(shared) for _, shared in overlaps]
        return [Conflict(claim=rival, during=period) for rival, period in zip(rivals, periods, strict=True)]

    return across(details.conflicts(batch.snapshot, batch.items, first, skip), convert)


def claims_of(context: Context, snapshot: Snapshot, views: Sequence[ClaimView]) -> list[Claim]:
    batch, roster = Batch(context, snapshot, views), Roster(context, snapshot)
    return [_claim(view, batch, index, roster) for index, view in enumerate(views)]


def _claim(view: ClaimView, batch: Claims, index: int, roster: Roster) -> Claim:
    subject, object = view.ends()
    reading = ("b" if view.backwards else "f") + ("" if view.predicate == view.property else f".{view.predicate}")
    return Claim(
        id=strawberry.ID(view.id),
        view_id=strawberry.ID(f"{view.id}.{view.number}.{reading}"),
        subject=roster.one(subject),
        predicate=view.predicate,
        object=roster.one(object) if object else None,
        value=None if view.value is None else JSON(view.value),
        context=view.context,
        valid_from=moment(view.start()),
        valid_until=moment(view.period.end),
        recorded_at=Moment(view.recorded_at),
        revision=view.revision,
        status=view.status,
        negated=view.negated,
        batch=batch,
        index=index,
    )
