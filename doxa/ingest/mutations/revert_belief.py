"""What `revert` does about edges, trust, quarantine and canonical status. Later commits stand."""

from collections.abc import Sequence

from doxa.core.belief.edges import FirstEnds
from doxa.core.errors import conflict
from doxa.core.planner.status import Status
from doxa.ingest.commit.claims import read_claims
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations.canon import set_canonical
from doxa.ingest.mutations.trust import rate
from doxa.queries.claims.details import known_claims


def undo_edges(write: Write, revisions: Sequence[int], made: list[str], withdrawn: list[str]) -> None:
    write.beliefs.withdrawn_edges.extend(each.edge for each in write.belief_graph.find_edges(made) if each.standing)
    belief_graph = write.belief_graph
    back = [
        each.edge
        for each in belief_graph.find_edges(withdrawn)
        if belief_graph.properties[each.edge.id]["untilRevision"] in revisions
    ]
    if not back:
        return
    # Its ends may have joined other claims, or come back from a join, while it was away.
    firsts = [edge.first_ends or FirstEnds(edge.by, edge.claim) for edge in back]
    now = {end: end for first in firsts for end in (first.by, first.claim)}
    now |= {end: claim.id for end, claim in known_claims(write.before, now).items()}
    read_claims(write, now.values())
    for edge, first in zip(back, firsts, strict=True):
        by, claim = now[first.by], now[first.claim]
        moved = (by, claim) != (first.by, first.claim)
        write.beliefs.added_edges.append(edge._replace(by=by, claim=claim, first_ends=first if moved else None))


def undo_trust(write: Write, revision: int, sources: list[str]) -> None:
    if sources:
        now, before = write.belief_graph.ratings(sources), write.belief_graph.ratings(sources, revision - 1)
        if later := [
            each.since for id, each in now.items() if each.since != revision and each.trust != before[id].trust
        ]:
            raise conflict(f"The trust that commit {revision} set was changed by commit {later[0]}. Use setTrust.")
        rate(write, {id: each.trust for id, each in before.items()})


def undo_moves(write: Write, released: list[str], quarantined: list[str]) -> None:
    if not released and not quarantined:
        return
    rows = write.connection.run(cypher("last_holds"), space=write.space, ids=released)
    holds = {row["id"]: row["hold"] for row in rows}
    for stored in write.loader.find_statements("ids", [*released, *quarantined]):
        id, hold = stored.statement.id, stored.statement.hold
        if stored.evidence and id not in write.workspace.withdrawn and bool(hold) != (id in holds):
            write.move(stored, holds.get(id))


def undo_canon(write: Write, changes: list[tuple[str, bool]]) -> None:
    """Making a claim canonical again is gated like the first time."""
    read_claims(write, [id for id, _ in changes])
    for id, canonized in changes:
        claim = write.workspace.claims.get(id)
        if claim and (claim.version.status is Status.CANONICAL) == canonized:
            set_canonical(write, id, not canonized)
