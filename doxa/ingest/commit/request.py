"""What a mutation is asked, and what it answers."""

from dataclasses import dataclass, field
from typing import NamedTuple

from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.text import check_filled, check_space, check_text, hash_of
from doxa.ingest.commit.screen import check_harmless_name, without_credentials
from doxa.queries.log.commits import Operation
from doxa.store.database import Connection


@dataclass(slots=True)
class Request:
    """What every mutation takes."""

    connection: Connection
    space: str
    reason: str | None = None
    idempotency_key: str | None = None
    dry_run: bool = False
    agent: str | None = None
    """Left out: the one that the caller has named, if any."""

    def __post_init__(self) -> None:
        self.space = check_space(self.space)
        self.connection.caller.require_space(self.space)
        self.connection.caller.require(Scope.WRITE, "Writing")
        if (agent := self.connection.caller.agent if self.agent is None else self.agent) is not None:
            self.agent = check_harmless_name("agent", agent)
        if self.reason is not None:
            self.reason = without_credentials(check_text("reason", self.reason, limits.REASON_CHARS))
        if self.idempotency_key is not None:
            check_filled("idempotencyKey", self.idempotency_key)

    @property
    def author(self) -> str:
        """Also the default source."""
        return self.connection.caller.name

    @property
    def reply_hash(self) -> str | None:
        return self.idempotency_key and hash_of(self.space, self.idempotency_key)


@dataclass(slots=True)
class Outcome:
    """What an operation tells the commit about itself."""

    statements: list[str] = field(default_factory=list)
    """Its results, to be answered with the claims that hold them."""
    claims: list[str] = field(default_factory=list)
    observations: list[str] = field(default_factory=list)
    ending: str | None = None
    corrects: str | None = None
    import_id: str | None = None
    reverts: list[int] = field(default_factory=list)
    made: str | None = None
    """The edge, comment or proposal that it made, or found already there."""


class Change(NamedTuple):
    """A mutation that can wait for a reviewer."""

    operation: Operation
    arguments: dict[str, object]
    summary: str


class NeedsReview(Exception):
    """The write must not be stored as it is. Its change goes to the review queue instead."""

    def __init__(self, change: Change, claims: list[str], why: str) -> None:
        self.change, self.claims, self.why = change, claims, why
