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
from doxa.queries.claims.details import Claims, claim_parameters, claims_by_id, per_claim
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import BELIEVED, Parameters
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.store.rows import Row


class SourceWeight(NamedTuple):
    """What one source adds to a claim. It counts once, by its weightiest statement."""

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


def source_weights(snapshot: Snapshot, claims: Claims) -> list[list[SourceWeight]]:
    """The sources of each claim, the weightiest first."""
    rows = snapshot.run(cypher("source_weights"), claims=_source_parameters(claims)) if claims else []
    found: list[list[SourceWeight]] = [[] for _ in claims]
    for row in rows:
        found[row["index"]] = sorted(
            map(_source_weight, row["sources"]), key=lambda each: (-each.odds, each.source.name)
        )
    return found


def _source_parameters(claims: Claims) -> list[Parameters]:
    """A statement that gives only an end counts as a source only of a claim that has no start."""
    return [{"id": claim.id, "revision": claim.as_of, "withEndings": claim.start() == BEGINNING} for claim in claims]


def _source_weight(row: Row) -> SourceWeight:
    source = SourceView(row["id"], row["name"], trust_of(row["trust"]))
    return SourceWeight(source, _weight(row), {EpistemicType[way["type"]] for way in row["ways"]}, row["statements"])


def _weight(source: Row) -> float:
    return max(weight_of(EpistemicType[way["type"]], way["confidence"]) for way in source["ways"])


def beliefs(snapshot: Snapshot, claims: Claims) -> list[Belief]:
    """A retracted claim has no strength. An inferred one is believed as its weakest premise is."""
    grounds = [claim.premises if claim.inferred() else (claim,) for claim in claims]
    stored = {(each.id, each.as_of): each for own in grounds for each in own}
    live = [each for each in stored.values() if each.status is not Status.DEPRECATED]
    found = dict.fromkeys(stored, Belief.alone(0))
    if live:
        (row,) = snapshot.run(cypher("beliefs"), claims=_source_parameters(live))
        for item in row["beliefs"]:
            claim = live[item["index"]]
            belief = _stored_belief(item["stored"]) if item["stored"] else _belief_from_sources(item["sources"])
            found[claim.id, claim.as_of] = belief
    return [
        min((found[each.id, each.as_of] for each in own), key=lambda each: each.strength, default=Belief.alone(1))
        for own in grounds
    ]


def _stored_belief(row: Row) -> Belief:
    """The row's keys are the names of the fields."""
    cyclic = tuple(map(tuple, json.loads(row["cyclic"]))) if row["cyclic"] else ()
    return Belief(**row | {"cyclic": cyclic})


def _belief_from_sources(rows: list[Row]) -> Belief:
    """No belief is stored for a claim that has never had a rival or an edge."""
    weights = {row["id"]: _weight(row) for row in rows}
    trusts = {row["id"]: trust_of(row["trust"]) for row in rows}
    return Belief.alone(base_score(weights, trusts))


def rival_ids(snapshot: Snapshot, claims: Claims) -> list[list[str]]:
    rows = snapshot.run(cypher("rivals"), claims=claim_parameters(claims)) if claims else []
    found = {row["index"]: row["rivals"] for row in rows}
    return [found.get(index, []) for index in range(len(claims))]


def influences(snapshot: Snapshot, claims: Claims, rebuts: bool, first: int, skip: int) -> list[list[Influence]]:
    """The edges of one kind to each claim, those that add most first."""
    limits.check_page(first, skip)
    edge_rows = per_claim(snapshot, "edges", claim_parameters(claims), rebuts=rebuts)
    from_claims: set[tuple[str, int]] = set()
    for claim, rows in zip(claims, edge_rows, strict=True):
        from_claims.update((row["by"], claim.as_of) for row in rows if not row["observation"])
    wanted = list(from_claims)
    parents = {key: view for key, view in zip(wanted, claims_by_id(snapshot, wanted), strict=True) if view}
    scores = beliefs(snapshot, [*claims, *parents.values()])
    own_scores, parent_scores = scores[: len(claims)], scores[len(claims) :]
    forces = {
        key: belief.strength if view.status in BELIEVED else 0
        for (key, view), belief in zip(parents.items(), parent_scores, strict=True)
    }

    def page_for(claim: ClaimView, belief: Belief, rows: list[Row]) -> list[Influence]:
        forces_on_cycles = {parent: force for parent, side, force in belief.cyclic if side == rebuts}
        edges = [Edge(row["id"], rebuts, row["by"], claim.id, row["weight"], row["source"]) for row in rows]
        withdrawn = {row["id"] for row in rows if row["observation"] and row["observation"]["withdrawn"]}
        acting = [edge for edge in edges if edge.id not in withdrawn]
        counting = set() if claim.status is Status.DEPRECATED else set(counted(acting))
        found = []
        for edge, row in zip(edges, rows, strict=True):
            if row["observation"]:
                force = trust_of(row["observation"]["trust"]).credence
            elif edge.by in forces_on_cycles:
                force = forces_on_cycles[edge.by]
            else:
                force = forces.get((edge.by, claim.as_of), 0)
            influence = Influence(
                id=edge.id,
                claim=parents.get((edge.by, claim.as_of)),
                observation=edge.by if row["observation"] else None,
                weight=edge.weight,
                contribution=round(edge.weight * force, DIGITS) if edge in counting else 0,
                circular=edge.by in forces_on_cycles,
                author=row["author"],
                reason=row["reason"],
                revision=row["since"],
            )
            found.append(influence)
        return sorted(found, key=lambda each: -each.contribution)[skip:][:first]

    return [page_for(*each) for each in zip(claims, own_scores, edge_rows, strict=True)]
