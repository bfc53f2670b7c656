"""One run: its steps propose from a snapshot, the gate tries the changes, and one commit ends it.

Nothing is stored before that commit, which also closes the run and moves the watermarks. So a worker that takes over
starts again, and applies nothing twice.
"""

import json
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from doxa.consolidation import gate, runs
from doxa.consolidation.files import cypher
from doxa.consolidation.report import Gate, Report, StepReport
from doxa.consolidation.run_context import Halted, NotYet, PacedConnection, RunContext
from doxa.consolidation.runs import Run, State
from doxa.consolidation.steps import STEPS, default_steps
from doxa.core.errors import DoxaError
from doxa.core.planner.status import Status
from doxa.core.proposals import Fate, Proposal, Step
from doxa.core.time import Instant
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.transaction import Receipt, run_write
from doxa.ingest.commit.write import Write
from doxa.ingest.mutations.proposals import Decision, decide, prepared
from doxa.models.runner import ModelError
from doxa.operations.files import cypher as operations_cypher
from doxa.queries.claims.details import known_claims
from doxa.queries.log.commits import Operation, changed_ids
from doxa.queries.snapshot import clock, dropped_meanwhile, open_snapshot
from doxa.recall.engine import Engine
from doxa.store.database import Interrupted

PROPOSALS = 20_000
"""After this many, the other steps are left for the next run."""
_CHANGES_AT_ONCE = 10_000


class Execution:
    def __init__(self, engine: Engine, connection: PacedConnection, run: Run) -> None:
        self._engine, self._connection, self._run = engine, connection, run
        self._snapshot = open_snapshot(connection, run.space)
        if not (rows := self._snapshot.run(cypher("progress"))):
            raise dropped_meanwhile(run.space)
        self._features = rows[0]["features"]
        self._marks: dict[str, dict[str, Any]] = json.loads(rows[0]["watermarks"])
        self._proposals: list[Proposal] = []
        self._dues: list[tuple[str, Instant | None]] = []
        self._decisions: list[Decision] = []
        self._report = Report(watermark=self._snapshot.revision)

    def dry(self) -> Run:
        hold = self._prepare()
        if self._proposals:
            self._write(hold, True)
            self._connection.rollback()
        return self._ended(State.DRY_RUN, None)

    def commit(self, lease: str) -> Run:
        hold, ended = self._prepare(), self._run

        def close(revision: int | None) -> None:
            nonlocal ended
            ended = self._ended(State.HELD if hold else State.DONE, revision)
            progress: dict[str, object] = {"watermarks": json.dumps(self._marks)}
            if set(self._run.order.steps) >= set(default_steps()) and revision in (None, self._snapshot.revision + 1):
                progress["consolidatedTo"] = revision or self._snapshot.revision  # its own commit calls for no other
            if ended.report.more:
                progress["consolidatedTo"] = 0  # so that a worker goes on, if whoever ran this does not
            if not runs.update(self._connection, ended, lease, runs.ending(ended), progress):
                raise Halted
            (space,) = self._snapshot.run(cypher("progress"))
            if space["erasedIn"] > self._snapshot.revision or space["incarnation"] != self._snapshot.incarnation:
                raise Halted  # its proposals may quote what has been erased or dropped since, so it starts again
            if self._dues:
                self._connection.run(
                    cypher("set_due"), space=ended.space, revision=self._snapshot.revision, rows=self._dues
                )

        made = self._write(hold, False, close).commit.revision if self._proposals else None
        if not made or made != ended.revision:  # with nothing to store, that transaction was rolled back
            self._connection.begin()
            self._connection.run(
                operations_cypher("lock_space"), space=self._run.space
            )  # before the run's, as a write does
            close(None)
            self._connection.commit()
        return ended

    def _prepare(self) -> str | None:
        """Gives any reason to hold its changes."""
        for step in self._run.order.steps:
            self._take(step)
        hold = self._try() if any(each.alters_recall for each in self._proposals) else None
        self._report = self._report._replace(trouble=hold)
        return hold

    def _take(self, step: Step) -> None:
        """A step that fails leaves its watermark where it was, and holds up no other."""
        watermark = deepcopy(self._marks.get(step.name, {}))
        context = RunContext(self._engine, self._connection, self._snapshot, self._run, self._features, watermark)
        try:
            if len(self._proposals) >= PROPOSALS:
                context.more = True
                context.notes.append("It is left for the next run.")
            else:
                self._proposals += list(STEPS[step](context))
                self._marks[step.name] = context.watermark
                self._dues += context.dues
        except Interrupted:
            raise
        except (DoxaError, ModelError, NotYet) as error:
            context.more = isinstance(error, NotYet)
            context.notes.append(f"Its model failed ({error})." if isinstance(error, ModelError) else str(error))
        steps = [*self._report.steps, StepReport(step, context.read, context.notes)]
        self._report = self._report._replace(steps=steps, more=self._report.more or context.more)

    def _try(self) -> str | None:
        """Makes the changes in a transaction that is rolled back, and looks at the space as it would be."""
        self._engine.recall_log.flush()
        cases, connection = gate.judged(self._snapshot, gate.REPLAYED), self._connection
        try:
            commit, after = self._write(None, True)
            if not any(each.fate is Fate.APPLIED and each.proposal.alters_recall for each in self._decisions):
                return None
            before = after.rewound(commit.revision, after.now)
            for skip in range(0, commit.changed_count, _CHANGES_AT_ONCE):
                (ids,) = changed_ids(after, [commit], _CHANGES_AT_ONCE, skip)
                canonical = {
                    id: each for id, each in known_claims(before, ids).items() if each.status is Status.CANONICAL
                }
                for id, each in known_claims(after, canonical).items():
                    if (each.period, each.status) != (canonical[id].period, Status.CANONICAL):
                        return f"Its changes wait for review, since they would alter the canonical claim {id}."
            then = gate.quality(self._engine, after, cases) if cases else 0
        finally:
            connection.rollback()
        if cases:
            self._report = self._report._replace(
                gate=Gate(len(cases), now := gate.quality(self._engine, before, cases), then)
            )
            if then < now:
                return (
                    f"Its changes wait for review, since the quality of recall would fall from {now:.3f} to {then:.3f}."
                )
        return None

    def _write(self, hold: str | None, dry: bool, close: Callable[[int], None] | None = None) -> Receipt:
        def stage(write: Write) -> Outcome:
            self._decisions = decide(write, self._proposals, hold)
            if close:
                close(write.revision)
            return Outcome()

        request = Request.checked(self._connection, self._run.space, f"Run {self._run.id}", dry_run=dry)
        return run_write(request, Job(Operation.CONSOLIDATE, stage, None, prepared(self._snapshot, self._proposals)))

    def _ended(self, state: State, revision: int | None) -> Run:
        report = self._report.with_decisions(self._decisions)
        return self._run._replace(state=state, finished_at=clock(), revision=revision, report=report)
