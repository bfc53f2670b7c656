"""What the gate gives a connection that stays open, so that its key can be checked again."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from doxa.core.access import Caller


@dataclass(frozen=True, slots=True)
class Ticket:
    """Those of one secret are equal."""

    secret: str | None = field(repr=False)
    caller: Caller = field(compare=False)
    check: Callable[[str | None, bool], Awaitable[object]] = field(compare=False)

    async def confirm(self) -> None:
        """Raises if its key no longer works."""
        await self.check(self.secret, False)

    async def spend(self) -> None:
        """The same, and it counts as a request."""
        await self.check(self.secret, True)


Admit = Callable[[str | None, str | None], Awaitable[Ticket]]
"""From what stands for the headers Authorization and Doxa-Agent."""
