"""How strongly claims are believed, and what each source and edge adds to that."""

import json
from typing import NamedTuple

from doxa.core import limits
from doxa.core.belief.edges import Edge, counted
from doxa.core.belief.strength import Belief
from doxa.core.belief.trust import DIGITS, base_score
from doxa.core.planner.status import Status
from doxa.core.time import BEGINNING
from doxa.core.timeline.statements import EpistemicType, weight_of
from doxa.queries.belief.sources import SourceView, trust_of
from doxa.queries.claims.details import Claims, as_of, claims_by_id, per_claim
from doxa.queries.files import cypher
from doxa.queries.filters import BELIEVED
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.store.rows import Row


class Voice(NamedTuple):
    source: SourceView
    weight: float
    types: set[EpistemicType]
    statements: int

    @property
    def odds(self) -> float:
        return self.weight * self.source.trust.odds


class Influence(NamedTuple):
    id: str
    claim: ClaimView | None
    observation: str | None
    weight: float
    contribution: float
    circular: bool
    author: str
    reason: str | None
    revision: int


def voices(snapshot: Snapshot, claims: Claims) -> list[list[Voice]]:
    """The weightiest first."""
    found = dict(snapshot.run(cypher("voices"), claims=_with_endings(claims))) if claims else {}
    return [
        sorted(map(_voice, found.get(index, ())), key=lambda each: (-each.odds, each.source.name))
        for index in range(len(claims))
    ]


def _with_endings(claims: Claims) -> list[tuple[str, int, bool]]:
    return [(claim.id, claim.as_of, claim.start() == BEGINNING) for claim in claims]


def _voice(row: Row) -> Voice:
    id, name, ways, statements, trust = row
    weight = max(weight_of(EpistemicType[kind], confidence) for kind, confidence in ways)
    return Voice(SourceView(id, name, trust_of(trust)), weight, {EpistemicType[kind] for kind, _ in ways}, statements)


def beliefs(snapshot: Snapshot, claims: Claims) -> list[Belief]:
    """A retracted claim has no strength. An inferred one is believed as its weakest premise is."""
    stored = {(each.id, each.as_of): each for claim in claims for each in claim.premises or (claim,)}
    live = [each for each in stored.values() if each.status is not Status.DEPRECATED]
    found = dict.fromkeys(stored, Belief.alone(0))
    for index, weighed, sources in snapshot.run(cypher("beliefs"), claims=_with_endings(live))[0][0] if live else ():
        found[live[index].id, live[index].as_of] = _stored(weighed) if weighed else _alone(sources)
    return [
        min((found[each.id, each.as_of] for each in claim.premises or (claim,)), key=lambda each: each.strength)
        for claim in claims
    ]


def _stored(row: Row) -> Belief:
    *scores, cyclic = row
    return Belief(*scores)._replace(cyclic=tuple(map(tuple, json.loads(cyclic))) if cyclic else ())


def _alone(rows: list[Row]) -> Belief:
    own = {each.source.id: each for each in map(_voice, rows)}
    weights, trusts = {id: own[id].weight for id in own}, {id: own[id].source.trust for id in own}
    return Belief.alone(base_score(weights, trusts))


def rival_ids(snapshot: Snapshot, claims: Claims) -> list[list[str]]:
    found = dict(snapshot.run(cypher("rivals"), claims=as_of(claims))) if claims else {}
    return [found.get(index, []) for index in range(len(claims))]


def influences(snapshot: Snapshot, claims: Claims, rebuts: bool, first: int, skip: int) -> list[list[Influence]]:
    """The edges of one kind to each claim, those that add most first."""
    limits.check_page(first, skip)
    edge_rows = per_claim(snapshot, "edges", as_of(claims), rebuts=rebuts)
    wanted = list(
        {(row[1], claim.as_of) for claim, rows in zip(claims, edge_rows, strict=True) for row in rows if not row[3]}
    )
    parents = {key: view for key, view in zip(wanted, claims_by_id(snapshot, wanted), strict=True) if view}
    scored = beliefs(snapshot, [*claims, *parents.values()])
    forces = {
        key: belief.strength if view.status in BELIEVED else 0
        for (key, view), belief in zip(parents.items(), scored[len(claims) :], strict=True)
    }

    def listed(claim: ClaimView, belief: Belief, rows: list[Row]) -> list[Influence]:
        cyclic = {parent: force for parent, side, force in belief.cyclic if side == rebuts}
        edges = [Edge(id, rebuts, by, claim.id, weight, source) for id, by, weight, source, *_ in rows]
        acting = [edge for edge, row in zip(edges, rows, strict=True) if not (edge.source and row[-1][0])]
        counting = set() if claim.status is Status.DEPRECATED else set(counted(acting))
        found = []
        for edge, (*_, author, reason, since, observed) in zip(edges, rows, strict=True):
            key = edge.by, claim.as_of
            force = trust_of(observed[1]).credence if observed else cyclic.get(edge.by, forces.get(key, 0))
            contribution = round(edge.weight * force, DIGITS) if edge in counting else 0
            ends = parents.get(key), edge.by if observed else None
            found.append(Influence(edge.id, *ends, edge.weight, contribution, edge.by in cyclic, author, reason, since))
        return sorted(found, key=lambda each: -each.contribution)[skip:][:first]

    return [listed(*each) for each in zip(claims, scored, edge_rows, strict=False)]
