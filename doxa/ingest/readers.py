"""From a file to checked rows, one at a time, ready for `importBatch`."""

import json
import re
from collections.abc import Collection, Iterator

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, limit_exceeded
from doxa.core.text import check_name
from doxa.ingest.csv_reader import Row, read_csv
from doxa.ingest.rows import Ranks, claim_from_row
from doxa.ingest.textfile import TextFile

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")


def read_rows(file: TextFile, ignored: Collection[str] = ()) -> Iterator[tuple[int, Row | DoxaError]]:
    """Each row with its line and its rank among equal rows; or its line and why it is refused."""
    name, ranks = check_name("The file's name", file.path.name), Ranks()
    start = next((line.lstrip() for line in file.lines() if line.strip()), "")
    if not start:
        raise bad_input("It is empty. Check that it was saved in full.")
    if re.match(r"\[\s*([{\]]|$)|\{\s*$", start):
        raise bad_input("It is one JSON document. Doxa reads JSON Lines: put each claim's object on a line of its own.")
    is_json = re.match(r'\{\s*"', start) or file.path.suffix.lower() in _JSON_SUFFIXES
    for line, row in (_read_json_lines if is_json else read_csv)(file, ignored):
        try:
            if not isinstance(row, DoxaError) and not (claim := claim_from_row(row)).key:
                row["rank"] = ranks.next(claim.content(claim.source or name))
        except DoxaError as error:
            yield line, error
        else:
            yield line, row
    for line in sorted(file.overlong):
        yield (
            line,
            limit_exceeded(f"The line is over the limit of {limits.IMPORT_LINE_CHARS:,} characters. Shorten it."),
        )


def _read_json_lines(file: TextFile, ignored: Collection[str]) -> Iterator[tuple[int, Row | DoxaError]]:
    for number, line in enumerate(file.lines(), 1):
        if line.strip("\x1a \t\r\n"):
            try:
                row = json.loads(line, object_pairs_hook=_without_repeats)
            except (ValueError, RecursionError) as error:
                reason = getattr(error, "msg", "it is too large or too deep")
                yield number, bad_input(f"This is not valid JSON ({reason}). Write one object on each line.")
            except DoxaError as error:
                yield number, error
            else:
                yield number, {key: row[key] for key in row if key not in ignored} if isinstance(row, dict) else row


def _without_repeats(pairs: list[tuple[str, object]]) -> Row:
    row = dict(pairs)
    if len(row) < len(pairs):
        raise bad_input("A field is given twice. Keep one.")
    return row
