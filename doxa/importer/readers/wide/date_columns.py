"""Which columns of values hold dates. In those, a number such as 43539 is a spreadsheet's count of days."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from doxa.core.errors import DoxaError, shown
from doxa.importer.readers.grid import Grid
from doxa.importer.readers.input_file import Place, ReadOptions
from doxa.importer.readers.wide.layout import FoundColumn, Layout
from doxa.importer.readers.wide.parts import parts_of
from doxa.importer.readers.wide.words import words_of
from doxa.ingest.commit.rows import DATE_FIELDS
from doxa.language.written_dates import DateOrder, names_day

DATES = "dates"
"""How a column was read, beside the kinds in `text_columns.py`."""

_NAME_OF_DATES = re.compile(r"(.* )?((?<!\bto )date|birthdate|birthday|dob|born on)|(has )?date of .*")


def date_columns(
    grid: Grid, layout: Layout, columns: Sequence[FoundColumn], options: ReadOptions
) -> dict[FoundColumn, str]:
    """Those of the `columns` that do, each with the reason.

    It reads the table through, and raises unless all its dates put the day and the month in one order.
    """
    separators = {at: None for field, at in layout.fields.items() if field in DATE_FIELDS}
    order, shown_by = DateOrder(), dict[int, str]()
    for place, at, day in _days(grid, separators | {each.at: each.separator for each in columns}) if columns else ():
        order.note(place, day)
        if at not in shown_by:
            shown_by[at] = f"{place} has {shown(day)}"
    order.check(options.date_order)
    return {each: reason for each in columns if (reason := _known_reason(each, options) or shown_by.get(each.at))}


def _known_reason(column: FoundColumn, options: ReadOptions) -> str | None:
    predicate = column.mapped.predicate
    if options.vocabulary.takes_date(predicate):
        return f"the ontology says so of {predicate}"
    if options.types.get(column.mapped) == DATES:
        return "it did in the source's earlier files"
    if _NAME_OF_DATES.fullmatch(" ".join(words_of(predicate))):
        return f"its predicate is called {predicate}"
    return None


def _days(grid: Grid, separators: dict[int, str | None]) -> Iterator[tuple[Place, int, str]]:
    """Each with its column's position. `separators` has the columns to look at."""
    for place, cells in grid.records():
        if isinstance(cells, DoxaError):
            continue
        for at, separator in separators.items():
            with suppress(DoxaError):  # the cell is refused when its row is read
                for part in parts_of(cells[at], separator):
                    if isinstance(part, str) and names_day(part):
                        yield place, at, part
