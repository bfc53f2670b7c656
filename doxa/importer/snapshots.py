"""Imports a file as its source's whole word at a date.

It reads the file, finds how that differs from the source's last snapshot, and asks the user about anything doubtful.
Then it sends the rows that the source has never had, and with the last of them, the hashes of all the file's rows.
"""

import tempfile
from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple

from doxa.core import limits
from doxa.core.errors import DoxaError, conflict
from doxa.core.text import fold, hash_of
from doxa.importer.batches import batches_of, distrust
from doxa.importer.channel import Channel
from doxa.importer.readers.input_file import Claims, InputFile, Place, Row
from doxa.importer.readers.text_file import TextFile
from doxa.importer.report import Refusal, Report, SnapshotCounts
from doxa.importer.snapshot_difference import Difference, difference_of
from doxa.importer.snapshot_rows import SnapshotRows

_SEND = """
mutation($space: String!, $name: String!, $fingerprint: String!, $source: String!, $date: Time!, $rows: JSON!,
         $whole: WholeSnapshot, $mapping: MappingInput, $isFirst: Boolean!, $dry: Boolean!) {
  importSnapshot(space: $space, name: $name, fingerprint: $fingerprint, source: $source, date: $date, rows: $rows,
                 whole: $whole, mapping: $mapping, isFirst: $isFirst, dryRun: $dry) {
    refused { index code message } renamed next commit { revision importId warnings }
  }
}"""

_Batch = list[tuple[Place, Row]]


class SnapshotOptions(NamedTuple):
    source: str
    date: str
    dry_run: bool = False
    untrusted: bool = False
    force: bool = False
    confirm: Callable[[str], bool] = lambda _: False
    """Asks the user whether to go on all the same."""
    mapping: Callable[[], object] = lambda: None
    """Gives the `MappingInput`, once the file has been read."""


def import_snapshot(
    channel: Channel,
    space: str,
    file: InputFile,
    claims: Claims,
    options: SnapshotOptions,
    progress: Callable[[Report], None] = lambda _: None,
    most_listed: int | None = None,
) -> Report:
    """What stops the import is the report's `error`, and is not raised."""
    report = Report(file.shown_name, most_listed)
    report.encoding = file.encoding if isinstance(file, TextFile) else None
    try:
        with tempfile.TemporaryFile("w+", encoding="ascii") as spool:
            rows, doubts = SnapshotRows(spool), _Doubts(options, report)
            rows.read(claims, options.source, report)
            difference = difference_of(channel, space, options.source, options.date, rows, options.dry_run)
            report.preview = difference.preview
            report.snapshot = counts = difference.counts
            doubts.check_not_cut_off(counts)
            doubts.check_refusals()
            if options.untrusted:
                distrust(channel, space, options.source, options.dry_run, report)
            unread = report.refused_count
            _Sender(channel, space, file.name, options, rows, difference, doubts, report).send(progress)
        report.added = max(0, counts.starts + counts.changes - (report.refused_count - unread))
        report.known = counts.stays
    except DoxaError as error:
        report.error = error
    report.order_refusals()
    report.wide = file.wide
    report.warnings = dict.fromkeys([*file.notices.values(), *report.warnings])
    return report


class _Doubts:
    """Each stops the import, unless the user says to go on. A yes to one is no yes to another. A dry run only warns."""

    def __init__(self, options: SnapshotOptions, report: Report) -> None:
        self._options, self._report = options, report
        self._refusals_told = 0

    def check_not_cut_off(self, counts: SnapshotCounts) -> None:
        total = counts.ends + counts.stays + counts.changes
        if 2 * counts.ends > total:
            self.ask(
                f"It would end {counts.ends:,} of the source's {total:,} claims, as a file that was cut off would."
            )
        elif not (total or counts.starts or counts.earlier_date or self._report.refused_count):
            self.ask("It has no claims, as a file that was cut off would.")

    def check_refusals(self) -> None:
        if (count := self._report.refused_count) > self._refusals_told:
            self._refusals_told, first = count, min(self._report.refused)
            self.ask(
                f"{count:,} of its claims cannot be stored, and would count as gone. The first is on {first.place}."
            )

    def ask(self, doubt: str) -> None:
        if self._options.force:
            return
        if self._options.dry_run:
            self._report.warnings[f"{doubt} The import will stop there, unless you give --yes."] = None
        elif not self._options.confirm(doubt):
            error = conflict(f"{doubt} Nothing has ended. Correct the file, or if it is right, give --yes.")
            error.details["confirm"] = "yes"
            raise error


