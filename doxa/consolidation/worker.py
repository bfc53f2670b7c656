"""Takes runs and sees them through, and queues those that a closed session or an idle space calls for."""

import logging
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

from doxa.consolidation import runs
from doxa.consolidation.execution import Execution
from doxa.consolidation.files import cypher
from doxa.consolidation.report import Report
from doxa.consolidation.run_context import Halted, PacedConnection
from doxa.consolidation.runs import Order, Run, State, Trigger
from doxa.consolidation.steps import default_steps
from doxa.core.errors import Code, DoxaError, internal
from doxa.core.proposals import Step
from doxa.core.time import DAY
from doxa.queries.snapshot import clock
from doxa.recall.engine import Engine
from doxa.store.codec import stored_time
from doxa.store.database import SHARED
from doxa.store.settings import span_setting

_log = logging.getLogger(__name__)

ATTEMPTS = 3
"""A run that has been cut short this often is given up, in case it is what kills its workers."""
POLL_SECONDS = 2.0
_BY_THE_CLOCK = {Step.FORGET, Step.SYNTHESIZE, Step.CANONIZE}


def idle_minutes() -> float | None:
    return span_setting("DOXA_CONSOLIDATE_AFTER_MINUTES", 10, "never")


def work_once(engine: Engine, space: str, stopping: threading.Event | None = None) -> Run | None:
    """Sees the space's first open run through. None if there is none, another worker has it, or it was cut short."""
    lease, lost = secrets.token_hex(16), threading.Event()
    with PacedConnection(engine, space, lambda: lost.is_set() or bool(stopping and stopping.is_set())) as connection:
        with engine.database.connect() as plain:
            if not (run := runs.take(plain, space, lease)):
                return None
        trouble = f"It was cut short {ATTEMPTS} times, and has been given up."
        try:
            if run.attempts <= ATTEMPTS:
                with _heartbeat(engine, run, lease, lost):
                    return Execution(engine, connection, run).commit(lease)
        except Halted:
            trouble, run = "", run._replace(attempts=run.attempts - 1)  # that is no fault of the run's
        except DoxaError as error:
            trouble = "" if error.code is Code.UNAVAILABLE else f"It failed with {error.code}, and changed nothing."
        except Exception:  # noqa: BLE001 - a run that cannot succeed must end
            _log.exception("A run of consolidation failed.")
            trouble = internal().message
    failed = run._replace(state=State.FAILED, finished_at=clock(), report=Report(trouble=trouble))
    with engine.database.connect() as plain:
        handed_back = {"leaseUntil": None, "attempts": run.attempts}
        runs.update(plain, run, lease, runs.ending(failed) if trouble else handed_back)
    return failed if trouble else None


@contextmanager
def _heartbeat(engine: Engine, run: Run, lease: str, lost: threading.Event) -> Iterator[None]:
    over = threading.Event()

    def beat() -> None:
        while not over.wait(runs.LEASE_SECONDS / 4):
            with suppress(DoxaError), engine.database.connect() as connection:  # with Neo4j away, the run fails too
                if not runs.update(connection, run, lease, {}):
                    lost.set()

    threading.Thread(target=beat, name="doxa-heartbeat", daemon=True).start()
    try:
        yield
    finally:
        over.set()


class Worker:
    """Any number may share a Neo4j."""

    def __init__(self, engine: Engine, only: list[str] | None = None) -> None:
        self._engine, self._only, self._steps, self._idle = engine, only, default_steps(), idle_minutes()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self.work, name="doxa-consolidate", daemon=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        if self._thread.ident:
            self._thread.join(POLL_SECONDS)

    def start(self) -> None:
        if not self._thread.ident:
            self._thread.start()

    def join(self) -> None:
        while self._thread.is_alive():
            time.sleep(POLL_SECONDS)

    def work(self) -> None:
        while not self._stopping.is_set():
            busy = False
            try:
                busy = bool(self.round())
            except DoxaError:
                pass  # Neo4j is away, or its disk is full
            except Exception:  # noqa: BLE001 - the thread must outlive a fault
                if not self._stopping.is_set():
                    _log.exception("Consolidation failed, and will be tried again.")
            self._stopping.wait(0 if busy else POLL_SECONDS)

    def round(self) -> list[Run]:
        """At most one run of each space that wants one, so that a large space holds up no other for long."""
        now, done = clock(), []
        self._engine.database.require_room()
        with self._engine.database.connect() as connection:
            quiet = None if self._idle is None else stored_time(now - int(self._idle * 60e6))
            daily = now - DAY if _BY_THE_CLOCK.intersection(self._steps) else -1
            waiting, wanting = connection.run(cypher("wanting"), space=SHARED, quietSince=quiet, dailySince=daily)[0]
        for space, last, closed in [*((each, None, False) for each in waiting), *wanting]:
            if self._stopping.is_set() or (self._only and space not in self._only):
                continue
            trigger = Trigger.SESSION_CLOSED if closed else Trigger.IDLE
            if last is not None and not self._queue(runs.new_run(space, trigger, Order(self._steps)), last):
                continue
            started = time.monotonic()
            if run := work_once(self._engine, space, self._stopping):
                done.append(run)
                _log.info("Run %s is %s, after %.1f s.", run.id, run.state.name, time.monotonic() - started)
                if run.report.more:
                    self._queue(runs.new_run(space, run.trigger, run.order), None)
        return done

    def _queue(self, run: Run, consolidated_at: int | None) -> bool:
        with self._engine.database.connect() as connection:
            return runs.queue(connection, run, consolidated_at)
