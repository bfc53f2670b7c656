"""`support`, `rebut` and `comment`, and taking them back."""

from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.belief.edges import Edge
from doxa.core.errors import bad_input, conflict, not_found, shown
from doxa.core.ids import Kind, is_id
from doxa.core.planner.release import RELEASING_CONTRIBUTION, can_vouch
from doxa.core.text import check_filled
from doxa.ingest.commit.claims import belief_in, find_claim, live_claim, read_claims, unknown_memory
from doxa.ingest.commit.flags import warn_of_credentials
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.remarks import add_remark
from doxa.ingest.commit.screen import Screen
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.queries.log.commits import Operation


def add_edge(id: str, by: str, weight: float, rebuts: bool) -> Job:
    """An author has one edge of each kind between two ends: making it again sets its weight and reason."""
    if not 0 <= weight <= 1:
        raise bad_input(f"weight is {shown(weight)}. Give a number from 0 to 1.")
    if check_filled("by", by) == id:
        raise bad_input(f"{shown(id)} cannot {'rebut' if rebuts else 'support'} itself. Give another claim as `by`.")

    def stage(write: Write) -> Outcome:
        read_claims(write, [id, by])
        claim = live_claim(write, id)
        source, sources = _read_by(write, by)
        made = Edge(write.ids.new(Kind.EDGE), rebuts, by, id, float(weight), source)
        if old := _same_edge(write, made):
            old_reason = write.belief_graph.properties[old.id].get("reason")
            if old.weight == weight and write.request.reason in (None, old_reason):
                return Outcome(claims=[id], made=old.id)
            write.beliefs.withdrawn_edges.append(old)
        write.belief_graph.properties[made.id] = {
            "space": write.space,
            "id": made.id,
            "weight": made.weight,
            "source": source,
            "author": write.request.author,
            "reason": write.request.reason,
            "since": write.revision,
        }
        write.beliefs.added_edges.append(made)
        # Anyone can cite a trusted source, so only a reviewer's edge releases on that source's word.
        if claim.version.triple.quarantined and not rebuts and write.connection.caller.scope >= Scope.REVIEW:
            _release(write, made, sources)
        return Outcome(claims=[id], made=made.id)

    return Job(Operation.REBUT if rebuts else Operation.SUPPORT, stage, (id, by, weight))


def _read_by(write: Write, by: str) -> tuple[str | None, set[str]]:
    """Its source if it is an observation; and the sources on whose word it could release a claim."""
    if not is_id(by, Kind.OBSERVATION):
        if by not in write.loader.claims:
            raise unknown_memory(write, by)
        claim = live_claim(write, by)
        if claim.version.triple.quarantined:
            write.warn(f"{by} is in quarantine, so this edge counts for nothing until it is released.")
            return None, set()
        return None, {timing.source for timing in claim.summary.timings if claim.lone or not timing.ending}
    if not (found := write.connection.run(cypher("observation"), space=write.space, id=by)):
        raise not_found(
            f"There is no observation {shown(by)} in space {shown(write.space)}. Check the id and the space."
        )
    write.delta.handles[by], source = found[0]["handle"], found[0]["source"]
    if found[0]["withdrawn"]:
        raise conflict(f"The observation {by} has been withdrawn. Give another, or revert the withdrawal.")
    if write.trust(source).untrusted:
        write.warn(f"The source of {by} is untrusted, so this edge counts for nothing.")
    return source, {source}


def edges_to(write: Write, id: str) -> list[Edge]:
    """Also those of withdrawn observations."""
    if id not in write.beliefs.weighed or not write.beliefs.weighed[id].has_edges:
        return []
    write.belief_graph.read_edges([id])
    return [each.edge for each in write.belief_graph.stored.values() if each.edge.claim == id and each.standing]


def _same_edge(write: Write, made: Edge) -> Edge | None:
    for each in edges_to(write, made.claim):
        own = write.belief_graph.stored[each.id].author == write.request.author
        if own and (each.by, each.rebuts) == (made.by, made.rebuts):
            return write.belief_graph.find_edges([each.id])[0].edge
    return None


def _release(write: Write, edge: Edge, sources: set[str]) -> None:
    force = write.trust(edge.source).credence if edge.source else belief_in(write, edge.by).strength
    for stored in write.loader.find_statements("claims", [edge.claim]):
        vouched = any(
            can_vouch(write.trust(each), stored.statement.hold) for each in sources - {stored.statement.source}
        )
        if vouched and edge.weight * force >= RELEASING_CONTRIBUTION:
            write.move(stored, None, edge.by)


def withdraw_edge(id: str) -> Job:
    check_filled("edge", id)

    def stage(write: Write) -> Outcome:
        if not (found := write.belief_graph.find_edges([id])):
            raise not_found(f"There is no edge {shown(id)} in space {shown(write.space)}. `explain` lists a claim's.")
        write.beliefs.withdrawn_edges.extend(each.edge for each in found if each.standing)
        return Outcome(claims=[found[0].edge.claim])

    return Job(Operation.WITHDRAW, stage, ("edge", id))


def comment(id: str, text: str) -> Job:
    screen = Screen()
    text = screen.text(check_filled("text", text, limits.REASON_CHARS))

    def stage(write: Write) -> Outcome:
        find_claim(write, id)
        warn_of_credentials(write, screen)
        made = add_remark(write, Kind.COMMENT, {"text": text}, id)
        return Outcome(claims=[id], made=made)

    return Job(Operation.COMMENT, stage, (id, text))


def withdraw_comment(id: str) -> Job:
    check_filled("comment", id)

    def stage(write: Write) -> Outcome:
        if not (
            is_id(id, Kind.COMMENT) and (found := write.connection.run(cypher("states"), space=write.space, ids=[id]))
        ):
            raise not_found(
                f"There is no comment {shown(id)} in space {shown(write.space)}. `explain` lists a claim's."
            )
        write.delta.handles[id] = found[0]["handle"]
        if not found[0]["withdrawal"]:
            write.changes.withdrawn.append(id)
        return Outcome()

    return Job(Operation.WITHDRAW, stage, ("comment", id))
