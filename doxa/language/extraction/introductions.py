"""What people are to each other, by which a speaker tells apart two of one name."""

import re

_TIES = {
    "siblingOf": "sibling",
    "parentOf": "child",
    "childOf": "parent",
    "relativeOf": "relative",
    "marriedTo": "partner",
    "partnerOf": "partner",
    "hasPet": "pet",
    "friendOf": "friend",
    "colleagueOf": "colleague",
    "reportsTo": "colleague",
    "hasDirectReport": "colleague",
    "neighbourOf": "neighbour",
    "hasDoctor": "doctor",
}
_FAMILY = frozenset(("sibling", "child", "parent", "relative", "partner"))


def tie_of(predicate: str) -> str | None:
    """What its object is to its subject. A boss is a colleague, and a girlfriend may become a wife."""
    return _TIES.get(predicate)


def is_another(name: str, quote: str, tie: str, known_tie: str) -> bool:
    """Whether the quote gives its tie to someone other than the bearer of that name who has the known one.

    "My colleague Ana" brings in a person, whereas "Ana is my colleague" says more of one who is known.
    """
    if {tie, known_tie} <= _FAMILY or "pet" in (tie, known_tie):
        return True
    introduction = rf"(?:\b(?:my|our|an?)|['\u2019]s) (?:[\w'\u2019-]+,? ){{1,5}}{re.escape(name)}(?!\w)"
    return bool(re.search(introduction, quote, re.IGNORECASE))
