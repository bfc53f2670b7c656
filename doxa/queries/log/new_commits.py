"""The commits that follow a revision, with enough of what they changed to tell whom they concern."""

from collections.abc import Mapping
from typing import NamedTuple

from doxa.core.errors import DoxaError, not_found, shown
from doxa.core.planner.status import Status
from doxa.core.properties import Ontology
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Head, Snapshot, head_of, stored_ontology
from doxa.store.database import SHARED, Connection
from doxa.store.rows import Row

PAGE = 20
_SLICE = 2000


class LogPosition(NamedTuple):
    """A position in a space's log. The hash tells the space from a later one of the same name."""

    revision: int
    hash: str | None = None


class ChangedClaim(NamedTuple):
    """A claim, just before or just after a commit that changed it."""

    ends: list[list[str]]
    """The ids and name entries of its subject and its object, as it is stored."""
    property: str
    context: str | None
    status: Status
    negated: bool


class Event(NamedTuple):
    """A commit, as it is sent to subscribers. It holds no text, so an erasure need not reach one that waits."""

    head: Head
    hash: str
    erasure: bool

    def snapshot(self, connection: Connection, space: str) -> Snapshot:
        head, ontology = self.head, stored_ontology(connection, space, self.head.ontology)
        return Snapshot(connection, space, head.revision, head.recorded_at, ontology, head.naming, named=True)


class NewCommit(NamedTuple):
    event: Event
    ontology: Ontology
    claims: list[ChangedClaim]

    @property
    def position(self) -> LogPosition:
        return LogPosition(self.event.head.revision, self.event.hash)


def dropped(space: str) -> DoxaError:
    return not_found(f"The space {shown(space)} has been dropped. If it is made again, subscribe afresh.")


def commits_after(connection: Connection, space: str, position: LogPosition) -> list[NewCommit]:
    """Up to a PAGE of commits, in order and with no gap."""
    rows = _read(connection, space, position.revision, position.revision + PAGE, 0)
    if not rows:
        raise dropped(space)
    if position.revision:  # the commit at that position comes first, and shows that this is still the same space
        known = rows.pop(0)
        if known["head"]["revision"] != position.revision or position.hash not in (None, known["hash"]):
            raise dropped(space)
    found: list[NewCommit] = []
    for expected, row in enumerate(rows, start=position.revision + 1):
        head = head_of(row["head"])
        if head.revision != expected:
            break
        claims = list(row["claims"])
        for skip in range(_SLICE, row["changedCount"], _SLICE):
            connection.restart_time_limit()
            for more in _read(connection, space, head.revision - 1, head.revision, skip):
                claims += more["claims"]
        ontology = stored_ontology(connection, space, head.ontology)
        found.append(NewCommit(Event(head, row["hash"], row["erasure"]), ontology, list(map(_changed_claim, claims))))
    return found


def _read(connection: Connection, space: str, after: int, last: int, skip: int) -> list[Row]:
    rows = connection.run(cypher("commits_after"), space=space, after=after, last=last, skip=skip, most=_SLICE)
    return sorted(rows, key=lambda row: row["head"]["revision"])


def _changed_claim(row: Row) -> ChangedClaim:
    return ChangedClaim(row["ends"], row["predicate"], row["contextKey"], Status[row["status"]], bool(row["negated"]))


def moved_on(connection: Connection, heads: Mapping[str, int]) -> list[str]:
    """Those of these spaces that are no longer at the revision given."""
    wanted = [{"space": space, "revision": revision} for space, revision in heads.items()]
    (row,) = connection.run(cypher("moved_on"), space=SHARED, heads=wanted)
    return list(row["spaces"])
