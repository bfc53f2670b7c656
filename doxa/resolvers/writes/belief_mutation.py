"""The writes that bear on belief. Each field is one commit."""

from typing import Annotated

import strawberry

from doxa.core.time import Time
from doxa.ingest.commit.request import Request
from doxa.ingest.mutations import canon, edges, feedback, resolve_conflict, review
from doxa.ingest.mutations.trust import learn, set_trust
from doxa.resolvers.context import Info
from doxa.resolvers.types.claims_and_commits import Commit
from doxa.resolvers.writes.shared import Retry, run
from doxa.schema.enums import Action
from doxa.schema.fields import field

By = Annotated[strawberry.ID, strawberry.argument(description="A claim or an observation.")]
Weight = Annotated[float, strawberry.argument(description="From 0 to 1.")]
Item = Annotated[strawberry.ID, strawberry.argument(description="The id of an item of `reviewQueue`.")]
Trust = Annotated[float | None, strawberry.argument(description="From 0 to 1. It outranks learned trust.")]
Untrusted = Annotated[bool | None, strawberry.argument(description="Quarantine what it says from now on.")]
Reset = Annotated[bool, strawberry.argument(description="First forget all that was set or learned.")]
Keep = Annotated[strawberry.ID | None, strawberry.argument(description="The claim that is to stand.")]
Takeover = Annotated[Time | None, strawberry.argument(description="For SUPERSEDE. Left out: the kept claim's start.")]
Contexts = Annotated[
    list[str | None] | None,
    strawberry.argument(description="For COEXIST: one for a, one for b. Null leaves it as it is."),
]


@strawberry.type
class BeliefMutation:
    @field("Add a support edge, or give the one that you made another weight.")
    def support(
        self,
        info: Info,
        claim: strawberry.ID,
        by: By,
        weight: Weight = 1,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, edges.add_edge(claim, by, weight, rebuts=False))

    @field("Add a rebuttal edge, or give the one that you made another weight.")
    def rebut(
        self,
        info: Info,
        claim: strawberry.ID,
        by: By,
        weight: Weight = 1,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, edges.add_edge(claim, by, weight, rebuts=True))

    @field("Fails with RULES_NOT_MET, listing the unmet rules, unless every rule holds.")
    def canonize(
        self,
        info: Info,
        claim: strawberry.ID,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, canon.canonize(claim, True))

    @field("The claim stays, with the status that its evidence gives it.")
    def decanonize(
        self,
        info: Info,
        claim: strawberry.ID,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, canon.canonize(claim, False))

    @field("Rate a source, also one that has said nothing yet. What is left out stays as it is.")
    def set_trust(
        self,
        info: Info,
        source: str,
        trust: Trust = None,
        untrusted: Untrusted = None,
        reset: Reset = False,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, set_trust(request, source, trust, untrusted, reset))

    @field("Estimate how reliable each source is from how the sources agree.")
    def learn_trust(
        self,
        info: Info,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, learn())

    @field("Settle a conflict, by default as proposed. It is a dry run unless you say otherwise.")
    def resolve_conflict(
        self,
        info: Info,
        conflict: strawberry.ID,
        action: Action | None = None,
        keep: Keep = None,
        at: Takeover = None,
        contexts: Contexts = None,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = True,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(
            info, request, resolve_conflict.resolve(request, conflict, action, keep, at.start if at else None, contexts)
        )

    @field("Do what the item's `onAccept` says.")
    def accept(
        self,
        info: Info,
        item: Item,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, review.review(request, item, accept=True))

    @field("Do what the item's `onReject` says.")
    def reject(
        self,
        info: Info,
        item: Item,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, review.review(request, item, accept=False))

    @field("Attach a comment to a claim, without altering it.")
    def comment(
        self,
        info: Info,
        claim: strawberry.ID,
        text: str,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, edges.comment(claim, text))

    @field("Say whether a hit helped. It bears on salience, and a rule of canonization can ask for it.")
    def feedback(
        self,
        info: Info,
        about: By,
        helpful: bool,
        recall: strawberry.ID | None = None,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        info.context.service.recall_log.flush()
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, feedback.feedback(about, helpful, recall))
