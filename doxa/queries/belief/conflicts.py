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
from doxa.queries.claims.details import claim_parameters, claims_by_id, per_claim
from doxa.queries.claims.search import Search
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import ClaimFilter, hop, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.traversal.reachable import Adjacency, Explorer, Leg, arrivals
from doxa.queries.views import ClaimView, EntityView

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


class ConflictIds(NamedTuple):
    total: int
    page: list[str]
    position: int | None
    """Of the one that was asked for, among all of them."""


def conflict_ids(
    snapshot: Snapshot,
    where: ClaimFilter,
    first: int,
    skip: int,
    dismissed: bool | None = None,
    item: str | None = None,
) -> ConflictIds:
    """Oldest claims first. Every conflict has a side that is no denial."""
    limits.check_page(first, skip)
    search = Search(snapshot, replace(where, statuses=frozenset({Status.DISPUTED})), ANYTIME)
    statement = cypher("open_conflicts", start=search.start)
    (row,) = snapshot.run(statement, **search.parameters, first=first, skip=skip, dismissed=dismissed, item=item)
    return ConflictIds(row["total"], row["page"], row["position"])


def dismissals(snapshot: Snapshot, ids: Sequence[str]) -> dict[str, int]:
    """For each of these conflicts that a reviewer has left disputed, the commit that did so."""
    rows = snapshot.run(cypher("dismissals"), ids=list(ids)) if ids else []
    return {row["id"]: row["revision"] for row in rows}


def open_conflict(snapshot: Snapshot, id: str) -> ConflictView | None:
    pair = claims_in(id)
    if not pair:
        return None
    one, other = pair
    if one >= other:
        return None
    (claim,) = claims_by_id(snapshot, [(one, snapshot.revision)])
    if not claim or claim.id != one:  # it is unknown, or has joined another
        return None
    (rivals,) = rival_ids(snapshot, [claim])
    return conflicts_by_id(snapshot, [id])[0] if other in rivals else None


def conflicts_by_id(snapshot: Snapshot, ids: Sequence[str]) -> list[ConflictView]:
    """Each with its kind and a proposed resolution. These conflicts must be open."""
    pairs = [pair for pair in map(claims_in, ids) if pair]
    if not pairs:
        return []
    wanted = list({(id, snapshot.revision) for pair in pairs for id in pair})
    claims = {claim.id: claim for claim in claims_by_id(snapshot, wanted) if claim}
    sides = _sides(snapshot, list(claims.values()))
    differing = {(one, other): _differing_ends(claims[one], claims[other]) for one, other in pairs}
    nesting = _nesting(snapshot, {end.id for ends in differing.values() if ends for end in ends})
    found = []
    for id, (one, other) in zip(ids, pairs, strict=True):
        side_a, side_b, narrower = sides[one], sides[other], None
        if ends := differing[one, other]:
            end_a, end_b = ends
            side_a, side_b = side_a._replace(label=end_a.name), side_b._replace(label=end_b.name)
            a_within_b = _lies_within(nesting, end_a.id, end_b.id)
            b_within_a = _lies_within(nesting, end_b.id, end_a.id)
            if a_within_b != b_within_a:
                narrower = one if a_within_b else other
        a, b = claims[one], claims[other].read_like(claims[one], snapshot.ontology)
        during = a.period.shared(b.period) or a.period
        found.append(ConflictView(id, a, b, during, judge(snapshot.ontology, side_a, side_b, narrower)))
    return found


def _sides(snapshot: Snapshot, claims: list[ClaimView]) -> dict[str, Side]:
    """What `judge` needs to know of each claim."""
    scores = beliefs(snapshot, claims)
    circumstances = per_claim(snapshot, "circumstances", claim_parameters(claims))
    sides = {}
    for claim, belief, (row,) in zip(claims, scores, circumstances, strict=True):
        label = claim.tail.name if claim.tail else json.dumps(claim.value, ensure_ascii=False).strip('"')[:100]
        sources = frozenset(row["sources"])
        tags = frozenset(tag for of_observation in row["tags"] for tag in of_observation)
        triple = claim.triple(snapshot.ontology)
        sides[claim.id] = Side(
            claim.id,
            triple,
            claim.value,
            claim.period,
            belief.merit,
            sources,
            tags,
            row["dated"],
            row["revision"],
            label,
        )
    return sides


def _differing_ends(one: ClaimView, other: ClaimView) -> tuple[EntityView, EntityView] | None:
    """If the claims share an entity at one end, the entity that each has at the other."""
    of_one, of_other = set(one.entities()), set(other.entities())
    if len(of_one) == len(of_other) == 2 and len(of_one & of_other) == 1:
        return (of_one - of_other).pop(), (of_other - of_one).pop()
    return None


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
