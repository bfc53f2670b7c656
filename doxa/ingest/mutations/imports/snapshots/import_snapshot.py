"""`importSnapshot`: one commit of a snapshot.

The caller sends the rows that the source has never had, and with the last of them, the hashes of all that the file has.
Most snapshots are one call. Until that last call, rows wait in quarantine, so an interrupted snapshot ends nothing.
Only a source's first snapshot has nothing to end, and goes in as it comes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, conflict, shown
from doxa.core.ids import Kind
from doxa.core.row_sets import pack_ids, row_hash
from doxa.core.text import check_name, fold
from doxa.core.time import DAY, Instant, rfc3339
from doxa.core.timeline.snapshots import SourceSnapshot, in_force
from doxa.core.timeline.statements import Hold, Listing, Statement
from doxa.ingest.commit.admission import Admission, Draft, draft_of
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.remarks import add_remark
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.rows import Ranks, claim_from_row
from doxa.ingest.commit.screen import check_harmless_name
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.transaction import Receipt, run_write
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations.imports.import_claims import (
    ImportBatch,
    RunningImport,
    checked_batch,
    circumstances_of,
    rank_of,
)
from doxa.ingest.mutations.imports.snapshots.history import History, latest_date, read_history
from doxa.ingest.mutations.imports.snapshots.names import give_names
from doxa.ingest.mutations.imports.snapshots.reconciliation import (
    Reconciliation,
    Unsettled,
    keep_claim_ids,
    move_latest_date,
    unsettled,
)
from doxa.ingest.mutations.imports.snapshots.takeover import take_over
from doxa.queries.log.commits import Operation
from doxa.queries.snapshot import clock

STATEMENTS_AT_ONCE = 20_000
"""A snapshot that changes more takes several commits."""


class Whole(NamedTuple):
    """What the last call says of the whole file."""

    hashes: Sequence[str]
    names: Mapping[str, str]
    """By key, those that differ from what the space shows."""
    after: str
    """The `next` of the call before, or empty."""
    force: bool
    """Refused rows count as absent, and an untrusted source may end what is believed. Otherwise either stops it."""


@dataclass(slots=True)
class Progress:
    refused: dict[int, DoxaError] = field(default_factory=dict)
    renamed: int = 0
    next: str | None = None
    """Unless it is None, the last call must be made again, with this and with no rows."""


def import_snapshot(
    request: Request, batch: ImportBatch, source: str, date: Instant, whole: Whole | None, is_first: bool
) -> tuple[Receipt, Progress]:
    (name, rows), source = checked_batch(batch, "ClaimInput"), check_harmless_name("source", source)
    if date > clock() + DAY:
        raise bad_input(f"The snapshot's date, {rfc3339(date)}, has not come yet. Give the day of the export.")
    drafts, malformed = _drafts(request.space, source, rows)
    lookup, progress = Lookup(sources={fold(source)}), Progress()
    for draft, _ in drafts.values():
        draft.look_up(lookup)
    if whole:
        limits.at_most("Names in one call", len(whole.names), limits.BATCH_SIZE, "Send them in several calls.")
        named = ((check_name("name", name), check_name("key", key)) for key, name in whole.names.items())
        lookup.entities |= dict.fromkeys(named)

    def stage(write: Write) -> Outcome:
        write.require_source(source)
        progress.refused, progress.renamed, progress.next = dict(malformed), 0, None
        run, admission = RunningImport(write, batch._replace(name=name)), Admission(write)
        for index, (draft, hash) in drafts.items():
            try:
                admission.check(draft)
                listed = circumstances_of(write, draft, date)._replace(listing=Listing(hash=hash))
                admission.propose(draft, listed)
            except DoxaError as error:
                progress.refused[index] = error
        if whole and progress.refused and not whole.force:
            raise _incomplete(progress.refused)
        snapshot = _Snapshot(write, admission, write.terms.source(source), date, progress)
        if whole:
            snapshot.finish(whole, run.id)
        elif is_first:
            admission.settle()
        else:
            snapshot.hold_rows()
        return Outcome(import_id=run.note(last=bool(whole) and progress.next is None))

    return run_write(request, Job(Operation.IMPORT, stage, None, lookup)), progress


def _drafts(
    space: str, source: str, rows: Sequence[object]
) -> tuple[dict[int, tuple[Draft, str]], dict[int, DoxaError]]:
    """Each with its hash. A row is known by what it says, so a key of its own plays no part."""
    drafts, malformed, ranks = {}, {}, Ranks()
    for index, row in enumerate(rows):
        try:
            rank, claim = rank_of(row), claim_from_row(row)
            if claim.source and fold(claim.source) != fold(source):
                raise bad_input(f"A snapshot of {shown(source)} cannot speak for {shown(claim.source)}. Leave it out.")
        except DoxaError as error:
            malformed[index] = error
            continue
        claim.key = claim.observed_at = claim.last_listed = claim.absent_from = None
        content = claim.content(source)
        drafts[index] = draft_of(space, claim, source), row_hash(content, rank or ranks.next(content))
    return drafts, malformed


def _incomplete(refused: Mapping[int, DoxaError]) -> DoxaError:
    error = bad_input(f"{len(refused):,} of its rows cannot be stored, and would count as gone. Correct them.")
    listed = sorted(refused.items())[: limits.UPLOAD_LISTED_REFUSALS]
    error.details["refused"] = [{"index": n, "code": each.code.value, "message": each.message} for n, each in listed]
    return error


def _still_to_do(statements: list[Unsettled], cursor: str, newest: str) -> list[Unsettled]:
    """A cursor is the id of the source's newest snapshot, and the last subject done. A newer snapshot voids it."""
    snapshot, _, subject = cursor.partition(" ")
    return [each for each in statements if snapshot != newest or each.subject > subject]


