"""A page of claims for each of many entities, with as many statements as for one."""

from collections import defaultdict
from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import bad_input
from doxa.core.timeline import time_filters as times
from doxa.core.timeline.time_filters import When
from doxa.queries.claims.pages import Page, follow_cursor
from doxa.queries.entities.lookup import name_matches
from doxa.queries.filters import ClaimFilter, End
from doxa.queries.questions.finder import Finder
from doxa.queries.questions.orders import Order, in_order
from doxa.queries.questions.readings import Match
from doxa.queries.questions.scan import Scan, is_simple
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView

_Pages = dict[str, tuple[list[ClaimView], int]]


class EntityQuestion(NamedTuple):
    where: ClaimFilter
    when: When | None
    stands_at: tuple[End, ...]
    order: Order
    first: int
    after: str | None = None


def entity_pages(snapshot: Snapshot, entities: Collection[str], asked: EntityQuestion) -> dict[str, Page]:
    """An entity that has been merged has the claims of the one that it went into."""
    limits.check_page(asked.first)
    if asked.after is not None and len(entities) > 1:
        raise bad_input("A cursor is for one entity, and this list has more. Ask entity(name: ID) for its next page.")
    snapshot, after = follow_cursor(snapshot, asked.after)
    where, when = asked.where, asked.when or times.at(snapshot.now)
    roots = {id: id for id in entities}
    if snapshot.naming:
        roots |= {each.entry: each.entity.id for each in name_matches(snapshot, entities)}
    ids = set(roots.values())
    if is_simple(where) and where.subject is None and where.object is None and len(asked.stands_at) == 1:
        found = Scan.at(snapshot, where, when, ids, asked.stands_at[0]).pages(asked.order, asked.first + 1, after)
    else:
        found = _matched(snapshot, ids, asked, when, after)

    def page(views: list[ClaimView], total: int) -> Page:
        return Page(snapshot, views[: asked.first], lambda: len(views) > asked.first, False, lambda: total, asked.order)

    return {id: page(*found.get(root, ([], 0))) for id, root in roots.items()}


def _matched(snapshot: Snapshot, ids: set[str], asked: EntityQuestion, when: When, after: str | None) -> _Pages:
    finder, order = Finder(snapshot), asked.order
    matches: dict[str, dict[str, Match]] = defaultdict(dict)
    for end in asked.stands_at:
        for match in finder.matches_at(asked.where, when, ids, end, order.needs_detail):
            matches[match.reading.ends[end] or ""].setdefault(match.reading.id, match)
    pages = {id: in_order(order, own.values(), snapshot.now, after)[: asked.first + 1] for id, own in matches.items()}
    views = iter(finder.views(asked.where, [match for page in pages.values() for match in page]))
    return {id: (list(islice(views, len(page))), len(matches[id])) for id, page in pages.items()}
