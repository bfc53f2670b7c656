"""Allen's 13 relations between two periods."""

from collections.abc import Collection
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from doxa.core.time import BEGINNING, FOREVER, Duration, Instant, Period


class Allen(Enum):
    BEFORE = "BEFORE"
    MEETS = "MEETS"
    OVERLAPS = "OVERLAPS"
    STARTS = "STARTS"
    DURING = "DURING"
    FINISHES = "FINISHES"
    EQUALS = "EQUALS"
    FINISHED_BY = "FINISHED_BY"
    CONTAINS = "CONTAINS"
    STARTED_BY = "STARTED_BY"
    OVERLAPPED_BY = "OVERLAPPED_BY"
    MET_BY = "MET_BY"
    AFTER = "AFTER"

    @property
    def converse(self) -> "Allen":
        """The relation of the second period to the first. The members are listed in mirror order."""
        return _CONVERSES[self]


_CONVERSES = dict(zip(Allen, reversed(Allen), strict=True))


class Box(NamedTuple):
    """The periods whose start and end each lie in a closed range."""

    min_start: Instant
    max_start: Instant
    min_end: Instant
    max_end: Instant

    def holds(self, period: Period) -> bool:
        return self.min_start <= period.start <= self.max_start and self.min_end <= period.end <= self.max_end


class Reference:
    """A period to compare others with. End points within the tolerance of its own count as equal."""

    def __init__(self, period: Period, tolerance: Duration) -> None:
        self._start = tolerance.around(period.start)
        self._end = tolerance.around(period.end)

    def relation(self, other: Period) -> Allen:
        """The one relation in which `other` stands to this period."""
        starts, ends = _side(other.start, self._start), _side(other.end, self._end)
        if starts == 0:
            return (Allen.STARTS, Allen.EQUALS, Allen.STARTED_BY)[ends + 1]
        if ends == 0:
            return Allen.FINISHED_BY if starts < 0 else Allen.FINISHES
        if starts != ends:
            return Allen.CONTAINS if starts < 0 else Allen.DURING
        if starts < 0:
            return (Allen.BEFORE, Allen.MEETS, Allen.OVERLAPS)[_side(other.end, self._start) + 1]
        return (Allen.OVERLAPPED_BY, Allen.MET_BY, Allen.AFTER)[_side(other.start, self._end) + 1]

    def boxes(self, relations: Collection[Allen]) -> list[Box]:
        """The periods that stand in one of the relations, as ranges that a database can test.

        The relation can change only where an end point crosses the edge of a tolerance, so one
        sample decides each cell of the grid that those edges draw.
        """
        edges = {BEGINNING, FOREVER + 1, self._start[0], self._start[1] + 1, self._end[0], self._end[1] + 1}
        ranges = [(low, high - 1) for low, high in pairwise(sorted(edges))]
        return [
            Box(*starts, *ends)
            for starts in ranges
            for ends in ranges
            if starts[0] < ends[1] and self.relation(Period(starts[0], ends[1])) in relations
        ]


def _side(instant: Instant, near: tuple[Instant, Instant]) -> int:
    return (instant > near[1]) - (instant < near[0])
