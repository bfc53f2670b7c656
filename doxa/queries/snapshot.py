"""A snapshot: one space at one revision, under the ontology of that day."""

import time
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import NamedTuple

from doxa.core.errors import bad_input, not_found, shown
from doxa.core.properties import Ontology
from doxa.core.text import check_space
from doxa.core.time import Instant, rfc3339
from doxa.ontology.encoding import decode_ontology
from doxa.queries.files import cypher
from doxa.store.codec import OPEN, read_time, stored_time
from doxa.store.database import SHARED, Database, Link, Row

_CACHED_HEADS = 10_000
_CACHED_ONTOLOGIES = 256
_ontologies: dict[str, Ontology] = {}
"""By id. A stored ontology never changes, so this cannot go stale."""
_heads: dict[tuple[Database, str], "Head"] = {}


class Head(NamedTuple):
    revision: int
    recorded_at: Instant
    ontology: str
    naming: bool


class Outdated(Exception):
    """A snapshot was opened at a head that is no longer the latest. The request must start again."""


@dataclass(slots=True)
class Snapshot:
    link: Link
    space: str
    revision: int
    now: Instant
    """The valid time that a read means when it names none."""
    ontology: Ontology
    naming: bool
    """Whether the space has had keys or merges by then, so that finding an entity takes a statement of its own."""
    named: bool = False
    """Whether the caller asked for this revision, instead of the latest."""
    guess: Head | None = None
    """The head as this process last saw it, until the database has confirmed that it is still the latest."""
    fresh: Head | None = None
    """A head that was just read. It is known to be fully applied once one more statement has run."""

    def run(self, statement: str, /, **parameters: object) -> list[Row]:
        self.confirm()
        return self._run(statement, guess=None, **parameters)

    def run_guarded(self, statement: str, /, **parameters: object) -> list[Row]:
        """For a statement that starts with `_if_latest.cypher`: any row that it gives also confirms the guess."""
        rows = self._run(statement, guess=self.guess and stored_time(self.guess.recorded_at), **parameters)
        if rows:
            self.guess = None
        self.confirm()
        return rows

    def ahead(self, statement: str, /, **parameters: object) -> AbstractContextManager[None]:
        """As `Link.ahead`, for a later `run`."""
        self.confirm()
        return self.link.ahead(statement, space=self.space, revision=self.revision, guess=None, **parameters)

    def confirm(self) -> None:
        if self.guess and self.guess != read_head(self.link, self.space):
            _heads.pop((self.link.database, self.space), None)
            raise Outdated
        self.guess = None

    def _run(self, statement: str, /, **parameters: object) -> list[Row]:
        rows = self.link.run(statement, space=self.space, revision=self.revision, **parameters)
        if self.fresh:
            remember_head(self.link, self.space, self.fresh)
            self.fresh = None
        return rows

    def rewound(self, revision: int, now: Instant) -> "Snapshot":
        self.confirm()
        same = self if revision == self.revision else open_snapshot(self.link, self.space, revision=revision)
        return replace(same, now=now)


def clock() -> Instant:
    return time.time_ns() // 1000


def remember_head(link: Link, space: str, head: Head) -> None:
    if len(_heads) >= _CACHED_HEADS:
        _heads.clear()
    _heads[link.database, space] = head


def guess_snapshot(link: Link, space: str) -> Snapshot:
    """The latest snapshot, saving a round trip where this process knows the head. `confirm` it before answering."""
    link.caller.require_space(space)
    if not (head := _heads.get((link.database, space))):
        return open_snapshot(link, space)
    now = max(clock(), head.recorded_at)
    return Snapshot(link, space, head.revision, now, stored_ontology(link, head.ontology), head.naming, guess=head)


def open_snapshot(link: Link, space: str, known_at: Instant | None = None, revision: int | None = None) -> Snapshot:
    """Revision 0 is the empty space before its first commit."""
    if known_at is not None and revision is not None:
        raise bad_input("Both knownAt and revision were given. Give only one of them.")
    space = check_space(space)
    latest = read_head(link, space)
    if not latest:
        raise not_found(f"There is no space {shown(space)}. Check the name, or record something to create it.")
    head: Head | None = latest
    now = max(clock(), latest.recorded_at)
    if revision is not None:
        if not 0 <= revision <= latest.revision:
            raise bad_input(f"Space {shown(space)} has no revision {revision}. Give 0 to {latest.revision}.")
        head = latest if revision == latest.revision else read_head(link, space, revision)
        now = head.recorded_at if head else now
    elif known_at is not None:
        if known_at > now:
            raise bad_input(f"knownAt {rfc3339(known_at)} has not been reached. Give a time up to {rfc3339(now)}.")
        if known_at > latest.recorded_at:
            link.run(cypher("await_writer"), space=space)  # a write under way may be dated before knownAt
        head = head_of(link.run(cypher("head_at_time"), space=space, time=stored_time(known_at)))
        now = known_at
    ontology = stored_ontology(link, head.ontology) if head else Ontology((), {})
    named = (known_at, revision) != (None, None)
    return Snapshot(
        link, space, head.revision if head else 0, now, ontology, bool(head and head.naming), named, fresh=latest
    )


def read_head(link: Link, space: str, revision: int = OPEN) -> Head | None:
    return head_of(link.run(cypher("head"), space=space, revision=revision))


def head_of(rows: list[Row]) -> Head | None:
    return Head(rows[0][0], read_time(rows[0][1]), rows[0][2], bool(rows[0][3])) if rows else None


def stored_ontology(link: Link, id: str) -> Ontology:
    if (ontology := _ontologies.get(id)) is None:
        ontology = decode_ontology(link.run(cypher("ontology"), space=SHARED, id=id)[0][0])
        if len(_ontologies) >= _CACHED_ONTOLOGIES:
            _ontologies.clear()
        _ontologies[id] = ontology
    return ontology
