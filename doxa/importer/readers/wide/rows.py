"""Turns each row of a wide table into one row of fields for each of its claims."""

import shlex
from collections.abc import Iterator
from typing import Any

from doxa.core.errors import DoxaError, bad_input, shown
from doxa.core.text import fold
from doxa.core.values import read_date
from doxa.importer.readers.grid import Grid
from doxa.importer.readers.input_file import InputFile, Place, ReadOptions, Row, Rows, WideSummary
from doxa.importer.readers.table import CellReader
from doxa.importer.readers.wide.date_columns import DATES, date_columns
from doxa.importer.readers.wide.layout import EVERYDAY_FIELDS, FoundColumn, Layout, is_ignored, layout_of
from doxa.importer.readers.wide.parts import parts_of
from doxa.importer.readers.wide.text_columns import NUMBERS, TEXT, VERSIONS, is_named_as_text, text_columns
from doxa.ingest.commit.rows import DATE_FIELDS, field_named
from doxa.language.written_dates import iso_date, names_day
from doxa.language.written_values import as_written, is_error_value, looks_numeric


def read_wide(file: InputFile, grid: Grid, options: ReadOptions) -> Rows:
    layout = layout_of(grid.names, options)
    return _dates(grid, layout) if options.dates_only else _claims(file, grid, layout, options)


def _dates(grid: Grid, layout: Layout) -> Rows:
    dates = {field: at for field, at in layout.fields.items() if field in DATE_FIELDS}
    for place, cells in grid.records() if dates or grid.may_be_damaged else ():
        if not isinstance(cells, DoxaError):
            yield place, {field: cells[at] for field, at in dates.items()}


def _claims(file: InputFile, grid: Grid, layout: Layout, options: ReadOptions) -> Rows:
    file.wide = summary = WideSummary(layout.skipped)
    _notice_layout(file, grid, layout, options)
    textual = _textual(file, grid, layout, options)
    untyped = [each for each in layout.claim_columns if each not in textual and _may_hold_dates(each, options)]
    dated = date_columns(grid, layout, untyped, options)
    columns = [_Column(grid, each, options, each in textual, dated.get(each)) for each in layout.claim_columns]
    shared_cells = _Cells(grid, options)
    repeats = None if layout.fields.keys() & {*DATE_FIELDS, "context"} else _Repeats(file)
    try:
        for place, cells in grid.records():
            summary.rows += 1
            if isinstance(cells, DoxaError):
                yield place, cells
                continue
            shared = shared_cells.fields(place, layout, cells)
            if repeats and not isinstance(shared, DoxaError):
                repeats.note(place, shared)
            for column in columns:
                for claim in column.claims(place, cells):
                    here = Place(place.line, place.item, column.name)
                    if isinstance(shared, DoxaError) or isinstance(claim, DoxaError):
                        yield here, shared if isinstance(shared, DoxaError) else claim
                    else:
                        yield here, shared | claim
    finally:
        for found, column in zip(layout.claim_columns, columns, strict=True):
            if found in textual or column.has_number:
                summary.types[found.mapped] = textual.get(found, NUMBERS)
            elif column.has_only_days:
                summary.types[found.mapped] = DATES
            for topic, notice in column.notices.items():
                file.notices[f"{topic} in {column.name}"] = f"Column {shown(column.name)}: {notice}"


def _notice_layout(file: InputFile, grid: Grid, layout: Layout, options: ReadOptions) -> None:
    if grid.line > 1:
        file.notices["header"] = f"The header is on line {grid.line}; what is above it was skipped."
    for name in layout.skipped:
        field = field_named(name)
        if (
            field in EVERYDAY_FIELDS
            and field not in {*layout.fields, *options.defaults}
            and not is_ignored(name, options)
        ):
            file.notices[f"skipped {field}"] = (
                f"The column {shown(name)} was skipped. If it has the {field} of each row's claims, "
                f"give --column {field}={field}."
            )


def _textual(file: InputFile, grid: Grid, layout: Layout, options: ReadOptions) -> dict[FoundColumn, str]:
    """Each with its kind. A column stays as its source's earlier files had it, or all its values would change.

    Only versions overrule that, since as a number 3.10 would be another one.
    """
    values = [each for each in layout.claim_columns if each.mapped.field == "value" and grid.line]
    values = [each for each in values if not options.vocabulary.takes_date(each.mapped.predicate)]
    found = {}
    for each in values:
        earlier = options.types.get(each.mapped)
        if earlier == TEXT or _is_meant_as_text(each, options):
            found[each] = TEXT
        elif earlier == VERSIONS and options.decimal != "point":
            found[each] = VERSIONS
    reasons = text_columns(grid, undecided := [each for each in values if each not in found], options.decimal)
    for each in undecided:
        if (reason := reasons.get(each.at)) and (reason.kind == VERSIONS or options.types.get(each.mapped) != NUMBERS):
            found[each] = reason.kind
            notice = f"Column {shown(each.name)}: All its values were read as text, since {reason.words}."
            file.notices[f"codes in {each.name}"] = notice
    return found


def _is_meant_as_text(column: FoundColumn, options: ReadOptions) -> bool:
    return options.vocabulary.takes_text(column.mapped.predicate) or is_named_as_text(column.name)


def _may_hold_dates(column: FoundColumn, options: ReadOptions) -> bool:
    """Also in JSON, which has no type for them."""
    takes_date = options.vocabulary.takes_date(column.mapped.predicate)
    return column.mapped.field == "value" and (takes_date or not _is_meant_as_text(column, options))


