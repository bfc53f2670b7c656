"""A property put into words that a model can check, such as "My home is in {place}"."""

import re
from typing import NamedTuple

from doxa.language.extraction.lexicon import Lexicon
from doxa.language.extraction.verbs import root_and_form

BLANK = "something"
SLOT = re.compile(r"\{([^{}]*)\}")
_PREPOSITIONS = frozenset("about as at by for from in into of on to with".split())


class Gloss(NamedTuple):
    predicate: str
    takes_value: bool
    hypothesis: str
    """What a sentence must entail. The more it demands, the fewer wrong claims pass."""
    example: str
    """One way in which people say it. Its slot names the kinds of object that it can have."""
    label: str | None = None
    """The tagger's name for a built-in property. A gloss without one is found by its likeness to the example."""

    @property
    def kinds(self) -> list[str]:
        return kinds_in(self.example)


def kinds_in(template: str) -> list[str]:
    return [kind.strip().lower() for slot in SLOT.findall(template) for kind in slot.split("|")]


def filled(template: str, target: str = BLANK) -> str:
    return SLOT.sub(lambda _: target, template).rstrip(".") + "."


def from_label(label: str, takes_value: bool, lexicon: Lexicon) -> str:
    """ "Drives" gives "I drive {...}", "has dentist" "My dentist is {...}", and "allergic to" "I am allergic to"."""
    slot = "{number|money|name|thing}" if takes_value else "{name|thing}"
    first, *rest = SLOT.sub("", label).lower().split() or ["relation"]
    root, form = root_and_form(first)
    ends_in_preposition = (rest or [first])[-1] in _PREPOSITIONS
    if first == "is":
        words = ["I am", *rest] if ends_in_preposition else ["I am", *rest, "of"]
    elif first == "has" and rest and not ends_in_preposition:
        words = ["My", *rest, "is"]
    elif form == "past" or lexicon.tags.get(first) in ("VBD", "VBN"):
        words = ["I am" if rest[-1:] in (["by"], ["to"], ["with"]) else "I", first, *rest]
    elif first.endswith("s") and root != first:
        words = ["I", root, *rest]
    else:
        words = ["I am", first, *rest] if ends_in_preposition else ["My", first, *rest, "is"]
    return " ".join([*words, slot])
