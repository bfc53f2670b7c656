"""The types for keys, spaces and verification."""

from typing import Self

import strawberry

from doxa.operations import audit
from doxa.operations.keys import keyring
from doxa.operations.spaces import lifecycle
from doxa.operations.verification import findings, verify
from doxa.queries.snapshot import clock
from doxa.schema.enums import AuditAction, Fault, Scope
from doxa.schema.plain import moment
from doxa.schema.scalars import Moment


@strawberry.type
class ApiKey:
    id: strawberry.ID
    name: str = strawberry.field(description="The author of its commits, and its default source.")
    scope: Scope
    spaces: list[str] | None = strawberry.field(description="Null for all.")
    sources: list[str] = strawberry.field(description="It may speak as these, however they are trusted.")
    max_trust: float | None = strawberry.field(description="And as any trusted no more than this. Null: than its own.")
    requests_per_minute: int
    created_at: Moment
    expires_at: Moment | None
    revoked_at: Moment | None
    usable: bool

    @classmethod
    def of(cls, key: keyring.ApiKey) -> Self:
        return cls(
            id=strawberry.ID(key.id), name=key.name, scope=key.scope, spaces=key.spaces, sources=key.sources or [],
            max_trust=key.max_trust, requests_per_minute=key.requests_per_minute, created_at=Moment(key.created_at),
            expires_at=moment(key.expires_at), revoked_at=moment(key.revoked_at), usable=key.usable(clock()),
        )  # fmt: skip


@strawberry.type
class IssuedKey:
    key: ApiKey
    secret: str = strawberry.field(description="Shown this once. Send it as `Authorization: Bearer ...`.")


@strawberry.type
class AuditEntry:
    id: strawberry.ID
    at: Moment
    action: AuditAction
    author: str
    subject: str = strawberry.field(description="The key or space.")
    detail: str

    @classmethod
    def of(cls, entry: audit.AuditEntry) -> Self:
        return cls(**entry._asdict())


@strawberry.type
class SpaceSummary:
    name: str
    revision: int
    recorded_at: Moment | None
    hash: str | None = strawberry.field(description="Of its log. Keep it elsewhere with the revision, for `verify`.")
    unfinished: str | None = strawberry.field(description="Set while it is being dropped or restored.")

    @classmethod
    def of(cls, space: lifecycle.SpaceSummary) -> Self:
        return cls(
            name=space.name,
            revision=space.revision,
            recorded_at=None if space.recorded_at is None else Moment(space.recorded_at),
            hash=space.hash,
            unfinished=space.unfinished,
        )


@strawberry.input(description="A revision and its hash, as they were saved elsewhere.")
class SavedHead:
    revision: int
    hash: str


@strawberry.type
class Problem:
    fault: Fault
    revision: int = strawberry.field(description="The commit concerned. 0 if none can be named.")
    id: strawberry.ID | None
    message: str

    @classmethod
    def of(cls, problem: findings.Problem) -> Self:
        return cls(**problem._asdict())


@strawberry.type
class Verification:
    ok: bool
    space: str
    revision: int
    hash: str | None
    items: int = strawberry.field(description="The statements, observations and so on that the log commits to.")
    claims: int | None = strawberry.field(description="How many were derived again and compared.")
    problem_count: int
    problems: list[Problem] = strawberry.field(description="The earliest 100, those of claims last.")

    @classmethod
    def of(cls, found: verify.Verification) -> Self:
        fields = found._asdict()
        fields.update(ok=not found.problems, problems=list(map(Problem.of, found.problems)))
        return cls(**fields)
