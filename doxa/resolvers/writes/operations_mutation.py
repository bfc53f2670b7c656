"""The mutations of spaces and keys."""

from typing import Annotated

import strawberry

from doxa.core.time import Time
from doxa.ingest.commit.request import Request
from doxa.operations.keys import management
from doxa.operations.spaces import lifecycle
from doxa.resolvers.context import Info
from doxa.resolvers.types.claims_and_commits import Commit
from doxa.resolvers.writes.shared import Retry, run
from doxa.schema.enums import Scope
from doxa.schema.fields import field
from doxa.schema.operations import ApiKey, IssuedKey, SpaceSummary
from doxa.schema.read_inputs import tolerance_of

Key = Annotated[str, strawberry.argument(description="Its name or id.")]
Grace = Annotated[
    str | None, strawberry.argument(description="An ISO 8601 duration for which the old secret works on.")
]


@strawberry.type
class OperationsMutation:
    @field("Make an empty space, which the first write to it would do too.")
    def create_space(
        self, info: Info, space: str, reason: str | None = None, idempotency_key: Retry = None, dry_run: bool = False
    ) -> Commit | None:
        return run(
            info,
            Request.checked(info.context.connection, space, reason, idempotency_key, dry_run),
            lifecycle.create_space(),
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
