"""One run: its steps propose from a snapshot, the gate tries the changes, and one commit ends it.

Nothing is stored before that commit, which also closes the run and moves the watermarks. So a worker that takes over
starts again, and applies nothing twice.
"""

import json
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from doxa.consolidation import replay, runs
from doxa.consolidation.cypher_files import cypher
from doxa.consolidation.report import Gate, Report, StepReport
from doxa.consolidation.resources import RunResources
from doxa.consolidation.run_context import AGAIN_AT, PacedConnection, RunContext, RunInterrupted, StepPostponed
from doxa.consolidation.runs import Run, State
from doxa.consolidation.steps import STEPS, default_steps
from doxa.core.errors import DoxaError
from doxa.core.planner.status import Status
from doxa.core.proposals import Fate, Proposal, Step
from doxa.core.time import FOREVER, Instant
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.transaction import Receipt, run_write
from doxa.ingest.commit.write import Write
from doxa.ingest.mutations.lapsed_proposals import waiting_proposals, withdraw_lapsed
from doxa.ingest.mutations.proposals import Decision, decide, prepared
from doxa.models.runner import ModelError
from doxa.operations.spaces.lifecycle import lock_space
from doxa.queries.claims.details import known_claims
from doxa.queries.log.commits import CommitView, Operation, changed_ids
from doxa.queries.snapshot import Snapshot, clock, dropped_meanwhile, open_snapshot
from doxa.store.database import Interrupted

PROPOSALS = 20_000
"""After this many, the other steps are left for the next run."""
_CHANGES_AT_ONCE = 10_000


