"""`mergeEntities`, `unmergeEntity` and `splitEntity`. Each only changes which entity some statements are about.

A statement remembers the entity that it was written about, its origin. So undoing a merge gives what there would be had
it never been made, also for what was written meanwhile.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from doxa.core import limits
from doxa.core.entity_names import Bearer, entries, folded_name, shared_entry
from doxa.core.errors import DoxaError, bad_input, not_found, shown
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.workspace import Wants
from doxa.core.text import check_filled, check_name, check_new_name, fold
from doxa.ingest.commit.claims import live_claim, read_claims
from doxa.ingest.commit.job import Job, Outcome, QueuedMutation
from doxa.ingest.commit.records import StoredStatement
from doxa.ingest.commit.screen import check_harmless_name, check_own_id, hostile
from doxa.ingest.commit.write import Write
from doxa.ingest.mutations.entity_names import (
    add_name,
    check_room,
    family_of,
    holder,
    known_entity,
    looking_up,
    names_of,
    quoted_name,
)
from doxa.ingest.mutations.identity_permissions import require_say
from doxa.language.screening.flags import flags_of
from doxa.queries.entities.lookup import Member
from doxa.queries.log.commits import Operation

End = tuple[str, str]
"""An entity, and the origin within it."""
Move = Callable[[str, bool, End], End]
"""From a statement's id, whether it is the object, and where that end is, to where it is to be."""


def merge_entities(entity: str, into: str) -> Job:
    entity, into = check_name("entity", entity), check_name("into", into)

    def stage(write: Write) -> Outcome:
        one, other = known_entity(write, entity), known_entity(write, into)
        if one == other:
            write.warn(f"{shown(entity)} and {shown(into)} are one entity already.")
        else:
            merge(write, one, other, other)
        return Outcome(made=other)

    def for_review(write: Write) -> QueuedMutation:
        one, other = known_entity(write, entity), known_entity(write, into)
        summary = f"Merge {quoted_name(write, one)} into {quoted_name(write, other)}"
        return QueuedMutation({"entity": one, "into": other}, summary)

    return Job(Operation.MERGE_ENTITIES, stage, (entity, into), looking_up(entity, into), for_review=for_review)


def merge(write: Write, id: str, parent: str, root: str) -> None:
    """`parent` is `root`, or has been merged into it."""
    families = family_of(write, id) + family_of(write, root)
    check_room(max(len(families), len(names_of(families))))
    found = write.loader.find_statements("entity", [[id, None]])
    repoint(write, found, lambda _, __, end: (root, end[1]) if end[0] == id else end)
    write.delta.edge(id, "MERGED_INTO", parent, write.delta.opened)
    write.delta.update_node(id, {"merged": True})
    write.entities.named = True
    write.changes.entities.append(id)


def unmerge_entity(entity: str) -> Job:
    entity = check_name("entity", entity)

    def origin_and_root(write: Write) -> tuple[str, str]:
        root = known_entity(write, entity)
        origin = (write.entities.stored(entity) or Bearer("", root, root)).origin
        _, *others = family_of(write, root)
        if origin == root:
            merged = ", ".join(f"{shown(each.name)} ({each.id})" for each in others[:5])
            advice = f"Give one of those that were merged into it: {merged}." if merged else "Use splitEntity."
            raise bad_input(f"{shown(entity)} has not been merged into another entity. {advice}")
        return origin, root

    def stage(write: Write) -> Outcome:
        origin, root = origin_and_root(write)
        unmerge(write, origin, root)
        return Outcome(made=origin)

    def for_review(write: Write) -> QueuedMutation:
        origin, root = origin_and_root(write)
        return QueuedMutation({"entity": origin}, f"Part {quoted_name(write, origin)} from {quoted_name(write, root)}")

    return Job(Operation.UNMERGE_ENTITY, stage, entity, looking_up(entity), for_review=for_review)


def unmerge(write: Write, id: str, root: str) -> None:
    """Those that were merged into it go with it."""
    leaving = family_of(write, id)
    origins = {each.id for each in leaving}
    found = write.loader.find_statements("entity", [[root, sorted(origins)]])
    repoint(write, found, lambda _, __, end: (id, end[1]) if end[1] in origins else end)
    write.delta.update_edge(leaving[0].merge or "", {"untilRevision": write.revision})
    write.changes.entities.append(id)
    for family in (leaving, [each for each in family_of(write, root) if each.id not in origins]):
        _keep_named(write, family)


def _keep_named(write: Write, family: list[Member]) -> None:
    """The name that it shows may have been removed meanwhile, or be the other's."""
    name = family[0].name
    if all(folded_name(each.entry) != fold(name) for each in names_of(family)):
        add_name(write, family[0].id, shared_entry(name) if holder(write, *entries(name)) else fold(name), name)


