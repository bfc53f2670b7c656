"""Who is asking, and what they may do."""

from collections.abc import Set
from dataclasses import dataclass
from enum import IntEnum

from doxa.core.belief.trust import Trust
from doxa.core.errors import Advice, forbidden, shown
from doxa.core.text import fold

LOCAL = "local"
"""The author, and the default source, of a caller without an API key."""


class Scope(IntEnum):
    """Each takes in those before it."""

    READ = 1
    WRITE = 2
    REVIEW = 3
    ADMIN = 4


@dataclass(frozen=True, slots=True)
class Caller:
    name: str
    scope: Scope
    spaces: frozenset[str] | None = None
    """None for all."""
    sources: frozenset[str] = frozenset()
    """The folded names of the sources that it may speak as, however they are trusted."""
    max_trust: float | None = None
    """It may also speak as any source trusted no more than this; if None, no more than its own."""
    reserved: Set[str] = frozenset()
    """The folded names of all keys, which are their own sources."""
    key: str | None = None
    """The id of its API key."""
    agent: str | None = None
    """What it calls itself. Nothing vouches for this, unlike `name`."""

    def sees(self, space: str) -> bool:
        return self.spaces is None or space in self.spaces

    def require_space(self, space: str) -> None:
        """The answer is the same whether or not the space exists."""
        if not self.sees(space):
            raise forbidden(f"The key {shown(self.name)} is not for the space {shown(space)}.", Advice.LIST_OWN_SPACES)

    def require(self, scope: Scope, what: str) -> None:
        if self.scope < scope:
            raise forbidden(
                f"{what} needs the scope {scope.name}, and the key {shown(self.name)} has {self.scope.name}.",
                Advice.USE_ANOTHER_KEY,
            )

    @property
    def runs_everything(self) -> bool:
        return self.scope is Scope.ADMIN and self.spaces is None

    def require_everything(self, what: str) -> None:
        if not self.runs_everything:
            raise forbidden(
                f"{what} needs an ADMIN key for all spaces, and {shown(self.name)} is not.", Advice.USE_ANOTHER_KEY
            )

    def owns(self, source: str) -> bool:
        return self.scope is Scope.ADMIN or fold(source) == fold(self.name) or fold(source) in self.sources

    def require_source(self, source: str, trust: Trust, own: Trust) -> None:
        """`own` is the trust in the source of its own name. A key that is distrusted gains nothing by another name."""
        if self.owns(source):
            return
        ceiling = own.level if self.max_trust is None else min(self.max_trust, own.level if own.untrusted else 1)
        if fold(source) in self.reserved:
            why = "that is another caller's name"
        elif not ceiling:
            why = "it is limited to its own sources"
        elif trust.level > ceiling or (own.untrusted and not trust.untrusted):
            why = f"that is trusted more than the key is allowed ({trust.level:g} against {ceiling:g})"
        else:
            return
        raise forbidden(
            f"The key {shown(self.name)} cannot speak as the source {shown(source)}, since {why}. "
            f"Give {shown(self.name)} as the source, or use a key that lists that one."
        )


OWNER = Caller(LOCAL, Scope.ADMIN)
"""Anyone on this machine while there are no keys, and after that whoever can read the home."""
