"""Reads claims from JSON Lines, and from a JSON array one item at a time."""

import json
import re
from collections.abc import Iterator

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, limit_exceeded, shown
from doxa.importer.readers.input_file import Place, Reading, Row, Rows
from doxa.importer.readers.memory_reader import is_memory, memory_rows
from doxa.importer.readers.text_file import TextFile
from doxa.ingest.commit.rows import letters
from doxa.language.written_values import looks_numeric

_SPACE = re.compile(r"[ \t\r\n\x1a\ufeff]*")
_UNREAD = "Nothing after it was read: correct it, and import the file again."

_Items = Iterator[tuple[Place, object]]


class _Repeating(dict[str, object]):
    """An object that gave a field twice."""


def _object(pairs: list[tuple[str, object]]) -> Row:
    row = dict(pairs)
    return row if len(row) == len(pairs) else _Repeating(row)


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def read_json_lines(file: TextFile, reading: Reading) -> Rows:
    return _rows(file, _lines(file), reading)


def read_json(file: TextFile, reading: Reading) -> Rows:
    """Arrays of objects, or objects one after another, however they are laid out."""
    return _rows(file, _items(_Window(file.chunks())), reading)


def _rows(file: TextFile, items: _Items, reading: Reading) -> Rows:
    unseen = {letters(own): own for own in reading.columns.values()}
    for place, item in items:
        if isinstance(item, DoxaError):
            yield place, item
        elif isinstance(item, _Repeating):
            yield place, bad_input("A field is given twice. Keep one.")
        elif not isinstance(item, dict):
            yield place, bad_input(f"{shown(item)} is not an object. Write one claim as one JSON object.")
        elif is_memory(item, reading):
            for number, row in memory_rows(item, reading):
                yield Place(place.line, place.item or number), row
        else:
            for column in item if unseen else ():
                unseen.pop(letters(column), None)
            try:
                row = reading.named(item)
            except DoxaError as error:
                yield place, error
                continue
            if isinstance(value := row.get("value"), str) and looks_numeric(value):
                notice = f"On {place}, the value {shown(value)} was kept as text. A number in JSON has no quotes."
                file.notices.setdefault("text", notice)
            yield place, row
    for own in unseen.values():
        file.notices[f"column {own}"] = f"No row has the field {shown(own)} that --column names."


def _lines(file: TextFile) -> _Items:
    for number, line in enumerate(file.lines(), 1):
        if text := line.strip("\x1a \t\r\n"):
            try:
                yield Place(number), _DECODER.decode(text)
            except (ValueError, RecursionError) as error:
                yield Place(number), bad_input(f"{_invalid(error)} Write one object on each line.")


def _invalid(error: Exception) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "This is not valid JSON (it is too large or too deep)."
    rest = error.doc[error.pos : error.pos + 30]
    return f"This is not valid JSON ({error.msg.removesuffix(' at')} at {shown(rest) if rest else 'the end'})."


class _Window:
    """Holds enough of a text for its next item. Streaming parsers tell neither lines nor repeated fields."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks, self._text, self._at, self.line = chunks, "", 0, 1

    def peek(self) -> str:
        """The next character that is not white space; empty at the end."""
        while True:
            while len(self._text) - self._at <= limits.IMPORT_LINE_CHARS and (chunk := next(self._chunks, "")):
                self._text, self._at = self._text[self._at :] + chunk, 0
            space = _SPACE.match(self._text, self._at)
            if not space or not space[0]:
                return self._text[self._at : self._at + 1]
            self._move(space.end())

    def take(self, mark: str) -> bool:
        found = self.peek() == mark
        self._at += found
        return found

    def value(self) -> object:
        try:
            value, end = _DECODER.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            reached = len(self._text) if error.msg.startswith("Unterminated") else error.pos
            if reached - self._at < limits.IMPORT_LINE_CHARS:
                self._move(error.pos)
                raise bad_input(f"{_invalid(error)} {_UNREAD}") from None
            raise limit_exceeded(f"{self._too_long()} {_UNREAD}") from None
        except (ValueError, RecursionError) as error:
            raise bad_input(f"{_invalid(error)} {_UNREAD}") from None
        size = end - self._at
        self._move(end)
        return value if size <= limits.IMPORT_LINE_CHARS else limit_exceeded(f"{self._too_long()} Shorten it.")

    def _too_long(self) -> str:
        return f"The item is over the limit of {limits.IMPORT_LINE_CHARS:,} characters."

    def _move(self, to: int) -> None:
        self.line += self._text.count("\n", self._at, to)
        self._at = to


def _items(window: _Window) -> _Items:
    count = 0
    try:
        while window.peek():
            listed = window.take("[")
            while not (listed and window.take("]")):
                if not window.peek():
                    raise bad_input("The array is not closed, so the file may be cut short. Complete it.")
                count += 1
                yield Place(window.line, count), window.value()
                if not listed:
                    break
                if not window.take(",") and window.peek() not in ("]", ""):
                    count += 1
                    raise bad_input(f"A comma is missing before {shown(window.peek())}. {_UNREAD}")
    except DoxaError as error:
        yield Place(window.line, count), error
