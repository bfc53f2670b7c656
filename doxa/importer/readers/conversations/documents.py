"""Splits Markdown and plain text into parts that stay the same when the text around them changes."""

import re
from collections.abc import Iterator, Sequence

from doxa.importer.readers.conversations.turns import Turn
from doxa.importer.readers.input_file import Place

PART_CHARS = 2_000
_LEAD_LINES = 20
_FENCE = re.compile(r"[ \t]*+(`{3,}+(?!.*`)|~{3,})")
_HEADING = re.compile(r"#{1,6}[ \t]++(\S.*)|(\S.*)\n(?:={3,}|-{3,})[ \t]*\Z")
RULE = re.compile(r"[ \t]*+(?>[-*_=][ \t]*+){3,}+")


def fenced(lines: Sequence[str]) -> set[int]:
    """The numbers, from 0, of the lines in blocks of code. A fence that is never closed opens none."""
    inside: set[int] = set()
    start, mark = 0, ""
    for number, line in enumerate(lines):
        if found := _FENCE.match(line):
            if not mark:
                start, mark = number, found[1]
            elif found[1].startswith(mark) and not line[found.end() :].strip():
                inside.update(range(start, number + 1))
                mark = ""
    return inside


def document_parts(lines: Sequence[str]) -> Iterator[Turn]:
    """A paragraph, list, table or block of code each, with the heading or the "…:" that leads into it."""
    code, heading, lead = fenced(lines), None, None
    for start, end in _blocks(lines, code):
        text = "\n".join(lines[start:end])
        if RULE.fullmatch(text):
            continue
        title = start not in code and _HEADING.match(text)
        heading = (title[1] or title[2]).strip("# \t")[:200] if title else heading
        lead = start if lead is None else lead
        leads = (title and title.end() == len(text)) or text.rstrip().endswith(":")
        if not leads or end - lead > _LEAD_LINES:
            yield from _packed(lines, lead, end, code, heading)
            lead = None
    if lead is not None:
        yield from _packed(lines, lead, len(lines), code, heading)


def _blocks(lines: Sequence[str], code: set[int]) -> Iterator[tuple[int, int]]:
    start = None
    for number, line in enumerate(lines):
        blank = not line.strip() and number not in code
        if start is not None and (blank or (line.startswith("#") and number not in code and _HEADING.match(line))):
            yield start, number
            start = None
        if start is None and not blank:
            start = number
    if start is not None:
        yield start, len(lines)


def _packed(lines: Sequence[str], start: int, end: int, code: set[int], heading: str | None) -> Iterator[Turn]:
    """A long block is cut between lines, but not inside code, nor inside a key that screening must see whole."""
    size, armoured = 0, False
    for number in range(start, end + 1):
        whole = armoured or (number in code and number - 1 in code)
        if number == end or (size and size + len(lines[number]) > PART_CHARS and not whole):
            if (text := "\n".join(lines[start:number]).strip("\n")).strip():
                yield Turn(Place(start + 1), text, metadata={"heading": heading} if heading else None)
            start, size = number, 0
        if number < end:
            size += len(lines[number]) + 1
            armoured = (armoured or "-----BEGIN" in lines[number]) and "-----END" not in lines[number]
