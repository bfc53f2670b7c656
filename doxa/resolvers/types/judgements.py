"""Positions, conflicts, drift and the review queue."""

from collections.abc import Sequence
from functools import partial

import strawberry

from doxa.core.belief.canon import Check
from doxa.queries.belief import position, review
from doxa.queries.belief.conflicts import ConflictView
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.resolvers.batch import across, across_optional
from doxa.resolvers.context import Context
from doxa.resolvers.types.claims_and_commits import Claim, claims_of, source_weights_of
from doxa.resolvers.types.evidence import observations_of
from doxa.schema.belief import Resolution, RuleCheck, Voice
from doxa.schema.enums import ConflictKind, ReviewKind, Verdict
from doxa.schema.fields import field
from doxa.schema.plain import Interval, Observation


@strawberry.type(description="A claim at one instant.")
class Standing:
    claim: Claim
    strength: float = strawberry.field(description="Against only the rivals that hold at that instant.")

    @field("The weightiest first.")
    def sources(self, first: int = 100, skip: int = 0) -> list[Voice]:
        return source_weights_of(self.claim, first, skip)


@strawberry.type(description="What is believed about one subject and predicate at one instant.")
class Position:
    verdict: Verdict
    contested: bool = strawberry.field(description="Rivals hold at that time.")
    held: list[Claim] = strawberry.field(description="What holds with no stronger rival, strongest first. No denials.")
    dissent: list[Claim] = strawberry.field(description="What holds then but has a stronger rival, strongest first.")
    denied: list[Claim] = strawberry.field(description="The denials that hold with no stronger rival.")
    ended: list[Claim] = strawberry.field(description="If nothing holds then, what ended last before it.")
    rebutted: list[Claim] = strawberry.field(description="What holds then but is seriously rebutted.")
    standings: list[Standing] = strawberry.field(description="All that hold then and their rivals, strongest first.")
    truncated: bool


def position_of(context: Context, snapshot: Snapshot, found: position.Position) -> Position:
    groups = [
        found.held,
        found.dissent,
        found.denied,
        found.ended,
        found.rebutted,
        [claim for claim, _ in found.standings],
    ]
    held, dissent, denied, ended, rebutted, ranked = across(groups, partial(claims_of, context, snapshot))
    return Position(
        verdict=found.verdict,
        contested=found.contested,
        held=held,
        dissent=dissent,
        denied=denied,
        ended=ended,
        rebutted=rebutted,
        standings=[
            Standing(claim=claim, strength=each) for claim, (_, each) in zip(ranked, found.standings, strict=True)
        ],
        truncated=found.truncated,
    )


@strawberry.type(description="Two rival claims that overlap.")
class OpenConflict:
    id: strawberry.ID
    a: Claim
    b: Claim
    during: Interval
    kind: ConflictKind
    reason: str
    proposal: Resolution


@strawberry.type
class OpenConflicts:
    conflicts: list[OpenConflict]
    total_count: int


def conflicts_of(context: Context, snapshot: Snapshot, found: Sequence[ConflictView]) -> list[OpenConflict]:
    sides = across([(each.a, each.b) for each in found], partial(claims_of, context, snapshot))
    conflicts = []
    for view, (a, b) in zip(found, sides, strict=True):
        proposal = view.judgement.proposal
        conflict = OpenConflict(
            id=strawberry.ID(view.id),
            a=a,
            b=b,
            during=Interval.of(view.during),
            kind=view.judgement.kind,
            reason=view.judgement.reason,
            proposal=Resolution.of(proposal, review.proposal_in_words(proposal, view.a, view.b)),
        )
        conflicts.append(conflict)
    return conflicts


@strawberry.type(description="A canonical claim that no longer meets the rules.")
class Drifted:
    claim: Claim
    unmet: list[RuleCheck]


@strawberry.type
class Drift:
    claims: list[Drifted]
    total_count: int
    truncated: bool = strawberry.field(description="A bound cut short the canonical claims that were checked.")


def drift_of(
    context: Context, snapshot: Snapshot, found: Sequence[tuple[ClaimView, list[Check]]], count: int, truncated: bool
) -> Drift:
    claims = claims_of(context, snapshot, [claim for claim, _ in found])
    drifted = [
        Drifted(claim=claim, unmet=list(map(RuleCheck.of, unmet)))
        for claim, (_, unmet) in zip(claims, found, strict=True)
    ]
    return Drift(claims=drifted, total_count=count, truncated=truncated)


@strawberry.type(description="Something that waits for `accept` or `reject`.")
class ReviewItem:
    id: strawberry.ID
    kind: ReviewKind
    summary: str
    reason: str
    on_accept: str
    on_reject: str
    claims: list[Claim]
    conflict: OpenConflict | None
    observation: Observation | None = strawberry.field(description="The one that screening holds in quarantine.")
    dismissed_in: int | None = strawberry.field(description="For DISMISSED: the commit to revert, to reopen it.")


@strawberry.type
class ReviewQueue:
    items: list[ReviewItem]
    total_count: int
    deferred_count: int = strawberry.field(description="The suggestions left out. `kinds: [CHANGE]` lists them too.")


def queue_of(
    context: Context, snapshot: Snapshot, found: Sequence[review.ReviewItemView], count: int, deferred: int
) -> ReviewQueue:
    claims = across([each.claims for each in found], partial(claims_of, context, snapshot))
    conflicts = across_optional([each.conflict for each in found], partial(conflicts_of, context, snapshot))
    texts = across_optional([each.observation for each in found], partial(observations_of, context))
    items = [
        ReviewItem(**{**each._asdict(), "claims": own, "conflict": conflict, "observation": text})
        for each, own, conflict, text in zip(found, claims, conflicts, texts, strict=True)
    ]
    return ReviewQueue(items=items, total_count=count, deferred_count=deferred)
