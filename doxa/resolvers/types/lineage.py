"""The explanation of a claim."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TypeVar

import strawberry

from doxa.core import limits
from doxa.queries.belief import lineage, strength
from doxa.queries.log.commits import commits_at
from doxa.queries.texts.observations import observations_by_id
from doxa.resolvers.batch import across, across_optional
from doxa.resolvers.types.claims_and_commits import Claim, Claims, claims_of
from doxa.resolvers.types.commit import Commit, commits_of
from doxa.resolvers.types.evidence import Evidence, observations_of
from doxa.schema.belief import Belief, Comment, RuleCheck, Voice
from doxa.schema.enums import Status, Why
from doxa.schema.fields import field
from doxa.schema.plain import Observation

A = TypeVar("A")
B = TypeVar("B")


@strawberry.type(description="A support or rebuttal edge. Exactly one of claim and observation is set.")
class Influence:
    id: strawberry.ID = strawberry.field(description="For `withdraw(target: {edge: ...})`.")
    claim: Claim | None
    observation: Observation | None
    weight: float
    contribution: float = strawberry.field(
        description="Its weight times the strength of what it comes from. 0 if that is not believed or counts already."
    )
    circular: bool = strawberry.field(description="It lies on a cycle, so it acts without the support in that cycle.")
    author: str
    reason: str | None
    revision: int


@strawberry.type(description="One commit's change to a claim.")
class ClaimEvent:
    claim: Claim = strawberry.field(description="As it stood just after.")
    status: Status
    status_changed: bool
    cause: Why
    by: Claim | None = strawberry.field(description="The claim behind it, such as the rival or the dependency.")
    source: str | None = strawberry.field(description="The source behind it.")
    reason: str = strawberry.field(description="The cause in words, and what any new status rests on.")
    commit: Commit


@strawberry.type(description="Why a claim is believed as it is. Its rivals are in `claim { conflicts }`.")
class Explanation:
    claim: Claim

    @strawberry.field
    def belief(self) -> Belief:
        return Belief.of(self.claim.each(strength.beliefs))

    @field("Oldest first.")
    def evidence(self, first: int = 100, skip: int = 0) -> list[Evidence]:
        return Claim.evidence(self.claim, first, skip)

    @field("The weightiest first.")
    def sources(self, first: int = 100, skip: int = 0) -> list[Voice]:
        return source_weights_of(self.claim, first, skip)

    @field("Those that add most first.")
    def supporters(self, first: int = 100, skip: int = 0) -> list[Influence]:
        return self._list(
            (False, first, skip), partial(strength.influences, rebuts=False, first=first, skip=skip), _influences
        )

    @field("Those that take most first.")
    def rebutters(self, first: int = 100, skip: int = 0) -> list[Influence]:
        return self._list(
            (True, first, skip), partial(strength.influences, rebuts=True, first=first, skip=skip), _influences
        )

    @field("The rivals that end just when it starts.")
    def supersedes(self, first: int = 100, skip: int = 0) -> list[Claim]:
        return self.claim.others(("supersedes", first, skip), partial(lineage.predecessors, first=first, skip=skip))

    @field("The rival that starts just when it ends.")
    def superseded_by(self) -> Claim | None:
        return Claim.superseded_by(self.claim)

    @strawberry.field
    def corrects(self) -> Claim | None:
        return Claim.corrects(self.claim)

    @strawberry.field
    def corrected_by(self) -> Claim | None:
        return Claim.corrected_by(self.claim)

    @field("Each new version, and each change of strength since it first had a rival or an edge. Oldest first.")
    def changes(self, first: int = 100, skip: int = 0) -> list[ClaimEvent]:
        read = partial(lineage.events, status_only=False, first=first, skip=skip)
        return self._list(("changes", first, skip), read, _events)

    @field("Each status that it has had, oldest first.")
    def status_history(self, first: int = 100, skip: int = 0) -> list[ClaimEvent]:
        read = partial(lineage.events, status_only=True, first=first, skip=skip)
        return self._list(("statuses", first, skip), read, _events)

    @strawberry.field
    def rules(self) -> list[RuleCheck]:
        return Claim.rules(self.claim)

    @field("Oldest first.")
    def comments(self, first: int = 100, skip: int = 0) -> list[Comment]:
        return self._list(("comments", first, skip), partial(lineage.comments, first=first, skip=skip), _comments)

    def _list(
        self, key: Hashable, read: Callable[..., Sequence[Sequence[A]]], convert: Callable[[Claims, list[A]], list[B]]
    ) -> list[B]:
        def load(batch: Claims) -> list[list[B]]:
            return across(read(batch.snapshot, batch.items), partial(convert, batch))

        return self.claim.batch.load(key, load)[self.claim.index]


def source_weights_of(claim: Claim, first: int, skip: int) -> list[Voice]:
    limits.check_page(first, skip)
    page = claim.each(strength.voices)[skip:][:first]
    claim.batch.context.spend(len(page))
    return [Voice.of(each) for each in page]


def _influences(batch: Claims, found: list[strength.Influence]) -> list[Influence]:
    context, snapshot = batch.context, batch.snapshot
    context.spend(len(found), sum(len(each.reason or "") for each in found))
    claims = across_optional([each.claim for each in found], partial(claims_of, context, snapshot))
    texts = observations_by_id(snapshot, [each.observation for each in found])
    observations = across_optional(texts, partial(observations_of, context))
    return [
        Influence(**{**each._asdict(), "claim": claim, "observation": observation})
        for each, claim, observation in zip(found, claims, observations, strict=True)
    ]


def _events(batch: Claims, found: list[lineage.Event]) -> list[ClaimEvent]:
    context, snapshot = batch.context, batch.snapshot
    claims = claims_of(context, snapshot, [each.claim for each in found])
    culprits = across_optional([each.by for each in found], partial(claims_of, context, snapshot))
    commits = commits_of(context, snapshot, commits_at(snapshot, [each.claim.as_of for each in found]))
    return [
        ClaimEvent(
            claim=claim, status=claim.status, status_changed=each.status_changed, cause=each.cause.why, by=by,
            source=each.source, reason=each.reason, commit=commit,
        )
        for each, claim, by, commit in zip(found, claims, culprits, commits, strict=True)
    ]  # fmt: skip


def _comments(batch: Claims, found: list[lineage.CommentView]) -> list[Comment]:
    batch.context.spend(len(found), sum(len(each.text) for each in found))
    return [Comment.of(each) for each in found]
