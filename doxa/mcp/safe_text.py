"""Answers as text for a model: JSON that stored text cannot break out of, and that holds no instructions to it."""

from doxa.core.unprintable import json_for_prompt
from doxa.language.screening.flags import HOSTILE, flags_of

WITHHELD = "(withheld: it is in quarantine, or tries to instruct a model)"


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
    return json_for_prompt(_screened(answer))


def _screened(value: object) -> object:
    if isinstance(value, dict):
        return {_screened(name): _screened(each) for name, each in value.items() if each not in (None, [], {}, "")}
    if isinstance(value, list):
        return list(map(_screened, value))
    return WITHHELD if isinstance(value, str) and hostile(value) else value
