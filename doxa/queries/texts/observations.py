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
from doxa.queries.files import cypher
from doxa.queries.snapshot import Snapshot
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


class ObservationPage(NamedTuple):
    snapshot: Snapshot
    observations: list[ObservationView]
    more: bool


def observations_by_id(snapshot: Snapshot, ids: Sequence[str | None]) -> list[ObservationView | None]:
    """Also those that have been withdrawn."""
    wanted = list(dict.fromkeys(filter(None, ids)))
    rows = snapshot.run(cypher("observations_by_id"), ids=wanted) if wanted else []
    found = {row[0]: _view(row) for (row,) in rows}
    return [found.get(id) for id in ids]


def observation_by_key(snapshot: Snapshot, key: str) -> ObservationView | None:
    rows = snapshot.run(cypher("observation_by_key"), key=check_filled("key", key))
    return _view(rows[0][0]) if rows else None


def observation_page(snapshot: Snapshot, session: str | None, first: int, after: str | None) -> ObservationPage:
    """In the order in which they happened, leaving out those that have been withdrawn."""
    limits.check_page(first)
    snapshot, position = follow_cursor(snapshot, after)
    statement = cypher("observations", within="space" if session is None else "session")
    session = None if session is None else check_filled("session", session)
    rows = snapshot.run(statement, session=session, after=position or "", limit=first + 1)
    return ObservationPage(snapshot, [_view(row) for (row,) in rows[:first]], len(rows) > first)


def _view(row: Row) -> ObservationView:
    id, key, text, source, speaker, session, observed_at, tags, metadata, revision, withdrawn, flags, *rest = row
    agent, paths, undated, outcome = rest
    return ObservationView(
        id, key, text, source, speaker, session, read_time(observed_at), tags or [],
        metadata and json.loads(metadata), revision, withdrawn, sorted(map(Flag, flags)), not HOSTILE.isdisjoint(flags),
        agent, paths or [], bool(undated), outcome and AttemptOutcome[outcome],
    )  # fmt: skip
