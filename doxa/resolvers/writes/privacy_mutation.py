"""The writes that reach into the past: erasing, and screening again."""

from typing import Annotated

import strawberry

from doxa.ingest.commit.request import Request
from doxa.ingest.erasure import erase, rescreen
from doxa.resolvers.context import Info
from doxa.resolvers.types.claims_and_commits import Commit
from doxa.resolvers.types.erasure import erasure_of
from doxa.resolvers.writes.shared import Retry, commit_of
from doxa.schema.fields import field
from doxa.schema.write_inputs import EraseTarget, chosen

Keep = Annotated[bool, strawberry.argument(description="Leave all observations and comments as they are.")]
After = Annotated[str | None, strawberry.argument(description="The `next` of the call before.")]


@strawberry.type
class Rescreened:
    commit: Commit
    screened: int
    flagged: int = strawberry.field(description="Those whose flags are new, or changed.")
    cleared: int = strawberry.field(description="Those whose flags no longer apply.")
    redacted: int = strawberry.field(description="Observations and comments redacted, and statements erased.")
    next: str | None = strawberry.field(description="Null once all of the space has been screened.")


@strawberry.type
class PrivacyMutation:
    @field("Delete it from every revision, with all that was derived from it. This cannot be undone.")
    def erase(
        self,
        info: Info,
        target: EraseTarget,
        space: str = "default",
        keep_observations: Keep = False,
        reason: str | None = None,
        idempotency_key: Retry = None,
        dry_run: bool = False,
    ) -> Commit | None:
        info.context.service.recall_log.flush()
        request = Request.checked(info.context.connection, space, reason, idempotency_key, dry_run)
        kind, given = chosen(target)
        receipt, report = erase.erase(request, erase.Target(kind), given, keep_observations)
        commit = commit_of(info, receipt)
        commit.erasure = erasure_of(receipt.snapshot, receipt.commit, report)
        return commit

    @field("Screen the next few thousand stored texts by this release's rules.")
    def rescreen(
        self, info: Info, space: str = "default", after: After = None, reason: str | None = None, dry_run: bool = False
    ) -> Rescreened | None:
        info.context.service.recall_log.flush()
        receipt, tally = rescreen.rescreen(
            Request.checked(info.context.connection, space, reason, dry_run=dry_run), after
        )
        return Rescreened(commit=commit_of(info, receipt), **vars(tally))
