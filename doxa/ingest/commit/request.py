"""Who asks for a write, in which space, and on what terms."""

from dataclasses import dataclass
from typing import Self

from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.text import check_filled, check_space, check_text, hash_of
from doxa.ingest.commit.screen import check_harmless_name, without_credentials
from doxa.store.database import Connection


@dataclass(frozen=True, slots=True)
class Request:
    """What every mutation takes, whatever it does. Make one with `checked`."""

    connection: Connection
    space: str
    reason: str | None
    idempotency_key: str | None
    dry_run: bool
    agent: str | None

    @classmethod
    def checked(
        cls,
        connection: Connection,
        space: str,
        reason: str | None = None,
        idempotency_key: str | None = None,
        dry_run: bool = False,
        agent: str | None = None,
    ) -> Self:
        """Raises unless the caller may write to the space. With no `agent`, it takes any that the caller has named."""
        caller, space = connection.caller, check_space(space)
        caller.require_space(space)
        caller.require(Scope.WRITE, "Writing")
        if agent is None:
            agent = caller.agent
        if agent is not None:
            agent = check_harmless_name("agent", agent)
        if reason is not None:
            reason = without_credentials(check_text("reason", reason, limits.REASON_CHARS))
        if idempotency_key is not None:
            check_filled("idempotencyKey", idempotency_key)
        return cls(connection, space, reason, idempotency_key, dry_run, agent)

    @property
    def author(self) -> str:
        """Also the default source."""
        return self.connection.caller.name

    @property
    def reply_hash(self) -> str | None:
        return self.idempotency_key and hash_of(self.space, self.idempotency_key)
