"""A claim's statements boiled down to the few that a later write can turn on.

This is what keeps the cost of a write apart from the evidence that a claim already has. A digest
gives a lower bound on what the claim covers (its marks) and an upper bound (`stand_ins`). Where
the two differ after a change, the planner reads all the statements instead, so a digest affects
speed and never the result.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from doxa.core.time import BEGINNING, FOREVER, Instant
from doxa.core.timeline.statements import Mark

KEPT_WHOLE = 8
"""A claim with no more statements than this keeps the marks of all of them."""


class Omitted(NamedTuple):
    """Bounds on the statements that a digest leaves out."""

    count_of: int = 0
    first_start: Instant = FOREVER
    last_start: Instant = BEGINNING
    last_end: Instant = BEGINNING
    """The latest stated end among them that no kept mark repeats."""


class Digest(NamedTuple):
    marks: tuple[Mark, ...]
    omitted: Omitted = Omitted()

    @property
    def whole(self) -> bool:
        return not self.omitted.count_of

    @property
    def last_start(self) -> Instant:
        return max((mark.start for mark in self.marks if not mark.ending), default=BEGINNING)

    def stand_ins(self) -> list[tuple[Mark, Instant]]:
        """Imagined open statements that outlast every omitted one, each with the start that stated ends see.

        A later start outlasts an earlier one against rivals, unless a rival comes from the later
        one's own source; an earlier start outlasts a later one against stated ends.
        """
        opens = [mark for mark in self.marks if mark.end is None]
        if not opens:
            return []
        earliest = min(mark.start for mark in opens)
        latest, *other = _of_two_sources(sorted(opens, key=lambda mark: -mark.start))
        return [(each, earliest) for each in (latest, *(mark._replace(source="") for mark in other))]


def condense(marks: Sequence[Mark], omitted: Omitted) -> Digest:
    """The digest of a claim with these marks, whose reach is known, and these statements already omitted."""
    marks = sorted(marks, key=lambda mark: mark.seniority) if len(marks) > 1 else marks
    if len(marks) <= KEPT_WHOLE and not omitted.count_of:
        return Digest(tuple(marks))
    periods = [mark for mark in marks if not mark.ending]
    opens = [mark for mark in periods if mark.end is None]
    last_start = max((mark.start for mark in periods), default=BEGINNING)

    kept = set(_of_two_sources(periods or marks))
    if periods:
        kept.add(min(periods, key=lambda mark: mark.start))
        kept.add(max(periods, key=lambda mark: mark.start))
        kept.add(max(periods, key=lambda mark: mark.reach or 0))
    if opens:
        kept.add(min(opens, key=lambda mark: mark.start))
        kept.update(_of_two_sources(sorted(opens, key=lambda mark: -mark.start)))
    widest: dict[tuple[Instant, bool], Mark] = {}
    for mark in sorted(marks, key=lambda mark: mark.since):
        if mark.end is not None and (mark.ending or mark.end > last_start):
            widest.setdefault((mark.end, mark.ending), mark)
    kept.update(widest.values())

    count, first, last, last_end = omitted
    for mark in marks:
        if mark not in kept:
            count += 1
            if not mark.ending:
                first, last = min(first, mark.start), max(last, mark.start)
            if mark.end is not None and not mark.ending and mark.end <= last_start:
                last_end = max(last_end, mark.end)
    # Statements omitted earlier may have repeated the end of a mark that is omitted now: that mark covers them.
    return Digest(tuple(mark for mark in marks if mark in kept), Omitted(count, first, last, last_end))


def _of_two_sources(marks: Sequence[Mark]) -> Iterator[Mark]:
    """The first mark, and the first from another source."""
    yield marks[0]
    for mark in marks:
        if mark.source != marks[0].source:
            yield mark
            return
