"""The fields between `---` or `+++` lines at the top of a note."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_MOST_LINES = 500
_FIELD = re.compile(r"""(\w[\w -]*?)[ \t]*[:=](?:[ \t]*(?:"(.*)"|'(.*)'|(.*?))(?:[ \t]+#.*)?)?""")


class FrontMatter(NamedTuple):
    lines: int = 0
    """How many it takes, with its two rules."""
    title: str | None = None
    date: str | None = None
    says_more: bool = False
    """Whether it has other fields, such as tags."""


def front_matter(lines: Sequence[str]) -> FrontMatter:
    """Read line by line, since a YAML parser refuses all of it for a title with a colon, which people do write."""
    head = [line[:1000].rstrip() for line in lines[:_MOST_LINES]]
    start = next((n for n, line in enumerate(head) if line), 0)
    ends = {"---": ("---", "..."), "+++": ("+++",)}.get(head[start] if head else "", ())
    end = next((n for n in range(start + 1, len(head)) if head[n] in ends), start)
    inner = [line for line in head[start + 1 : end] if line and not line.startswith("#")]
    if not (inner and _FIELD.fullmatch(inner[0])):
        return FrontMatter()
    found = filter(None, map(_FIELD.fullmatch, inner))
    fields = {each[1].lower(): each[2] or each[3] or each[4] for each in found}
    title, date = fields.get("title"), fields.get("date")
    return FrontMatter(end + 1, title, date, len(inner) > bool(title) + ("date" in fields))
