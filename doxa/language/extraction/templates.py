"""The language in which phrasings are written: `{subject} (lives|resides) in [the] {object:place}`."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import bad_input, shown
from doxa.core.text import fold_predicate, nearest
from doxa.language.extraction.tokens import words_in

TEMPLATE_CHARS = 500
TEMPLATE_PARTS = 20
PHRASINGS = 5_000
LISTED_WORDS = 100_000
ENTRY_WORDS = 8

ROLES = ("subject", "object", "value", "only", "former", "context")
KINDS = (
    "name place institution vehiclename thing topic activity verbphrase text streetaddress number money measurement "
    "date futuredate time version howlong"
).split()
_USUAL = {"subject": (), "object": ("name", "thing"), "former": ("name", "thing"), "context": ("thing",)}
_PART = re.compile(r"\{([^][(){}]*)\}(['\u2019]s\b)?|\(([^][(){}]*)\)|\[([^][(){}]*)\]|([^][(){}|\s]+)|(\S)")


class Words(NamedTuple):
    choices: tuple[tuple[str, ...], ...]
    optional: bool = False
    verb: bool = False
    """Each choice starts with the verb of the sentence, which may stand in any tense."""

    @property
    def needs_words(self) -> bool:
        return not self.optional


class Slot(NamedTuple):
    role: str | None
    """None for what is only passed over."""
    kinds: tuple[str, ...]
    possessive: bool = False
    only: bool = False
    """It is an object that takes the place of any others, though its property can have several."""

    @property
    def needs_words(self) -> bool:
        """Only a listed word fills it."""
        return bool(self.kinds) and set(self.kinds).isdisjoint(KINDS)


class Template(NamedTuple):
    parts: tuple[Words | Slot, ...]
    open_start: bool
    """It may start, or end, in the middle of a clause."""
    open_end: bool

    @property
    def replaces(self) -> bool:
        return any(isinstance(each, Slot) and each.only for each in self.parts)


@lru_cache(maxsize=2 * PHRASINGS)
def parse_template(text: str) -> Template:
    limits.at_most("Characters in a phrasing", len(text), TEMPLATE_CHARS, "Put long choices in a doxa:words list.")
    body = text.strip().replace("\u2026", "...")
    parts: list[Words | Slot] = []
    for slot, owns, choice, option, word, stray in _PART.findall(body.removeprefix("...").rstrip(".")):
        if stray:
            raise bad_input(f"The {shown(stray)} is out of place. Write (one|other), [optional] or {{slot}}, unnested.")
        parts.append(_words(choice or option or word, bool(option), parts) if not slot else _slot(slot, bool(owns)))
    limits.at_most("Parts of a phrasing", len(parts), TEMPLATE_PARTS, "Shorten it.")
    roles = [each.role for each in parts if isinstance(each, Slot) and each.role]
    if twice := next((each for each in roles if roles.count(each) > 1), None):
        raise bad_input(f"It has {{{twice}}} twice. Keep one.")
    if "subject" not in roles:
        raise bad_input("It has no {subject}. Add one, as in {subject} drives {object}.")
    if not any(each.needs_words for each in parts):
        raise bad_input("It has no word that must be there. Add one, as in {subject} drives {object}.")
    return Template(tuple(parts), body.startswith("..."), body.endswith("..."))


def check_template(text: str, lists: Collection[str], exception: bool) -> Template:
    template = parse_template(text)
    roles = [each.role for each in template.parts if isinstance(each, Slot)]
    for kind in (kind for each in template.parts if isinstance(each, Slot) for kind in each.kinds):
        if kind not in KINDS and kind not in lists:
            meant = nearest(kind, [*ROLES, *KINDS, *lists])
            advice = f"Did you mean {meant}?" if meant else f"Use one of {', '.join(KINDS)}, or list its doxa:words."
            raise bad_input(f"{shown(kind)} is no kind of slot. {advice}")
    if not exception and ("object" in roles) == ("value" in roles):
        raise bad_input("It needs exactly one of {object} and {value}, as in {subject} drives {object}.")
    return template


def _words(text: str, optional: bool, before: list[Words | Slot]) -> Words:
    choices = tuple(dict.fromkeys(words_in(each) for each in text.split("|")))
    if not all(choices):
        raise bad_input("It has an empty choice or slot. Fill it in; what may be left out goes in [square brackets].")
    last = before[-1] if before else None
    after_subject = isinstance(last, Slot) and not last.possessive and (last.role == "subject" or len(before) == 1)
    return Words(choices, optional, after_subject and not optional and all(each[0].isalpha() for each in choices))


def _slot(text: str, possessive: bool) -> Slot:
    role, colon, given = (each.strip() for each in text.partition(":"))
    if role not in ROLES:
        if colon:
            raise bad_input(f"{shown(role)} is not a slot. Use one of {', '.join(ROLES)}.")
        role, given = "", role
    role, only = ("object", True) if role == "only" else (role, False)
    kinds = tuple(fold_predicate(each) for each in given.split("|")) if given or not role else None
    return Slot(role or None, kinds or _USUAL.get(role, ("number", "name", "thing")), possessive, only)
