"""Whether a dispute was only a matter of time or of context, going by who said each side and when."""

from collections.abc import Mapping
from typing import NamedTuple

from doxa.core.belief.trust import DEFAULT_TRUST
from doxa.core.properties import Property
from doxa.core.time import BEGINNING, DAY, Instant, Period

LONGEST_LAG = 90 * DAY
"""A source that comes round later than this, and gives no date, does not show that it was only behind."""
_TWO_SOURCES = 0.66
"""The base score that two sources of average trust give."""


class Word(NamedTuple):
    """All that one source has said for one claim."""

    first: Instant
    last: Instant
    """When it said so. While its latest snapshot has the claim, it is still saying so, and `last` is FOREVER."""
    start: Instant | None = None
    """The earliest that it stated."""
    gives_end: bool = False
    tags: frozenset[str] = frozenset()
    """Those that every one of its statements was said under."""
    firm: bool = True
    """It is not untrusted, and did more than guess or infer."""


Testimony = Mapping[str, Word]
"""By the names of the sources."""


class Account(NamedTuple):
    """One side of a dispute."""

    period: Period
    testimony: Testimony
    base: float
    superseded: bool = False
    rivals: int = 1


class Change(NamedTuple):
    """The earlier claim gave way to the later."""

    came_round: list[str]
    """The sources of the earlier claim that have since stated the later one instead."""
    sure: bool


def change_between(earlier: Account, later: Account, property: Property) -> Change | None:
    """None if the sources really disagree, or if ending the earlier claim would lose time that nobody disputes."""
    at, old, new = later.period.start, earlier.testimony, later.testimony
    if property.timeless or property.append_only or at < property.dispute_window.after(earlier.period.start):
        return None
    is_interlude = not later.superseded or any(each.gives_end for each in new.values())
    if not old or not new or (later.period.end < earlier.period.end and is_interlude):
        return None
    if old.keys() == new.keys() and all(new[name].start == at and new[name].last == old[name].last for name in old):
        return Change([], sure=False)  # both were listed at once, with dates that overlap
    came_round = sorted(name for name in old.keys() & new.keys() if new[name].last > old[name].last)
    news = min(each.first for each in new.values())
    objectors = [name for name, word in old.items() if word.last >= news]
    if not came_round or later.base < DEFAULT_TRUST:
        return None
    if not all(name in came_round and _was_behind(new[name], at) for name in objectors):
        return None
    witnesses = [name for name in came_round if new[name].firm and _was_behind(new[name], at)]
    corroborated = sum(each.firm for each in new.values()) >= 2 and later.base >= _TWO_SOURCES
    return Change(came_round, corroborated and later.rivals == 1 and 2 * len(witnesses) >= len(old))


def _was_behind(word: Word, at: Instant) -> bool:
    """A source that dates the change later than others do disagrees with them."""
    return word.first <= at + LONGEST_LAG if word.start is None else word.start <= at


def telling_tags(a: Testimony, b: Testimony) -> tuple[str, str] | None:
    """The tag of each side, if the sources that hold both at once all keep them apart by the same two tags.

    Tags that differ only from source to source say where a statement came from, and not where it holds.
    """
    pairs = {(a[name].tags - b[name].tags, b[name].tags - a[name].tags) for name in holding_both(a, b)}
    if len(pairs) != 1:
        return None
    ((of_a, of_b),) = pairs
    return (min(of_a), min(of_b)) if of_a and of_b else None


def holding_both(a: Testimony, b: Testimony) -> list[str]:
    """The sources that have said both, and not just one and then the other."""
    both = (name for name in a.keys() & b.keys() if a[name].firm and b[name].firm)
    return sorted(name for name in both if max(a[name].first, b[name].first) <= min(a[name].last, b[name].last))


def has_been_overtaken(own: Testimony, against: Testimony) -> bool:
    """Whether one of a claim's own sources, or two others, have spoken against it, and none for it on a later day."""
    newer = {name for name, word in against.items() if word.firm and word.last > last_said(own) - DAY}
    return len(newer - own.keys()) >= 2 or any(against[name].last > own[name].last for name in newer & own.keys())


def last_said(testimony: Testimony) -> Instant:
    return max((each.last for each in testimony.values()), default=BEGINNING)
