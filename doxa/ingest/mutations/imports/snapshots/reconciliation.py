"""Brings a source's statements in line with its snapshots."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.ids import Kind
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.workspace import Wants
from doxa.core.time import FOREVER, Instant
from doxa.core.timeline.snapshots import (
    Row,
    Run,
    SourceSnapshot,
    affected_rows,
    possible_successors,
    run_changes,
    runs_of,
)
from doxa.core.timeline.statements import Hold, Listing, Statement
from doxa.ingest.commit.admission import hold_for
from doxa.ingest.commit.claims import amend
from doxa.ingest.commit.records import StoredStatement
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations.imports.snapshots.history import History, latest_date
from doxa.store.codec import stored_time


class Unsettled(NamedTuple):
    """A statement that may have to change."""

    id: str
    subject: str
    row: str | None
    in_place: bool
    """It is as a source's first snapshot leaves it."""


def unsettled(write: Write, history: History, after: Sequence[SourceSnapshot]) -> list[Unsettled]:
    """In the order of their subjects. They include the source's live statements that are of no snapshot."""
    affected = set[str]().union(*(affected_rows(before, after) for before in history.stages))
    successors = set[str]().union(*(possible_successors(affected, each) for each in (*history.stages, after)))
    (row,) = write.connection.run(
        cypher("unsettled_statements"),
        space=write.space,
        source=history.source,
        affected=dict.fromkeys(affected | successors, True),
        settledIn=history.settled_in,
        date=stored_time(latest_date(after)),
    )
    found = [Unsettled(*each) for each in row["statements"]]
    subjects = {each.subject for each in found if each.row in affected}

    def matters(each: Unsettled) -> bool:
        """Any other is of a row that stays as it is, and may have been corrected by hand."""
        is_stray = all(each.row not in snapshot.rows for snapshot in after)
        return each.row in affected or is_stray or (each.row in successors and each.subject in subjects)

    found = list(filter(matters, found))
    if not history.stages[0] and len(after) == 1:  # its rows went in as they are to stay, so they need not be read
        busy = {each.subject for each in found if not (each.in_place and each.row in affected)}
        found = [each for each in found if each.subject in busy]
    return sorted(found, key=lambda each: each.subject)


def row_of(write: Write, statement: Statement) -> Row:
    triple = write.loader.entry(statement).triple
    property = write.ontology[triple.property]
    sole = property.timeless and property.functional and not statement.negated
    return Row(triple, statement.valid_from, statement.valid_until, property.timeless or property.append_only, sole)


def run_of(statement: Statement) -> Run:
    assert statement.listing
    return Run(statement.observed_at, statement.listing.last, statement.listing.absent)


def in_run(statement: Statement, run: Run) -> Statement:
    assert statement.listing
    ending = statement.valid_from is None and statement.valid_until is not None and statement.valid_until <= run.first
    listing = Listing(statement.listing.row, statement.listing.hash, run.last, run.absent)
    return statement._replace(observed_at=run.first, ending=ending, listing=listing)


