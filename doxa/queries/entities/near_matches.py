"""Entities whose names suggest that they are one."""

from typing import NamedTuple

from doxa.core import limits
from doxa.core.entity_names import key_entry
from doxa.core.text import check_name
from doxa.language.similar_names import Likeness, near_pairs
from doxa.queries.entities.lookup import entities_named, families
from doxa.queries.files import cypher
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
    rows = snapshot.run(cypher("all_names"), keys=key_entry(""), most=most + 1)[0][0]
    truncated, rows = len(rows) > most, sorted(map(tuple, rows[:most]))
    asked: set[str] = set()
    if name is not None:
        own = families(snapshot, (each.id for each in entities_named(snapshot, name)))
        names = {(id, family[0].name) for id, family in own.items()} or {("", check_name("name", name))}
        asked, rows = {id for id, _ in names}, sorted({*rows, *names})
    among = {at for at, (id, _) in enumerate(rows) if id in asked} if asked else None
    found: dict[tuple[str, str], Likeness] = {}
    for one, other, likeness in near_pairs([each for _, each in rows], among):
        a, b = sorted((rows[one][0], rows[other][0]), key=lambda id: (id not in asked, id))
        if a != b:
            found.setdefault((a, b), likeness)
    page = list(found)[skip:][:first]
    members = families(snapshot, (id for pair in page for id in pair))
    views = {id: EntityView(id, family[0].name) for id, family in members.items()}
    return [NearMatch(views.get(a), views[b], found[a, b]) for a, b in page], len(found), truncated
