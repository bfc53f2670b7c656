"""From a file to checked rows, one at a time, ready for `importClaims`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import Literal

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, limit_exceeded, shown
from doxa.core.text import check_name, fold
from doxa.importer.readers.blank_starts import BlankStarts
from doxa.importer.readers.csv_reader import csv_grid, read_csv
from doxa.importer.readers.exports.reader import read_export, records_of
from doxa.importer.readers.grid import Grid, Items, grid_of_items
from doxa.importer.readers.input_file import (
    PARQUET,
    ZIP,
    Claims,
    InputFile,
    ParquetFile,
    Place,
    ReadOptions,
    Row,
    Rows,
    identified,
    refusing_unreadable,
)
from doxa.importer.readers.json_reader import json_items, json_lines, read_items
from doxa.importer.readers.memory_reader import is_memory
from doxa.importer.readers.rdf_detection import is_rdf
from doxa.importer.readers.table import HEADER_WITHIN_LINES, NoHeader, check_header, is_header
from doxa.importer.readers.text_file import TextFile, as_text
from doxa.importer.readers.wide.rows import read_wide
from doxa.importer.readers.wide.sample import sample_of
from doxa.importer.readers.wide.unmapped import Unmapped, asks_for_long_table, is_meant_as_long
from doxa.ingest.commit.rows import DATE_FIELDS, Ranks, claim_from_row
from doxa.language.written_dates import STILL_TRUE, DateOrder, end_after, iso_date
from doxa.language.written_values import is_error_value

_JSON = {"json": json_items, "jsonl": json_lines}
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_WORDED_FIELDS = frozenset("subject object value context source quote key subject_type object_type".split())
_PLACEHOLDERS = frozenset(("n/a", "na", "#n/a", "null", "none", "nan", "-", "\u2013", "\u2014", "?", "\\n"))


def open_file(path: Path, encoding: str | None = None, name: str | None = None) -> InputFile:
    with refusing_unreadable():
        file, start = identified(path, name)
        if start.startswith(PARQUET):
            return ParquetFile(file.path, file.name, file.fingerprint, file.size)
        return file if start.startswith(ZIP) else as_text(file, start, encoding)


def check_file(file: InputFile, options: ReadOptions) -> None:
    """Reads it through, and raises for a fault of the whole file, so that this is known before any row is imported."""
    check_name("The file's name", file.name)
    # The ontology may yet change what is noticed, so the notices of this pass are dropped.
    file, dates = replace(file, notices={}), DateOrder()
    if not options.claim_columns and _has_unknown_items(file, options):
        _refuse_if_wide(file, options)
    try:
        for place, row in _read(file, replace(options, dates_only=True)):
            for field in DATE_FIELDS:
                if not isinstance(row, DoxaError) and isinstance(cell := row.get(field), str):
                    dates.note(place, cell)
    except NoHeader:
        if not options.claim_columns:
            _refuse_if_wide(file, options)
        raise
    dates.check(options.date_order)


def read_rows(file: InputFile, options: ReadOptions) -> Rows:
    """Each row with its place and its rank among equal rows; or its place and why it is refused."""
    name, ranks = check_name("The file's name", file.name), Ranks()
    for place, read in read_claims(file, options):
        if isinstance(read, DoxaError):
            yield place, read
            continue
        row, claim = read
        if not claim.key:
            row["rank"] = ranks.next(claim.content(claim.source or name))
        yield place, row


def read_claims(file: InputFile, options: ReadOptions) -> Claims:
    """Each row, with no rank, beside the claim that it states. Checking a claim is most of the work of reading."""
    name, starts = check_name("The file's name", file.name), BlankStarts()
    for place, row in _read(file, options):
        if isinstance(row, DoxaError):
            yield place, row
            continue
        try:
            _notice_placeholders(file, place, row)
            row = {**options.defaults, **row}
            _settle_dates(row, options)
            claim = claim_from_row(row)
            if options.untrusted:
                _check_source(claim.source or name, options.defaults.get("source", name))
        except DoxaError as error:
            yield place, error
        else:
            if "observed_at" not in row:  # in an export, a start is blank on purpose
                starts.note(place, claim)
            yield place, (row, claim)
    if notice := starts.notice(options.snapshot):
        file.notices["blank start"] = notice
    for line in sorted(file.overlong) if isinstance(file, TextFile) else ():
        most = limits.IMPORT_LINE_CHARS
        yield Place(line), limit_exceeded(f"The line is over the limit of {most:,} characters. Shorten it.")


def column_names(file: InputFile, options: ReadOptions) -> list[str]:
    """Of a table in any format, long or wide, in the file's order. It needs no mapping. Empty for any other file."""
    with _grid(replace(file, notices={}), options) as grid:
        return [name for name in grid.names if name] if grid else []


def table_sample(file: InputFile, options: ReadOptions) -> tuple[list[str], list[list[str]]]:
    """Its header and its first rows. It needs no mapping."""
    with _grid(file, options) as grid:
        if not (grid and is_table(file, options)):
            raise bad_input("It is no table with a header, so it has no columns to choose.")
        return grid.names, sample_of(cells for _, cells in grid.records())


def is_table(file: InputFile, options: ReadOptions) -> bool:
    """RDF, an export and the memory server's file have no columns for a mapping to name."""
    if (format := _format(file, options)) == "rdf" or options.claim_columns:
        return format != "rdf"
    if format in ("csv", "jsonl") and records_of(file, options):
        return False
    first = _first_item(file, options) if format in _JSON else None
    return first is None or not is_memory(first, options)


