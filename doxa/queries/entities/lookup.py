"""Finding entities, and what they are called."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from doxa.core import limits
from doxa.core.entity_names import NAMESAKES_READ, Bearer, entries, is_key, key_entry, meant, spellings
from doxa.core.ids import Kind, is_id
from doxa.core.text import check_name, fold, with_any_apostrophe
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import EntityView
from doxa.store.rows import Row


class StoredName(NamedTuple):
    entry: str
    spelling: str
    handle: str


class Member(NamedTuple):
    """An entity by itself, without those that have been merged into it."""

    id: str
    handle: str
    name: str
    former_names: list[str] | None
    parent: str | None
    merge: str | None
    """The handle of its edge to `parent`."""
    names: list[StoredName]


class Identity(NamedTuple):
    aliases: list[str]
    keys: list[str]
    merged: list[EntityView]


class NameMatch(NamedTuple):
    entry: str
    """The entry of the index of names, or the id, that was looked up."""
    spelling: str
    origin: str
    """The id of the entity that was given this name."""
    entity: EntityView
    """The one that it means now, which is another if `origin` has been merged."""
    handle: str


def name_matches(snapshot: Snapshot, wanted: Collection[str], most: int = NAMESAKES_READ + 1) -> list[NameMatch]:
    """The entities that these ids and entries of the index of names stand for, up to `most` for each."""
    ids = {entry for entry in wanted if is_id(entry, Kind.ENTITY)}
    (row,) = snapshot.run_guarded(cypher("bearers"), entries=list({*wanted} - ids), ids=list(ids), most=most)
    return list(map(name_match_of, row["bearers"]))


def name_match_of(row: Row) -> NameMatch:
    return NameMatch(row["entry"], row["spelling"], row["origin"], EntityView(row["id"], row["name"]), row["handle"])


def entity(snapshot: Snapshot, name: str) -> EntityView | None:
    """By a name, alias, key or id."""
    name = check_name("name", name)
    matches = name_matches(snapshot, spellings(entries(name)))
    bearers = defaultdict(list)
    for match in matches:
        bearers[match.entry].append(Bearer(match.spelling, match.origin, match.entity.id))
    bearer = meant(name, bearers)
    if not bearer:
        return None
    return next((match.entity for match in matches if match.entity.id == bearer.entity), None)


def entity_with_key(snapshot: Snapshot, key: str) -> EntityView | None:
    return next(iter(_entities_with(snapshot, [key_entry(check_name("key", key))], 1)), None)


def entities_named(snapshot: Snapshot, name: str) -> list[EntityView]:
    """All that it could mean, the oldest first."""
    return _entities_with(snapshot, spellings(entries(check_name("name", name))), limits.PAGE_SIZE)


def _entities_with(snapshot: Snapshot, wanted: Collection[str], most: int) -> list[EntityView]:
    return sorted({match.entity for match in name_matches(snapshot, wanted, most)})


def entity_key(snapshot: Snapshot, field: str, name: str | None) -> str | None:
    """What `_entity_id.cypher` finds the entity by: its folded name, or its id if that name alone may not find it."""
    if name is None:
        return None
    name = check_name(field, name)
    found = entity(snapshot, name) if snapshot.naming or len(with_any_apostrophe(name)) > 1 else None
    return found.id if found else fold(name)


def families(snapshot: Snapshot, ids: Iterable[str]) -> dict[str, list[Member]]:
    """Each entity that the snapshot knows, then those that have been merged into it."""
    found: dict[str, list[Member]] = defaultdict(list)
    for row in snapshot.run(cypher("families"), ids=list(set(ids))):
        member = Member(
            id=row["member"],
            handle=row["handle"],
            name=row["name"],
            former_names=row["formerNames"],
            parent=row["parent"],
            merge=row["mergeHandle"],
            names=[StoredName(**each) for each in row["names"]],
        )
        found[row["family"]].append(member)
    return dict(found)


def identities(snapshot: Snapshot, ids: Iterable[str]) -> dict[str, Identity]:
    found = {}
    for id, (top, *merged) in families(snapshot, ids).items():
        names = [name for member in (top, *merged) for name in member.names]
        aliases = {fold(each.spelling): each.spelling for each in names if not is_key(each.entry)}
        found[id] = Identity(
            [spelling for folded, spelling in aliases.items() if folded != fold(top.name)],
            [each.spelling for each in names if is_key(each.entry)],
            [EntityView(each.id, each.name) for each in merged],
        )
    return found