class _Sender:
    def __init__(
        self,
        channel: Channel,
        space: str,
        name: str,
        options: SnapshotOptions,
        rows: SnapshotRows,
        difference: Difference,
        doubts: _Doubts,
        report: Report,
    ) -> None:
        self._channel, self._rows, self._difference = channel, rows, difference
        self._doubts, self._report = doubts, report
        self._dry_run, self._force = options.dry_run, options.force
        self._hashes = "".join(rows.hashes)
        self._variables = {
            "space": space,
            "name": name,
            "fingerprint": hash_of(fold(options.source), options.date, self._hashes),
            "source": options.source,
            "date": options.date,
            "mapping": options.mapping(),
            "isFirst": difference.is_first,
            "dry": options.dry_run,
        }

    def send(self, progress: Callable[[Report], None]) -> None:
        report, unsent = self._report, self._rows.where(self._difference.to_send.__contains__)
        ranked = ((place, row | {"rank": rank}) for place, row, rank in unsent)
        for number, (batch, is_last) in enumerate(batches_of(ranked, Report(""), ())):
            if is_last and not (self._dry_run and number):  # a dry run keeps no batch, so it cannot finish several
                self._doubts.check_refusals()
                self._finish(batch)
            else:
                refused = self._call(batch, None)["refused"]
                self._force |= bool(refused)  # the user is asked about them before the last batch
                report.added += len(batch) - len(refused)
                progress(report)
        if self._dry_run:
            self._doubts.check_refusals()

    def _finish(self, batch: _Batch) -> None:
        """This takes several calls if very many statements or names change."""
        names, cursor = dict(self._difference.new_names), ""
        while True:
            some_names = dict(islice(names.items(), limits.BATCH_SIZE))
            next_cursor = self._call_with_whole(batch, {"names": some_names, "after": cursor})["next"]
            if not (batch and next_cursor == ""):  # else the server may have taken the rows alone
                names = dict(islice(names.items(), len(some_names), None))
            if self._dry_run or (next_cursor is None and not names):
                return
            batch, cursor = [], next_cursor or ""

    def _call_with_whole(self, batch: _Batch, whole: dict[str, object]) -> dict[str, Any]:
        """Some doubts arise only in the server, which then stores nothing. If the user goes on, it is called again."""
        whole = whole | {"hashes": self._hashes}
        try:
            return self._call(batch, whole | {"force": self._force})
        except DoxaError as error:
            refusals, doubt = error.details.get("refused", []), error.details.get("doubt")
            if not (refusals or doubt):
                raise
        self._note_refusals(batch, refusals)
        self._doubts.check_refusals()
        if doubt:
            self._doubts.ask(doubt)
        self._force, refused = True, {each["index"] for each in refusals}
        return self._call([each for index, each in enumerate(batch) if index not in refused], whole | {"force": True})

    def _call(self, batch: _Batch, whole: dict[str, object] | None) -> dict[str, Any]:
        answer: dict[str, Any] = self._channel.ask(
            _SEND, **self._variables, rows=[row for _, row in batch], whole=whole
        )
        self._note_refusals(batch, answer["refused"])
        report, commit = self._report, answer["commit"]
        report.warnings.update(dict.fromkeys(commit["warnings"]))
        if not self._dry_run:  # names that are left over once the snapshot is in make an import of their own
            report.import_id = report.import_id or commit["importId"]
        report.revision = commit["revision"]
        self._difference.counts.renamed += answer["renamed"]
        return answer

    def _note_refusals(self, batch: _Batch, refusals: list[dict[str, Any]]) -> None:
        for each in refusals:
            self._report.refuse(Refusal(batch[each["index"]][0], each["code"], each["message"]))
