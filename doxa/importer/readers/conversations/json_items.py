"""The items of a JSON array, of JSON Lines, or of values one after another, read one at a time."""

import json
import re
from collections.abc import Iterator
from typing import IO

from doxa.core import limits
from doxa.core.errors import Code, DoxaError, bad_input
from doxa.importer.readers.conversations.turns import HELD_CHARS, Format, Transcript
from doxa.importer.readers.input_file import Place

Items = Iterator[tuple[Place, object]]

_CHUNK = 1 << 20
_BETWEEN = re.compile(r"[\s,\x00\x1a\ufeff]*")
_OBJECT_LINE = re.compile(r"\s*\n\{.*\}[ \t]*(\n|\Z)")
_ARRAY_LINE = re.compile(r"\[\s*\{.*\][ \t]*\n\s*\[")
_REMARKS = "`/#"
"""How a fence or a comment starts."""
_DECODER = json.JSONDecoder(strict=False)
_FAULTS = (ValueError, RecursionError)
_TOO_LARGE = "Save it as JSON Lines or as an array, with one conversation or message in each item."
BROKEN = object()
"""Stands for a line that is not JSON, as the last of a transcript that is still being written may be."""


def json_items(file: Transcript, stream: IO[str]) -> Items:
    """A line of JSON Lines that is broken is skipped. In other JSON nothing after a fault can be told apart."""
    window, count = _Window(file, stream), 0
    while start := window.peek():
        if start in _REMARKS:
            window.skip_line()
        elif start == "[" and window.opens_objects():
            window.move(1)
            while window.peek() not in ("]", ""):
                count += 1
                yield Place(window.line, count), window.value()
            window.move(1)
        elif window.lined:
            yield from window.line_values()
        else:
            place = Place(window.line)
            yield place, window.first_value()


class _Window:
    def __init__(self, file: Transcript, stream: IO[str]) -> None:
        self._file, self._stream, self._text, self._at = file, stream, "", 0
        self.line, self.lined = 1, False
        self._array_line, self._array_is_item = 0, False

    def peek(self) -> str:
        while True:
            self.move(_BETWEEN.match(self._text, self._at).end() - self._at)  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._widen():
                return self._text[self._at : self._at + 1]

    def move(self, by: int) -> None:
        self.line += self._text.count("\n", self._at, self._at + by)
        self._at = min(self._at + by, len(self._text))

    def skip_line(self) -> None:
        end = self._line_end()
        self.move(end - self._at)

    def opens_objects(self) -> bool:
        """An array on a line of JSON Lines is one item."""
        if self.lined:
            return False
        if self._array_line != self.line:  # this looks to the end of the line, so it is done once for each
            self._array_line, self._array_is_item = self.line, bool(_ARRAY_LINE.match(self._text, self._at))
        return not self._array_is_item

    def first_value(self) -> object:
        """It is JSON Lines if this value fills a line, or is broken and a whole one fills the next."""
        line = self.line
        try:
            value = self.value()
        except DoxaError as error:
            if error.code is not Code.BAD_INPUT:
                raise
            self.skip_line()
            logged = self._file.format in (Format.CLAUDE_CODE, Format.CODEX)
            self.lined = logged or bool(_OBJECT_LINE.match(self._text, self._at))
            if not self.lined:
                raise
            return self._broken()
        self.lined = self.line == line and self._text.startswith("\n", self._at)
        return value

    def line_values(self) -> Items:
        """Usually one, but a missing line end leaves several on a line."""
        end = self._line_end()
        line, at = self._text[self._at : end], 0
        while at < len(line) and line[at] not in _REMARKS:
            try:
                value, at = _DECODER.raw_decode(line, at)
            except _FAULTS:
                value, at = self._broken(), len(line)
            yield Place(self.line), value
            at = _BETWEEN.match(line, at).end()  # type: ignore[union-attr]
        self.move(len(line))

    def value(self) -> object:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 10
                if cut and self._widen():
                    continue
                cut = cut and not (self._text[error.pos :].lstrip().startswith(("]", "}")))
                line = self.line + self._text.count("\n", self._at, error.pos)
                fault = "It ends in the middle of an item" if cut else f"Line {line} is not valid JSON ({error.msg})"
                raise bad_input(f"{fault}, so the rest was not read. Correct it, and import the file again.") from None
            except _FAULTS:
                raise bad_input(f"The JSON on line {self.line} is too deep, or has too long a number.") from None
            self.move(end - self._at)
            return value

    def _broken(self) -> object:
        notice = f"Line {self.line} is not valid JSON, so it was skipped. Once it is whole, import the file again."
        self._file.notices.setdefault("broken", notice)
        return BROKEN

    def _line_end(self) -> int:
        while (end := self._text.find("\n", self._at)) < 0:
            if not self._widen():
                return len(self._text)
        return end

    def _widen(self) -> bool:
        held = len(self._text) - self._at
        limits.at_most(f"Characters in the item on line {self.line}", held, HELD_CHARS, _TOO_LARGE)
        if not (chunk := self._stream.read(max(_CHUNK, min(held, HELD_CHARS + 1 - held)))):
            return False
        self._text, self._at = self._text[self._at :] + chunk, 0
        self._file.position += len(chunk)
        return True


def skip_unknown(file: Transcript, item: object) -> None:
    file.skipped["not valid JSON" if item is BROKEN else "not recognised"] += 1
