"""Pairs of claims that share some time, or stand in an Allen relation."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import bad_input
from doxa.core.time import Duration
from doxa.core.timeline.allen import Allen, Box, Reference
from doxa.core.timeline.period_sets import Periods, intersect
from doxa.core.timeline.time_filters import ANYTIME, during_any
from doxa.queries.claims.pages import Page, claim_page
from doxa.queries.filters import ClaimFilter, End
from doxa.queries.questions.anchors import is_narrow
from doxa.queries.questions.entity_claims import EntityQuestion, entity_pages
from doxa.queries.questions.orders import Order
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView

_SHARING = frozenset(Allen) - {Allen.BEFORE, Allen.MEETS, Allen.MET_BY, Allen.AFTER}


class PairFilter(NamedTuple):
    a: ClaimFilter
    b: ClaimFilter
    relations: Collection[Allen] | None
    """None for any two that hold at the same time."""
    tolerance: Duration
    same_subject: bool
    same_object: bool


class Pair(NamedTuple):
    a: ClaimView
    b: ClaimView
    relation: Allen

    def periods(self) -> Periods:
        return intersect(self.a.periods(), self.b.periods())


def find_pairs(snapshot: Snapshot, asked: PairFilter, first: int) -> tuple[list[Pair], bool]:
    """In the order of a, then of b; and whether a bound cut the list short."""
    limits.check_page(first)
    if asked.relations is None and asked.tolerance != Duration():
        raise bad_input("tolerance says how to judge relations, and there are none. Give some, or leave it out.")
    pages = _sides(snapshot, asked)
    ones, others = ([each for each in page.claims if each.period.start < each.period.end] for page in pages)

    def group_of(claim: ClaimView) -> tuple[str, str] | None:
        subject, object = claim.ends()
        if asked.same_object and not object:
            return None
        return subject.id if asked.same_subject else "", object.id if object and asked.same_object else ""

    groups = defaultdict(list)
    for other in others:
        groups[group_of(other)].append(other)
    indexes = {key: _Index(claims) for key, claims in groups.items() if key}
    converses = {relation.converse for relation in (_SHARING if asked.relations is None else asked.relations)}

    pairs: list[Pair] = []
    work = 0
    for one in ones:
        if (key := group_of(one)) and (index := indexes.get(key)):
            reference = Reference(one.period, asked.tolerance)
            candidates = {at for box in reference.boxes(converses) for at in index.candidates(box)}
            for other in (index.claims[at] for at in sorted(candidates)):
                relation = reference.relation(other.period)
                if relation in converses and other.id != one.id:
                    pair = Pair(one, other, relation.converse)
                    if asked.relations is not None or pair.periods():
                        pairs.append(pair)
            work += len(candidates)
            if len(pairs) > first or work > 10 * limits.SEARCH_WORK:
                return pairs[:first], True
    return pairs, any(page.has_more() or page.truncated for page in pages)


def _sides(snapshot: Snapshot, asked: PairFilter) -> tuple[Page, Page]:
    """To join on the object, it reads one side, and then the other only at the objects of the first."""

    def whole(where: ClaimFilter) -> Page:
        return claim_page(snapshot, where, ANYTIME, limits.PAGE_SIZE, None, Order.OLDEST_FIRST)

    def joined(where: ClaimFilter, led: Page) -> Page:
        objects = {object.id for claim in led.claims if (object := claim.ends()[1])}
        when = ANYTIME
        if asked.relations is None and (periods := [period for claim in led.claims for period in claim.periods()]):
            when = during_any(periods)
        question = EntityQuestion(where, when, (End.OBJECT,), Order.OLDEST_FIRST, limits.PAGE_SIZE)
        pages = entity_pages(snapshot, objects, question).values() if objects else ()
        claims = sorted((claim for page in pages for claim in page.claims), key=ClaimView.position)
        return replace(led, claims=claims, has_more=lambda: any(page.has_more() for page in pages))

    if not asked.same_object:
        return whole(asked.a), whole(asked.b)
    if is_narrow(asked.b) and not is_narrow(asked.a):
        return joined(asked.a, led := whole(asked.b)), led
    return (led := whole(asked.a)), joined(asked.b, led)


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
