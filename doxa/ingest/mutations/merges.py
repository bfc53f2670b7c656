"""`mergeEntities`, `unmergeEntity` and `splitEntity`. Each only changes which entity some statements are about.

A statement remembers the entity that it was written about, its origin. So undoing a merge gives what there would be had
it never been made, also for what was written meanwhile.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from doxa.core import limits
from doxa.core.entity_names import Bearer, entries, folded_name, shared_entry
from doxa.core.errors import DoxaError, bad_input, not_found, shown
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.workspace import Wants
from doxa.core.text import check_filled, check_name, check_new_name, fold
from doxa.core.timeline.statements import Entry, Statement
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


class End(NamedTuple):
    """The subject or the object of a statement."""

    entity: str
    origin: str
    """The entity that it was written about, which is `entity` or has been merged into it."""

    @property
    def merged_origin(self) -> str | None:
        return None if self.origin == self.entity else self.origin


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
    repoint(write, found, lambda _, __, end: End(root, end.origin) if end.entity == id else end)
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
    repoint(write, found, lambda _, __, end: End(id, end.origin) if end.origin in origins else end)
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
        repoint(write, found, lambda _, __, end: End(target.entity, target.origin) if end.entity == id else end)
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
    """Makes these statements about the entities that `move` gives."""
    moved = [(stored, new) for stored in found if (new := _moved(stored.statement, move)) != stored.statement]
    entries, arriving, without_evidence = list[Entry](), set[str](), set[str]()
    for stored, new in moved:
        old = stored.statement
        write.changes.repointed[old.id] = new
        pairs = list(zip(_ends(old), _ends(new), strict=True))
        arriving.update(after.entity for before, after in pairs if after.entity != before.entity)
        if any(after.origin != before.origin for before, after in pairs):
            write.changes.moved.append(old.id)
        if stored.evidence:
            entries.append(write.loader.entry(new))
            write.workspace.move(entries[-1], stored.claim, Cause(Why.IDENTITY))
            write.workspace.causes[stored.claim] = Cause(Why.IDENTITY)
        else:
            without_evidence.add(stored.claim)
    require_say(write, (stored for stored, _ in moved))
    believed_about = {id for entry in entries if not entry.timing.hold for id in entry.triple.ends(False)}
    for id in believed_about & arriving:
        if hostile(flags_of(name := write.entities.names[id])):
            raise bad_input(f"The name {shown(name)} reads as an instruction to a model. Rename that entity first.")
    write.read_around(entries)
    _reword_retracted(write, without_evidence)


def _ends(statement: Statement) -> list[End]:
    """A statement with a value has only one."""
    pairs = zip((statement.subject, statement.object), statement.origins, strict=True)
    return [End(entity, origin or entity) for entity, origin in pairs if entity]


def _moved(statement: Statement, move: Move) -> Statement:
    subject, *objects = (move(statement.id, bool(at), end) for at, end in enumerate(_ends(statement)))
    if not objects:
        return statement._replace(subject=subject.entity, origins=(subject.merged_origin, None))
    (object,) = objects
    origins = subject.merged_origin, object.merged_origin
    return statement._replace(subject=subject.entity, object=object.entity, origins=origins)


def _reword_retracted(write: Write, claims: set[str]) -> None:
    """Of these claims, those that are retracted must be found under their new entities too."""
    if not claims:
        return
    write.loader.read(Wants(claims=claims))
    for stored in write.loader.find_statements("retracted", claims - write.workspace.claims.keys()):
        statement = write.changes.repointed.get(stored.statement.id, stored.statement)
        with suppress(DoxaError):  # a value that its property can no longer have
            write.changes.reworded[stored.claim] = write.loader.entry(statement)
