"""Which entity a name means.

A name is one entity's *own*, or is *shared* by any number that the caller keeps apart with *keys*. A name stays with
the entity that it was given to, its *origin*, and means whichever entity that one has been merged into.

Apostrophes of all kinds are alike. An entry keeps the kind that it was written with, as entries are sealed, so a name
is looked up with each kind. Its own kind comes first, so two that an earlier release stored stay apart.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from doxa.core.errors import Advice, conflict, shown
from doxa.core.text import fold, with_any_apostrophe

USER = "user"
"""The name of the person whom an agent works for, where no other is given."""
NAMESAKES_READ = 20
"""Of more entities than this with one name, none is ever meant by the name alone."""

# A folded name never starts with a space, so one index holds all three kinds.
_SHARED, _KEY = " ~", " #"


class Bearer(NamedTuple):
    """An entity that bears a name: the name as it was spelt, whom it was given to, and whom it means now."""

    spelling: str
    origin: str
    entity: str

    @property
    def merged_origin(self) -> str | None:
        return None if self.origin == self.entity else self.origin


def shared_entry(name: str) -> str:
    return _SHARED + fold(name)


def key_entry(key: str) -> str:
    return _KEY + key


def is_key(entry: str) -> bool:
    return entry.startswith(_KEY)


def folded_name(entry: str) -> str:
    return entry.removeprefix(_SHARED)


def entries(name: str) -> tuple[str, str, str]:
    """All that a checked name can mean, the first of which wins: an own name or an id, a shared name, a key."""
    return fold(name), shared_entry(name), key_entry(name)


def spellings(wanted: Iterable[str]) -> list[str]:
    """These entries, each followed by those that differ from it in their apostrophes. A key must match exactly."""
    return [each for entry in wanted for each in ([entry] if is_key(entry) else with_any_apostrophe(entry))]


def bearers_of(entry: str, found: Mapping[str, Sequence[Bearer]]) -> Sequence[Bearer]:
    return found.get(entry) or next(filter(None, map(found.get, spellings([entry]))), ())


def meant(name: str, found: Mapping[str, Sequence[Bearer]]) -> Bearer | None:
    """Among namesakes, a key or else the exact spelling decides. Nothing else does."""
    own, shared, keyed = (bearers_of(entry, found) for entry in entries(name))
    complete = shared if len(shared) <= NAMESAKES_READ else ()
    for bearers in (own, complete, keyed, [each for each in complete if each.spelling == name]):
        if len({each.entity for each in bearers}) == 1:
            return min(bearers, key=lambda each: (each.spelling != name, each.origin != each.entity, each.origin))
    if shared:
        raise conflict(f"Several entities are called {shown(name)}.", Advice.GIVE_ENTITY_KEY)
    return None
