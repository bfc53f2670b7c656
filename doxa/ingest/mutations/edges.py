"""`support`, `rebut` and `comment`, and taking them back."""

from collections.abc import Iterable

from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.belief.edges import Link
from doxa.core.errors import bad_input, conflict, not_found, shown
from doxa.core.ids import Kind, is_id
from doxa.core.planner.release import RELEASING_CONTRIBUTION, can_vouch
from doxa.core.text import check_filled
from doxa.ingest.commit.claims import belief_in, find_claim, live_claim, read_claims, unknown_memory
from doxa.ingest.commit.flags import warn_of_credentials
from doxa.ingest.commit.remarks import add_remark
from doxa.ingest.commit.request import Outcome
from doxa.ingest.commit.screen import Screen
from doxa.ingest.commit.transaction import Job
from doxa.ingest.commit.write import Feature, Write
from doxa.ingest.files import cypher
from doxa.queries.log.commits import Operation


def link(id: str, by: str, weight: float, rebuts: bool) -> Job:
    """An author has one edge of each kind between two ends: making it again sets its weight and reason."""
    if not 0 <= weight <= 1:
        raise bad_input(f"weight is {shown(weight)}. Give a number from 0 to 1.")
    if check_filled("by", by) == id:
        raise bad_input(f"{shown(id)} cannot {'rebut' if rebuts else 'support'} itself. Give another claim as `by`.")

    def act(write: Write) -> Outcome:
        read_claims(write, [id, by])
        claim = live_claim(write, id)
        source, sources = _read_by(write, by)
        made = Link(write.ids.new(Kind.LINK), rebuts, by, id, float(weight), source)
        if old := _same_edge(write, made):
            if old.weight == weight and write.request.reason in (None, write.network.properties[old.id].get("reason")):
                return Outcome(claims=[id], made=old.id)
            unlink(write, [old])
        write.network.properties[made.id] = {
            "space": write.space,
            "id": made.id,
            "weight": made.weight,
            "source": source,
            "author": write.request.author,
            "reason": write.request.reason,
            "since": write.revision,
        }
        relink(write, [made])
        # Anyone can cite a trusted source, so only a reviewer's edge releases on that source's word.
        if claim.version.triple.quarantined and not rebuts and write.link.caller.scope >= Scope.REVIEW:
            _release(write, made, sources)
        return Outcome(claims=[id], made=made.id)

    return Job(Operation.REBUT if rebuts else Operation.SUPPORT, act, (id, by, weight))


def _read_by(write: Write, by: str) -> tuple[str | None, set[str]]:
    """Its source if it is an observation; and the sources on whose word it could release a claim."""
    if not is_id(by, Kind.OBSERVATION):
        if by not in write.loader.claims:
            raise unknown_memory(write, by)
        claim = live_claim(write, by)
        if claim.version.triple.quarantined:
            write.warn(f"{by} is in quarantine, so this edge counts for nothing until it is released.")
            return None, set()
        return None, {mark.source for mark in claim.digest.marks if claim.lone or not mark.ending}
    if not (found := write.link.run(cypher("observation"), space=write.space, id=by)):
        raise not_found(
            f"There is no observation {shown(by)} in space {shown(write.space)}. Check the id and the space."
        )
    write.delta.handles[by], source, withdrawn = found[0]
    if withdrawn:
        raise conflict(f"The observation {by} has been withdrawn. Give another, or revert the withdrawal.")
    if write.trust(source).untrusted:
        write.warn(f"The source of {by} is untrusted, so this edge counts for nothing.")
    return source, {source}


def links_to(write: Write, id: str) -> list[Link]:
    """Also those of withdrawn observations."""
    if id not in write.beliefs.weighed or not write.beliefs.weighed[id].linked:
        return []
    write.network.read_links([id])
    return [each.link for each in write.network.stored.values() if each.link.claim == id and each.standing]


def _same_edge(write: Write, made: Link) -> Link | None:
    for each in links_to(write, made.claim):
        if (each.by, each.rebuts, write.network.stored[each.id].author) == (made.by, made.rebuts, write.request.author):
            return write.network.find_links([each.id])[0].link
    return None


def _release(write: Write, link: Link, sources: set[str]) -> None:
    force = write.trust(link.source).credence if link.source else belief_in(write, link.by).strength
    for stored in write.loader.find_statements("claims", [link.claim]):
        vouched = any(
            can_vouch(write.trust(each), stored.statement.hold) for each in sources - {stored.statement.source}
        )
        if vouched and link.weight * force >= RELEASING_CONTRIBUTION:
            write.move(stored, None, link.by)


def relink(write: Write, links: Iterable[Link]) -> None:
    write.beliefs.linked += links
    write.features.add(Feature.LINKS)
    write.altered |= bool(write.beliefs.linked)


def unlink(write: Write, links: Iterable[Link]) -> None:
    write.beliefs.unlinked += links
    write.altered |= bool(write.beliefs.unlinked)


def withdraw_link(id: str) -> Job:
    check_filled("edge", id)

    def act(write: Write) -> Outcome:
        if not (found := write.network.find_links([id])):
            raise not_found(f"There is no edge {shown(id)} in space {shown(write.space)}. `explain` lists a claim's.")
        unlink(write, (each.link for each in found if each.standing))
        return Outcome(claims=[found[0].link.claim])

    return Job(Operation.WITHDRAW, act, ("edge", id))


def comment(id: str, text: str) -> Job:
    screen = Screen()
    text = screen.text(check_filled("text", text, limits.REASON_CHARS))

    def act(write: Write) -> Outcome:
        find_claim(write, id)
        warn_of_credentials(write, screen)
        made = add_remark(write, Kind.COMMENT, {"text": text}, id)
        return Outcome(claims=[id], made=made)

    return Job(Operation.COMMENT, act, (id, text))


def withdraw_comment(id: str) -> Job:
    check_filled("comment", id)

    def act(write: Write) -> Outcome:
        if not (is_id(id, Kind.COMMENT) and (found := write.link.run(cypher("states"), space=write.space, ids=[id]))):
            raise not_found(
                f"There is no comment {shown(id)} in space {shown(write.space)}. `explain` lists a claim's."
            )
        _, write.delta.handles[id], _, withdrawal, *_ = found[0]
        if not withdrawal:
            write.withdraw_node(id)
        return Outcome()

    return Job(Operation.WITHDRAW, act, ("comment", id))
