"""What the tense of a verb, with the words that help it, says of a fact."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from doxa.language.extraction.tokens import Phrases
from doxa.language.words import stem

ADVERBS = Phrases(
    "just|also|still|now|currently|actually|really|recently|finally|already|officially|absolutely|totally|truly|"
    "always|usually|mostly|mainly|normally|typically|generally|regularly|often|definitely|personally|both|all|even|"
    "particularly|especially|primarily|honestly|genuinely|happily|successfully|previously|formerly|originally|then|"
    "very|quite|super|pretty|severely|highly|extremely|deathly|strongly|completely|simply|since|in fact"
)
_FORMS = {
    **dict.fromkeys(("am", "is", "are", "be"), ("be", "present")),
    **dict.fromkeys(("was", "were"), ("be", "past")),
    **dict.fromkeys(("has", "have"), ("have", "present")),
    "been": ("be", "past"), "being": ("be", "ing"), "had": ("have", "past"), "having": ("have", "ing"),
    "does": ("do", "present"), "did": ("do", "past"), "done": ("do", "past"), "goes": ("go", "present"),
    "led": ("lead", "past"), "woke": ("wake", "past"), "left": ("leav", "past"), "quit": ("quit", "past"),
}  # fmt: skip
_HELPERS = {
    "am": "be", "is": "be", "are": "be", "'s": "'s", "was": "was", "were": "was", "have": "have", "has": "have",
    "been": "been", "do": "do", "does": "do", "used": "used", "to": "to", "started": "began", "began": "began",
    "begun": "began", "stopped": "stopped", "quit": "stopped", "gave": "gave", "given": "gave", "up": "up",
}  # fmt: skip


class Tense(Enum):
    PRESENT = auto()
    PERFECT = auto()
    PAST = auto()
    BEGAN = auto()
    STOPPED = auto()
    FORMER = auto()


_TENSES = {
    ("", "present"): Tense.PRESENT, ("do", "present"): Tense.PRESENT, ("be", "ing"): Tense.PRESENT,
    ("'s", "ing"): Tense.PRESENT, ("have been", "ing"): Tense.PRESENT, ("'s been", "ing"): Tense.PRESENT,
    ("have", "past"): Tense.PERFECT, ("'s", "past"): Tense.PERFECT,
    ("", "past"): Tense.PAST, ("was", "ing"): Tense.PAST, ("used to", "present"): Tense.FORMER,
    **{
        (have + helper, form): tense
        for have in ("", "have ", "'s ")
        for helper, form, tense in (
            ("began", "ing", Tense.BEGAN), ("began to", "present", Tense.BEGAN),
            ("stopped", "ing", Tense.STOPPED), ("gave up", "ing", Tense.STOPPED),
        )
    },
}  # fmt: skip


class Verb(NamedTuple):
    root: str
    tense: Tense
    end: int
    adverbs: frozenset[str]
    """With "not", "longer" and "been", where they stand in it."""
    bare: bool
    """Nothing helps it, and it is in the form of an order."""


@lru_cache(maxsize=65_536)
def root_and_form(word: str) -> tuple[str, str]:
    """Its root, and whether it is present, past or in -ing."""
    if word in _FORMS:
        return _FORMS[word]
    root = stem(word)
    if word.endswith("ing") and root != word:
        return root, "ing"
    if (word.endswith("ed") and not word.endswith("eed")) or not word.startswith(root[:-1]) or word in _STRONG:
        return root, "past"
    return (root if len(word) - len(root) < 3 and not word.endswith("ly") else word), "present"


_STRONG = frozenset("built spent sent made paid said taken given driven ridden grown known drawn eaten met".split())


def verbs_at(words: tuple[str, ...], at: int, implied: str = "") -> Iterator[Verb]:
    """Each way to read the words from there as a verb. `implied` is a helper that the speaker left out."""
    helpers, adverbs = implied.split(), set[str]()
    while at < len(words) and len(helpers) < 4:
        word = words[at]
        if end := ADVERBS.end(words, at) or _NEGATIONS.end(words, at):
            adverbs.add(words[end - 1])
            at = end
            continue
        for root, form in (("be", "present"), ("have", "present")) if word == "'s" else (root_and_form(word),):
            if tense := _TENSES.get((" ".join(helpers), form)):
                bare = not helpers and form == "present" and not word.endswith("s")
                if root != "be":
                    yield Verb(root, tense, at + 1, frozenset(adverbs), bare)
                    continue
                end, later = at + 1, adverbs | {"been"}.intersection([word])
                while further := ADVERBS.end(words, end) or _NEGATIONS.end(words, end):
                    later.add(words[(end := further) - 1])
                yield Verb(root, tense, end, frozenset(later), bare)
        if word not in _HELPERS:
            return
        helpers.append(_HELPERS[word])
        adverbs |= {"been"}.intersection(helpers)
        at += 1


_NEGATIONS = Phrases("not|no longer")
