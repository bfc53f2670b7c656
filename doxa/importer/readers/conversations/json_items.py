"""The items of a conversation's JSON, whether it is an array, JSON Lines, or values one after another.

Chats are pasted together and logs are read while they are written, so this forgives what the reader of claims refuses:
stray and missing commas, comments, code fences, raw control characters in strings, and broken lines.
"""

import json
import re
from collections.abc import Iterator
from typing import IO

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input
from doxa.importer.readers.conversations.turns import HELD_CHARS, Format, Transcript
from doxa.importer.readers.input_file import Place
from doxa.importer.readers.json_stream import DECODING_ERRORS, InvalidJson, JsonStream, ValueTooLong

Items = Iterator[tuple[Place, object]]

_CHUNK = 1 << 20
_GAP = re.compile(r"[\s,\x00\x1a\ufeff]+")
_LINE_END = re.compile(r"\n")
_OBJECT_ON_NEXT_LINE = re.compile(r"\s*\n\{.*\}[ \t]*(\n|\Z)")
_ARRAY_ON_EACH_LINE = re.compile(r"\[\s*\{.*\][ \t]*\n\s*\[")
_COMMENT_MARKS = "`/#"
"""How a code fence or a comment starts."""
_DECODER = json.JSONDecoder(strict=False)
BROKEN = object()
"""Stands for a line that is not JSON, as the last of a transcript that is still being written may be."""


def json_items(file: Transcript, text: IO[str]) -> Items:
    """A line of JSON Lines that is broken is skipped. In other JSON nothing after a fault can be told apart."""
    stream = JsonStream(_chunks(file, text), _DECODER, _GAP, HELD_CHARS)
    try:
        yield from _items_until_json_lines(file, stream)
        yield from _json_lines(file, stream)
    except InvalidJson as fault:
        raise _invalid(fault) from None
    except ValueTooLong as fault:
        advice = "Save it as JSON Lines or as an array, with one conversation or message in each item."
        raise limits.over(f"Characters in the item on line {stream.line}", fault.chars, HELD_CHARS, advice) from None


def skip_unknown(file: Transcript, item: object) -> None:
    file.skipped["not valid JSON" if item is BROKEN else "not recognised"] += 1


def _chunks(file: Transcript, text: IO[str]) -> Iterator[str]:
    while chunk := text.read(_CHUNK):
        file.position += len(chunk)
        yield chunk


def _items_until_json_lines(file: Transcript, stream: JsonStream) -> Items:
    """The rest is JSON Lines once a value fills a line, or is broken while a whole one fills the next."""
    count = 0
    checked_line, array_is_item = 0, False
    while start := stream.peek():
        if start in _COMMENT_MARKS:
            stream.rest_of_line()
            continue
        if start == "[" and stream.line != checked_line:  # the pattern looks to the end of the line, so only once
            checked_line, array_is_item = stream.line, stream.looks_at(_ARRAY_ON_EACH_LINE)
        if start == "[" and not array_is_item:
            stream.take("[")
            while stream.peek() not in ("]", ""):
                count += 1
                yield Place(stream.line, count), stream.value()
            stream.take("]")
            continue
        place = Place(stream.line)
        try:
            value = stream.value()
        except InvalidJson:
            stream.rest_of_line()
            if file.format not in (Format.CLAUDE_CODE, Format.CODEX) and not stream.looks_at(_OBJECT_ON_NEXT_LINE):
                raise
            yield place, _broken(file, place)
            return
        yield place, value
        if stream.line == place.line and stream.looks_at(_LINE_END):
            return


def _json_lines(file: Transcript, stream: JsonStream) -> Items:
    """A line usually has one value, but a missing line end leaves several on it."""
    while stream.peek():
        place, line, at = Place(stream.line), stream.rest_of_line(), 0
        while at < len(line) and line[at] not in _COMMENT_MARKS:
            try:
                value, at = _DECODER.raw_decode(line, at)
            except DECODING_ERRORS:
                yield place, _broken(file, place)
                break
            yield place, value
            if gap := _GAP.match(line, at):
                at = gap.end()


def _broken(file: Transcript, place: Place) -> object:
    notice = f"Line {place.line} is not valid JSON, so it was skipped. Once it is whole, import the file again."
    file.notices.setdefault("broken", notice)
    return BROKEN


def _invalid(fault: InvalidJson) -> DoxaError:
    if not fault.cause:
        return bad_input(f"The JSON on line {fault.line} is too deep, or has too long a number.")
    problem = f"Line {fault.line} is not valid JSON ({fault.cause})"
    if fault.cut_short:
        problem = "It ends in the middle of an item"
    return bad_input(f"{problem}, so the rest was not read. Correct it, and import the file again.")