class Reconciliation:
    """Of some of a source's rows. `new` are those that this write has proposed, and has yet to add."""

    def __init__(
        self,
        write: Write,
        befores: Sequence[Sequence[SourceSnapshot]],
        after: Sequence[SourceSnapshot],
        stored: Iterable[StoredStatement],
        new: Collection[Statement] = (),
    ) -> None:
        self._write, self._stored = write, defaultdict[str, list[StoredStatement]](list)
        for each in sorted(stored, key=lambda each: each.statement.id):
            if each.statement.listing and each.statement.listing.row:
                self._stored[each.statement.listing.row].append(each)
        # A row is read from its first statement, which nobody has amended.
        self.rows = {id: row_of(write, own[0].statement) for id, own in self._stored.items()}
        self.rows |= {each.id: row_of(write, each) for each in new}
        self._befores, self._after = [runs_of(self.rows, each) for each in befores], runs_of(self.rows, after)

    def placed(self, new: Statement) -> Statement:
        """A row that a later snapshot has already corrected is held back, and the next commit withdraws it."""
        runs = self._after[new.id]
        return in_run(new, runs[0]) if runs else new._replace(hold=Hold.UNFINISHED)

    def apply(self) -> None:
        for row, statements in self._stored.items():
            live = {each.statement.id: each for each in statements if each.evidence}
            runs = {id: run_of(each.statement) for id, each in live.items()}
            changes = run_changes([each[row] for each in self._befores], self._after[row], runs)
            for id, each in live.items():
                if id in changes.withdrawn:
                    self._write.withdraw(each)
                elif id in changes.amended or each.statement.hold is Hold.UNFINISHED:
                    self._amend(each, changes.amended.get(id, runs[id]))
            for run in changes.added:
                self._add(statements, run)

    def restore(self, stored: StoredStatement) -> None:
        """Brings back a withdrawn statement of a row, as the snapshots would have left it."""
        statement, own = stored.statement, run_of(stored.statement)
        if not (statement.listing and (row := statement.listing.row) and row in self._stored):
            self._write.reinstate(stored)
            return
        others = (each for each in self._stored[row] if each.evidence)
        taken = {run_of(each.statement) for each in others if each.statement.id not in self._write.workspace.withdrawn}
        after = [run for run in self._after[row] if run == own or (run.overlaps(own) and run not in taken)]
        changes = run_changes([each[row] for each in self._befores], after, {statement.id: own})
        if changes.amended:
            self._amend(stored, changes.amended[statement.id])
        elif not changes.withdrawn:
            self._write.reinstate(stored)
        for run in changes.added:
            self._add(self._stored[row], run)

    def _amend(self, stored: StoredStatement, run: Run) -> None:
        write, new = self._write, in_run(stored.statement, run)
        if run.absent is not None and new.valid_from is not None and run.absent <= new.valid_from:
            write.withdraw(stored)  # somebody has moved its start
        elif new.hold is Hold.UNFINISHED:  # it is admitted only now, so it comes as any new statement does
            amend(write, stored._replace(statement=new), stays=False, hold=self._hold(new))
        else:
            copy = amend(write, stored._replace(statement=new))
            has_left = run.absent is not None and run_of(stored.statement).absent is None
            write.workspace.causes[copy] = Cause(Why.ABSENT if has_left else Why.SNAPSHOT, copy)

    def _add(self, statements: Sequence[StoredStatement], run: Run) -> None:
        """If the row was last held back for what it says, it is again."""
        first, last = statements[0].statement, statements[-1].statement
        hold = Hold.HOSTILE if last.hold is Hold.HOSTILE else self._hold(first)
        self._write.add(in_run(first, run)._replace(id=self._write.ids.new(Kind.STATEMENT), amends=None, hold=hold))

    def _hold(self, statement: Statement) -> Hold | None:
        return hold_for(self._write, statement.source, statement.epistemic_type)


def keep_claim_ids(write: Write) -> None:
    """A claim keeps its id if its statement gives way to a new one of the same triple, as when a date is corrected."""
    workspace = write.workspace
    kept = set(workspace.returning.values())
    lost = {
        write.loader.entry(write.loader.statements[id].statement).triple: claim
        for id, claim in workspace.withdrawn.items()
        if claim not in kept
    }
    for triple, timing, _ in workspace.added if lost else ():
        if triple in lost and timing.id not in workspace.returning and not timing.hold:
            workspace.returning[timing.id] = lost.pop(triple)


def move_latest_date(write: Write, source: str, was: Instant, now: Instant) -> None:
    """The rows of the latest snapshot hold up to its date whatever else is said, so that date bears on their claims.

    A later date can only lengthen those that had been ended. An earlier one can shorten any.
    """
    write.workspace.latest_snapshots[source] = now
    if was != now:
        (row,) = write.connection.run(
            cypher("listed_claims"), space=write.space, source=source, ended=now > was, forever=FOREVER
        )
        limits.at_most("Claims that one commit affects", len(row["ids"]), limits.COMMIT_STATEMENTS, "Split the source.")
        write.loader.read(Wants(claims=set(row["ids"])))
