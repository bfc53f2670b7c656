"""How much a source's word counts, and the base score that a claim's own evidence gives it.

Reads work out the base score of an undisputed, unlinked claim from these figures, so they are part of the stored
format: changing one would change old answers.
"""

from collections.abc import Iterable, Mapping
from math import fsum
from typing import NamedTuple

from doxa.core.timeline.statements import Timing

DEFAULT_TRUST = 0.5
UNTRUSTED_CAP = 0.1
_CERTAINTY = 0.999
DIGITS = 9
"""Scores are rounded to this many, so that equal cases tie exactly."""

SourceWeights = dict[str, float]
"""For each source of a claim, the weight of its weightiest statement."""


class Trust(NamedTuple):
    assigned: float | None = None
    learned: float | None = None
    marked: bool = False

    @property
    def untrusted(self) -> bool:
        return self.marked or self.assigned == 0

    @property
    def level(self) -> float:
        """An operator's word outranks what was learned."""
        level = next((each for each in (self.assigned, self.learned) if each is not None), DEFAULT_TRUST)
        return min(level, UNTRUSTED_CAP) if self.marked else level

    @property
    def odds(self) -> float:
        level = min(self.level, _CERTAINTY)
        return level / (1 - level)

    @property
    def credence(self) -> float:
        """The strength with which one of its observations supports or rebuts."""
        return 0 if self.untrusted else self.level


UNRATED = Trust()


def source_weights_of(timings: Iterable[Timing], lone: bool, known: Mapping[str, float] | None = None) -> SourceWeights:
    """A source counts once, however often it repeats. One that only says when a claim ended does not count."""
    source_weights = dict(known or {})
    for timing in timings:
        if lone or not timing.ending:
            source_weights[timing.source] = max(timing.weight, source_weights.get(timing.source, 0))
    return source_weights


def base_score(source_weights: Mapping[str, float], trusts: Mapping[str, Trust]) -> float:
    """The odds of the sources add up. So one source that reports a claim gives it its own trust."""
    odds = fsum(weight * trusts.get(source, UNRATED).odds for source, weight in source_weights.items())
    return round(odds / (1 + odds), DIGITS)
