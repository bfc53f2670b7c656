"""`renameEntity`, `addAlias` and `removeAlias`."""

from doxa.core import limits
from doxa.core.entity_names import entries, folded_name, is_key, key_entry, shared_entry, spellings
from doxa.core.errors import bad_input, conflict, not_found, shown
from doxa.core.ids import Kind, is_id
from doxa.core.planner.quarantine import protected
from doxa.core.planner.status import Status
from doxa.core.planner.workspace import Wants
from doxa.core.text import check_name, check_new_name, fold
from doxa.core.timeline.statements import Hold
from doxa.ingest.commit.job import Job, Outcome, QueuedMutation
from doxa.ingest.commit.screen import check_harmless_name, check_own_id
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.write import NeedsReview, Review, Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations.identity_permissions import is_reviewer, require_say, require_trusted
from doxa.queries.claim_text import HOLDS
from doxa.queries.entities.lookup import Member, StoredName, families, name_matches
from doxa.queries.log.commits import Operation


def looking_up(*names: str) -> Lookup:
    return Lookup(entities=dict.fromkeys((name, None) for name in names))


def known_entity(write: Write, name: str) -> str:
    if not (found := write.entities.stored(name)):
        raise not_found(f"There is no entity {shown(name)} in space {shown(write.space)}. Check the name.")
    return found.entity


def quoted_name(write: Write, id: str) -> str:
    return f"\u201c{write.entities.names[id]}\u201d"


def family_of(write: Write, id: str) -> list[Member]:
    family = families(write.before, [id])[id]
    for member in family:
        write.entities.know(member.id, member.handle, member.name)
    return family


def rename(entity: str, name: str, keep_alias: bool) -> Job:
    entity, name = check_name("entity", entity), _new_name("name", name)

    def stage(write: Write) -> Outcome:
        family = family_of(write, known_entity(write, entity))
        if not keep_alias and fold(name) != fold(family[0].name):
            _drop(write, family, entries(family[0].name)[:2])
        _give(write, family, name)
        show_as(write, family[0], name)
        return Outcome(made=family[0].id)

    def for_review(write: Write) -> QueuedMutation:
        id = known_entity(write, entity)
        summary = f"Rename {quoted_name(write, id)} to \u201c{name}\u201d"
        return QueuedMutation({"entity": id, "name": name, "keep_alias": keep_alias}, summary)

    return Job(Operation.RENAME_ENTITY, stage, (entity, name, keep_alias), looking_up(entity), for_review=for_review)


def add_alias(entity: str, alias: str | None, key: str | None) -> Job:
    entity, alias, key = _checked(entity, alias, key)
    alias, key = alias and _new_name("alias", alias), key and check_new_name("key", key)

    def stage(write: Write) -> Outcome:
        family = family_of(write, known_entity(write, entity))
        if alias:
            _give(write, family, alias)
        elif key and not any(each.entry == key_entry(key) for each in names_of(family)):
            check_room(len(names_of(family)) + 1)
            if other := holder(write, key_entry(key)):
                raise conflict(f"{shown(key)} is the key of {other}. Give another, or if they are one, merge them.")
            add_name(write, family[0].id, key_entry(key), key)
        return Outcome(made=family[0].id)

    return Job(Operation.ADD_ALIAS, stage, (entity, alias, key), looking_up(entity))


def remove_alias(entity: str, alias: str | None, key: str | None) -> Job:
    entity, alias, key = _checked(entity, alias, key)

    def stage(write: Write) -> Outcome:
        family = family_of(write, known_entity(write, entity))
        if alias and fold(alias) == fold(family[0].name):
            raise bad_input(f"{shown(alias)} is the name that is shown. Use renameEntity, with keepAlias: false.")
        if not _drop(write, family, entries(alias)[:2] if alias else (key_entry(key or ""),)):
            what = "alias" if alias else "key"
            raise not_found(f"{shown(entity)} has no {what} {shown(alias or key)}. `entity` lists those it has.")
        return Outcome(made=family[0].id)

    return Job(Operation.REMOVE_ALIAS, stage, (entity, alias, key), looking_up(entity))


