"""Counts the times that an agent erased something, as its transcript shows them."""

import re
from pathlib import Path

_ANSWER = re.compile(rb'\{\\*"erased\\*":\{\\*"claims\\*":\d')
"""The answer of the tool `forget`, as a transcript quotes it."""
_CURSOR_LINE = re.compile(rb'\{\s*"role"\s*:\s*"assistant"')
_CURSOR_CALL = re.compile(rb'"type"\s*:\s*"tool_use"')
_FORGET = re.compile(rb"(?<![a-z])forget\b")
_ERASE, _DRY_RUN = (re.compile(rb'\b%b\\*"?\s*:\s*\\*"?[Tt]rue' % name) for name in (rb"erase", rb"dry_?[Rr]un"))


def erasures_in(transcript: Path) -> int:
    """Cursor keeps no answers of tools, so there a call counts, even one that failed."""
    count, call = 0, b""
    with transcript.open("rb") as lines:
        for line in lines:
            count += bool(_ANSWER.search(line))
            if call and line[:1] in b" \t":  # in Cursor's plain text, a call's arguments are indented below it
                call += line
                continue
            count += _erases(call)
            call = line if line.startswith(b"[Tool call]") else b""
            if _CURSOR_LINE.match(line):
                count += any(map(_erases, _CURSOR_CALL.split(line)[1:]))
    return count + _erases(call)


def _erases(call: bytes) -> bool:
    return bool(_FORGET.search(call) and _ERASE.search(call) and not _DRY_RUN.search(call))
