"""Sends a file's rows to a server in batches, reading the next while the last is being written."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from doxa.core.errors import Code, DoxaError, shown
from doxa.importer.channel import Channel
from doxa.importer.readers.input_file import InputFile, Place, Row, Rows
from doxa.importer.readers.text_file import TextFile
from doxa.importer.readers.vocabulary import Vocabulary
from doxa.importer.report import Refusal, Report
from doxa.ingest.commit.rows import FIELDS

BATCH_ROWS = 2000
_SAMPLE_ROWS = 5
_BATCH_CHARS = 500_000
_MUTATION = """
mutation($space: String!, $name: String!, $fingerprint: String!, $rows: JSON!, $last: Boolean!, $dry: Boolean!) {
  importClaims(space: $space, name: $name, fingerprint: $fingerprint, rows: $rows, last: $last, dryRun: $dry) {
    added known refused { index code message } commit { revision importId warnings }
  }
}"""
_DISTRUST = """
mutation($space: String!, $source: String!, $dry: Boolean!) {
  setTrust(space: $space, source: $source, untrusted: true, dryRun: $dry) { warnings }
}"""

_VOCABULARY = """
query($space: String!) {
  space(name: $space) { predicates { name iri spellings takesText } classes { name spellings } }
}"""


def vocabulary_of(channel: Channel, space: str) -> Vocabulary:
    try:
        found = channel.ask(_VOCABULARY, space=space)
    except DoxaError as error:
        if error.code is not Code.NOT_FOUND:
            raise
        return Vocabulary()  # the import creates the space
    predicates, classes = (
        {spelling: each["name"] for each in found[kind] for spelling in each["spellings"]}
        for kind in ("predicates", "classes")
    )
    iris = {each["name"]: each["iri"] for each in found["predicates"]}
    return Vocabulary(predicates, classes, iris, {each["name"] for each in found["predicates"] if each["takesText"]})


def import_rows(
    channel: Channel,
    space: str,
    file: InputFile,
    rows: Rows,
    progress: Callable[[Report], None] = lambda _: None,
    *,
    dry_run: bool = False,
    untrusted: str | None = None,
    most_listed: int | None = None,
) -> Report:
    sender = Sender(channel, file, progress, most_listed, space=space, dry=dry_run)
    sender.report.encoding = file.encoding if isinstance(file, TextFile) else None
    return sender.send(_MUTATION, rows, FIELDS, untrusted)


class Sender:
    def __init__(
        self,
        channel: Channel,
        file: InputFile,
        progress: Callable[[Report], None],
        most_listed: int | None,
        **variables: Any,
    ) -> None:
        self.report = Report(str(file.path) if file.path.name == file.name else file.name, most_listed)
        self._channel, self._file, self._progress = channel, file, progress
        self._variables = variables | {"name": file.name, "fingerprint": file.fingerprint}
        self._sent: list[Place] | None = None
        self._failure: DoxaError | None = None

    def send(self, mutation: str, rows: Rows, sampled: Sequence[str], untrusted: str | None) -> Report:
        """The source `untrusted` is marked as such before any row is sent."""
        report = self.report
        try:
            if untrusted:
                self._distrust(untrusted)
            for batch, last in _batches(_until_fault(rows, report), report, sampled):
                self.idle().send(mutation, self._variables | {"rows": [row for _, row in batch], "last": last})
                self._sent = [place for place, _ in batch]
            self.idle()
        except DoxaError as error:
            report.error = error
        report.order_refusals()
        report.warnings = dict.fromkeys([*self._file.notices.values(), *report.warnings])
        return report

    def idle(self) -> Channel:
        """The channel, once the last batch has been answered. After a batch has failed, no other may follow."""
        places, self._sent = self._sent, None
        if places is not None:
            try:
                self._receive(places)
            except DoxaError as error:
                self._failure = error
        if self._failure:
            raise self._failure
        return self._channel

    def _receive(self, places: list[Place]) -> None:
        answer, report = self._channel.result(), self.report
        report.added += answer["added"]
        report.known += answer["known"]
        for each in answer["refused"]:
            report.refuse(Refusal(places[each["index"]], each["code"], each["message"]))
        commit = answer["commit"]
        report.warnings.update(dict.fromkeys(commit["warnings"]))
        report.import_id = None if self._variables["dry"] else commit["importId"] or report.import_id
        report.revision = commit["revision"]
        report.observations += (each["id"] for each in commit.get("observations", ()))
        report.claims.update(each["id"] for each in commit.get("claims", ()))
        self._progress(report)

    def _distrust(self, source: str) -> None:
        space, dry_run = self._variables["space"], self._variables["dry"]
        marked = self._channel.ask(_DISTRUST, space=space, source=source, dry=dry_run)
        note = (
            f"The source {shown(source)} {'would be' if dry_run else 'is'} marked untrusted, so what it says "
            "goes to quarantine, also in later imports. `doxa trust SOURCE --trusted` lifts the mark."
        )
        self.report.warnings.update(dict.fromkeys([note, *marked["warnings"]]))


def _until_fault(rows: Rows, report: Report) -> Rows:
    """What was read before a fault in the file still goes in."""
    try:
        yield from rows
    except DoxaError as error:
        report.error = error


def _batches(rows: Rows, report: Report, sampled: Sequence[str]) -> Iterator[tuple[list[tuple[Place, Row]], bool]]:
    batch: list[tuple[Place, Row]] = []
    size = 0
    for place, row in rows:
        if isinstance(row, DoxaError):
            report.refuse(Refusal(place, row.code.value, row.message))
            continue
        cells = (each for cell in row.values() for each in (cell if isinstance(cell, list) else [cell]))
        chars = sum(len(cell) for cell in cells if isinstance(cell, str))
        if len(batch) == BATCH_ROWS or (batch and size + chars > _BATCH_CHARS):
            yield batch, False
            batch, size = [], 0
        batch.append((place, row))
        if len(report.sample) < _SAMPLE_ROWS:
            report.sample.append({name: row[name] for name in sampled if row.get(name) is not None})
        size += chars
    yield batch, not report.error
