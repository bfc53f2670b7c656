"""A space's open conflicts, each with its kind and a proposal."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doxa.core import limits
from doxa.core.belief.conflicts import Judgement, Side, judge
from doxa.core.ids import Kind
from doxa.core.planner.status import Status
from doxa.core.properties import Role
from doxa.core.time import Period
from doxa.core.timeline.time_filters import ANYTIME
from doxa.queries.belief.strength import beliefs, rival_ids
from doxa.queries.claims.details import as_of, claims_by_id, per_claim
from doxa.queries.claims.search import Search
from doxa.queries.files import cypher
from doxa.queries.filters import ClaimFilter, hop, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.traversal.reachable import Adjacency, Explorer, Leg, arrivals
from doxa.queries.views import ClaimView

PREFIX = "cfl_"
_NESTING = 12
"""How many steps apart a place and a wider one may be."""


class ConflictView(NamedTuple):
    id: str
    a: ClaimView
    b: ClaimView
    during: Period
    judgement: Judgement


def conflict_id(one: str, other: str) -> str:
    """Of two claims, the lesser id first. `open_conflicts.cypher` makes it too."""
    return PREFIX + one[4:] + other[4:]


def claims_in(id: str) -> tuple[str, str] | None:
    found = re.fullmatch(PREFIX + r"(\w{18})(\w{18})", id)
    return (f"{Kind.CLAIM}_{found[1]}", f"{Kind.CLAIM}_{found[2]}") if found else None


def conflict_ids(
    snapshot: Snapshot, where: ClaimFilter, first: int, skip: int, undismissed: bool = False
) -> tuple[int, list[str]]:
    """Their number, and a page of them, oldest claims first. Every conflict has a side that is no denial."""
    limits.check_page(first, skip)
    search = Search(snapshot, replace(where, statuses=frozenset({Status.DISPUTED})), ANYTIME)
    statement = cypher("open_conflicts", start=search.start)
    count, ids = snapshot.run(statement, **search.parameters, first=first, skip=skip, undismissed=undismissed)[0]
    return count, ids


def open_conflict(snapshot: Snapshot, id: str) -> ConflictView | None:
    if not (pair := claims_in(id)) or pair[0] >= pair[1]:
        return None
    (one,) = claims_by_id(snapshot, [(pair[0], snapshot.revision)])
    is_open = one and one.id == pair[0] and pair[1] in rival_ids(snapshot, [one])[0]
    return judged(snapshot, [id])[0] if is_open else None


def judged(snapshot: Snapshot, ids: Sequence[str]) -> list[ConflictView]:
    """These conflicts must be open."""
    if not (pairs := list(filter(None, map(claims_in, ids)))):
        return []
    wanted = list({(id, snapshot.revision) for pair in pairs for id in pair})
    claims = {claim.id: claim for claim in claims_by_id(snapshot, wanted) if claim}
    views = list(claims.values())
    sides = {}
    for claim, belief, ((sources, tags, dated, revision),) in zip(
        views, beliefs(snapshot, views), per_claim(snapshot, "circumstances", as_of(views)), strict=True
    ):
        label = claim.tail.name if claim.tail else json.dumps(claim.value, ensure_ascii=False).strip('"')[:100]
        sides[claim.id] = Side(
            claim.id, claim.triple(snapshot.ontology), claim.value, claim.period, belief.merit, frozenset(sources),
            frozenset(tag for own in tags for tag in own), dated, revision, label,
        )  # fmt: skip
    differing = {pair: _differing_ends(claims[pair[0]], claims[pair[1]]) for pair in pairs}
    nesting = _nesting(snapshot, {end for ends in differing.values() for end in ends})
    names = {each.id: each.name for claim in views for each in (claim.head, claim.tail) if each}
    found = []
    for id, (one, other) in zip(ids, pairs, strict=True):
        ends = differing[one, other]
        within = [_lies_within(nesting, *way) for way in (ends, ends[::-1])] if ends else [False, False]
        narrower = None if within[0] == within[1] else one if within[0] else other
        a, b = claims[one], claims[other].read_like(claims[one], snapshot.ontology)
        during = a.period.shared(b.period) or a.period
        labelled = [sides[each] for each in (one, other)]
        if ends:
            labelled = [side._replace(label=names[end]) for side, end in zip(labelled, ends, strict=True)]
        found.append(ConflictView(id, a, b, during, judge(snapshot.ontology, labelled[0], labelled[1], narrower)))
    return found


def _differing_ends(one: ClaimView, other: ClaimView) -> tuple[str, ...]:
    """The two entities, where the claims share their other end."""
    ends = [{each.id for each in (claim.head, claim.tail) if each} for claim in (one, other)]
    own = ends[0] - ends[1], ends[1] - ends[0]
    return (*own[0], *own[1]) if len(own[0]) == len(own[1]) == len(ends[0] & ends[1]) == 1 else ()


def _nesting(snapshot: Snapshot, entities: set[str]) -> Adjacency:
    """What these entities lie within, by the transitive properties that narrow, at any time."""
    ontology = snapshot.ontology
    narrowing = [
        each.name for each in ontology.properties.values() if each.transitive and each.narrows and not each.symmetric
    ]
    roles = {role for name in narrowing for role in ontology.implying(Role(name))}
    leg = Leg(hop(ontology, roles, visibility(ANYTIME)), _NESTING, {})
    Explorer(snapshot).explore(entities, [leg])
    return leg.edges


def _lies_within(nesting: Adjacency, inner: str, outer: str) -> bool:
    seen, frontier = {inner}, {inner}
    while frontier := set(arrivals(nesting, frontier)) - seen:
        seen |= frontier
    return outer in seen
