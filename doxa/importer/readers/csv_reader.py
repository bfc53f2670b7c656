"""Reads claims from CSV and TSV."""

import csv
import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import chain, islice

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input
from doxa.importer.readers.input_file import Place, ReadOptions, Rows
from doxa.importer.readers.table import HEADER_WITHIN_LINES, Table, is_header, no_header
from doxa.importer.readers.text_file import TextFile

csv.field_size_limit(limits.IMPORT_LINE_CHARS)

_STRAY_QUOTE = 'A quote is not closed, or text follows it. Put the whole cell in quotes, and write "" for a quote.'

_Lines = Iterator[tuple[int, str]]
_Record = tuple[int, list[str] | DoxaError, bool]
"""The line that it starts on, its cells, and whether its last line was ended."""


def read_csv(file: TextFile, options: ReadOptions) -> Rows:
    """Each row with the line that it starts on."""
    lines = enumerate(file.lines(), 1)
    header_line, delimiter, header = _find_header(lines, options)
    table = Table(
        file, options, header_line, header, delimiter, not (options.decimal or _has_decimal_commas(file, delimiter))
    )
    for number, cells, complete in _records(lines, delimiter):
        if isinstance(cells, DoxaError):
            yield Place(number), cells
        elif (row := table.row(number, cells)) is not None:
            yield Place(number), _damage(cells, table.columns, delimiter, complete) or row


def _find_header(lines: _Lines, options: ReadOptions) -> tuple[int, str, list[str]]:
    first = ""
    for number, line in islice(lines, HEADER_WITHIN_LINES):
        first = first or line.strip()
        for delimiter in ",;\t|":
            cells = next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])
            if is_header(cells, options):
                return number, delimiter, cells
    raise no_header(first, options)


def _has_decimal_commas(file: TextFile, delimiter: str) -> bool:
    if delimiter == ";":  # where the comma is the decimal mark, spreadsheets separate cells with semicolons
        return True
    quote, edge = '"' if delimiter == "," else '"?', f"[{delimiter}\n]"
    cell = re.compile(rf"{edge} ?{quote}-?\d[\d.]{{0,20}},(\d\d?|\d{{4,}}){quote}{edge}")
    return any(map(cell.search, file.chunks()))


def _records(lines: _Lines, delimiter: str) -> Iterator[_Record]:
    """A stray quote costs its own line, not those after it. No line is parsed more than twice."""
    again: list[tuple[int, str]] = []
    while taken := (yield from _sound_records(chain(again, lines), delimiter)):
        yield taken[0][0], bad_input(_STRAY_QUOTE), True
        # Each line in the middle ended inside a quote. A record that starts on one of them and leaves a quote open
        # would thus run into the same fault, and need not be followed there again.
        for number, line in taken[1:-1]:
            if (yield from _sound_records(iter([(number, line)]), delimiter)):
                yield number, bad_input(_STRAY_QUOTE), True
        again = taken[1:][-1:]


def _sound_records(lines: _Lines, delimiter: str) -> Generator[_Record, None, list[tuple[int, str]]]:
    """Stops at the first record that cannot be parsed, and returns the lines that it took."""
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        chars = 0
        for number, line in lines:
            chars = chars + len(line) if taken else 0
            taken.append((number, line))
            if chars > limits.IMPORT_LINE_CHARS:  # an open quote must not draw the rest of the file into memory
                return
            yield line

    with suppress(csv.Error):
        for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
            yield taken[0][0], cells, taken[-1][1].endswith(("\n", "\r"))
            taken.clear()
    return taken


def _damage(cells: list[str], columns: list[str | None], delimiter: str, complete: bool) -> DoxaError | None:
    if len(cells) < len(columns) and not complete:
        return bad_input("The last line has too few cells and no line end, so the file may be cut short. Complete it.")
    for column, cell in zip(columns, map(str.strip, cells), strict=False):
        if column not in (None, "value", "quote") and delimiter in cell.partition("\n")[2]:
            lines = cell.count("\n") + 1
            return bad_input(f"A stray quote seems to join {lines} lines into one {column}. Close or remove it.")
    return None
