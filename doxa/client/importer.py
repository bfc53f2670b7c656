"""Sends a file's rows to a server in batches, reading the next while the last is being written."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from doxa.client.connection import Connection
from doxa.core.errors import DoxaError
from doxa.ingest.textfile import TextFile

BATCH_ROWS = 2000
_BATCH_CHARS = 500_000
_MUTATION = """
mutation($space: String!, $name: String!, $fingerprint: String!, $rows: JSON!, $last: Boolean!) {
  importBatch(space: $space, name: $name, fingerprint: $fingerprint, rows: $rows, last: $last) {
    added known refused { index code message } commit { revision importId warnings }
  }
}"""

Rows = Iterator[tuple[int, dict[str, object] | DoxaError]]


class Refusal(NamedTuple):
    line: int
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

    @property
    def rows(self) -> int:
        return self.added + self.known + len(self.refused)


def import_rows(
    connection: Connection, space: str, file: TextFile, rows: Rows, progress: Callable[[Report], None] = lambda _: None
) -> Report:
    report = Report(str(file.path))
    about = {"space": space, "name": file.path.name, "fingerprint": file.fingerprint}

    def receive(lines: list[int]) -> None:
        answer = connection.result()
        report.added += answer["added"]
        report.known += answer["known"]
        report.refused += (Refusal(lines[each["index"]], each["code"], each["message"]) for each in answer["refused"])
        commit = answer["commit"]
        report.warnings.update(dict.fromkeys(commit["warnings"]))
        report.import_id, report.revision = commit["importId"] or report.import_id, commit["revision"]
        progress(report)

    try:
        sent: list[int] = []
        for batch, last in _batches(rows, report):
            if sent:
                receive(sent)
            connection.send(_MUTATION, about | {"rows": list(batch.values()), "last": last})
            sent = list(batch)
        receive(sent)
    except DoxaError as error:
        report.error = error
    report.refused.sort()
    report.warnings = dict.fromkeys([*file.notices.values(), *report.warnings])
    return report


def _batches(rows: Rows, report: Report) -> Iterator[tuple[dict[int, dict[str, object]], bool]]:
    batch: dict[int, dict[str, object]] = {}
    size = 0
    for line, row in rows:
        if isinstance(row, DoxaError):
            report.refused.append(Refusal(line, row.code.value, row.message))
            continue
        if len(batch) == BATCH_ROWS or size > _BATCH_CHARS:
            yield batch, False
            batch, size = {}, 0
        batch[line] = row
        size += sum(len(cell) for cell in row.values() if isinstance(cell, str))
    yield batch, True
