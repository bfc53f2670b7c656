"""Sends a file's rows to a server in batches, reading the next while the last is being written."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

from doxa.core import limits
from doxa.core.errors import DoxaError, shown
from doxa.importer.channel import Channel
from doxa.importer.readers.input_file import InputFile, Place, Row, Rows
from doxa.importer.readers.text_file import TextFile
from doxa.importer.readers.vocabulary import Vocabulary
from doxa.importer.report import Refusal, Report
from doxa.ingest.commit.rows import FIELDS
from doxa_client.replies import Reply, result_of

BATCH_ROWS = 2000
SAMPLE_ROWS = 5
_BATCH_CHARS = 500_000
_MUTATION = """
mutation($space: String!, $name: String!, $fingerprint: String!, $rows: JSON!, $last: Boolean!, $notes: ImportNotes,
         $dry: Boolean!, $refused: Int! = 0) {
  importClaims(space: $space, name: $name, fingerprint: $fingerprint, rows: $rows, last: $last, notes: $notes,
               dryRun: $dry, refusedCount: $refused) {
    added known refused { index code message } commit { revision importId warnings }
  }
}"""
_DISTRUST = """
mutation($space: String!, $source: String!, $dry: Boolean!) {
  setTrust(space: $space, source: $source, untrusted: true, dryRun: $dry) { warnings }
}"""

_VOCABULARY = """
query($space: String!) {
  space(name: $space) { predicates { name iri spellings takesText takesDate } classes { name spellings } }
}"""


def vocabulary_of(channel: Channel, space: str) -> Vocabulary:
    if not (found := channel.ask_if_found(_VOCABULARY, space=space)):
        return Vocabulary()  # the import creates the space
    predicates = found["predicates"]
    iris = {each["name"]: each["iri"] for each in predicates}
    taking_text = {each["name"] for each in predicates if each["takesText"]}
    taking_dates = {each["name"] for each in predicates if each["takesDate"]}
    classes = _names_by_spelling(found["classes"])
    return Vocabulary(_names_by_spelling(predicates), classes, iris, taking_text, taking_dates)


def _names_by_spelling(terms: list[dict[str, Any]]) -> dict[str, str]:
    return {spelling: term["name"] for term in terms for spelling in term["spellings"]}


def import_rows(
    channel: Channel,
    space: str,
    file: InputFile,
    rows: Rows,
    progress: Callable[[Report], None] = lambda _: None,
    *,
    dry_run: bool = False,
    untrusted_source: str | None = None,
    most_listed: int | None = None,
    notes: Callable[[], object] = lambda: None,
) -> Report:
    """`notes` gives the `ImportNotes`, once all the rows have been read."""
    sender = BatchSender(channel, file, progress, most_listed, space=space, dry=dry_run)
    sender.report.encoding = file.encoding if isinstance(file, TextFile) else None
    return sender.send(_MUTATION, rows, FIELDS, untrusted_source, notes=notes)


class _PendingBatch(NamedTuple):
    places: list[Place]
    reply: Future[Reply]


class BatchSender:
    """Has at most one batch under way, and adds the reply to each to its `report`."""

    def __init__(
        self,
        channel: Channel,
        file: InputFile,
        progress: Callable[[Report], None],
        most_listed: int | None,
        **variables: Any,
    ) -> None:
        self.report = Report(file.shown_name, most_listed)
        self._channel, self._file, self._progress = channel, file, progress
        self._variables: dict[str, Any] = {"name": file.name, "fingerprint": file.fingerprint} | variables
        self._pending: _PendingBatch | None = None
        self._failure: DoxaError | None = None

    def send(
        self,
        mutation: str,
        rows: Rows,
        sample_fields: Sequence[str],
        untrusted_source: str | None,
        finish: bool = True,
        removed: Sequence[str] = (),
        notes: Callable[[], object] = lambda: None,
    ) -> Report:
        """The source `untrusted_source` is marked as such before any row is sent.

        `removed` goes with the last rows, so that an edit is one commit. Without `finish`, the import stays open.
        """
        report = self.report
        try:
            if untrusted_source:
                distrust(self._channel, self._variables["space"], untrusted_source, self._variables["dry"], report)
            for batch, last in batches_of(_until_fault(rows, report), report, sample_fields):
                while last and len(removed) > limits.BATCH_SIZE:
                    self._submit(mutation, [], last=False, removed=list(removed[-limits.BATCH_SIZE :]))
                    removed = removed[: -limits.BATCH_SIZE]
                self.idle_channel()  # so that the refusals of the batch before are counted
                closing = {"removed": list(removed), "notes": notes(), "refused": report.refused_count} if last else {}
                self._submit(mutation, batch, last=last and finish, **{name: it for name, it in closing.items() if it})
            self.idle_channel()
        except DoxaError as error:
            report.error = error
        report.order_refusals()
        report.wide = self._file.wide
        report.warnings = dict.fromkeys([*self._file.notices.values(), *report.warnings])
        return report

    def _submit(self, mutation: str, batch: list[tuple[Place, Row]], **more: Any) -> None:
        reply = self.idle_channel().submit(mutation, self._variables | {"rows": [row for _, row in batch]} | more)
        self._pending = _PendingBatch([place for place, _ in batch], reply)

    def idle_channel(self) -> Channel:
        """The channel, once the last batch has been answered. After a batch has failed, no other may follow."""
        pending, self._pending = self._pending, None
        if pending is not None:
            try:
                self._receive(pending)
            except DoxaError as error:
                self._failure = error
        if self._failure:
            raise self._failure
        return self._channel

    def _receive(self, batch: _PendingBatch) -> None:
        answer, report = result_of(batch.reply.result()), self.report
        report.added += answer["added"]
        report.known += answer["known"]
        report.stale += answer.get("stale", 0)
        for each in answer["refused"]:
            report.refuse(Refusal(batch.places[each["index"]], each["code"], each["message"]))
        commit = answer["commit"]
        report.warnings.update(dict.fromkeys(commit["warnings"]))
        if commit["importId"] and not self._variables["dry"]:
            report.import_id = commit["importId"]
        report.revision = commit["revision"]
        report.observations += (each["id"] for each in commit.get("observations", ()))
        report.claims.update(each["id"] for each in commit.get("claims", ()))
        self._progress(report)


def distrust(channel: Channel, space: str, source: str, dry_run: bool, report: Report) -> None:
    marked = channel.ask(_DISTRUST, space=space, source=source, dry=dry_run)
    note = (
        f"The source {shown(source)} {'would be' if dry_run else 'is'} marked untrusted, so what it says "
        "goes to quarantine, also in later imports. `doxa trust SOURCE --trusted` lifts the mark."
    )
    report.warnings.update(dict.fromkeys([note, *marked["warnings"]]))


def _until_fault(rows: Rows, report: Report) -> Rows:
    """What was read before a fault in the file still goes in."""
    try:
        yield from rows
    except DoxaError as error:
        report.error = error


def batches_of(
    rows: Rows, report: Report, sample_fields: Sequence[str]
) -> Iterator[tuple[list[tuple[Place, Row]], bool]]:
    batch: list[tuple[Place, Row]] = []
    size = 0
    for place, row in rows:
        if isinstance(row, DoxaError):
            report.refuse(Refusal(place, row.code.value, row.message))
            continue
        chars = _characters_in(row)
        if len(batch) == BATCH_ROWS or (batch and size + chars > _BATCH_CHARS):
            yield batch, False
            batch, size = [], 0
        batch.append((place, row))
        if len(report.sample) < SAMPLE_ROWS:
            report.sample.append({name: row[name] for name in sample_fields if row.get(name) is not None})
        size += chars
    yield batch, not report.error


def _characters_in(row: Row) -> int:
    count = 0
    for cell in row.values():
        if isinstance(cell, str):
            count += len(cell)
        elif isinstance(cell, list):
            count += sum(len(item) for item in cell if isinstance(item, str))
    return count
