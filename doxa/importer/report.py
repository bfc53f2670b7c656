"""What became of a file's rows."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from doxa.core.errors import DoxaError
from doxa.importer.readers.input_file import Place, Row


class Refusal(NamedTuple):
    place: Place
    code: str
    message: str


@dataclass(slots=True)
class Report:
    """Every row that was read is added, known or refused, unless `error` stopped the import."""

    file: str
    most_listed: int | None = None
    """Of the refusals, only so many of the first are kept. None for all."""
    added: int = 0
    known: int = 0
    refused: list[Refusal] = field(default_factory=list)
    refused_count: int = 0
    warnings: dict[str, None] = field(default_factory=dict)
    import_id: str | None = None
    revision: int | None = None
    error: DoxaError | None = None
    sample: list[Row] = field(default_factory=list)
    """The first rows, as they were read."""
    format: str = "claims"
    encoding: str | None = None
    """The one that the text was read in. None for a workbook and a git history."""
    skipped: Counter[str] = field(default_factory=Counter)
    """What a transcript holds besides its turns, by kind."""
    sessions: dict[str, None] = field(default_factory=dict)
    observations: list[str] = field(default_factory=list)
    """The ids of the new ones."""
    claims: set[str] = field(default_factory=set)
    """The ids of those that were extracted."""

    @property
    def rows(self) -> int:
        return self.added + self.known + self.refused_count

    def refuse(self, refusal: Refusal) -> None:
        self.refused_count += 1
        self.refused.append(refusal)
        if self.most_listed is not None and len(self.refused) > 2 * self.most_listed:
            self.order_refusals()

    def order_refusals(self) -> None:
        """The server's come a batch later than the reader's."""
        self.refused = sorted(self.refused)[: self.most_listed]

    def as_json(self) -> dict[str, object]:
        observed = {
            "format": self.format,
            "sessions": list(self.sessions),
            "extracted": len(self.claims),
            "skipped": dict(self.skipped),
        }
        return {
            "file": self.file,
            **({} if self.format == "claims" else observed),
            "encoding": self.encoding,
            "rows": self.rows,
            "added": self.added,
            "known": self.known,
            "refused": [
                {"line": place.line or None, "item": place.item or None, "code": code, "message": message}
                for place, code, message in self.refused
            ],
            "sample": self.sample,
            "warnings": list(self.warnings),
            "importId": self.import_id,
            "revision": self.revision,
            "error": self.error and self.error.formatted(),
        }
