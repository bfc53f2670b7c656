"""Makes the characters harmless that could steer a terminal, reorder or hide text, or break a line.

Every surface that shows stored text spells them out with this, and adds only what its own syntax needs.
"""

import json
import re
from collections.abc import Callable

_UNPRINTABLE = re.compile(
    "["
    "\x00-\x1f\x7f-\x9f"  # control characters, among them the tab and most line ends
    "\u2028\u2029"  # the line and paragraph separators
    "\u202a-\u202e\u2066-\u2069"  # changes of direction
    "\u200b\u2060-\u2065\ufeff\U000e0000-\U000e007f"  # characters without width, and tags
    "\ud800-\udfff\ufffe\uffff"  # halves of surrogate pairs, and non-characters
    "]"
)


def _json_escape(character: str) -> str:
    return json.dumps(character)[1:-1]


def spell_out(text: str, spelling: Callable[[str], str] = _json_escape, keep: str = "") -> str:
    """Replaces each unprintable character, but for those in `keep`, with its spelling: by default, JSON's escape."""
    return _UNPRINTABLE.sub(lambda found: found[0] if found[0] in keep else spelling(found[0]), text)


def json_for_prompt(value: object) -> str:
    """One compact line of JSON that reads back exactly. No text in it can open or close a tag around it."""
    line = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return spell_out(line).replace("<", "\\u003c")
