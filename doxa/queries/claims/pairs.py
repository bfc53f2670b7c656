"""Pairs of claims that stand in an Allen relation."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from doxa.core import limits
from doxa.core.time import Duration
from doxa.core.timeline.allen import Allen, Box, Reference
from doxa.core.timeline.time_filters import ANYTIME
from doxa.queries.claims.pages import claim_page
from doxa.queries.filters import ClaimFilter
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView


class PairFilter(NamedTuple):
    a: ClaimFilter
    b: ClaimFilter
    relations: Collection[Allen]
    tolerance: Duration
    same_subject: bool


class Pair(NamedTuple):
    a: ClaimView
    b: ClaimView
    relation: Allen


def find_pairs(snapshot: Snapshot, asked: PairFilter, first: int) -> tuple[list[Pair], bool]:
    """In the order of a, then of b; and whether a bound cut the list short."""
    limits.check_page(first)
    pages = [claim_page(snapshot, side, ANYTIME, limits.PAGE_SIZE, None, False) for side in (asked.a, asked.b)]
    ones, others = ([each for each in page.claims if each.period.start < each.period.end] for page in pages)

    def group_of(claim: ClaimView) -> str:
        subject, _ = claim.ends()
        return subject.id if asked.same_subject else ""

    groups = defaultdict(list)
    for other in others:
        groups[group_of(other)].append(other)
    indexes = {key: _Index(claims) for key, claims in groups.items()}
    converses = {relation.converse for relation in asked.relations}

    pairs: list[Pair] = []
    work = 0
    for one in ones:
        if index := indexes.get(group_of(one)):
            reference = Reference(one.period, asked.tolerance)
            candidates = {at for box in reference.boxes(converses) for at in index.candidates(box)}
            for other in (index.claims[at] for at in sorted(candidates)):
                relation = reference.relation(other.period)
                if relation in converses and other.id != one.id:
                    pairs.append(Pair(one, other, relation.converse))
            work += len(candidates)
            if len(pairs) > first or work > 10 * limits.SEARCH_WORK:
                return pairs[:first], True
    return pairs, any(page.more or page.truncated for page in pages)


class _Index:
    def __init__(self, claims: list[ClaimView]) -> None:
        self.claims = claims
        self._by_end = sorted(range(len(claims)), key=lambda at: claims[at].period.end)
        self._starts = [claim.period.start for claim in claims]
        self._ends = [claims[at].period.end for at in self._by_end]

    def candidates(self, box: Box) -> Collection[int]:
        """Those that fit the box by their start, or by their end if that leaves fewer."""
        starts = range(bisect_left(self._starts, box.min_start), bisect_right(self._starts, box.max_start))
        ends = range(bisect_left(self._ends, box.min_end), bisect_right(self._ends, box.max_end))
        return starts if len(starts) <= len(ends) else self._by_end[ends.start : ends.stop]
