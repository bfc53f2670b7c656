"""Runs as Neo4j keeps them: queued, leased to one worker at a time, and finished with their commit."""

import json
import secrets
from collections.abc import Collection, Mapping
from enum import Enum
from typing import NamedTuple

from doxa.consolidation.cypher_files import cypher
from doxa.consolidation.report import Report
from doxa.core import limits
from doxa.core.ids import Kind, is_id, timed_id
from doxa.core.proposals import Step
from doxa.core.time import Instant
from doxa.queries.snapshot import clock
from doxa.store.database import Connection
from doxa.store.rows import Row

LEASE_SECONDS = 15.0


class State(Enum):
    QUEUED = "QUEUED"
    RUNNING = "RUNNING"
    DONE = "DONE"
    HELD = "HELD"
    FAILED = "FAILED"
    ROLLED_BACK = "ROLLED_BACK"
    DRY_RUN = "DRY_RUN"


class Trigger(Enum):
    DEMAND = "DEMAND"
    SESSION_CLOSED = "SESSION_CLOSED"
    IDLE = "IDLE"
    IDENTITY = "IDENTITY"


class RunOptions(NamedTuple):
    steps: list[Step]
    by_name: bool = False
    """The steps were asked for by name, so none waits for the space to grow."""
    at: Instant | None = None
    """If given, memories and disputes count as being as old as they will be then."""


class Run(NamedTuple):
    id: str
    space: str
    state: State
    trigger: Trigger
    options: RunOptions
    queued_at: Instant
    started_at: Instant | None = None
    finished_at: Instant | None = None
    attempts: int = 0
    revision: int | None = None
    """Of its commit, if it made one."""
    reapplied_in: int | None = None
    """The last commit that undid a rollback of it."""
    report: Report = Report()


def new_run(space: str, trigger: Trigger, options: RunOptions) -> Run:
    now = clock()
    return Run(timed_id(Kind.RUN, now, secrets.randbits(30)), space, State.QUEUED, trigger, options, now)


def queue(connection: Connection, run: Run, consolidated_at: Instant | None = None) -> bool:
    """Whether it was queued. A caller's run is, unless the space has too many open.

    A worker gives `consolidated_at`, the time of the space's last run as it saw it. Its run is queued only if no other
    worker has queued one since, and none is open.
    """
    stored = {
        "id": run.id,
        "state": run.state.name,
        "trigger": run.trigger.name,
        "queuedAt": run.queued_at,
        "steps": [each.name for each in run.options.steps],
        "named": run.options.by_name,
        "asOf": run.options.at,
        "attempts": 0,
    }
    seen: dict[str, object]
    if run.trigger is Trigger.IDENTITY:
        most, seen = 1, {"identitiesDue": None, "identitiesAt": run.queued_at}
    elif consolidated_at is None:
        most, seen = limits.OPEN_RUNS, {}
    else:
        most, seen = 1, {"consolidatedAt": run.queued_at}
    rows = connection.run(
        cypher("queue_run"), space=run.space, run=stored, consolidatedAt=consolidated_at, most=most, seen=seen
    )
    return bool(rows)


def take(connection: Connection, space: str, lease: str) -> Run | None:
    rows = connection.run(cypher("take_run"), space=space, lease=lease, millis=int(1000 * LEASE_SECONDS), now=clock())
    return _run_of(rows[0]) if rows else None


def update(
    connection: Connection,
    run: Run,
    lease: str,
    properties: Mapping[str, object],
    progress: Mapping[str, object] = {},
) -> bool:
    """False if another worker has taken it over. `progress` goes to its space."""
    given = {"id": run.id, "lease": lease, "millis": int(1000 * LEASE_SECONDS), "run": properties, "progress": progress}
    return bool(connection.run(cypher("update_run"), space=run.space, **given))


def final_properties(run: Run) -> dict[str, object]:
    """What is stored on a run when it ends."""
    done = {"state": run.state.name, "finishedAt": run.finished_at, "revision": run.revision, **run.report.stored()}
    return done | {"openIn": None, "lease": None, "leaseUntil": None}


def runs(connection: Connection, space: str, first: int, skip: int) -> list[Run]:
    limits.check_page(first, skip)
    rows = connection.run(cypher("runs"), space=space, prefix="run_", first=first, skip=skip)
    return [_run_of(row) for row in rows]


def run_by_id(connection: Connection, space: str, id: str) -> Run | None:
    rows = connection.run(cypher("runs"), space=space, prefix=id, first=1, skip=0) if is_id(id, Kind.RUN) else []
    return _run_of(rows[0]) if rows else None


def in_order(steps: Collection[Step]) -> list[Step]:
    return [each for each in Step if each in steps]


def _run_of(row: Row) -> Run:
    stored = row["run"]
    report = Report.of(json.loads(stored["report"]), json.loads(stored["items"])) if "report" in stored else Report()
    return Run(
        id=stored["id"],
        space=stored["space"],
        state=State[stored["state"]],
        trigger=Trigger[stored["trigger"]],
        options=RunOptions([Step[each] for each in stored["steps"]], stored["named"], stored.get("asOf")),
        queued_at=stored["queuedAt"],
        started_at=stored.get("startedAt"),
        finished_at=stored.get("finishedAt"),
        attempts=stored["attempts"],
        revision=stored.get("revision"),
        reapplied_in=stored.get("reappliedIn"),
        report=report,
    )
