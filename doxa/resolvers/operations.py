"""Keys, spaces and verification."""

from typing import Annotated

import strawberry

from doxa.core import limits
from doxa.core.time import Time
from doxa.ingest.commit.request import Request
from doxa.operations.audit import audit_log
from doxa.operations.keys import management
from doxa.operations.spaces import lifecycle
from doxa.operations.verification import verify
from doxa.resolvers.context import Info
from doxa.resolvers.types.commit import Commit
from doxa.resolvers.writes.shared import Retry, run
from doxa.schema.enums import Scope
from doxa.schema.fields import field
from doxa.schema.operations import ApiKey, AuditEntry, IssuedKey, SavedHead, SpaceSummary, Verification
from doxa.schema.read_inputs import tolerance_of

Key = Annotated[str, strawberry.argument(description="Its name or id.")]
Grace = Annotated[
    str | None, strawberry.argument(description="An ISO 8601 duration for which the old secret works on.")
]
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


@strawberry.type
class OperationsMutation:
    @field("Make an empty space, which the first write to it would do too.")
    def create_space(
        self, info: Info, space: str, reason: str | None = None, idempotency_key: Retry = None, dry_run: bool = False
    ) -> Commit | None:
        return run(
            info, Request(info.context.connection, space, reason, idempotency_key, dry_run), lifecycle.create_space()
        )

    @field("Delete a space with all its history, for good. Gives it as it was.")
    def drop_space(self, info: Info, space: str, dry_run: bool = False) -> SpaceSummary | None:
        info.context.service.recall_log.flush()
        return SpaceSummary.of(lifecycle.drop_space(info.context.connection, space, dry_run))

    @field("From the first key on, every request needs one.")
    def create_key(
        self,
        info: Info,
        name: str,
        scope: Scope,
        spaces: list[str] | None = None,
        sources: list[str] | None = None,
        max_trust: float | None = None,
        requests_per_minute: int | None = None,
        expires_at: Time | None = None,
    ) -> IssuedKey | None:
        end = expires_at.start if expires_at else None
        grant = management.Grant(scope, spaces, sources or (), max_trust, requests_per_minute, end)
        key, secret = management.create_key(info.context.connection, info.context.service.keyring, name, grant)
        return IssuedKey(key=ApiKey.of(key), secret=secret)

    @field("Give a key a new secret, and perhaps a new end.")
    def rotate_key(self, info: Info, key: Key, grace: Grace = None, expires_at: Time | None = None) -> IssuedKey | None:
        end = expires_at.start if expires_at else None
        rotated, secret = management.rotate_key(
            info.context.connection, info.context.service.keyring, key, tolerance_of(grace), end
        )
        return IssuedKey(key=ApiKey.of(rotated), secret=secret)

    @field("For good. What it wrote stays.")
    def revoke_key(self, info: Info, key: Key) -> ApiKey | None:
        return ApiKey.of(management.revoke_key(info.context.connection, info.context.service.keyring, key))
