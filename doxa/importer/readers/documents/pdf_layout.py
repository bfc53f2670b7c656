"""Finds headings, paragraphs and tables among the lines of a PDF, which itself knows only where letters stand."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

_HEADING_SIZE = 1.12
"""As a multiple of the size of most of the text."""
_HEADING_CHARS = 150
_ITEM = re.compile(r"(?:[-*\u2022\u2013\u25aa\u25cf\u25e6\uf0b7]|\d{1,3}[.)])\s")
_SENTENCE_END = re.compile(r"[.!?:\u3002\uff01\uff1f][\"')\u201d\u2019]*$")
_PAGE_NUMBER = re.compile(r"[-\u2013 ]*(page )?(\d{1,4})( ?(of|/) ?\d+)?[-\u2013 ]*", re.IGNORECASE)


class Line(NamedTuple):
    cells: list[str]
    """Its text, cut at wide gaps."""
    top: float
    left: float
    right: float
    size: float
    bold: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.cells)


class Table(NamedTuple):
    rows: list[list[str]]

    @property
    def text(self) -> str:
        header, *rows = ([" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in self.rows)
        return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


Page = list[Line | Table]


def markdown_of(pages: Sequence[Page]) -> str:
    """A paragraph is one line, so that it stays the same when an edit makes the text flow otherwise."""
    items = _joined_tables([list(_with_unruled_tables(page)) for page in _without_margins(pages)])
    sizes = Counter[float]()
    for line in (each for each in items if isinstance(each, Line)):
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    blocks = list(_blocks(items))
    styles = [_heading_style(each, body) for each in blocks]
    levels = sorted({each for each in styles if each}, reverse=True)
    compounds = {word.lower() for each in items for word in re.findall(r"\b\w++-\w+", each.text)}
    texts = []
    for block, style in zip(blocks, styles, strict=True):
        text = block.text if isinstance(block, Table) else _joined(block, compounds)
        if style:
            texts.append(" ".join(["#" * min(levels.index(style) + 1, 6), *text.split()]))
        else:
            texts.append(re.sub("(?m)^#", r"\\#", text))
    return "\n\n".join(texts)


def _without_margins(pages: Sequence[Page]) -> Iterator[Page]:
    """Leaves out page numbers, and after its first page a line that heads or ends most pages."""

    def edges(page: Page) -> list[Line]:
        lines = sorted((each for each in page if isinstance(each, Line)), key=lambda each: each.top)
        return lines[:1] + lines[1:][-1:]

    def pattern(line: Line, page: int) -> tuple[str, int]:
        return re.sub(rf"\b{page}\b", "#", line.text), round(line.top)

    counts = Counter(pattern(line, n) for n, page in enumerate(pages, 1) for line in edges(page))
    seen = set[tuple[str, int]]()
    for n, page in enumerate(pages, 1):
        margins = []
        for line in edges(page):
            own, number = pattern(line, n), _PAGE_NUMBER.fullmatch(line.text)
            if (number and int(number[2]) <= n) or (own in seen and counts[own] > max(2, len(pages) / 2)):
                margins.append(line)
            seen.add(own)
        yield [each for each in page if each not in margins]


def _with_unruled_tables(page: Page) -> Iterator[Line | Table]:
    """Three lines in a row with as many cells. Two columns may be labels and values, so these need a bold header."""
    for count, group in groupby(page, lambda each: len(each.cells) if isinstance(each, Line) else 0):
        run = list(group)
        lines = [each for each in run if isinstance(each, Line)]
        if len(lines) >= 3 and (count > 2 or (count == 2 and lines[0].bold and not lines[1].bold)):
            yield Table([each.cells for each in lines])
        else:
            yield from run


def _joined_tables(pages: Sequence[Page]) -> Page:
    """A table that goes on at the top of the next page keeps its header, whether or not that is repeated."""
    items: Page = []
    for page in filter(None, pages):
        last, first = items[-1] if items else None, page[0]
        if isinstance(last, Table) and isinstance(first, Table) and len(last.rows[0]) == len(first.rows[0]):
            items[-1] = Table(last.rows + first.rows[first.rows[0] == last.rows[0] :])
            items += page[1:]
        else:
            items += page
    return items


def _blocks(items: Page) -> Iterator[list[Line] | Table]:
    pairs = [(a, b) for a, b in pairwise(items) if isinstance(a, Line) and isinstance(b, Line) and b.top > a.top]
    wrapped = Counter(round((b.top - a.top) / a.size, 1) for a, b in pairs if a.size and b.text[0].islower())
    leading = max(wrapped, key=wrapped.__getitem__, default=1.2)
    block: list[Line] = []
    for item in items:
        if block and (isinstance(item, Table) or not _goes_on(block, item, leading)):
            yield block
            block = []
        if isinstance(item, Table):
            yield item
        else:
            block.append(item)
    if block:
        yield block


def _goes_on(block: list[Line], line: Line, leading: float) -> bool:
    """`leading` is the usual step from line to line within a sentence, as a multiple of the letters' size."""
    last = block[-1]
    if abs(last.size - line.size) > last.size * (_HEADING_SIZE - 1) or last.bold != line.bold:
        return False
    has_ended = bool(_SENTENCE_END.search(last.text))
    if line.top <= last.top:  # a new column or page
        return not has_ended and line.text[0].islower()
    is_indented = has_ended and line.left > last.left + line.size and not _ITEM.match(last.text)
    return line.top - last.top <= (leading + 0.25) * last.size and not is_indented


def _heading_style(block: list[Line] | Table, body: float) -> tuple[float, bool] | None:
    """Styles sort as the levels of their headings do."""
    if isinstance(block, Table) or len(text := " ".join(each.text for each in block)) > _HEADING_CHARS:
        return None
    first = block[0]
    is_marked = first.size >= body * _HEADING_SIZE or (first.bold and first.size >= body and len(block) == 1)
    return (first.size, first.bold) if is_marked and len(block) <= 3 and not text.endswith((".", ",")) else None


def _joined(block: list[Line], compounds: set[str]) -> str:
    """A hyphen at the end of a line only breaks a word, unless the document has that word with one elsewhere."""
    pieces, right = [block[0].text], max(each.right for each in block)
    for last, line in pairwise(block):
        broken, rest = re.search(r"\b[^\W\d_]++-$", last.text), re.match(r"\w+", line.text)
        if broken and rest:
            if line.text[0].islower() and (broken[0] + rest[0]).lower() not in compounds:
                pieces[-1] = pieces[-1][:-1]
        elif not _ITEM.match(line.text) and len(line.cells) == 1 and _is_full(last, line, right):
            pieces.append(" ")
        else:
            pieces.append("\n")
        pieces.append(line.text)
    return "".join(pieces)


def _is_full(last: Line, line: Line, right: float) -> bool:
    """Whether the next line's first word would not have fitted on it."""
    width = (line.right - line.left) * (len(line.text.split()[0]) + 3) / len(line.text)
    return line.text[0].islower() or last.right + width > right
