"""Who a request is from, kept so that a connection which stays open can have its key checked again."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from doxa.core.access import Caller


@dataclass(frozen=True, slots=True)
class Credentials:
    """Two that have the same secret are equal."""

    secret: str | None = field(repr=False)
    caller: Caller = field(compare=False)
    check: Callable[[str | None, bool], Awaitable[object]] = field(compare=False)
    """It is given the secret, and whether to count a request against the key's rate limit."""

    async def confirm(self) -> None:
        """Raises if the key no longer works."""
        await self.check(self.secret, False)

    async def count_request(self) -> None:
        """Raises if the key no longer works, or if one more request is over its rate limit."""
        await self.check(self.secret, True)


Admit = Callable[[str | None, str | None], Awaitable[Credentials]]
"""Authenticates a caller by the values of the headers Authorization and Doxa-Agent."""