def _read(file: InputFile, options: ReadOptions) -> Rows:
    format = _format(file, options)
    if options.claim_columns and format != "rdf":
        return _read_wide(file, options)
    if format in ("csv", "jsonl") and (exported := read_export(file, options)):
        return exported
    if format == "parquet":
        check_header(column_names(file, options), options)
    if items := _items(file, format):
        return read_items(file, items, options)
    if not isinstance(file, TextFile):
        from doxa.importer.readers.xlsx_reader import read_xlsx  # the server imports none of openpyxl

        return read_xlsx(file, options)
    if format == "rdf":
        if options.claim_columns:
            raise bad_input("It is RDF, which has no columns. Leave out --object and --value.")
        from doxa.importer.readers.rdf_reader import read_triples  # rdflib is slow to import

        return read_triples(file, options)
    return read_csv(file, options)


def _items(file: InputFile, format: str) -> Items | None:
    """None for a format whose rows are not objects."""
    if format == "parquet":
        from doxa.importer.readers.parquet_reader import parquet_items  # pyarrow is slow to import

        return parquet_items(file)
    return _JSON[format](file) if format in _JSON and isinstance(file, TextFile) else None


def _read_wide(file: InputFile, options: ReadOptions) -> Rows:
    with _grid(file, options) as grid:
        if not grid:
            raise bad_input(f"It has no header in its first {HEADER_WITHIN_LINES} lines. Give each column a name.")
        yield from read_wide(file, grid, options)


def _first_item(file: InputFile, options: ReadOptions) -> Row | None:
    items = _items(file, _format(file, options)) or ()
    return next((item for _, item in items if not isinstance(item, DoxaError)), None)


def _has_unknown_items(file: InputFile, options: ReadOptions) -> bool:
    """Whether its first object is neither a claim nor a record of the memory server."""
    first = _first_item(file, options)
    return first is not None and not is_header(list(first), options) and not is_memory(first, options)


def _refuse_if_wide(file: InputFile, options: ReadOptions) -> None:
    if asks_for_long_table(options):
        return
    with _grid(file, options) as grid:
        if grid and not is_meant_as_long(grid.names, options):
            from doxa.importer.readers.wide.proposal import propose  # it needs rdflib, for the built-in ontology

            if proposal := propose(grid, options):
                raise Unmapped(proposal) from None


@contextmanager
def _grid(file: InputFile, options: ReadOptions) -> Iterator[Grid | None]:
    format = _format(file, options)
    if format == "parquet":
        from doxa.importer.readers.parquet_reader import parquet_grid

        yield parquet_grid(file)
    elif not isinstance(file, TextFile):
        from doxa.importer.readers.xlsx_reader import sheet_grid

        with file.path.open("rb") as stream:
            yield sheet_grid(file, stream, options)
    elif format in _JSON:
        yield grid_of_items(partial(_JSON[format], file))
    else:
        yield csv_grid(file, options) if format == "csv" else None


def _format(file: InputFile, options: ReadOptions) -> Literal["parquet", "xlsx", "rdf", "json", "jsonl", "csv"]:
    """The content tells, since names mislead and a pipe has none."""
    if not isinstance(file, TextFile):
        return "parquet" if isinstance(file, ParquetFile) else "xlsx"
    start = next(filter(None, (chunk.lstrip("\ufeff").lstrip() for chunk in file.chunks())), "")
    if not start:
        raise bad_input("It is empty. Check that it was saved in full.")
    suffix = PurePath(file.name).suffix.lower()
    if is_rdf(start, suffix, options):
        return "rdf"
    wrapper = re.match(r'\{\s*"([^"]*)"\s*:\s*\[\s*\{', start)
    if wrapper and options.field_of(wrapper[1]) == "":
        raise bad_input(f"Its rows seem to be inside {shown(wrapper[1])}. Save that array as a file of its own.")
    if re.match(r"\[\s*([{\]]|$)|\{[ \t]*(\n|$)", start) or (suffix == ".json" and start[0] != "{"):
        return "json"
    return "jsonl" if suffix in _JSON_SUFFIXES or re.match(r'\{\s*"', start) else "csv"


def _settle_dates(row: Row, options: ReadOptions) -> None:
    if "valid_until" in row and str(row["valid_until"]).strip().lower() in STILL_TRUE:
        del row["valid_until"]
    for field in DATE_FIELDS:
        if field in row and isinstance(cell := row[field], str | float):
            try:
                row[field] = iso_date(str(cell), options.date_order)
            except DoxaError as error:
                raise error.within(field) from None
    if options.until_inclusive and "valid_until" in row:
        claim = claim_from_row(row)  # so that an error shows the end as it was written
        row["valid_until"] = claim.valid_until and end_after(claim.valid_until)


def _notice_placeholders(file: InputFile, place: Place, row: Row) -> None:
    for field, cell in row.items():
        if field in _WORDED_FIELDS and isinstance(cell, str) and _is_placeholder(cell):
            notice = f"On {place}, {shown(cell)} was read as the {field}. If it means none, leave such cells empty."
            file.notices.setdefault(f"placeholder {field}", notice)


def _is_placeholder(cell: str) -> bool:
    return (len(cell) < 5 and cell.lower() in _PLACEHOLDERS) or is_error_value(cell)


def _check_source(source: str, untrusted: str) -> None:
    if fold(source) != fold(untrusted):
        raise bad_input(
            f"With --untrusted, a row cannot speak for the source {shown(source)}. "
            f"Give --ignore-column source to import it as from {shown(untrusted)}."
        )
