"""A snapshot: one space at one revision, under the ontology of that day."""

import time
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, not_found, shown, unavailable
from doxa.core.properties import Ontology
from doxa.core.text import check_space
from doxa.core.time import Instant, rfc3339
from doxa.ontology.stored_form import decode_ontology
from doxa.queries.cypher_files import cypher
from doxa.store.caches import CacheKind
from doxa.store.codec import OPEN, read_time, stored_time
from doxa.store.database import SHARED, Connection, Opened, TimedOut
from doxa.store.rows import Row

BUILTIN_PREFIX = "builtin_"
"""Of the id of a built-in ontology, which spaces share."""


class Head(NamedTuple):
    revision: int
    recorded_at: Instant
    ontology: str
    naming: bool
    incarnation: str = ""
    """Tells the space from an earlier or later one of its name. It is new when the space is created or restored."""


_HEADS = CacheKind[Head](10_000)
_ONTOLOGIES = CacheKind[Ontology](256)
"""By id. A stored ontology never changes."""


class Outdated(Exception):
    """A snapshot was opened at a head that is no longer the latest. The request must start again."""


@dataclass(slots=True)
class Snapshot:
    connection: Connection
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
    incarnation: str = ""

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
        """As `Connection.ahead`, for a later `run`."""
        self.confirm()
        return self.connection.ahead(statement, space=self.space, revision=self.revision, guess=None, **parameters)

    def confirm(self) -> None:
        if self.guess and self.guess != (latest := read_head(self.connection, self.space)):
            if not latest or latest.incarnation != self.guess.incarnation:  # another server has dropped it
                self.connection.database.caches.forget(self.space)
            raise Outdated
        self.guess = None

    def _run(self, statement: str, /, **parameters: object) -> list[Row]:
        rows = self.connection.run(statement, space=self.space, revision=self.revision, **parameters)
        if self.fresh:
            remember_head(self.connection, self.space, self.fresh)
            self.fresh = None
        return rows

    def rewound(self, revision: int, now: Instant) -> "Snapshot":
        self.confirm()
        same = self if revision == self.revision else open_snapshot(self.connection, self.space, revision=revision)
        return replace(same, now=now)


def clock() -> Instant:
    return time.time_ns() // 1000


def remember_head(connection: Connection, space: str, head: Head) -> None:
    """A slow read must not put back a head that a write has overtaken, or the next reads would each start twice."""
    known = connection.database.caches.get(_HEADS, space)
    if not known or known.incarnation != head.incarnation or known.revision <= head.revision:
        connection.database.caches.put(_HEADS, space, head)


def guess_snapshot(connection: Connection, space: str) -> Snapshot:
    """The latest snapshot, saving a round trip where this process knows the head. `confirm` it before answering."""
    connection.caller.require_space(space)
    head = connection.database.caches.get(_HEADS, space)
    ontology = head and cached_ontology(connection, space, head.ontology)
    if head is None or ontology is None:
        return open_snapshot(connection, space)
    connection.opened.setdefault(space, Opened(head.incarnation, head.revision, time.monotonic()))
    now = max(clock(), head.recorded_at)
    return Snapshot(
        connection, space, head.revision, now, ontology, head.naming, guess=head, incarnation=head.incarnation
    )


def open_snapshot(
    connection: Connection, space: str, known_at: Instant | None = None, revision: int | None = None
) -> Snapshot:
    """Revision 0 is the empty space before its first commit."""
    if known_at is not None and revision is not None:
        raise bad_input("Both knownAt and revision were given. Give only one of them.")
    space, started = check_space(space), time.monotonic()
    latest = read_head(connection, space)
    if not latest:
        raise not_found(f"There is no space {shown(space)}. Check the name, or record something to create it.", "space")
    connection.opened.setdefault(space, Opened(latest.incarnation, latest.revision, started))
    head: Head | None = latest
    now = max(clock(), latest.recorded_at)
    if revision is not None:
        if not 0 <= revision <= latest.revision:
            raise bad_input(f"Space {shown(space)} has no revision {revision}. Give 0 to {latest.revision}.")
        head = latest if revision == latest.revision else read_head(connection, space, revision)
        now = head.recorded_at if head else now
    elif known_at is not None:
        if known_at > now:
            raise bad_input(f"knownAt {rfc3339(known_at)} has not been reached. Give a time up to {rfc3339(now)}.")
        if known_at > latest.recorded_at:
            _await_writer(connection, space)
        rows = connection.run(cypher("head_at_time"), space=space, time=stored_time(known_at))
        head = head_of(rows[0]["head"]) if rows else None
        now = known_at
    return Snapshot(
        connection,
        space,
        head.revision if head else 0,
        now,
        stored_ontology(connection, space, head.ontology) if head else Ontology((), {}),
        naming=bool(head and head.naming),
        named=(known_at, revision) != (None, None),
        fresh=latest,
        incarnation=latest.incarnation,
    )


def _await_writer(connection: Connection, space: str) -> None:
    """A write that is under way may be dated before the time that was asked for."""
    try:
        connection.run(cypher("await_writer"), space=space)
    except TimedOut:
        raise unavailable(
            f"A write or the end of a backup has held the space {shown(space)} for {limits.READ_SECONDS} s, and "
            "a read with this knownAt has to wait for it. Try again, or leave knownAt out."
        ) from None


def read_head(connection: Connection, space: str, revision: int = OPEN) -> Head | None:
    rows = connection.run(cypher("head"), space=space, revision=revision)
    return head_of(rows[0]["head"]) if rows else None


def head_of(commit: Row) -> Head:
    return Head(
        commit["revision"],
        read_time(commit["recordedAt"]),
        commit["ontology"],
        bool(commit["naming"]),
        commit.get("incarnation") or "",
    )


def dropped_meanwhile(space: str) -> DoxaError:
    return not_found(f"The space {shown(space)} was dropped while this request was reading it. See `spaces`.")


def cached_ontology(connection: Connection, space: str, id: str) -> Ontology | None:
    return connection.database.caches.get(_ONTOLOGIES, _owner(space, id), id)


def stored_ontology(connection: Connection, space: str, id: str) -> Ontology:
    if (ontology := cached_ontology(connection, space, id)) is None:
        if not (rows := connection.run(cypher("ontology"), space=SHARED, id=id)):
            raise dropped_meanwhile(space)
        ontology = decode_ontology(rows[0]["behaviours"])
        connection.database.caches.put(_ONTOLOGIES, _owner(space, id), ontology, id)
    return ontology


def _owner(space: str, ontology: str) -> str | None:
    return SHARED if ontology.startswith(BUILTIN_PREFIX) else space
