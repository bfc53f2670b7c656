"""Opens an xlsx file within limits, and streams the cells of a sheet."""

import re
import warnings
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, limit_exceeded, shown
from doxa.importer.readers.table import Cell
from doxa.language.written_values import FixedDecimal

_AS_CSV = "Save the sheet as CSV, which has no such limit."
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')


class _Archive(ZipFile):
    """A part never unpacks to more than the size that it declares, so the declared sizes are what is checked."""

    def check(self) -> None:
        parts = self.infolist()
        limits.at_most("Unpacked bytes", sum(each.file_size for each in parts), limits.XLSX_BYTES, _AS_CSV)
        for part in parts:
            if part.file_size > limits.XLSX_PART_BYTES:
                ratio = part.file_size // max(part.compress_size, 1)
                limits.at_most(f"Times that {shown(part.filename)} is compressed", ratio, limits.XLSX_RATIO, _AS_CSV)

    def within(self, name: str, most: int) -> None:
        limits.at_most(f"Unpacked bytes in {shown(name)}", self.getinfo(name).file_size, most, _AS_CSV)

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        self.within(name, limits.XLSX_PART_BYTES)
        return super().read(name, pwd)


class _Parser(WorkSheetParser):
    """`iter_rows` gives a formula with no result as an empty cell, and keeps every row's height in memory."""

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] != "str" and element.find(FORMULA_TAG) is not None:
            cell["data_type"] = "f"
        return cell


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            yield
    except DoxaError:
        raise
    except Exception as error:  # noqa: BLE001 - for a damaged file, openpyxl raises whatever its parts do
        raise bad_input(
            f"It is not an xlsx workbook, or is damaged ({shown(str(error))}). Save it again as xlsx or CSV."
        ) from None


def sheets_of(stream: IO[bytes]) -> list[Any]:
    """They can be read while the stream is open."""
    with _guarded():
        reader: Any = ExcelReader(stream, read_only=True, data_only=True, keep_links=False)
        reader.archive = archive = _Archive(stream)
        archive.check()
        reader.read_manifest()
        if texts := reader.package.find(SHARED_STRINGS):
            archive.within(texts.PartName[1:], limits.XLSX_TEXT_BYTES)
        reader.read()
        return list(reader.wb.worksheets)


def cells_of(sheet: Any) -> Iterator[tuple[int, list[Cell]]]:
    """Each row with its number. A cell that is merged down over several rows counts for each of them."""
    with _guarded():
        waiting = deque(_merges(sheet))
    merged: dict[int, tuple[int, Cell]] = {}  # for a column, the last row of its merge and the cell to repeat
    for number, cells in unmerged_cells_of(sheet):
        while waiting and waiting[0].top <= number:
            top, bottom, at = waiting.popleft()
            merged[at] = bottom, cells[at] if top == number and at < len(cells) else ""
        merged = {at: (bottom, cell) for at, (bottom, cell) in merged.items() if bottom >= number}
        if any(cell != "" for cell in cells):
            for at, (_, cell) in merged.items():
                cells += [""] * (at + 1 - len(cells))
                cells[at] = cell
        yield number, cells


def unmerged_cells_of(sheet: Any) -> Iterator[tuple[int, list[Cell]]]:
    book = sheet.parent
    with _guarded():
        source = sheet._get_source()
    with source:
        parser = _Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats)
        rows, last = parser.parse(), 0
        while True:
            with _guarded():
                if not (row := next(rows, None)):
                    return
                parser.row_dimensions.clear()
                number, stored = row
                if number <= last:
                    raise ValueError(f"row {number} follows row {last}")
                last = number
                if number > limits.XLSX_ROWS:
                    raise limit_exceeded(f"The sheet is over the limit of {limits.XLSX_ROWS:,} rows. {_AS_CSV}")
                filled = [each for each in stored if each["value"] is not None or each["data_type"] == "f"]
                cells: list[Cell] = [""] * max((each["column"] for each in filled), default=0)
                for each in filled:
                    cells[each["column"] - 1] = _shown_in(ReadOnlyCell(sheet, **each))
            yield number, cells


class _Merge(NamedTuple):
    top: int
    bottom: int
    column: int


def _merges(sheet: Any) -> list[_Merge]:
    """They are stored after the last row, so they take a quick pass of their own."""
    found, tail = set(), b""
    with sheet._get_source() as source:
        while chunk := source.read(1 << 20):
            for reference in _MERGE.findall(tail + chunk):
                left, top, _, bottom = range_boundaries(reference.decode())
                if left and top and bottom and bottom > top:
                    found.add(_Merge(top, bottom, left - 1))
            limits.at_most("Merged ranges", len(found), limits.XLSX_MERGES, "Unmerge them, and fill each cell.")
            tail = chunk[-100:]
    return sorted(found)


def _shown_in(cell: Any) -> Cell:
    value = cell.value
    if cell.data_type in ("e", "f"):
        problem = (
            f"shows the error {shown(value)}. Correct it"
            if cell.data_type == "e"
            else "is a formula with no saved result. Open the file in a spreadsheet program and save it"
        )
        return bad_input(f"Cell {get_column_letter(cell.column)}{cell.row} {problem}.")
    match value:
        case str():
            return unescape(value)
        case bool():
            return value
        case int() if re.fullmatch("00+", cell.number_format):  # a postcode, shown with its leading zeros
            return f"{value:0{len(cell.number_format)}}"
        case int() | float() if abs(value) < 1e15 and re.fullmatch(r"0\.0+", cell.number_format):
            return FixedDecimal.of(float(f"{value:.15g}"), len(cell.number_format) - 2)
        case int():
            return value
        case float():
            rounded = float(f"{value:.15g}")  # what spreadsheets show; the rest is the noise of arithmetic
            return int(rounded) if rounded.is_integer() and abs(rounded) < 1e15 else rounded
        case date():
            return _iso(value, _LITERALS.sub("", cell.number_format).lower())
    return str(value)


def _iso(moment: date, shown_as: str) -> str:
    """A date that is shown as `Mar 2019` is that month."""
    if isinstance(moment, datetime) and moment.time() != time():
        return moment.isoformat()
    day = moment.isoformat()[:10]
    if "d" in shown_as or "y" not in shown_as or moment.day > 1:
        return day
    return day[:7] if "m" in shown_as or moment.month > 1 else day[:4]
