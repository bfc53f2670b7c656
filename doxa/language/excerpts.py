"""A quote with the words around it."""

import re
from typing import NamedTuple

from doxa.core.errors import bad_input

_BROKEN_START, _BROKEN_END = re.compile(r"\A\S{1,20}\s+"), re.compile(r"\s+\S{1,20}\Z")


class Excerpt(NamedTuple):
    before: str
    quote: str
    after: str
    cut_before: bool
    cut_after: bool


def around(text: str, start: int, end: int, margin: int) -> Excerpt:
    """Up to `margin` characters on each side, in whole words where the text has spaces."""
    if margin < 0:
        raise bad_input(f"An excerpt cannot be {margin} characters long. Give 0 or more.")
    first, last = max(0, start - margin), end + margin
    before, after = text[first:start], text[end:last]
    if first and not text[first - 1].isspace():
        before = _BROKEN_START.sub("", before)
    if last < len(text) and not text[last].isspace():
        after = _BROKEN_END.sub("", after)
    return Excerpt(before, text[start:end], after, first > 0, last < len(text))
