"""Executes queued runs, and queues one for each space that has had a session closed or has gone idle."""

import logging
import secrets
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from doxa.consolidation import runs
from doxa.consolidation.cypher_files import cypher
from doxa.consolidation.execution import Execution
from doxa.consolidation.report import Report
from doxa.consolidation.resources import RunResources
from doxa.consolidation.run_context import PacedConnection, RunInterrupted
from doxa.consolidation.runs import Run, RunOptions, State, Trigger
from doxa.consolidation.steps import default_steps
from doxa.core.errors import Code, DoxaError, internal
from doxa.core.proposals import Step
from doxa.core.time import DAY, SECOND
from doxa.queries.snapshot import clock
from doxa.store.background import BackgroundLoop
from doxa.store.codec import stored_time
from doxa.store.database import SHARED
from doxa.store.settings import span_setting

_log = logging.getLogger(__name__)

ATTEMPTS = 3
"""A run that has been cut short this often is given up, in case it is what kills its workers."""
POLL_SECONDS = 2.0
SETTLED, OVERDUE = 3 * SECOND, 60 * SECOND
"""Merges that a write calls for are proposed once the space has been quiet for the first, or last had them looked for
the second ago."""


def idle_minutes() -> float | None:
    return span_setting("DOXA_CONSOLIDATE_AFTER_MINUTES", 10, "never")


def execute_next_run(resources: RunResources, space: str, stopping: threading.Event | None = None) -> Run | None:
    """Executes the space's first open run. None if there is none, another worker has it, or it was cut short."""
    lease, lease_lost = secrets.token_hex(16), threading.Event()

    def must_stop() -> bool:
        return lease_lost.is_set() or bool(stopping and stopping.is_set())

    with resources.database.connect() as plain:
        run = runs.take(plain, space, lease)
    if not run:
        return None
    if run.attempts > ATTEMPTS:
        return _fail(resources, run, lease, f"It was cut short {ATTEMPTS} times, and has been given up.")
    try:
        with PacedConnection(resources, space, must_stop) as connection, _heartbeat(resources, run, lease, lease_lost):
            return Execution(resources, connection, run).commit(lease)
    except RunInterrupted:
        _hand_back(resources, run._replace(attempts=run.attempts - 1), lease)  # that is no fault of the run's
    except DoxaError as error:
        if error.code is not Code.UNAVAILABLE:
            return _fail(resources, run, lease, f"It failed with {error.code}, and changed nothing.")
        _hand_back(resources, run, lease)
    except Exception:  # noqa: BLE001 - a run that cannot succeed must end
        _log.exception("A run of consolidation failed.")
        return _fail(resources, run, lease, internal().message)
    return None


def _fail(resources: RunResources, run: Run, lease: str, trouble: str) -> Run:
    failed = run._replace(state=State.FAILED, finished_at=clock(), report=Report(trouble=trouble))
    with resources.database.connect() as connection:
        runs.update(connection, run, lease, runs.final_properties(failed))
    return failed


def _hand_back(resources: RunResources, run: Run, lease: str) -> None:
    """Gives up the lease, so that any worker can try the run again."""
    with resources.database.connect() as connection:
        runs.update(connection, run, lease, {"leaseUntil": None, "attempts": run.attempts})


@contextmanager
def _heartbeat(resources: RunResources, run: Run, lease: str, lost: threading.Event) -> Iterator[None]:
    """Renews the lease while the block runs, and sets `lost` if another worker has taken the run over."""

    def renew() -> None:
        with resources.database.connect() as connection:
            if not runs.update(connection, run, lease, {}):
                lost.set()

    pause_seconds = runs.LEASE_SECONDS / 4
    loop = BackgroundLoop("doxa-heartbeat", renew, pause_seconds, "The lease on a run could not be renewed.")
    loop.start(after_seconds=pause_seconds)
    try:
        yield
    finally:
        loop.stop()


class Worker:
    """Any number may share a Neo4j."""

    def __init__(self, resources: RunResources, only: Collection[str] = ()) -> None:
        """With `only`, it leaves all other spaces alone."""
        self._resources, self._only = resources, only
        self._steps, self._idle_minutes = default_steps(), idle_minutes()
        self._loop = BackgroundLoop(
            "doxa-consolidate", self.round, POLL_SECONDS, "Consolidation failed, and will be tried again."
        )

    def start(self, after_seconds: float = 0) -> None:
        self._loop.start(after_seconds)

    def stop(self) -> None:
        self._loop.stop(wait_seconds=POLL_SECONDS)

    def round(self) -> list[Run]:
        """Executes at most one run of each space, so that a large space holds up no other for long."""
        self._resources.database.require_room()
        done = []
        for space in self._spaces_with_a_run():
            started = time.monotonic()
            if run := execute_next_run(self._resources, space, self._loop.stopping):
                done.append(run)
                _log.info("Run %s is %s, after %.1f s.", run.id, run.state.name, time.monotonic() - started)
                if run.report.more:
                    self._queue(runs.new_run(space, run.trigger, run.options), None)
        return done

    def _spaces_with_a_run(self) -> Iterator[str]:
        """First those that have a run waiting. Then those that need one, which it queues as their turn comes."""
        now, quiet_since = clock(), None
        if self._idle_minutes is not None:
            quiet_since = stored_time(now - int(self._idle_minutes * 60 * SECOND))
        with self._resources.database.connect() as connection:
            statement = cypher("spaces_with_work")
            (found,) = connection.run(
                statement,
                space=SHARED,
                quietSince=quiet_since,
                now=now,
                dailySince=now - DAY,
                settledSince=stored_time(now - SETTLED) if Step.IDENTITIES in self._steps and quiet_since else None,
                overdueSince=now - OVERDUE,
            )
        yield from filter(self._may_work_on, found["withOpenRun"])
        for need in found["needingRun"]:
            if self._may_work_on(need["space"]):
                trigger = Trigger.SESSION_CLOSED if need["sessionClosed"] else Trigger.IDLE
                if self._queue(runs.new_run(need["space"], trigger, RunOptions(self._steps)), need["consolidatedAt"]):
                    yield need["space"]
        for space in filter(self._may_work_on, found["identitiesDue"]):
            if self._queue(runs.new_run(space, Trigger.IDENTITY, RunOptions([Step.IDENTITIES])), None):
                yield space

    def _may_work_on(self, space: str) -> bool:
        return not self._loop.stopping.is_set() and (not self._only or space in self._only)

    def _queue(self, run: Run, consolidated_at: int | None) -> bool:
        with self._resources.database.connect() as connection:
            return runs.queue(connection, run, consolidated_at)
