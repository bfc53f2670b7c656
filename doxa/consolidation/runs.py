"""Runs as Neo4j keeps them: queued, leased to one worker at a time, and finished with their commit."""

import json
import secrets
from collections.abc import Collection, Mapping
from enum import Enum
from typing import NamedTuple

from doxa.consolidation.files import cypher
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


class Order(NamedTuple):
    steps: list[Step]
    named: bool = False
    """The steps were asked for by name, so none waits for the space to grow."""
    at: Instant | None = None
    """For forgetting, in place of now."""


class Run(NamedTuple):
    id: str
    space: str
    state: State
    trigger: Trigger
    order: Order
    queued_at: Instant
    started_at: Instant | None = None
    finished_at: Instant | None = None
    attempts: int = 0
    revision: int | None = None
    """Of its commit, if it made one."""
    report: Report = Report()


def new_run(space: str, trigger: Trigger, order: Order) -> Run:
    return Run(timed_id(Kind.RUN, now := clock(), secrets.randbits(30)), space, State.QUEUED, trigger, order, now)


def queue(connection: Connection, run: Run, consolidated_at: Instant | None = None) -> bool:
    """With `consolidated_at`, only if no other worker has since seen the same need, and no run is open."""
    steps, named, at = run.order
    stored = {"id": run.id, "state": run.state.name, "trigger": run.trigger.name, "queuedAt": run.queued_at}
    stored |= {"steps": [each.name for each in steps], "named": named, "asOf": at, "attempts": 0}
    asked = consolidated_at is None
    return bool(
        connection.run(
            cypher("queue_run"), space=run.space, run=stored, consolidatedAt=consolidated_at,
            most=limits.OPEN_RUNS if asked else 1, seen={} if asked else {"consolidatedAt": run.queued_at},
        )
    )  # fmt: skip


def take(connection: Connection, space: str, lease: str) -> Run | None:
    rows = connection.run(cypher("take_run"), space=space, lease=lease, millis=int(1000 * LEASE_SECONDS), now=clock())
    return _run(rows[0][0]) if rows else None


def update(
    connection: Connection,
    run: Run,
    lease: str | None,
    properties: Mapping[str, object],
    progress: Mapping[str, object] = {},
) -> bool:
    """False if another worker has taken it over. `progress` goes to its space."""
    given = {"id": run.id, "lease": lease, "millis": int(1000 * LEASE_SECONDS), "run": properties, "progress": progress}
    return bool(connection.run(cypher("update_run"), space=run.space, **given))


def ending(run: Run) -> dict[str, object]:
    """The properties that close it."""
    done = {"state": run.state.name, "finishedAt": run.finished_at, "revision": run.revision, **run.report.stored()}
    return done | {"openIn": None, "lease": None, "leaseUntil": None}


def runs(connection: Connection, space: str, first: int, skip: int) -> list[Run]:
    limits.check_page(first, skip)
    return [_run(row) for (row,) in connection.run(cypher("runs"), space=space, prefix="run_", first=first, skip=skip)]


def run_by_id(connection: Connection, space: str, id: str) -> Run | None:
    rows = connection.run(cypher("runs"), space=space, prefix=id, first=1, skip=0) if is_id(id, Kind.RUN) else []
    return _run(rows[0][0]) if rows else None


def in_order(steps: Collection[Step]) -> list[Step]:
    return [each for each in Step if each in steps]


def _run(row: Row) -> Run:
    order = Order([Step[each] for each in row["steps"]], row["named"], row.get("asOf"))
    report = Report.of(json.loads(row["report"]), json.loads(row["items"])) if "report" in row else Report()
    return Run(
        row["id"], row["space"], State[row["state"]], Trigger[row["trigger"]], order, row["queuedAt"],
        row.get("startedAt"), row.get("finishedAt"), row["attempts"], row.get("revision"), report,
    )  # fmt: skip
