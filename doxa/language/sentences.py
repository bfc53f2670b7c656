"""Where the sentences of a text start and end."""

import re
from collections.abc import Callable, Iterator

from doxa.language.phrase_search import ERASED

Span = tuple[int, int]

_BREAK = re.compile(
    r"(?<![.!?\u2026])[.!?\u2026]++[)*_\"'\u2019\u201d\u00bb]*+(?=\s|\Z)"
    r"|[\u3002\uff01\uff1f\u0964\u0965\u061f\u06d4]++[\u300d\u300f\u201d]*+"  # in East Asian, Indian and Arabic scripts
    rf"|{re.escape(ERASED)}|\n"
)
_NEVER_ENDS = re.compile(r"\b(?:[Dd]r|Mrs?|Ms|Prof|Mt|vs|e\.g|i\.e)\.\Z")
_SELDOM_ENDS = re.compile(r"(?:\bSt|[A-Z][a-z]+ [A-HJ-Z]|\b[A-Z]\.[A-Z])\.\Z")
"""These end a sentence only before a word that often opens one, and is no name."""
_INITIAL = re.compile(r"(?<!\S)[A-ZÀ-Þ]\.\Z")
_LETTER = re.compile(
    r"(?:\b(?:[Vv]itamin|[Pp]lan|type|group|option|grade|size|gate|an?|in|uses?|using|learn\w*) [A-Z]|(?<!\.) I)\.\Z"
)
"""It is no initial, unless another follows."""
_NEXT_INITIAL = re.compile(r" [A-ZÀ-Þ]\. ")
_OPENING = re.compile(r"\s+(?:I|We|You|He|She|It|They|My|Our|Your|His|Her|Their|The|This|That|There|But|And|So|Then)\b")
_MAY_END = re.compile(r"\b(?:etc|approx|Inc|Ltd|Corp|Co|Jr|Sr|[ap]\.m)\.\Z")
"""These end a sentence only before a capital."""
_WRAPPED_CHARS = 60


def sentences(text: str, wraps: Callable[[str, str], bool]) -> Iterator[Span]:
    """Without the white space between them.

    A sentence ends with its line, unless that is long and `wraps` says so of the characters on each side of the break.
    """
    start = line = 0
    for found in _BREAK.finditer(text):
        at, end = found.span()
        if found[0] == "\n":
            wrapped = at - line >= _WRAPPED_CHARS and wraps(text[at - 1], text[end : end + 1])
            line = end
            if wrapped and start < at:
                continue
        elif _abbreviates(text, end):
            continue
        yield from _trimmed(text, start, end)
        start = end
    yield from _trimmed(text, start, len(text))


def _abbreviates(text: str, end: int) -> bool:
    near, following = max(end - 21, 0), text[end + 1 : end + 2]
    goes_on = following.islower() or following.isdigit()
    initial = following.isupper() and _INITIAL.search(text, near, end)
    if initial and _NEXT_INITIAL.match(text, end):
        return True
    if _SELDOM_ENDS.search(text, near, end) or (initial and not _LETTER.search(text, near, end)):
        return not _OPENING.match(text, end)
    return bool(_NEVER_ENDS.search(text, near, end) or (goes_on and _MAY_END.search(text, near, end)))


def _trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    piece = text[start:end]
    if piece.strip():
        yield end - len(piece.lstrip()), start + len(piece.rstrip())
