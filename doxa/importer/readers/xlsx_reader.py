"""Reads claims from one sheet of an xlsx workbook."""

from itertools import takewhile
from typing import Any

from doxa.core.errors import DoxaError, bad_input, shown
from doxa.core.text import fold
from doxa.importer.readers.input_file import InputFile, Place, ReadOptions, Rows
from doxa.importer.readers.table import HEADER_WITHIN_LINES, Table, is_header, no_header
from doxa.importer.readers.workbook import cells_of, sheets_of, unmerged_cells_of


def read_xlsx(file: InputFile, options: ReadOptions) -> Rows:
    with file.path.open("rb") as stream:
        sheet = _choose(file, sheets_of(stream), options)
        if not (header := _header(sheet, options)):
            raise no_header(next((", ".join(names) for _, names in _top(sheet) if names), ""), options)
        table, number = Table(file, options, *header), 0
        try:
            for number, cells in cells_of(sheet):
                file.position = stream.tell()
                if number > header[0] and (row := table.row(number, cells)) is not None:
                    yield Place(number), row
        except DoxaError as error:
            if number <= header[0]:
                raise
            yield Place(number + 1), error.within("Nothing from here on was read")
    file.position = file.size


def _choose(file: InputFile, sheets: list[Any], options: ReadOptions) -> Any:
    """The one that is named; else the only visible one with a header."""
    if options.sheet is not None:
        for sheet in sheets:
            if fold(sheet.title) == fold(options.sheet):
                return sheet
        raise bad_input(f"It has no sheet {shown(options.sheet)}. Give --sheet one of {_titles(sheets)}.")
    filled = [sheet for sheet in sheets if any(cells for _, cells in unmerged_cells_of(sheet))]
    if not filled:
        raise bad_input("It is empty. Check that it was saved in full.")
    visible = [sheet for sheet in filled if sheet.sheet_state == "visible"] or filled
    chosen, *rivals = [sheet for sheet in visible if _header(sheet, options)] or visible[:1]
    if rivals:
        raise bad_input(f"The sheets {_titles([chosen, *rivals])} all hold claims. Choose one with --sheet.")
    if others := [sheet for sheet in filled if sheet is not chosen]:
        file.notices["sheet"] = f"It read the sheet {shown(chosen.title)}, not {_titles(others)}. --sheet chooses."
    return chosen


def _titles(sheets: list[Any]) -> str:
    return ", ".join(shown(sheet.title) for sheet in sheets)


def _top(sheet: Any) -> list[tuple[int, list[str]]]:
    rows = takewhile(lambda row: row[0] <= HEADER_WITHIN_LINES, unmerged_cells_of(sheet))
    return [(number, list(map(str, cells))) for number, cells in rows]


def _header(sheet: Any, options: ReadOptions) -> tuple[int, list[str]] | None:
    return next(((number, cells) for number, cells in _top(sheet) if is_header(cells, options)), None)
