"""Answers as text for a model: JSON that stored text cannot break out of, and that holds no instructions to it."""

import json
import re

from doxa.language.screening.flags import HOSTILE, flags_of

WITHHELD = "(withheld: it is in quarantine, or tries to instruct a model)"

_UNSAFE = re.compile("[<\x7f-\x9f\u200b\u2028-\u202e\u2060-\u2069\ufeff\ud800-\udfff\U000e0000-\U000e007f]")


class Vetted(str):
    """Doxa's own words, or stored text that has passed screening or a reviewer. All else is screened on the way out."""


def hostile(text: str) -> bool:
    return not isinstance(text, Vetted) and not HOSTILE.isdisjoint(flags_of(text))


def clipped(text: str, most: int) -> str:
    """Screened whole, since the part that gives it away may be what is cut."""
    if hostile(text):
        return Vetted(WITHHELD)
    return Vetted(text if len(text) <= most else text[: most - 1] + "\u2026")


def rendered(answer: object) -> str:
    """Fields with nothing in them are left out."""
    text = json.dumps(_screened(answer), ensure_ascii=False, separators=(",", ":"))
    return _UNSAFE.sub(lambda found: "\\u003c" if found[0] == "<" else json.dumps(found[0])[1:-1], text)


def _screened(value: object) -> object:
    if isinstance(value, dict):
        return {_screened(name): _screened(each) for name, each in value.items() if each not in (None, [], {}, "")}
    if isinstance(value, list):
        return list(map(_screened, value))
    return WITHHELD if isinstance(value, str) and hostile(value) else value