class _Cells:
    """Reads a cell as a field. Only in CSV and in a sheet is a text read for a number or a spreadsheet's error."""

    def __init__(self, grid: Grid, options: ReadOptions, textual: bool = False) -> None:
        self.notices: dict[str, str] = {}
        self._is_typed, self._textual = not grid.line, textual
        self._reader = CellReader(self.notices, options, grid.delimiter, grid.point_is_plain)

    def fields(self, place: Place, layout: Layout, cells: list[Any]) -> Row | DoxaError:
        row: Row = {}
        for field, at in (*layout.fields.items(), *(("subject", at) for at in layout.rest_of_subject)):
            try:
                if cells[at] != "":
                    cell = self.read(place, field, cells[at])
                    row[field] = f"{row[field]} {cell}" if field in row else cell
            except DoxaError as error:
                return error.within(field)
        return row

    def read(self, place: Place, field: str, cell: Any) -> object:
        if isinstance(cell, str):
            if self._is_typed:
                return cell
            if is_error_value(cell):
                raise bad_input(f"The cell shows the error {shown(cell)}. Correct it.")
            if field not in ("value", "confidence"):
                return cell
        if isinstance(cell, DoxaError):
            raise bad_input(cell.message)
        if isinstance(cell, list | dict):
            raise bad_input(f"{shown(cell)} is not a text, a number or a boolean. Give each part a column.")
        if self._is_typed:
            if field in ("value", "confidence", "negated"):
                return cell
            # A data frame holds ids as fractions when some are missing.
            return as_written(
                int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53 else cell
            )
        return as_written(cell) if self._textual else self._reader.field(place.line, field, cell)


class _Column(_Cells):
    def __init__(
        self, grid: Grid, column: FoundColumn, options: ReadOptions, textual: bool, why_dates: str | None
    ) -> None:
        """`why_dates` is the reason to think that it holds dates, if there is one."""
        super().__init__(grid, options, textual)
        self._why_dates, self._date_order = why_dates, options.date_order
        self._days = self._others = 0
        self.name, self._column = column.name, column
        self._expects_text = textual or is_named_as_text(column.name)
        self.has_number = False
        self._first_text: tuple[Place, str] | None = None

    @property
    def has_only_days(self) -> bool:
        return self._days > 0 == self._others

    def claims(self, place: Place, cells: list[Any]) -> Iterator[Row | DoxaError]:
        """The fields that are each claim's own."""
        at, _, (predicate, _, field, _), key_at, separator = self._column
        try:
            parts = parts_of(cells[at], separator)
            keys = [] if key_at is None else parts_of(cells[key_at], separator)
            if parts and keys and len(parts) != len(keys):
                raise bad_input(f"The names and their keys differ in number: {len(parts)} and {len(keys)}. Pair them.")
        except DoxaError as error:
            yield error
            return
        if not separator and isinstance(cell := cells[at], str) and (";" in cell or "|" in cell) and parts == [cell]:
            self._notice_list(place, cell)
        for number in range(len(parts) or len(keys)):
            claim: Row = {"predicate": predicate}
            try:
                if parts and (day := self._day(parts[number])):
                    claim[field] = day
                elif parts:
                    claim[field] = self.read(place, field, parts[number])
                if field == "value" and not self._expects_text:
                    self._notice_type(place, claim[field])
                if keys:
                    claim["object_key"] = self.read(place, "object_key", keys[number])
            except DoxaError as error:
                yield error
            else:
                yield claim

    def _day(self, cell: object) -> str | None:
        """In ISO 8601. None for what is no date, and an error for what may be one but cannot be read as one."""
        if not self._why_dates or not isinstance(cell, str | int | float):
            return None
        if names_day(text := str(cell)):
            self._days += 1
            return text if read_date(text) else iso_date(text, self._date_order)
        self._others += 1
        try:
            iso_date(text, self._date_order)
        except DoxaError as error:
            raise bad_input(f"The column holds dates, since {self._why_dates}. {error.message}") from None
        return None

    def _notice_type(self, place: Place, value: object) -> None:
        if not isinstance(value, str):
            self.has_number = self.has_number or type(value) in (int, float)
        elif not self._first_text:
            self._first_text = place, value
            if self._is_typed and looks_numeric(value):
                self.notices["text"] = f"On {place}, {shown(value)} was kept as text, which is its type in the file."
        if self.has_number and self._first_text and "text" not in self.notices:
            first, text = self._first_text
            self.notices["text"] = f"It has numbers, but on {first}, {shown(text)} was not read as one."

    def _notice_list(self, place: Place, cell: str) -> None:
        if "list" not in self.notices:
            self.notices["list"] = (
                f"On {place}, {shown(cell)} was read as one {self._column.mapped.field}. If such cells hold several, "
                f"give --split {shlex.quote(self.name + ('=;' if ';' in cell else '=|'))}."
            )


class _Repeats:
    """Two rows of one name may be two people."""

    def __init__(self, file: InputFile) -> None:
        self._notices = file.notices
        self._seen: set[int] = set()

    def note(self, place: Place, row: Row) -> None:
        if "repeat" in self._notices or "subject_key" in row or "subject" not in row:
            return
        if (name := hash(fold(str(row["subject"])))) in self._seen:
            self._notices["repeat"] = (
                f"On {place}, {shown(row['subject'])} is the subject of a second row, and was read as the same "
                "entity. If they are two, name a column of ids with --column subject_key=NAME."
            )
        self._seen.add(name)
