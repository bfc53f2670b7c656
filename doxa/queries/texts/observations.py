"""Reading observations."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.attempts import AttemptOutcome
from doxa.core.text import check_filled
from doxa.core.time import Instant
from doxa.language.screening.flags import HOSTILE, Flag
from doxa.queries.claims.pages import follow_cursor
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import position
from doxa.store.codec import read_time
from doxa.store.rows import Row


class ObservationView(NamedTuple):
    id: str
    key: str | None
    text: str
    source: str
    speaker: str | None
    session: str | None
    observed_at: Instant
    tags: list[str]
    metadata: object
    revision: int
    withdrawn: bool
    flags: list[Flag]
    quarantined: bool
    agent: str
    paths: list[str]
    undated: bool
    outcome: AttemptOutcome | None
    utc_offset_minutes: int = 0
    """Of the speaker's clock, as `observed_at` was written."""
    stale_since: Instant | None = None
    """When an edit took it out of its document."""
    note_name: str | None = None


class ObservationPage(NamedTuple):
    snapshot: Snapshot
    observations: list[ObservationView]
    more: bool


def observations_by_id(snapshot: Snapshot, ids: Sequence[str | None]) -> list[ObservationView | None]:
    """Also those that have been withdrawn."""
    wanted = list(dict.fromkeys(filter(None, ids)))
    rows = snapshot.run(cypher("observations_by_id"), ids=wanted) if wanted else []
    views = [_view(row["observation"]) for row in rows]
    found = {view.id: view for view in views}
    return [found.get(id) if id else None for id in ids]


def observation_by_key(snapshot: Snapshot, key: str) -> ObservationView | None:
    rows = snapshot.run(cypher("observation_by_key"), key=check_filled("key", key))
    return _view(rows[0]["observation"]) if rows else None


def observation_page(snapshot: Snapshot, session: str | None, first: int, after: str | None) -> ObservationPage:
    """In the order in which they happened, leaving out those that have been withdrawn."""
    limits.check_page(first)
    snapshot, last = follow_cursor(snapshot, after)
    statement = cypher("observations", within="space" if session is None else "session")
    session = None if session is None else check_filled("session", session)
    rows = snapshot.run(statement, session=session, after=last or "", limit=first + 1)
    return ObservationPage(snapshot, [_view(row["observation"]) for row in rows[:first]], len(rows) > first)


def observations_before(snapshot: Snapshot, observation: ObservationView, most: int) -> list[ObservationView]:
    """The last ones of its session before it, in order, leaving out those that have been withdrawn."""
    if observation.session is None:
        return []
    before = position(observation.observed_at, observation.id)
    rows = snapshot.run(cypher("observations_before"), session=observation.session, after="", before=before, limit=most)
    return [_view(row["observation"]) for row in reversed(rows)]


def _view(row: Row) -> ObservationView:
    return ObservationView(
        id=row["id"],
        key=row["key"],
        text=row["text"],
        source=row["source"],
        speaker=row["speaker"],
        session=row["session"],
        observed_at=read_time(row["observedAt"]),
        tags=row["tags"] or [],
        metadata=row["metadata"] and json.loads(row["metadata"]),
        revision=row["revision"],
        withdrawn=row["withdrawn"],
        flags=sorted(map(Flag, row["flags"])),
        quarantined=not HOSTILE.isdisjoint(row["flags"]),
        agent=row["agent"],
        paths=row["paths"] or [],
        undated=bool(row["undated"]),
        outcome=AttemptOutcome[row["outcome"]] if row["outcome"] else None,
        utc_offset_minutes=row["utcOffsetMinutes"] or 0,
        stale_since=read_time(row["removal"]["since"]) if row["removal"] else None,
        note_name=row["noteName"],
    )
