"""Makes each part of a document stand on its own: under its headings, and for a table's row, with its header."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.importer.readers.conversations.documents import RULE, document_parts, fenced
from doxa.importer.readers.conversations.turns import Turn
from doxa.importer.readers.documents.front_matter import FrontMatter

_HEADING_CHARS = 200
_HEADER_CHARS = 2_000
_GROWTH = 4
"""A document's parts may have this many times its characters, beyond those that any document may have."""
_HASHES = re.compile(r" {0,3}(#{1,6})[ \t]++(\S.*)")
_UNDERLINE = re.compile(r"(?:={3,}|-{3,})[ \t]*")
_BOLD = re.compile(r"(\*\*|__)([^*_\n]{0,79}[^*_\n.!?:]):?\1:?[ \t]*")
_BOLD_LEVEL = 7
_DELIMITER = re.compile(r"(?=.*\|)[ \t]*+\|?(?>[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*+")


class Part(NamedTuple):
    line: int
    """From 1."""
    text: str
    headings: list[str]
    """The outermost first."""
    words: str
    """The text without its headings, and without a table's header."""


class Block(NamedTuple):
    """A paragraph, list, table or block of code."""

    bare: Turn
    """Just as it stands in the file."""
    parts: list[Part]


class _Heading(NamedTuple):
    level: int
    title: str
    line: int
    written: str


def blocks_of(lines: Sequence[str], front: FrontMatter) -> Iterator[Block]:
    outline = _Outline(lines, front)
    for bare in document_parts(lines):
        start = next(n for n in range(bare.place.line - 1, len(lines)) if lines[n])
        end, parts = start + bare.text.count("\n") + 1, list[Part]()
        if start < front.lines:
            if front.says_more:
                text = "\n".join(lines[start : min(end, front.lines)])
                parts.append(Part(start + 1, text, [], text))
            start = front.lines
        yield Block(bare, [*parts, *outline.parts(start, end)])


class _Outline:
    def __init__(self, lines: Sequence[str], front: FrontMatter) -> None:
        self._lines, code = lines, fenced(lines)
        self._paths: list[tuple[_Heading, ...]] = []
        """For each line, the headings that it is under, and itself if it is one."""
        self._of_headings: set[int] = set()
        self._headers: dict[int, int] = {}
        """For each line of a table, the line of its header."""
        self._chars, self._most_chars = 0, limits.DOCUMENT_CHARS + _GROWTH * sum(map(len, lines))
        title = front.title and front.title[:_HEADING_CHARS]
        path: tuple[_Heading, ...] = (_Heading(0, title, -1, f"# {title}"),) if title else ()
        for number, line in enumerate(lines):
            if number >= front.lines and number not in code and line.strip():
                if heading := self._heading_at(number, front.lines):
                    outer = (each for each in path if each.level < heading.level)
                    path = (*(each for each in outer if each.level or each.title != heading.title), heading)
                elif "|" in line:
                    self._note_table(number)
            self._paths.append(path)

    def _line(self, number: int) -> str:
        return self._lines[number] if 0 <= number < len(self._lines) else ""

    def _heading_at(self, number: int, first: int) -> _Heading | None:
        line, following = self._lines[number], self._line(number + 1)
        opens = number == first or not self._line(number - 1).strip()
        if found := _HASHES.fullmatch(line):
            level, title = len(found[1]), re.sub(r"[ \t]#+$", "", found[2].rstrip()).rstrip()
        elif opens and _UNDERLINE.fullmatch(following) and not RULE.fullmatch(line):
            level, title = 1 if following[0] == "=" else 2, line.strip()
            self._of_headings.add(number + 1)
        elif opens and (found := _BOLD.fullmatch(line)):
            return _Heading(_BOLD_LEVEL, found[2], number, line.rstrip())  # it may also be a statement, so it is kept
        else:
            return None
        self._of_headings.add(number)
        return _Heading(level, title[:_HEADING_CHARS], number, f"{'#' * level} {title[:_HEADING_CHARS]}")

    def _note_table(self, number: int) -> None:
        if number - 1 in self._headers:
            self._headers[number] = self._headers[number - 1]
        elif _DELIMITER.fullmatch(self._line(number + 1)) and len(self._lines[number]) <= _HEADER_CHARS:
            self._headers[number] = number

    def parts(self, start: int, end: int) -> Iterator[Part]:
        """Each row of a table is one, and so is the text before and after it."""
        lead: list[str] = []
        for number in range(start, end):
            if (header := self._headers.get(number)) is None:
                continue
            if start < number:
                prose = [n for n in range(start, number) if self._lines[n].strip() and n not in self._of_headings]
                if len(prose) == 1 and self._lines[prose[0]].rstrip().endswith(":"):
                    lead = [self._lines[prose[0]][:_HEADER_CHARS], ""]
                elif prose or not self._all_lead_to(start, number):
                    yield from self._prose(start, number)
            start = number + 1
            if number > header + 1 or (number > header and number + 1 not in self._headers):
                row = [self._lines[number]] if number > header + 1 else []
                text = "\n".join([*lead, *self._lines[header : header + 2], *row])
                yield self._part(number, number, text, row[0] if row else text)
        yield from self._prose(start, end)

    def _all_lead_to(self, start: int, number: int) -> bool:
        """Whether that line is under every heading since `start`."""
        return all(
            each in self._paths[number] for path in self._paths[start:number] for each in path if each.line >= start
        )

    def _prose(self, start: int, end: int) -> Iterator[Part]:
        text = "\n".join(self._lines[start:end]).strip("\n")
        if text.strip() and not RULE.fullmatch(text):
            said = [n for n in range(start, end) if self._lines[n].strip() and n not in self._of_headings]
            words = "\n".join(self._lines[n] for n in said if all(each.line != n for each in self._paths[n]))
            yield self._part(start, said[0] if said else end - 1, text, words or text)

    def _part(self, start: int, said: int, text: str, words: str) -> Part:
        """It is under the headings of the line `said`. Those from the line `start` on are in the text already."""
        path = self._paths[said]
        above = "\n".join(each.written for each in path if each.line < start)
        self._chars += len(above) + len(text)
        advice = "Each repeats its headings, and a table's row its header. Shorten those, or split the file."
        limits.at_most("Characters in its parts", self._chars, self._most_chars, advice)
        return Part(start + 1, f"{above}\n\n{text}" if above else text, [each.title for each in path], words)
