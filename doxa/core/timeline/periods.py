"""Statements of one triple become claims: those that overlap or touch are one, and endings attach to them."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from doxa.core.time import Instant, Period
from doxa.core.timeline.rivalry import Triple
from doxa.core.timeline.statements import Mark


@dataclass(slots=True, eq=False)
class Stretch:
    """A claim before it has an id. One made only of endings has an empty period, at their end."""

    triple: Triple
    start: Instant
    end: Instant
    marks: list[Mark]

    @property
    def period(self) -> Period:
        return Period(self.start, self.end)

    @property
    def lone(self) -> bool:
        return self.start == self.end


def apart(triple: Triple, marks: Iterable[Mark]) -> list[Stretch]:
    """Each statement as a claim of its own."""
    return [Stretch(triple, mark.start, mark.start if mark.reach is None else mark.reach, [mark]) for mark in marks]


def merge(triple: Triple, marks: Sequence[Mark], unbroken: Iterable[Period] = ()) -> list[Stretch]:
    """Join statements whose reach is known. `unbroken` gives periods that statements left out are known to cover."""
    parts = apart(triple, (mark for mark in marks if not mark.ending))
    parts += (Stretch(triple, *period, []) for period in unbroken)
    stretches: list[Stretch] = []
    for part in sorted(parts, key=lambda each: each.start):
        if stretches and part.start <= stretches[-1].end:
            stretches[-1].end = max(stretches[-1].end, part.end)
            stretches[-1].marks += part.marks
        else:
            stretches.append(part)

    starts = [each.start for each in stretches]
    lone: dict[Instant, Stretch] = {}
    for mark in marks:
        if mark.ending:
            if earlier := bisect_left(starts, mark.start):
                stretches[earlier - 1].marks.append(mark)
            else:
                lone.setdefault(mark.start, Stretch(triple, mark.start, mark.start, [])).marks.append(mark)
    return [*lone.values(), *stretches]