def _checked(entity: str, alias: str | None, key: str | None) -> tuple[str, str | None, str | None]:
    if (alias is None) == (key is None):
        raise bad_input("This needs an alias or a key. Give exactly one of them.")
    return (
        check_name("entity", entity),
        None if alias is None else check_name("alias", alias),
        None if key is None else check_own_id("key", check_name("key", key)),
    )


def _new_name(field: str, name: str) -> str:
    if is_id(fold(name), Kind.ENTITY):
        raise bad_input(f"{field} {shown(name)} is an entity's id. Give a name, or use mergeEntities.")
    return check_harmless_name(field, name)


def names_of(family: list[Member]) -> list[StoredName]:
    return [name for member in family for name in member.names]


def check_room(names: int) -> None:
    limits.at_most("Names of one entity", names, limits.ENTITY_NAMES, "Remove some of its aliases.")


def holder(write: Write, *wanted: str) -> str | None:
    """An entity that had one of these entries before this write."""
    return next((each.entity.id for each in name_matches(write.before, wanted, 1)), None)


def _give(write: Write, family: list[Member], name: str) -> None:
    """Only an entity with a key can take a name that another has."""
    names = names_of(family)
    if any(folded_name(each.entry) == fold(name) for each in names):
        return
    check_room(len(names) + 1)
    keyed = any(is_key(each.entry) for each in names)
    holders = (each.entity.id for each in name_matches(write.before, spellings(entries(name)), 1))
    if not keyed and (other := next((id for id in holders if id != family[0].id), None)):
        raise conflict(
            f"{shown(name)} already names {other}. If they are one, use mergeEntities. "
            "If not, first give this one a key with addAlias."
        )
    add_name(write, family[0].id, shared_entry(name) if keyed else fold(name), name)


def _drop(write: Write, family: list[Member], wanted: tuple[str, ...]) -> bool:
    found = [(member.id, name) for member in family for name in member.names if name.entry in spellings(wanted)]
    for id, name in found:
        close_name(write, id, name)
    return bool(found)


def add_name(write: Write, id: str, entry: str, spelling: str) -> None:
    require_trusted(write)
    write.entities.add_name(id, entry, spelling)
    write.changes.entities.append(id)


def close_name(write: Write, id: str, name: StoredName) -> None:
    require_trusted(write)
    write.delta.change_node(write.delta.by_handle(name.handle), {"untilRevision": write.revision})
    write.changes.entities.append(id)


def show_as(write: Write, entity: Member, name: str, guarded: bool = False) -> None:
    """Its claims get passages in the new words, and keep their versions.

    If `guarded`, it raises NeedsReview as a rename does, though the write as a whole cannot wait for a reviewer.
    """
    if name == entity.name:
        return
    most = limits.COMMIT_STATEMENTS
    claims = {row["id"] for row in write.before.run(cypher("claims_of_entity"), entity=entity.id, most=most + 1)}
    limits.at_most("Claims of the entity", len(claims), most, "Give it the name as an alias instead.")
    write.loader.read(Wants(claims=claims))
    if (guarded or write.review is Review.AS_A_WHOLE) and fold(name) != fold(entity.name):
        held = (write.workspace.claims[id] for id in sorted(claims))
        canonical = (each for each in held if each.version.status is Status.CANONICAL)
        if ids := [each.id for each in canonical if protected(write.workspace, each)]:
            raise NeedsReview(ids, HOLDS[Hold.PROTECTED])
        about = () if is_reviewer(write) else write.loader.find_statements("entity", [[entity.id, None]])
        require_say(write, about, guarded)
    former = [f"{write.revision:010} {entity.name}", *(entity.former_names or ())]
    write.delta.change_node(entity.id, {"name": name, "formerNames": former})
    write.entities.names[entity.id] = name
    if fold(name) != fold(entity.name):
        for id in sorted(claims):
            write.passages.add_claim(id, write.workspace.claims[id].version, write.ontology, write.entities.names)
    write.changes.entities.append(entity.id)
