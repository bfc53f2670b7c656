"""Reads a JSON text of any length one value at a time, for the readers of claims and of conversations.

The standard decoder does the parsing. Streaming parsers such as ijson do not tell the line of a value or of a fault,
and cannot go on after a broken line.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

_LOOKAHEAD = 1 << 16
"""So many characters are held beyond the start of a value, so that a number is never cut at the end of a chunk."""
_LONGEST_TOKEN = 10
"""A fault this near the end of what is held may only be a cut-off word or escape, such as `-Infinity`."""
_EXCERPT_CHARS = 30

DECODING_ERRORS = (ValueError, RecursionError)
"""All that the standard decoder raises for a bad text."""


@dataclass
class InvalidJson(Exception):
    line: int
    cause: str | None
    """The decoder's words for it. None if the value is nested too deep, or has too long a number."""
    excerpt: str = ""
    """The text that starts at the fault."""
    cut_short: bool = False
    """Whether the text ends in the middle of the value."""

    @classmethod
    def of(cls, error: Exception, line: int) -> "InvalidJson":
        """From one of DECODING_ERRORS."""
        if not isinstance(error, json.JSONDecodeError):
            return cls(line, None)
        excerpt = error.doc[error.pos : error.pos + _EXCERPT_CHARS]
        closes = excerpt.lstrip().startswith(("]", "}"))
        return cls(line, error.msg.removesuffix(" at"), excerpt, cut_short=_ran_out(error) and not closes)


@dataclass
class ValueTooLong(Exception):
    chars: int
    """How many of its characters were read."""


class JsonStream:
    """A position in a text, of which only the value or the line that starts there is held in memory."""

    def __init__(self, chunks: Iterator[str], decoder: json.JSONDecoder, gap: re.Pattern[str], most_chars: int) -> None:
        """`gap` matches what is skipped between values. A value or a line over `most_chars` raises ValueTooLong."""
        self._chunks = chunks
        self._decoder = decoder
        self._gap = gap
        self._most_chars = most_chars
        self._text = ""
        self._at = 0
        self.line = 1
        self.offset = 0
        """How many characters lie before the position."""

    def peek(self) -> str:
        """Skips any gap, and gives the character after it. Empty at the end of the text."""
        while True:
            if len(self._text) - self._at <= _LOOKAHEAD:
                self._read(_LOOKAHEAD)
            gap = self._gap.match(self._text, self._at)
            if gap:
                self._move_to(gap.end())
            if not gap or len(self._text) - self._at > _LOOKAHEAD:
                return self._text[self._at : self._at + 1]

    def take(self, mark: str) -> bool:
        """Moves past this character, if it comes next."""
        if self.peek() != mark:
            return False
        self._at += 1
        self.offset += 1
        return True

    def looks_at(self, pattern: re.Pattern[str]) -> bool:
        """Whether the text at the position matches, as far as it is held."""
        return bool(pattern.match(self._text, self._at))

    def value(self) -> object:
        """Decodes the value that `peek` found. If it raises InvalidJson, the position stays at the value's start."""
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if not (_ran_out(error) and self._hold_more()):
                    raise InvalidJson.of(error, self.line + self._text.count("\n", self._at, error.pos)) from None
            except DECODING_ERRORS as error:
                raise InvalidJson.of(error, self.line) from None
            else:
                self._move_to(end)
                return value

    def rest_of_line(self) -> str:
        """Moves to the line's end, and gives what it passed."""
        while (end := self._text.find("\n", self._at)) < 0:
            if not self._hold_more():
                end = len(self._text)
                break
        passed = self._text[self._at : end]
        self._move_to(end)
        return passed

    def _move_to(self, index: int) -> None:
        self.line += self._text.count("\n", self._at, index)
        self.offset += index - self._at
        self._at = index

    def _hold_more(self) -> bool:
        """Doubles what is held, so that a long value is decoded only a few times. False at the end of the text."""
        held = len(self._text) - self._at
        if held > self._most_chars:
            raise ValueTooLong(held)
        return self._read(min(held, self._most_chars - held))

    def _read(self, chars: int) -> bool:
        """Adds more than so many characters if there are, and drops what lies before the position."""
        added = []
        for chunk in self._chunks:
            added.append(chunk)
            chars -= len(chunk)
            if chars < 0:
                break
        if added:
            self._text, self._at = "".join([self._text[self._at :], *added]), 0
        return bool(added)


def _ran_out(error: json.JSONDecodeError) -> bool:
    """Whether more text could put the fault right."""
    return error.msg.startswith("Unterminated") or error.pos > len(error.doc) - _LONGEST_TOKEN
