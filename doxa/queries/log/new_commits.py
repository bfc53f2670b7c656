"""The commits that follow a revision, with enough of what they changed to tell whom they concern."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from doxa.core.errors import DoxaError, not_found, shown
from doxa.core.planner.status import Status
from doxa.core.properties import Ontology
from doxa.queries.files import cypher
from doxa.queries.snapshot import Head, Snapshot, head_of, stored_ontology
from doxa.store.database import SHARED, Connection
from doxa.store.rows import Row

PAGE = 20
_SLICE = 2000


class Place(NamedTuple):
    """In a space's log. The hash tells the space from a later one of the same name."""

    revision: int
    hash: str | None = None


class Touched(NamedTuple):
    """A claim, just before or just after a commit that changed it."""

    ends: list[list[str]]
    """The ids and name entries of its subject and its object, as it is stored."""
    property: str
    context: str | None
    status: Status
    negated: bool


class Event(NamedTuple):
    """It holds no text, so an erasure need not reach one that waits for a subscriber."""

    head: Head
    hash: str
    erasure: bool

    def snapshot(self, connection: Connection, space: str) -> Snapshot:
        head, ontology = self.head, stored_ontology(connection, space, self.head.ontology)
        return Snapshot(connection, space, head.revision, head.recorded_at, ontology, head.naming, named=True)


class News(NamedTuple):
    event: Event
    ontology: Ontology
    touched: list[Touched]

    @property
    def place(self) -> Place:
        return Place(self.event.head.revision, self.event.hash)


def dropped(space: str) -> DoxaError:
    return not_found(f"The space {shown(space)} has been dropped. If it is made again, subscribe afresh.")


def news_after(connection: Connection, space: str, place: Place) -> list[News]:
    """Up to a PAGE, in order and with no gap."""
    rows = _read(connection, space, place.revision, place.revision + PAGE, 0)
    if not rows or (
        place.revision and (rows[0][0]["revision"] != place.revision or place.hash not in (None, rows[0][1]))
    ):
        raise dropped(space)
    found: list[News] = []
    for fields, hash, erasure, count, touched in rows[bool(place.revision) :]:
        head = head_of(fields)
        if head.revision != place.revision + len(found) + 1:
            break
        for skip in range(_SLICE, count, _SLICE):
            connection.restart_time_limit()
            touched += (
                each for row in _read(connection, space, head.revision - 1, head.revision, skip) for each in row[4]
            )
        ontology = stored_ontology(connection, space, head.ontology)
        found.append(News(Event(head, hash, erasure), ontology, list(_touched(touched))))
    return found


def _read(connection: Connection, space: str, after: int, last: int, skip: int) -> list[Row]:
    rows = connection.run(cypher("news"), space=space, after=after, last=last, skip=skip, most=_SLICE)
    return sorted(rows, key=lambda row: row[0]["revision"])


def _touched(rows: list[Row]) -> Iterator[Touched]:
    for ends, (property, context, status, negated) in rows:
        yield Touched(ends, property, context, Status[status], bool(negated))


def moved_on(connection: Connection, heads: Mapping[str, int]) -> list[str]:
    return list(connection.run(cypher("moved_on"), space=SHARED, heads=list(map(list, heads.items())))[0][0])