class _Snapshot:
    def __init__(self, write: Write, admission: Admission, source: str, date: Instant, progress: Progress) -> None:
        self._write, self._admission, self._progress = write, admission, progress
        self._source, self._date = source, date
        self._new = [each for each in admission.proposed if each.listing]

    def hold_rows(self) -> None:
        self._admission.revise(lambda each: each._replace(hold=each.hold or Hold.UNFINISHED) if each.listing else each)
        self._admission.settle()

    def finish(self, whole: Whole, import_id: str) -> None:
        write, history = self._write, read_history(self._write, self._source)
        rows = self._rows(whole)
        same = [each for each in in_force(history.stored) if (each.date, each.rows) == (self._date, rows)]
        # An id that sorts last stands in until it is sure that this commit stores the snapshot.
        own = same[0] if same else SourceSnapshot("~", self._date, rows)
        is_new = not (same or whole.after)  # if it has been corrected or reverted since the call before, that stands
        after = in_force([*history.stored, own] if is_new else history.stored)
        newest = max((each.id for each in history.stored), default="")
        waiting = _still_to_do(unsettled(write, history, after), whole.after, newest)
        if self._new and len(waiting) > STATEMENTS_AT_ONCE:
            self._progress.next = ""
            self.hold_rows()
            return
        if is_new:
            fields = {"observedAt": self._date, "import": import_id, "count": len(rows), "rows": pack_ids(rows)}
            newest = add_remark(write, Kind.SNAPSHOT, fields, self._source)
        # A subject's statements change in one commit, so that a new value never stands beside the one it replaces.
        if len(waiting) > STATEMENTS_AT_ONCE and (last := waiting[STATEMENTS_AT_ONCE].subject) != waiting[-1].subject:
            waiting, self._progress.next = [each for each in waiting if each.subject <= last], f"{newest} {last}"
        later = [each for each in after if each.date > self._date]
        self._progress.renamed = give_names(write, self._source, whole.names, later)
        self._reconcile(history, after, own, waiting)
        if not whole.force:
            self._refuse_untrusted_changes()
        move_latest_date(write, self._source, latest_date(history.stored), latest_date(after))
        if self._progress.next is None:
            history.finish_imports(write)

    def _rows(self, whole: Whole) -> frozenset[str]:
        """The ids of all the file's rows."""
        write = self._write
        (stored,) = write.connection.run(cypher("row_ids"), space=write.space, source=self._source)
        ids = {each.listing.hash: each.id for each in self._new if each.listing}
        ids |= sorted(zip(stored["hashes"], stored["rows"], strict=True), reverse=True)  # of two, the older
        if (unknown := sum(each not in ids for each in whole.hashes)) and not whole.force:
            raise conflict(
                f"The space lacks {unknown:,} of the rows. Some may have been erased. Import the file again."
            )
        return frozenset(ids[each] for each in whole.hashes if each in ids)

    def _reconcile(
        self, history: History, after: list[SourceSnapshot], own: SourceSnapshot, waiting: list[Unsettled]
    ) -> None:
        write = self._write
        stored = write.loader.find_statements("ids", [each.id for each in waiting]) if waiting else []
        reconciliation = Reconciliation(write, history.stages, after, stored, self._new)

        def placed(statement: Statement) -> Statement:
            if statement.listing and (statement := reconciliation.placed(statement)).hold is Hold.UNFINISHED:
                self._progress.next = ""
            return statement

        self._admission.revise(placed)
        reconciliation.apply()
        if own in after:
            take_over(write, stored, own, own is after[-1], reconciliation.rows)
        self._admission.settle()
        keep_claim_ids(write)

    def _refuse_untrusted_changes(self) -> None:
        """Quarantine holds back what an untrusted source adds, but cannot hold back an absence."""
        write = self._write
        believed = (id for id in write.workspace.withdrawn if not write.loader.statements[id].statement.hold)
        if write.trust(self._source).untrusted and any(believed):
            doubt = "Its source is untrusted, yet it would end or change claims that are believed."
            error = conflict(f"{doubt} If that is right, give force.")
            error.details["doubt"] = doubt
            raise error