class Execution:
    def __init__(self, resources: RunResources, connection: PacedConnection, run: Run) -> None:
        self._resources, self._connection, self._run = resources, connection, run
        self._snapshot = open_snapshot(connection, run.space)
        rows = self._snapshot.run(cypher("progress"))
        if not rows:
            raise dropped_meanwhile(run.space)
        (space,) = rows
        self._features = space["features"]
        self._watermarks: dict[str, dict[str, Any]] = json.loads(space["watermarks"])
        self._proposals: list[Proposal] = []
        self._waiting = waiting_proposals(self._snapshot)
        self._due_dates: list[tuple[str, Instant | None]] = []
        self._decisions: list[Decision] = []
        self._report = Report(watermark=self._snapshot.revision)

    def dry(self) -> Run:
        hold = self._prepare()
        if self._proposals:
            self._write(hold, dry=True)
            self._connection.rollback()
        return self._ended(State.DRY_RUN, None)

    def commit(self, lease: str) -> Run:
        hold, ended = self._prepare(), self._run

        def close(revision: int | None) -> None:
            nonlocal ended
            ended = self._ended(State.HELD if hold else State.DONE, revision)
            self._store_ending(ended, lease)

        made = self._write(hold, False, close).commit.revision if self._proposals or self._waiting else None
        if not made or made != ended.revision:  # with nothing to store, that transaction was rolled back
            with self._connection.transaction() as transaction:
                lock_space(self._connection, self._run.space)  # before the run's lock, as a write does
                close(None)
                transaction.commit()
        return ended

    def _store_ending(self, ended: Run, lease: str) -> None:
        """Closes the run and moves the watermarks, in a transaction that holds the space's lock."""
        snapshot = self._snapshot
        progress: dict[str, object] = {"watermarks": json.dumps(self._watermarks)}
        took_default_steps = set(ended.options.steps) >= set(default_steps())
        if took_default_steps:
            wishes = (self._watermarks.get(step.name, {}).get(AGAIN_AT, FOREVER) for step in default_steps())
            progress["consolidateAgainAt"] = min(wishes, default=FOREVER)
        if ended.report.more:
            progress["consolidatedTo"] = 0  # so that a worker goes on, if whoever ran this does not
        elif took_default_steps and ended.revision in (None, snapshot.revision + 1):
            progress["consolidatedTo"] = ended.revision or snapshot.revision  # its own commit calls for no other run
        if not runs.update(self._connection, ended, lease, runs.final_properties(ended), progress):
            raise RunInterrupted
        (space,) = snapshot.run(cypher("progress"))
        if space["erasedIn"] > snapshot.revision or space["incarnation"] != snapshot.incarnation:
            raise RunInterrupted  # its proposals may quote what has been erased or dropped since, so it starts again
        if self._due_dates:
            rows = [{"id": id, "at": at} for id, at in self._due_dates]
            self._connection.run(cypher("set_due"), space=ended.space, revision=snapshot.revision, rows=rows)

    def _prepare(self) -> str | None:
        """Collects the proposals of every step. Gives the reason to hold them for review, if there is one."""
        for step in self._run.options.steps:
            self._run_step(step)
        hold = self._rehearse() if any(each.alters_recall for each in self._proposals) else None
        self._report = self._report._replace(trouble=hold)
        return hold

    def _run_step(self, step: Step) -> None:
        """A step that fails leaves its watermark where it was, and holds up no other."""
        watermark = deepcopy(self._watermarks.get(step.name, {}))
        context = RunContext(self._resources, self._connection, self._snapshot, self._run, self._features, watermark)
        try:
            if len(self._proposals) >= PROPOSALS:
                context.more = True
                context.notes.append("It is left for the next run.")
            else:
                self._proposals += list(STEPS[step](context))
                self._watermarks[step.name] = context.watermark
                self._due_dates += context.due_dates
        except Interrupted:
            raise
        except (DoxaError, ModelError, StepPostponed) as error:
            context.more = isinstance(error, StepPostponed)
            context.notes.append(f"Its model failed ({error})." if isinstance(error, ModelError) else str(error))
        steps = [*self._report.steps, StepReport(step, context.read, context.notes)]
        self._report = self._report._replace(steps=steps, more=self._report.more or context.more)

    def _rehearse(self) -> str | None:
        """Makes the changes in a transaction that is rolled back. Gives the reason to hold them, if they do harm."""
        self._resources.recall_log.flush()
        cases, recaller = replay.rated_recalls(self._snapshot, replay.REPLAYED), self._resources.recaller
        try:
            commit, after = self._write(None, dry=True)  # a dry run leaves its transaction open
            if not any(each.fate is Fate.APPLIED and each.proposal.alters_recall for each in self._decisions):
                return None
            before = after.rewound(commit.revision, after.now)
            if id := _altered_canonical_claim(commit, before, after):
                return f"Its changes wait for review, since they would alter the canonical claim {id}."
            if not cases:
                return None
            quality_after = replay.quality(recaller, after, cases)
        finally:
            self._connection.rollback()
        quality_before = replay.quality(recaller, before, cases)
        self._report = self._report._replace(gate=Gate(len(cases), quality_before, quality_after))
        if quality_after < quality_before:
            return (
                "Its changes wait for review, since the quality of recall would fall "
                f"from {quality_before:.3f} to {quality_after:.3f}."
            )
        return None

    def _write(self, hold: str | None, dry: bool, close: Callable[[int], None] | None = None) -> Receipt:
        def stage(write: Write) -> Outcome:
            withdraw_lapsed(write, self._waiting)
            self._decisions = decide(write, self._proposals, hold, unbidden=not self._run.options.by_name)
            if close:
                close(write.revision)
            return Outcome()

        request = Request.checked(self._connection, self._run.space, f"Run {self._run.id}", dry_run=dry)
        return run_write(request, Job(Operation.CONSOLIDATE, stage, None, prepared(self._snapshot, self._proposals)))

    def _ended(self, state: State, revision: int | None) -> Run:
        report = self._report.with_decisions(self._decisions)
        return self._run._replace(state=state, finished_at=clock(), revision=revision, report=report)


def _altered_canonical_claim(commit: CommitView, before: Snapshot, after: Snapshot) -> str | None:
    """The id of a claim that was canonical, and whose period or status the commit changes."""
    for skip in range(0, commit.changed_count, _CHANGES_AT_ONCE):
        (ids,) = changed_ids(after, [commit], _CHANGES_AT_ONCE, skip)
        canonical = {id: each for id, each in known_claims(before, ids).items() if each.status is Status.CANONICAL}
        for id, each in known_claims(after, canonical).items():
            if each.period != canonical[id].period or each.status is not Status.CANONICAL:
                return id
    return None
