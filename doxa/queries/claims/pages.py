"""Pages of claims. A cursor pins the revision and "now", so later writes never shift or repeat a page."""

import base64
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from doxa.core import limits
from doxa.core.errors import bad_input, shown
from doxa.core.text import hash_of
from doxa.core.time import finite
from doxa.core.timeline import time_filters as times
from doxa.core.timeline.time_filters import When
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter
from doxa.queries.inference.inferred_claims import infer
from doxa.queries.questions.finder import Finder
from doxa.queries.questions.orders import Order, place_of, position_in
from doxa.queries.questions.scan import Scan, is_simple
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView


def write_cursor(snapshot: Snapshot, position: str) -> str:
    parts = (snapshot.revision, snapshot.now, position)
    return base64.urlsafe_b64encode(json.dumps([*parts, hash_of(snapshot.space, *parts)[:8]]).encode()).decode()


def follow_cursor(snapshot: Snapshot, text: str | None) -> tuple[Snapshot, str | None]:
    """The snapshot that the cursor pins, and its position."""
    if text is None:
        return snapshot, None
    match _decoded(text):
        case [int(revision), int(now), str(position), check] if (
            check == hash_of(snapshot.space, revision, now, position)[:8] and finite(now) is not None
        ):
            if snapshot.named and revision != snapshot.revision:
                raise bad_input(f"The cursor is for revision {revision}, not {snapshot.revision}. Ask for that one.")
            return snapshot.rewound(revision, now), position
    raise bad_input(f"after: {shown(text)} is not a cursor of this space. Give an endCursor from an earlier page.")


def _decoded(text: str) -> object:
    try:
        return json.loads(base64.urlsafe_b64decode(text[:500]))
    except (ValueError, RecursionError):
        return None


@dataclass(frozen=True, slots=True)
class Page:
    snapshot: Snapshot
    claims: list[ClaimView]
    has_more: Callable[[], bool]
    truncated: bool
    count: Callable[[], int]
    order: Order

    def cursor(self, view: ClaimView) -> str:
        return write_cursor(self.snapshot, position_in(self.order, view))


def claim_page(
    snapshot: Snapshot, where: ClaimFilter, when: When | None, first: int, after: str | None, order: Order
) -> Page:
    limits.check_page(first)
    snapshot, position = follow_cursor(snapshot, after)
    if position:
        place_of(order, position)  # refuses a cursor of another order
    valid, truncated = when or times.at(snapshot.now), False
    count: Callable[[], int]
    if is_simple(where) and where.plain and order.by == "time":
        search = Search(snapshot, where, valid)
        found, count = search.find(first + 1, position, order.descending), search.count
    elif is_simple(where):
        scan = Scan(snapshot, where, valid)
        found, count = scan.page(order, first + 1, position), scan.count
    elif where.plain and order.by == "time":
        everything, truncated = infer(snapshot, where, valid)
        found, count = sorted(everything, key=ClaimView.position, reverse=order.descending), everything.__len__
        if position:
            found = [
                each
                for each in found
                if each.position() != position and (each.position() < position) == order.descending
            ]
    else:
        finder = Finder(snapshot)
        leading, count = partial(finder.leading, where, valid, order), partial(finder.count, where, valid)
        if not first:  # most likely only the count is wanted
            return Page(snapshot, [], lambda: bool(leading(1, position)), False, count, order)
        found = finder.views(where, leading(first + 1, position))
    return Page(snapshot, found[:first], lambda: len(found) > first, truncated, count, order)
