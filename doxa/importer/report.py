"""What became of a file's rows."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from doxa.core.errors import DoxaError
from doxa.importer.mappings import parameters_of
from doxa.importer.options import Options
from doxa.importer.readers.input_file import Place, Row, WideSummary
from doxa.importer.row_outlines import RowOutline


class Refusal(NamedTuple):
    place: Place
    code: str
    message: str


@dataclass(slots=True)
class SnapshotCounts:
    """Of claims, compared with the source's last snapshot up to this one's date."""

    source: str
    date: str
    earlier_date: str | None
    starts: int
    ends: int
    changes: int
    """Each is one that ends and one that starts, with the same subject and predicate."""
    stays: int
    renamed: int = 0

    def as_json(self) -> dict[str, object]:
        return {"earlierDate" if name == "earlier_date" else name: value for name, value in asdict(self).items()}


class SnapshotPreview(NamedTuple):
    """The first of the claims that `SnapshotCounts` counts."""

    starts: list[RowOutline]
    ends: list[RowOutline]
    changes: list[tuple[RowOutline, RowOutline]]

    def as_json(self) -> dict[str, object]:
        return {
            "starts": [each.as_json() for each in self.starts],
            "ends": [each.as_json() for each in self.ends],
            "changes": [{"before": before.as_json(), "after": after.as_json()} for before, after in self.changes],
        }


@dataclass(slots=True)
class Report:
    """Every row that was read is added, known or refused, unless `error` stopped the import."""

    file: str
    most_listed: int | None = None
    """Of the refusals, only so many of the first are kept. None for all."""
    added: int = 0
    known: int = 0
    stale: int = 0
    """The parts that an edit took out of a document."""
    wide: WideSummary | None = None
    """For a wide table. The counts here are then of claims, of which a row gives many."""
    files: int = 1
    """Those that were read, which for a folder may be any number."""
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
    snapshot: SnapshotCounts | None = None
    preview: SnapshotPreview | None = None
    """In the dry run of a snapshot."""
    mapping: Options | None = None
    """The options by which it was read, if they were those of its source's mapping."""

    @property
    def rows(self) -> int:
        return self.added + self.known + self.refused_count

    def refuse(self, refusal: Refusal) -> None:
        self.refused_count += 1
        self.refused.append(refusal)
        if self.most_listed is not None and len(self.refused) > 2 * self.most_listed:
            self.order_refusals()

    def include(self, other: "Report") -> None:
        """Adds that of one of the folder's files, but for its error."""
        self.files += 1
        self.added, self.known, self.stale = (
            self.added + other.added,
            self.known + other.known,
            self.stale + other.stale,
        )
        self.refused += (each._replace(message=f"{other.file}: {each.message}") for each in other.refused)
        self.refused, self.refused_count = self.refused[: self.most_listed], self.refused_count + other.refused_count
        self.warnings.update(dict.fromkeys(f"{other.file}: {each}" for each in other.warnings))
        self.import_id, self.revision = other.import_id or self.import_id, other.revision or self.revision
        self.sample = self.sample or other.sample
        self.skipped += other.skipped
        self.sessions |= other.sessions
        self.observations += other.observations
        self.claims |= other.claims

    def order_refusals(self) -> None:
        """The server's come a batch later than the reader's."""
        self.refused = sorted(self.refused)[: self.most_listed]

    def as_json(self) -> dict[str, object]:
        observed = {
            "format": self.format,
            "sessions": list(self.sessions),
            "extracted": len(self.claims),
            "stale": self.stale,
            "files": self.files,
            "skipped": dict(self.skipped),
        }
        return {
            "file": self.file,
            **({} if self.format == "claims" else observed),
            **({"snapshot": self.snapshot.as_json()} if self.snapshot else {}),
            **({"preview": self.preview.as_json()} if self.preview else {}),
            **({"mapping": parameters_of(self.mapping)} if self.mapping else {}),
            "encoding": self.encoding,
            "rows": self.wide.rows if self.wide else self.rows,
            **({"claims": self.rows, "skippedColumns": self.wide.skipped_columns} if self.wide else {}),
            "added": self.added,
            "known": self.known,
            "refused": [
                {"line": place.line or None, "item": place.item or None, "code": code, "message": message}
                | ({"column": place.column} if place.column else {})
                for place, code, message in self.refused
            ],
            "sample": self.sample,
            "warnings": list(self.warnings),
            "importId": self.import_id,
            "revision": self.revision,
            "error": self.error and self.error.formatted(),
        }
