"""Reads claims from CSV and TSV."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input
from doxa.ingest.inputfile import Place, Reading, Rows
from doxa.ingest.table import HEADER_WITHIN_LINES, Table, is_header, no_header
from doxa.ingest.textfile import TextFile

csv.field_size_limit(limits.IMPORT_LINE_CHARS)


def read_csv(file: TextFile, reading: Reading) -> Rows:
    """Each row with the line that it starts on."""
    lines = enumerate(file.lines(), 1)
    header_line, delimiter, header = _find_header(lines, reading)
    table = Table(
        file, reading, header_line, header, delimiter, not (reading.decimal or _has_decimal_commas(file, delimiter))
    )
    for number, cells, complete in _records(lines, delimiter):
        if isinstance(cells, DoxaError):
            yield Place(number), cells
        elif (row := table.row(number, cells)) is not None:
            yield Place(number), _damage(cells, table.columns, delimiter, complete) or row


def _find_header(lines: Iterator[tuple[int, str]], reading: Reading) -> tuple[int, str, list[str]]:
    first = ""
    for number, line in islice(lines, HEADER_WITHIN_LINES):
        first = first or line.strip()
        for delimiter in ",;\t|":
            cells = next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])
            if is_header(cells, reading):
                return number, delimiter, cells
    raise no_header(first, reading)


def _has_decimal_commas(file: TextFile, delimiter: str) -> bool:
    if delimiter == ";":  # where the comma is the decimal mark, spreadsheets separate cells with semicolons
        return True
    quote, edge = '"' if delimiter == "," else '"?', f"[{delimiter}\n]"
    cell = re.compile(rf"{edge} ?{quote}-?\d[\d.]{{0,20}},(\d\d?|\d{{4,}}){quote}{edge}")
    return any(map(cell.search, file.chunks()))


def _records(lines: Iterator[tuple[int, str]], delimiter: str) -> Iterator[tuple[int, list[str] | DoxaError, bool]]:
    """Also says whether each record's last line was ended. A stray quote costs its own line, not those after it."""
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(lines, None)):
            taken.append(line)
            yield line[1]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
                yield taken[0][0], cells, taken[-1][1].endswith(("\n", "\r"))
                taken.clear()
            return
        except csv.Error:
            problem = (
                'A quote is not closed, or text follows it. Put the whole cell in quotes, and write "" for a quote.'
            )
            yield taken[0][0], bad_input(problem), True
            again.extendleft(reversed(taken[1:]))
            taken.clear()


def _damage(cells: list[str], columns: list[str | None], delimiter: str, complete: bool) -> DoxaError | None:
    if len(cells) < len(columns) and not complete:
        return bad_input("The last line has too few cells and no line end, so the file may be cut short. Complete it.")
    for column, cell in zip(columns, map(str.strip, cells), strict=False):
        if column not in (None, "value", "quote") and delimiter in cell.partition("\n")[2]:
            lines = cell.count("\n") + 1
            return bad_input(f"A stray quote seems to join {lines} lines into one {column}. Close or remove it.")
    return None
