"""Sends a file's rows to a server in batches, reading the next while the last is being written."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from doxa.client.connection import Connection
from doxa.core.errors import Code, DoxaError, shown
from doxa.ingest.inputfile import InputFile, Place, Row, Rows
from doxa.ingest.rows import FIELDS
from doxa.ingest.vocabulary import Vocabulary

BATCH_ROWS = 2000
_SAMPLE_ROWS = 5
_BATCH_CHARS = 500_000
_MUTATION = """
mutation($space: String!, $name: String!, $fingerprint: String!, $rows: JSON!, $last: Boolean!, $dry: Boolean!) {
  importBatch(space: $space, name: $name, fingerprint: $fingerprint, rows: $rows, last: $last, dryRun: $dry) {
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


class Refusal(NamedTuple):
    place: Place
    code: str
    message: str


@dataclass(slots=True)
class Report:
    """Every row that was read is added, known or refused, unless `error` stopped the import."""

    file: str
    added: int = 0
    known: int = 0
    refused: list[Refusal] = field(default_factory=list)
    warnings: dict[str, None] = field(default_factory=dict)
    import_id: str | None = None
    revision: int | None = None
    error: DoxaError | None = None
    sample: list[Row] = field(default_factory=list)
    """The first rows, as they were read."""

    @property
    def rows(self) -> int:
        return self.added + self.known + len(self.refused)


def vocabulary_of(connection: Connection, space: str) -> Vocabulary:
    try:
        found = connection.ask(_VOCABULARY, space=space)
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
    connection: Connection,
    space: str,
    file: InputFile,
    rows: Rows,
    progress: Callable[[Report], None] = lambda _: None,
    *,
    dry_run: bool = False,
    untrusted: str | None = None,
) -> Report:
    """The source `untrusted` is marked as such before any row is sent."""
    report = Report(str(file.path) if file.path.name == file.name else file.name)
    about = {"space": space, "name": file.name, "fingerprint": file.fingerprint, "dry": dry_run}

    def receive(places: list[Place]) -> None:
        answer = connection.result()
        report.added += answer["added"]
        report.known += answer["known"]
        report.refused += (Refusal(places[each["index"]], each["code"], each["message"]) for each in answer["refused"])
        commit = answer["commit"]
        report.warnings.update(dict.fromkeys(commit["warnings"]))
        report.import_id = None if dry_run else commit["importId"] or report.import_id
        report.revision = commit["revision"]
        progress(report)

    try:
        if untrusted:
            marked = connection.ask(_DISTRUST, space=space, source=untrusted, dry=dry_run)
            note = (
                f"The source {shown(untrusted)} {'would be' if dry_run else 'is'} marked untrusted, so what it says "
                "goes to quarantine, also in later imports. `doxa trust SOURCE --trusted` lifts the mark."
            )
            report.warnings.update(dict.fromkeys([note, *marked["warnings"]]))
        sent: list[Place] = []
        for batch, last in _batches(rows, report):
            if sent:
                receive(sent)
            connection.send(_MUTATION, about | {"rows": [row for _, row in batch], "last": last})
            sent = [place for place, _ in batch]
        receive(sent)
    except DoxaError as error:
        report.error = error
    report.refused.sort()
    report.warnings = dict.fromkeys([*file.notices.values(), *report.warnings])
    return report


def _batches(rows: Rows, report: Report) -> Iterator[tuple[list[tuple[Place, Row]], bool]]:
    batch: list[tuple[Place, Row]] = []
    size = 0
    for place, row in rows:
        if isinstance(row, DoxaError):
            report.refused.append(Refusal(place, row.code.value, row.message))
            continue
        if len(batch) == BATCH_ROWS or size > _BATCH_CHARS:
            yield batch, False
            batch, size = [], 0
        batch.append((place, row))
        if len(report.sample) < _SAMPLE_ROWS:
            report.sample.append({name: row[name] for name in FIELDS if row.get(name) is not None})
        size += sum(len(cell) for cell in row.values() if isinstance(cell, str))
    yield batch, True
