"""Any claim as an English sentence, from the name of its predicate."""

import re

from doxa.language.extraction.lexicon import Lexicon
from doxa.language.words import STOP_WORDS, spoken


def in_words(subject: str, predicate: str, target: str, ended: bool, lexicon: Lexicon) -> str:
    """The subject may be "I". `worksAt` gives "I work at", `hasPet` "My pet is", and `siblingOf` "I am sibling of"."""
    first, *rest = spoken(predicate).split() or [predicate]
    is_own, tag, leads_on = subject == "I", lexicon.tags.get(first), bool(rest) and rest[-1] in STOP_WORDS
    be, no_longer = "am" if is_own else "is", "no longer" if ended else ""
    if first == "has" and rest and not leads_on:
        words = ["My" if is_own else f"{subject}'s", *rest, "is", no_longer]
    elif first == "is":
        words = [subject, be, no_longer, *rest]
    elif first.endswith("s") and not first.endswith("ss") and first != "was":
        words = [subject, no_longer, _plain_form(first) if is_own else first, *rest]
    elif tag in ("VBD", "MD") or (not leads_on and (tag == "VBN" or first.endswith("ed"))):
        words = [subject, no_longer, first, *rest]
    else:
        words = [subject, be, no_longer, first, *rest]
    return " ".join(filter(None, [*words, target])) + "."


def _plain_form(verb: str) -> str:
    if verb == "has":
        return "have"
    return re.sub("(?<=..)ies$", "y", re.sub("(?:(?<=ss|sh|ch)|(?<=[xo]))es$|(?<!..ie)s$", "", verb))
