"""The reads of spaces, keys and the audit log, and verification."""

from typing import Annotated

import strawberry

from doxa.core import limits
from doxa.operations.audit import audit_log
from doxa.operations.keys import management
from doxa.operations.spaces import lifecycle
from doxa.operations.verification import verify
from doxa.resolvers.context import Info
from doxa.schema.fields import field
from doxa.schema.operations import ApiKey, AuditEntry, SavedHead, SpaceSummary, Verification

Claims = Annotated[bool, strawberry.argument(description="Also derive the claims again, and compare.")]
ClaimsAt = Annotated[int | None, strawberry.argument(description="The revision whose claims. Left out: the latest.")]


@strawberry.type
class OperationsQuery:
    @field("Those that your key is for, by name.")
    def spaces(self, info: Info, first: int = 100, skip: int = 0) -> list[SpaceSummary]:
        limits.check_page(first, skip)
        return list(map(SpaceSummary.of, lifecycle.spaces(info.context.connection, first, skip)))

    @field("The key that you are using, if any.")
    def own_key(self, info: Info) -> ApiKey | None:
        return ApiKey.of(key) if (key := management.own_key(info.context.connection)) else None

    @field("Oldest first, with those that no longer work.")
    def keys(self, info: Info) -> list[ApiKey] | None:
        return list(map(ApiKey.of, management.all_keys(info.context.connection)))

    @field("Changes of keys, and drops, backups and restores of spaces. Newest first.")
    def audit_log(self, info: Info, first: int = 100, skip: int = 0) -> list[AuditEntry] | None:
        return list(map(AuditEntry.of, audit_log(info.context.connection, first, skip)))

    @field("Check a space's log, all that it holds against the log, and its claims against its statements.")
    def verify(
        self,
        info: Info,
        space: str = "default",
        head: SavedHead | None = None,
        claims: Claims = True,
        claims_at: ClaimsAt = None,
    ) -> Verification | None:
        saved = verify.SavedHead(head.revision, head.hash) if head else None
        return Verification.of(verify.verify(info.context.connection, space, saved, claims, claims_at))
