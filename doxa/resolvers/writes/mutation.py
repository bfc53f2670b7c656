"""The writes. Each field is one commit."""

from typing import Annotated

import strawberry

from doxa.core.time import Time
from doxa.ingest.commit.request import Request
from doxa.ingest.mutations import amend, corrections, edges, record, revert
from doxa.resolvers.context import Info
from doxa.resolvers.types.claims_and_commits import Commit
from doxa.resolvers.writes.agent_mutation import AgentMutation
from doxa.resolvers.writes.belief_mutation import BeliefMutation
from doxa.resolvers.writes.consolidation_mutation import ConsolidationMutation
from doxa.resolvers.writes.entity_mutation import EntityMutation
from doxa.resolvers.writes.extraction_mutation import ExtractionMutation
from doxa.resolvers.writes.import_mutation import ImportMutation
from doxa.resolvers.writes.ontology_mutation import OntologyMutation
from doxa.resolvers.writes.operations_mutation import OperationsMutation
from doxa.resolvers.writes.privacy_mutation import PrivacyMutation
from doxa.resolvers.writes.shared import Agent, Extract, Retry, commit_of, run
from doxa.schema.enums import AmendKind
from doxa.schema.fields import field
from doxa.schema.write_inputs import (
    Amendment,
    ClaimInput,
    ObservationInput,
    RevertTarget,
    WithdrawTarget,
    chosen,
    each_checked,
)


@strawberry.type(
    description="Each field is one commit. Results are nullable so that one failure does not hide the others."
)
class Mutation(
    AgentMutation,
    ImportMutation,
    BeliefMutation,
    ConsolidationMutation,
    EntityMutation,
    ExtractionMutation,
    OntologyMutation,
    OperationsMutation,
    PrivacyMutation,
):
    @field("Add observations and claims. The first write to a space creates it.")
    def record(
        self,
        info: Info,
        space: str = "default",
        claims: list[ClaimInput] | None = None,
        observations: list[ObservationInput] | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
        reason: str | None = None,
        extract: Extract = False,
        agent: Agent = None,
    ) -> Commit | None:
        receipt = record.record(
            Request.checked(info.context.connection, space, reason, idempotency_key, dry_run, agent),
            each_checked("claims", claims, ClaimInput.checked),
            each_checked("observations", observations, ObservationInput.checked),
            extract,
        )
        return commit_of(info, receipt)

    @field("It stopped being true, by default now.")
    def end(
        self,
        info: Info,
        claim: strawberry.ID,
        space: str = "default",
        at: Time | None = None,
        reason: str | None = None,
        source: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, corrections.end(request, claim, at, source))

    @field("It was never true: withdraw every statement behind the claim.")
    def retract(
        self,
        info: Info,
        claim: strawberry.ID,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        return run(
            info,
            Request.checked(info.context.connection, space, reason, idempotency_key, dry_run),
            corrections.retract(claim),
        )

    @field("It has CHANGED to something else, or it was MISTAKEN in a detail. `claims` has the claim that results.")
    def amend(
        self,
        info: Info,
        claim: strawberry.ID,
        kind: AmendKind,
        to: Amendment,
        space: str = "default",
        at: Annotated[Time | None, strawberry.argument(description="When it CHANGED. Left out: now.")] = None,
        source: str | None = None,
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, amend.amend(request, claim, kind, to.details(), at, source))

    @field("Retract it and record another claim in its place. To keep its evidence and quarantine, use `amend`.")
    def correct(
        self,
        info: Info,
        claim: strawberry.ID,
        replacement: ClaimInput,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, corrections.correct(request, claim, replacement.checked()))

    @field("Take back one statement, observation, edge or comment, or all that a source said.")
    def withdraw(
        self,
        info: Info,
        target: WithdrawTarget,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        kind, given = chosen(target)
        if other := {"edge": edges.withdraw_edge, "comment": edges.withdraw_comment}.get(kind):
            return run(info, request, other(given))
        return run(info, request, corrections.withdraw(corrections.Withdrawal(kind), given))

    @field("Undo a commit or a whole import, as a new commit, and free its keys.")
    def revert(
        self,
        info: Info,
        target: RevertTarget,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        if target.import_id:
            return run(info, request, revert.revert_import(target.import_id.value))
        return run(info, request, revert.revert_commit(target.revision.value if target.revision else 0))
