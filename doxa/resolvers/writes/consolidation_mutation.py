"""Runs of consolidation, and moving memories between tiers."""

from typing import Annotated

import strawberry

from doxa.consolidation import manual_runs
from doxa.core.proposals import Step
from doxa.core.time import Time
from doxa.ingest.commit.request import Request
from doxa.ingest.mutations.tiers import place
from doxa.queries.log.commits import Operation
from doxa.resolvers.context import Info
from doxa.resolvers.types.claims_and_commits import Commit
from doxa.resolvers.writes.shared import Retry, run
from doxa.schema.consolidation import Run
from doxa.schema.fields import field

Steps = Annotated[list[Step] | None, strawberry.argument(description="Left out: those that the server runs by itself.")]
At = Annotated[Time | None, strawberry.argument(description="Memories and disputes are as old as they will be then.")]
Wait = Annotated[bool, strawberry.argument(description="False only queues it, for a worker.")]
Memories = Annotated[list[strawberry.ID], strawberry.argument(description="Of claims or observations.")]
RunId = Annotated[strawberry.ID, strawberry.argument(name="run")]


@strawberry.type
class ConsolidationMutation:
    @field("Run the steps over what is new since their last run. All that passes the validator is one commit.")
    def consolidate(
        self,
        info: Info,
        space: str = "default",
        steps: Steps = None,
        at: At = None,
        wait: Wait = True,
        dry_run: bool = False,
    ) -> Run | None:
        request = Request.checked(info.context.connection, space, dry_run=dry_run)
        return Run.of(
            manual_runs.consolidate(info.context.service.run_resources, request, steps, at.start if at else None, wait)
        )

    @field("Undo a run, as a new commit.")
    def roll_back_run(
        self,
        info: Info,
        id: RunId,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, manual_runs.roll_back(request, id))

    @field("They never fade, nor does a pinned claim's evidence.")
    def pin(
        self,
        info: Info,
        ids: Memories,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, place(Operation.PIN, ids))

    @field("They may fade again, counting from now.")
    def unpin(
        self,
        info: Info,
        ids: Memories,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, place(Operation.UNPIN, ids))

    @field("Make them cold: out of a recall about now, but still there for every other read.")
    def archive(
        self,
        info: Info,
        ids: Memories,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, place(Operation.ARCHIVE, ids))

    @field("Make them hot again, a claim with its evidence.")
    def restore(
        self,
        info: Info,
        ids: Memories,
        space: str = "default",
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        return run(info, request, place(Operation.RESTORE, ids))
