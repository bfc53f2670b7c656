"""Sessions: the observations that share a name."""

from typing import NamedTuple

from doxa.core import limits
from doxa.core.text import check_filled
from doxa.core.time import Instant
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.store.codec import read_time


class SessionView(NamedTuple):
    name: str
    observation_count: int
    started_at: Instant
    last_observed_at: Instant
    closed: bool
    newest: str
    """The id of the observation that was recorded last."""


def sessions(snapshot: Snapshot, first: int, skip: int = 0, name: str | None = None) -> list[SessionView]:
    """The latest first."""
    limits.check_page(first, skip)
    statement = cypher("sessions", which="any" if name is None else "one")
    rows = snapshot.run(statement, session=name is not None and check_filled("session", name), first=first, skip=skip)
    return [
        SessionView(
            name=row["name"],
            observation_count=row["count"],
            started_at=read_time(row["startedAt"]),
            last_observed_at=read_time(row["lastObservedAt"]),
            closed=row["closed"],
            newest=row["newest"],
        )
        for row in rows
    ]