def split_entity(entity: str, claims: Sequence[str], evidence: Sequence[str], name: str | None, key: str | None) -> Job:
    limits.at_most("Claims and evidence", len(claims) + len(evidence), limits.BATCH_SIZE, "Split it in several calls.")
    if not claims and not evidence:
        raise bad_input("splitEntity has nothing to move. Give the claims, or the evidence, of the other entity.")
    entity, name = check_name("entity", entity), None if name is None else check_harmless_name("name", name)
    key = None if key is None else check_own_id("key", check_new_name("key", check_name("key", key)))
    if name is None and key is None:
        raise bad_input("splitEntity needs to know the other entity. Give its name, or its key, or both.")
    lookup = looking_up(entity)

    def stage(write: Write) -> Outcome:
        id = known_entity(write, entity)
        found = _statements(write, id, claims, [check_filled("evidence", each) for each in evidence])
        target = write.entities.another(write.before, name, key, write.entities.names[id])
        if target.entity == id:
            raise bad_input(f"{shown(key or name)} is {shown(entity)} itself. Give the other one a key of its own.")
        repoint(write, found, lambda _, __, end: (target.entity, target.origin) if end[0] == id else end)
        if target.entity in write.entities.created:
            write.changes.entities.append(target.entity)
        return Outcome(statements=[each.statement.id for each in found if each.evidence], made=target.entity)

    def for_review(write: Write) -> QueuedMutation:
        id = known_entity(write, entity)
        arguments: dict[str, object] = {"entity": id, "claims": claims, "evidence": evidence, "name": name, "key": key}
        return QueuedMutation(arguments, f"Split {quoted_name(write, id)}")

    return Job(Operation.SPLIT_ENTITY, stage, (entity, claims, evidence, name, key), lookup, for_review=for_review)


def _statements(write: Write, entity: str, claims: Sequence[str], evidence: list[str]) -> list[StoredStatement]:
    """With the originals of amended ones, which a revert could bring back."""
    read_claims(write, claims)
    live = write.loader.find_statements("claims", [live_claim(write, id).id for id in claims])
    found = write.loader.find_statements("ids_and_originals", [*evidence, *(each.statement.id for each in live)])
    if unknown := set(evidence) - {each.statement.id for each in found}:
        raise not_found(f"There is no evidence {shown(min(unknown))} in space {shown(write.space)}. Check the id.")
    for statement, claim, *_ in (*live, *map(write.loader.statements.__getitem__, evidence)):
        if entity not in (statement.subject, statement.object):
            named = statement.id if statement.id in evidence else claim
            raise bad_input(f"{named} is not about {shown(write.entities.names[entity])}. Leave it out.")
    return found


def repoint(write: Write, found: Iterable[StoredStatement], move: Move) -> None:
    workspace, cause, first = write.workspace, Cause(Why.IDENTITY), len(write.workspace.added)
    idle, arriving, earlier = set(), set[str](), len(write.changes.repointed)
    for stored in found:
        old = stored.statement
        ends = [(id, origin or id) for id, origin in zip((old.subject, old.object), old.origins, strict=True) if id]
        moved = [move(old.id, bool(at), end) for at, end in enumerate(ends)]
        if moved == ends:
            continue
        origins = [None if origin == id else origin for id, origin in moved]
        new = write.changes.repointed[old.id] = old._replace(
            subject=moved[0][0], object=old.object and moved[-1][0], origins=(origins[0], old.object and origins[-1])
        )
        arriving.update(id for (id, _), (was, _) in zip(moved, ends, strict=True) if id != was)
        if [origin for _, origin in moved] != [origin for _, origin in ends]:
            write.changes.moved.append(old.id)
        if stored.evidence:
            workspace.move(write.loader.entry(new), stored.claim, cause)
            workspace.causes[stored.claim] = cause
        else:
            idle.add(stored.claim)
    require_say(write, map(write.loader.statements.__getitem__, list(write.changes.repointed)[earlier:]))
    for id in {
        id for entry in workspace.added[first:] if not entry.timing.hold for id in entry.triple.ends(False)
    } & arriving:
        if hostile(flags_of(name := write.entities.names[id])):
            raise bad_input(f"The name {shown(name)} reads as an instruction to a model. Rename that entity first.")
    write.read_around(workspace.added[first:])
    write.loader.read(Wants(claims=idle))
    for stored in write.loader.find_statements("retracted", idle - workspace.claims.keys()) if idle else ():
        with suppress(DoxaError):  # a value that its property can no longer have
            write.changes.reworded[stored.claim] = write.loader.entry(
                write.changes.repointed.get(stored.statement.id, stored.statement)
            )
