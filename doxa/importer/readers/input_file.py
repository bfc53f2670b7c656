"""What is known of a file to import, whatever its format, and how the user wants it read."""

import hashlib
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Literal, NamedTuple

from doxa.core import limits
from doxa.core.charsets import SAMPLE_BYTES
from doxa.core.errors import DoxaError, bad_input, shown
from doxa.importer.readers.vocabulary import Vocabulary
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.commit.rows import TYPE_FIELDS, field_named, letters, unknown_column

ZIP = b"PK\x03\x04"
"""How a zip starts, and so an xlsx workbook too."""
PARQUET = b"PAR1\x15"
"""Its mark, and the start of the structure that follows. A header could start with the mark alone."""
PIPE = "stdin"
"""The name of whatever comes from a pipe."""

Row = dict[str, object]


class Place(NamedTuple):
    """In a sheet and in Parquet, the line is the row's number. In JSON-LD it is 0, and the item is the triple's."""

    line: int
    item: int = 0
    """Counts from 1 in a JSON array and in an entity's observations, where a line can hold many rows."""
    column: str = ""
    """In a wide table, the one whose cell gave the claim."""

    def __str__(self) -> str:
        if not self.line:
            return f"triple {self.item}"
        item, column = f", item {self.item}" if self.item else "", self.column and f", column {shown(self.column)}"
        return f"line {self.line}{item}{column}"


Rows = Iterator[tuple[Place, Row | DoxaError]]
Claims = Iterator[tuple[Place, tuple[Row, ClaimInput] | DoxaError]]


@dataclass(slots=True)
class WideSummary:
    """What the reading of a wide table has to report, besides its claims."""

    skipped_columns: list[str]
    rows: int = 0
    types: dict["ClaimColumn", str] = field(default_factory=dict)
    """How each column of values was read, where its cells have shown it. `wide/text_columns.py` has the kinds."""


@dataclass(slots=True)
class InputFile:
    path: Path
    name: str
    """The import's name, and the default source."""
    fingerprint: str
    size: int
    notices: dict[str, str] = field(default_factory=dict)
    """What the reader had to assume, once for each topic."""
    position: int = 0
    """How many bytes have been read."""
    wide: WideSummary | None = field(default=None, kw_only=True)
    ontologies: dict[str, str | None] = field(default_factory=dict, kw_only=True)
    """Once an export has been read: the documents of its space, each with its text unless that was too long."""

    @property
    def shown_name(self) -> str:
        """Its path, unless that is of a copy."""
        return str(self.path) if self.path.name == self.name else self.name


class ParquetFile(InputFile):
    __slots__ = ()


class ClaimColumn(NamedTuple):
    """A column of a wide table, whose cells are the objects or the values of one predicate."""

    predicate: str
    column: str
    field: Literal["object", "value"]
    key_column: str | None = None


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The options that settle what a file cannot."""

    ignored: Collection[str] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    """For a field, the file's own name for it."""
    claim_columns: Sequence[ClaimColumn] = ()
    """With any, the file is read as a wide table."""
    separators: Mapping[str, str] = field(default_factory=dict)
    """For a column whose cells hold several values, the character between them."""
    types: Mapping[ClaimColumn, str] = field(default_factory=dict)
    """As in the `WideSummary` of the source's earlier files."""
    defaults: Mapping[str, str] = field(default_factory=dict)
    """For a field, what a row that leaves it empty gets."""
    sheet: str | None = None
    date_order: Literal["dmy", "mdy"] | None = None
    decimal: Literal["point", "comma"] | None = None
    until_inclusive: bool = False
    untrusted: bool = False
    snapshot: str | None = None
    """Its date, as it was given."""
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    has_its_ontology: bool = False
    """The space has the documents that the file carries."""
    has_key_prefix: Callable[[str], bool] = lambda _: False
    """Asks whether the space has an entity whose key starts so."""
    dates_only: bool = False
    """Leaves out a table's other cells, so that a fault in one of them does not hide the dates of its row."""

    def field_of(self, column: str) -> str | None:
        """None if the column is ignored, and empty if it is unknown."""
        if column in self.ignored:
            return None
        for name, own in self.columns.items():
            if letters(own) == letters(column):
                return name
        if (own_field := field_named(column)) and own_field not in TYPE_FIELDS:
            return own_field
        return None if letters(column) in map(letters, self.ignored) else own_field or ""

    def named(self, row: Row) -> Row:
        """An object's cells under the names of their fields."""
        cells: Row = {}
        for column, cell in row.items():
            if (name := self.field_of(column)) == "":
                raise unknown_column(column)
            if name and cell is not None and (name == "value" or not isinstance(cell, str) or cell.strip()):
                if isinstance(cell, DoxaError):
                    raise cell.within(name)
                if name in cells:
                    raise bad_input(f"{name} is given twice. Keep one.")
                cells[name] = cell
        return cells


def identified(path: Path, name: str | None) -> tuple[InputFile, bytes]:
    """Also gives its first bytes, which tell its format and encoding."""
    if not path.is_file():
        raise bad_input("It is not a file." if path.exists() else "There is no such file. Check the path.")
    with path.open("rb") as stream:
        start = stream.read(SAMPLE_BYTES + 1)  # one more, so that chardet knows that the sample is cut
        stream.seek(0)
        fingerprint = hashlib.file_digest(stream, "sha256").hexdigest()
    return InputFile(path, name or path.name, fingerprint, path.stat().st_size), start


@contextmanager
def refusing_unreadable() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise bad_input(f"It cannot be read: {error.strerror}.") from None


@contextmanager
def spooled(stream: IO[bytes]) -> Iterator[Path]:
    """A pipe as a temporary file, since an import reads its input more than once."""
    with tempfile.TemporaryDirectory(prefix="doxa-") as folder:
        path = Path(folder, "input")
        try:
            with path.open("wb") as copy:
                while chunk := stream.read(1 << 20):
                    copy.write(chunk)
                    limits.at_most("Bytes from a pipe", copy.tell(), limits.IMPORT_PIPE_BYTES, "Import it as a file.")
        except OSError as error:
            raise bad_input(f"It cannot be copied to {folder}: {error.strerror}. Import it as a file.") from None
        yield path
