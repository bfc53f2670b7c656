"""Entities whose names suggest that they are one."""

from typing import NamedTuple

from doxa.core import limits
from doxa.core.entity_names import key_entry
from doxa.core.text import check_name
from doxa.language.similar_names import Likeness, near_pairs
from doxa.queries.cypher_files import cypher
from doxa.queries.entities.lookup import entities_named, families
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import EntityView


class NearMatch(NamedTuple):
    a: EntityView | None
    """None for a name that was asked about and that no entity has."""
    b: EntityView
    likeness: Likeness


def near_matches(snapshot: Snapshot, name: str | None, first: int, skip: int) -> tuple[list[NearMatch], int, bool]:
    """A page of them, their number, and whether the space has more names than were compared."""
    limits.check_page(first, skip)
    most = limits.COMPARED_NAMES
    (row,) = snapshot.run(cypher("all_names"), keys=key_entry(""), most=most + 1)
    stored = [EntityView(id, spelling) for id, spelling in zip(row["entities"], row["names"], strict=True)]
    names = sorted(stored[:most])
    asked: set[str] = set()
    if name is not None:
        named = _entities_or_name(snapshot, name)
        asked, names = {each.id for each in named}, sorted({*names, *named})
    among = {at for at, each in enumerate(names) if each.id in asked} if asked else None
    found: dict[tuple[str, str], Likeness] = {}
    for one, other, likeness in near_pairs([each.name for each in names], among):
        a, b = sorted((names[one].id, names[other].id), key=lambda id: (id not in asked, id))
        if a != b:
            found.setdefault((a, b), likeness)
    page = list(found)[skip:][:first]
    views = _entities_by_id(snapshot, [id for pair in page for id in pair])
    return [NearMatch(views.get(a), views[b], found[a, b]) for a, b in page], len(found), len(stored) > most


def _entities_or_name(snapshot: Snapshot, name: str) -> set[EntityView]:
    """The entities that have this name. If there are none, the name stands for itself, with an empty id."""
    found = _entities_by_id(snapshot, [each.id for each in entities_named(snapshot, name)])
    return set(found.values()) or {EntityView("", check_name("name", name))}


def _entities_by_id(snapshot: Snapshot, ids: list[str]) -> dict[str, EntityView]:
    return {id: EntityView(id, top.name) for id, (top, *_) in families(snapshot, ids).items()}
