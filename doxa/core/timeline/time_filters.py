"""Filters on valid time."""

from collections.abc import Collection
from typing import NamedTuple

from doxa.core.time import ALWAYS, BEGINNING, FOREVER, Duration, Instant, Period
from doxa.core.timeline.allen import Allen, Box, Reference


class When(NamedTuple):
    boxes: tuple[Box, ...]
    lone_endings: Period | None = None
    """A lone ending matches if this period holds its last instant."""
    within: Period = ALWAYS
    """Every period that matches shares an instant with this one."""

    def holds(self, period: Period) -> bool:
        if period.start == period.end:
            return self.lone_endings is not None and self.lone_endings.start < period.end <= self.lone_endings.end
        return any(box.holds(period) for box in self.boxes)


def during(period: Period) -> When:
    return When((Box(BEGINNING, period.end - 1, period.start + 1, FOREVER),), period, period)


def during_any(periods: Collection[Period]) -> When:
    """It also takes in the gaps between them."""
    return during(Period(min(each.start for each in periods), max(each.end for each in periods)))


def at(instant: Instant) -> When:
    return during(Period(instant, instant + 1))._replace(lone_endings=None)


def related(relations: Collection[Allen], period: Period, tolerance: Duration) -> When:
    return When(tuple(Reference(period, tolerance).boxes(relations)))


ANYTIME = during(ALWAYS)
