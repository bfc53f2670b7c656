"""Finding entities, and what they are called."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from doxa.core import limits
from doxa.core.entity_names import NAMESAKES_READ, Bearer, entries, is_key, key_entry, meant
from doxa.core.ids import Kind, is_id
from doxa.core.text import check_name, fold
from doxa.queries.files import cypher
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


def bearer_rows(snapshot: Snapshot, wanted: Collection[str], most: int = NAMESAKES_READ + 1) -> list[Row]:
    ids = {entry for entry in wanted if is_id(entry, Kind.ENTITY)}
    found = snapshot.run_guarded(cypher("bearers"), entries=list({*wanted} - ids), ids=list(ids), most=most)
    return list(found[0][0])


def entity(snapshot: Snapshot, name: str) -> EntityView | None:
    """By a name, alias, key or id."""
    name = check_name("name", name)
    rows, found = bearer_rows(snapshot, entries(name)), defaultdict(list)
    for entry, spelling, origin, (id, _, _) in rows:
        found[entry].append(Bearer(spelling, origin, id))
    bearer = meant(name, found)
    return next((EntityView(id, shown) for *_, (id, _, shown) in rows if bearer and id == bearer.entity), None)


def entity_with_key(snapshot: Snapshot, key: str) -> EntityView | None:
    return next(iter(_bearing(snapshot, [key_entry(check_name("key", key))], 1)), None)


def entities_named(snapshot: Snapshot, name: str) -> list[EntityView]:
    """All that it could mean, the oldest first."""
    return _bearing(snapshot, entries(check_name("name", name)), limits.PAGE_SIZE)


def _bearing(snapshot: Snapshot, wanted: Collection[str], most: int) -> list[EntityView]:
    return sorted({EntityView(id, name) for *_, (id, _, name) in bearer_rows(snapshot, wanted, most)})


def entity_key(snapshot: Snapshot, field: str, name: str | None) -> str | None:
    """For `_entity_id.cypher`."""
    if name is None:
        return None
    name = check_name(field, name)
    return found.id if snapshot.naming and (found := entity(snapshot, name)) else fold(name)


def families(snapshot: Snapshot, ids: Iterable[str]) -> dict[str, list[Member]]:
    """Each entity that the snapshot knows, then those that have been merged into it."""
    found: dict[str, list[Member]] = defaultdict(list)
    for top, id, handle, name, former, parent, merge, names in snapshot.run(cypher("families"), ids=list(set(ids))):
        found[top].append(Member(id, handle, name, former, parent, merge, [StoredName(*each) for each in names]))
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
