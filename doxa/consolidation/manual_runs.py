"""`consolidate` and `rollBackRun`: runs that a caller asks for, or takes back."""

import time
from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import replace

from doxa.consolidation import runs
from doxa.consolidation.execution import Execution
from doxa.consolidation.run_context import PacedConnection
from doxa.consolidation.runs import Order, Run, State, Trigger
from doxa.consolidation.steps import default_steps
from doxa.consolidation.worker import work_once
from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.capacity import Capacity
from doxa.core.errors import bad_input, conflict, limit_exceeded, not_found, shown
from doxa.core.proposals import Step
from doxa.core.time import Instant
from doxa.ingest.commit.request import Outcome, Request
from doxa.ingest.commit.transaction import Job
from doxa.ingest.commit.write import Write
from doxa.ingest.mutations import revert
from doxa.queries.snapshot import open_snapshot
from doxa.recall.engine import Engine

AT_ONCE = 4
_OPEN = (State.QUEUED, State.RUNNING)
_CAPACITY = Capacity(AT_ONCE, f"{AT_ONCE} callers are waiting for runs. Try again later, or give wait: false.")


def consolidate(
    engine: Engine, request: Request, steps: Collection[Step] | None, at: Instant | None, wait: bool
) -> Run:
    """A caller that waits lends its thread, so it needs no worker."""
    connection, space = request.connection, request.space
    connection.caller.require(Scope.REVIEW, "CONSOLIDATE")
    connection.rollback()  # a dry run earlier in the request still holds its lock
    if steps is not None and not steps:
        raise bad_input("steps is empty. Name some, or leave it out for the default ones.")
    open_snapshot(connection, space)
    order = Order(default_steps() if steps is None else runs.in_order(steps), steps is not None, at)
    run, waiting = runs.new_run(space, Trigger.DEMAND, order), wait or request.dry_run
    with _CAPACITY.place() if waiting else nullcontext():
        if request.dry_run:
            with PacedConnection(engine, space, lambda: False) as own:
                return Execution(engine, own, run).dry()
        connection.database.require_room()
        connection.begin()  # so that it may wait for the space's lock as long as any write
        queued = runs.queue(connection, run)
        connection.commit()
        if not queued:
            raise limit_exceeded(
                f"Space {shown(space)} has {limits.OPEN_RUNS} runs waiting, which is the limit. Try later."
            )
        deadline = time.monotonic() + limits.WRITE_SECONDS
        while waiting and run.state in _OPEN and time.monotonic() < deadline:
            if not work_once(engine, space):
                time.sleep(0.2)
            connection.restart_time_limit()
            run = _known(request, run.id)
        return run


def _known(request: Request, id: str) -> Run:
    if not (run := runs.run_by_id(request.connection, request.space, id)):
        raise not_found(f"There is no run {shown(id)} in space {shown(request.space)}. `runs` lists them.")
    return run


def roll_back(request: Request, id: str) -> Job:
    """It reverts the run's commit. What a reviewer has accepted since is in other commits, and stands."""
    request.connection.caller.require(Scope.REVIEW, "Rolling back a run")
    if not (run := _known(request, id)).revision:
        raise conflict(f"Run {id} is {run.state.name} and has made no commit, so there is nothing to roll back.")
    job = revert.revert_commit(run.revision)

    def act(write: Write) -> Outcome:
        write.reviewed = True
        runs.update(write.connection, run, None, {"state": State.ROLLED_BACK.name, "leaseUntil": None})
        return job.act(write)

    return replace(job, act=act, input=id)
