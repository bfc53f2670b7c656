"""`consolidate` and `rollBackRun`: runs that a caller asks for, or takes back."""

import time
from collections.abc import Collection
from dataclasses import replace

from doxa.consolidation import runs
from doxa.consolidation.execution import Execution
from doxa.consolidation.resources import RunResources
from doxa.consolidation.run_context import PacedConnection
from doxa.consolidation.runs import Run, RunOptions, State, Trigger
from doxa.consolidation.steps import default_steps
from doxa.consolidation.worker import execute_next_run
from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.capacity import Quota
from doxa.core.errors import bad_input, conflict, limit_exceeded, not_found, shown
from doxa.core.proposals import Step
from doxa.core.time import Instant
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.write import Write
from doxa.ingest.mutations import revert
from doxa.queries.snapshot import open_snapshot
from doxa.store.database import Connection

AT_ONCE = 4
_OPEN = (State.QUEUED, State.RUNNING)
_WAITING_CALLERS = Quota(AT_ONCE, f"{AT_ONCE} callers are waiting for runs. Try again later, or give wait: false.")


def consolidate(
    resources: RunResources, request: Request, steps: Collection[Step] | None, at: Instant | None, wait: bool
) -> Run:
    """A caller that waits executes the run on its own thread, so it needs no worker."""
    connection, space = request.connection, request.space
    connection.caller.require(Scope.REVIEW, "CONSOLIDATE")
    connection.rollback()  # a dry run earlier in the request still holds its lock
    if steps is not None and not steps:
        raise bad_input("steps is empty. Name some, or leave it out for the default ones.")
    open_snapshot(connection, space)
    if steps is None:
        options = RunOptions(default_steps(), by_name=False, at=at)
    else:
        options = RunOptions(runs.in_order(steps), by_name=True, at=at)
    run = runs.new_run(space, Trigger.DEMAND, options)
    if not wait and not request.dry_run:
        _queue(connection, run)
        return run
    with resources.capacity.place(_WAITING_CALLERS):
        if request.dry_run:
            with PacedConnection(resources, space, must_stop=lambda: False) as own:
                return Execution(resources, own, run).dry()
        _queue(connection, run)
        return _wait_for(resources, request, run)


def _queue(connection: Connection, run: Run) -> None:
    connection.database.require_room()
    with connection.transaction() as transaction:  # so that it may wait for the space's lock as long as any write
        queued = runs.queue(connection, run)
        transaction.commit()
    if not queued:
        raise limit_exceeded(
            f"Space {shown(run.space)} has {limits.OPEN_RUNS} runs waiting, which is the limit. Try later."
        )


def _wait_for(resources: RunResources, request: Request, run: Run) -> Run:
    """Executes the space's runs, or waits for the worker that does, until this one has ended or the time is up."""
    deadline = time.monotonic() + limits.WRITE_SECONDS
    while run.state in _OPEN and time.monotonic() < deadline:
        if not execute_next_run(resources, run.space):
            time.sleep(0.2)
        request.connection.restart_time_limit()
        run = _known(request, run.id)
    return run


def _known(request: Request, id: str) -> Run:
    if not (run := runs.run_by_id(request.connection, request.space, id)):
        raise not_found(f"There is no run {shown(id)} in space {shown(request.space)}. `runs` lists them.")
    return run


def roll_back(request: Request, id: str) -> Job:
    """Reverts the commit that last applied the run. What a reviewer has accepted since is in others, and stands."""
    request.connection.caller.require(Scope.REVIEW, "Rolling back a run")
    if not (run := _known(request, id)).revision:
        raise conflict(f"Run {id} is {run.state.name} and has made no commit, so there is nothing to roll back.")
    revision = run.revision

    def stage(write: Write) -> Outcome:
        reapplied_in = _known(request, id).reapplied_in  # read again, now that the space is locked
        return revert.revert_commit(reapplied_in or revision).stage(write)

    return replace(revert.revert_commit(revision), stage=stage, input=id, reviewed=True)
