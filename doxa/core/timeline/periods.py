"""Statements of one triple become claims: those that overlap or touch are one, and endings attach to them."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from doxa.core.time import Instant, Period
from doxa.core.timeline.rivalry import Triple
from doxa.core.timeline.statements import Timing


@dataclass(slots=True, eq=False)
class DerivedClaim:
    """A claim before it has an id. One made only of endings has an empty period, at their end."""

    triple: Triple
    start: Instant
    end: Instant
    timings: list[Timing]

    @property
    def period(self) -> Period:
        return Period(self.start, self.end)

    @property
    def lone(self) -> bool:
        return self.start == self.end


def apart(triple: Triple, timings: Iterable[Timing]) -> list[DerivedClaim]:
    """Each statement as a claim of its own."""
    return [
        DerivedClaim(triple, timing.start, timing.start if timing.reach is None else timing.reach, [timing])
        for timing in timings
    ]


def merge(triple: Triple, timings: Sequence[Timing], unbroken: Iterable[Period] = ()) -> list[DerivedClaim]:
    """Join statements whose reach is known. `unbroken` gives periods that statements left out are known to cover."""
    parts = apart(triple, (timing for timing in timings if not timing.ending))
    parts += (DerivedClaim(triple, *period, []) for period in unbroken)
    derived_claims: list[DerivedClaim] = []
    for part in sorted(parts, key=lambda each: each.start):
        if derived_claims and part.start <= derived_claims[-1].end:
            derived_claims[-1].end = max(derived_claims[-1].end, part.end)
            derived_claims[-1].timings += part.timings
        else:
            derived_claims.append(part)

    starts = [each.start for each in derived_claims]
    lone: dict[Instant, DerivedClaim] = {}
    for timing in timings:
        if timing.ending:
            if earlier := bisect_left(starts, timing.start):
                derived_claims[earlier - 1].timings.append(timing)
            else:
                lone.setdefault(timing.start, DerivedClaim(triple, timing.start, timing.start, [])).timings.append(
                    timing
                )
    return [*lone.values(), *derived_claims]
