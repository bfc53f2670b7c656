"""Reads claims from CSV."""

import csv
import json
import re
from collections import deque
from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import islice

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, shown
from doxa.ingest.rows import FIELDS, field_named, unknown_column
from doxa.ingest.textfile import TextFile

_HEADER_WITHIN_LINES = 20
_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+([eE][+-]?\d+)?|[eE][+-]\d+)?", re.ASCII)
_WITH_COMMA = re.compile(r"[+-]?\d[\d. \u00a0\u202f]*,[\d,.]*\d", re.ASCII)
_DECIMAL_COMMA = re.compile(r"-?\d+,\d+", re.ASCII)
_EITHER_WAY = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)

csv.field_size_limit(limits.IMPORT_LINE_CHARS)

Row = dict[str, object]


def read_csv(file: TextFile, ignored: Collection[str]) -> Iterator[tuple[int, Row | DoxaError]]:
    """Each row with the line that it starts on."""
    lines = enumerate(file.lines(), 1)
    header_line, delimiter, header = _find_header(lines)
    if header_line > 1:
        file.notices["header"] = f"The header is on line {header_line}; what is above it was skipped."
    columns = _columns(header, ignored)
    for number, cells, complete in _records(lines, delimiter):
        if isinstance(cells, DoxaError):
            yield number, cells
        elif any(cell.strip("\x1a \t\u00a0") for cell in cells) and cells != header:
            try:
                row = _row(cells, columns, delimiter, complete)
            except DoxaError as error:
                yield number, error
                continue
            if (
                isinstance(value := row.get("value"), float)
                and (cell := cells[columns.index("value")].strip())[-1] == "0"
            ):
                advice = f'If such values are text, as versions are, write them like """{cell}""".'
                file.notices.setdefault("zeros", f"On line {number}, {cell} was read as the number {value}. {advice}")
            yield number, row


def _find_header(lines: Iterator[tuple[int, str]]) -> tuple[int, str, list[str]]:
    first = ""
    for number, line in islice(lines, _HEADER_WITHIN_LINES):
        first = first or line.strip()
        for delimiter in ",;\t|":
            cells = next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])
            if {"subject", "predicate"} <= set(map(field_named, cells)):
                return number, delimiter, cells
    found = f"It starts with {shown(first)}"
    raise bad_input(
        f"It has no header with the columns subject and predicate. {found}. The columns are {', '.join(FIELDS)}."
    )


def _columns(header: list[str], ignored: Collection[str]) -> list[str | None]:
    """The field of each column: None if it is ignored, and empty if it has no name."""
    columns: list[str | None] = []
    for name in map(str.strip, header):
        field = None if name in ignored else field_named(name) or ""
        if name and field == "":
            raise unknown_column(name)
        if field and field in columns:
            raise bad_input(f"The header has the column {field} twice. Remove or rename one.")
        columns.append(field)
    if "object" not in columns and "value" not in columns:
        raise bad_input("The header has neither an object nor a value column. Add one.")
    return columns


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


def _row(cells: list[str], columns: list[str | None], delimiter: str, complete: bool) -> Row:
    if len(cells) < len(columns) and not complete:
        raise bad_input("The last line has too few cells and no line end, so the file may be cut short. Complete it.")
    row: Row = {}
    for at, cell in enumerate(map(str.strip, cells)):
        column = columns[at] if at < len(columns) else ""
        if cell and column == "":
            raise bad_input(
                f"Cell {at + 1}, {shown(cell)}, is under no column. Quote text that holds {shown(delimiter)}."
            )
        if column not in (None, "value", "quote") and delimiter in cell.partition("\n")[2]:
            lines = cell.count("\n") + 1
            raise bad_input(f"A stray quote seems to join {lines} lines into one {column}. Close or remove it.")
        if cell and column:
            row[column] = _typed(cell, delimiter) if column in ("value", "confidence") else cell
    return row


def _typed(cell: str, delimiter: str) -> object:
    """A number, true or false, else text. Text that looks like one of those goes in JSON's quotes."""
    # Where the comma is the decimal mark, spreadsheets separate cells with semicolons.
    if delimiter == ";" and _DECIMAL_COMMA.fullmatch(cell) and not _EITHER_WAY.fullmatch(cell):
        cell = cell.replace(",", ".")
    elif _WITH_COMMA.fullmatch(cell) or (delimiter == ";" and _EITHER_WAY.fullmatch(cell)):
        raise bad_input(
            f"{shown(cell)} could be more than one number. Write it like 1234.5 in a file with commas between "
            f'cells, or as """{cell[:40]}""" if it is text.'
        )
    if cell.lower() in ("true", "false"):
        return cell.lower() == "true"
    if _NUMBER.fullmatch(cell) and len(cell) <= 32:
        number = json.loads(cell)
        fits = abs(number) < 2**63 if isinstance(number, int) else Decimal(repr(number)) == Decimal(cell)
        return number if fits else cell
    if cell.startswith('"') and cell.endswith('"'):
        try:
            return json.loads(cell)
        except ValueError:
            return cell
    return cell
