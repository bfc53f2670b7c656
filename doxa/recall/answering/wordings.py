"""The ways to say a property in English: its names, and the phrasings that its ontology has for extraction."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from doxa.core.properties import Phrasing, Property
from doxa.language.extraction.templates import PHRASINGS, Slot, Words, parse_template
from doxa.language.words import STOP_WORDS, spoken, stem, words
from doxa.recall.answering.question_form import PARTICLES, PREPOSITIONS, is_past

_FILLERS = (STOP_WORDS - PARTICLES) | frozenset("'s called named name now new year per via".split())
"""A phrasing has them, and a question need not."""
_LIGHT = PARTICLES | frozenset(
    map(stem, "become begin come do get give go keep land make pick run start take turn use".split())
)
"""Alone, these say nothing of which property is meant."""
_PHRASAL = frozenset({"get", "up"})
_ARTICLES = frozenset({"a", "an", "the", "my", "our", "his", "her"})

Choices = tuple[frozenset[str], ...]
"""The terms of each way to say one part of a phrasing."""


class Wording(NamedTuple):
    key: frozenset[str]
    """The terms that can be its verb, or the noun that it calls one end by."""
    is_noun: bool
    head_is_doer: bool | None
    """Whether the claim's head is the one who does what the verb says, or is what the noun says. None if unclear."""
    head_is_subject: bool
    prepositions: frozenset[str]
    """Those that lead to its object, with the verb's particles. The empty one stands for a direct object."""
    needed: tuple[Choices, ...] = ()
    """For a phrasing, what a question must have."""
    optional: frozenset[str] = frozenset()
    object: Slot | None = None
    lists: tuple[str, ...] = ()
    """Word lists, of which a question must have an entry too."""

    def said_in(self, terms: frozenset[str], word_lists: "WordLists") -> frozenset[str]:
        """The terms of a question that this phrasing accounts for. Empty unless it has all that is needed."""
        found = set[str]()
        for choices in self.needed:
            if not (said := [each for each in choices if each <= terms]):
                return frozenset()
            found.update(*said)
        if self.lists:
            if not (listed := terms & word_lists.terms(self.lists)):
                return frozenset()
            found |= listed
        if found <= _LIGHT and found != _PHRASAL:
            return frozenset()
        return frozenset(found | (self.optional & terms))


class WordLists:
    """The word lists of one ontology, each folded when it is first needed."""

    def __init__(self, lists: dict[str, tuple[str, ...]]) -> None:
        self._lists = lists

    def terms(self, names: Collection[str]) -> frozenset[str]:
        """Each entry of these lists, as its terms with spaces between."""
        return frozenset().union(*(_entries(self._lists.get(name, ())) for name in names))

    def admit(self, slot: Slot, text: str) -> bool:
        """Whether this could fill the slot. "Plays" is a way to say `hasHobby` for chess, but not for pottery."""
        return not slot.needs_words or _as_entry(text) in self.terms(slot.kinds)


@lru_cache(maxsize=256)
def _entries(entries: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(_as_entry, entries))


def _as_entry(text: str) -> str:
    return " ".join(map(stem, words(text)))


def names_of(property: Property) -> list[tuple[str, Wording]]:
    """Its name and that of its inverse, each in words."""
    names = ((property.name, True), (property.inverse, False))
    return [(spoken(name), _from_name(spoken(name), forwards)) for name, forwards in names if name]


def phrasings_of(property: Property) -> list[Wording]:
    said = (_from_phrasing(each) for each in property.phrasings if each.says in ("holds", "began"))
    return [each for each in said if each]


@lru_cache(maxsize=4096)
def _from_name(phrase: str, forwards: bool) -> Wording:
    """Reads "works at", "founded by", "has doctor", "parent of" and "manager"."""
    said = words(phrase) or [""]
    content = [each for each in said if each not in STOP_WORDS] or said
    last = said[-1] if said[-1] in PREPOSITIONS else ""
    verb = said[0] != "has" and last != "of" and (bool(last) or said[0].endswith("s") or is_past(said[0]))
    subject_is_doer: bool | None = None
    if last == "by" and is_past(content[0]):
        subject_is_doer = False
    elif last or verb:
        subject_is_doer = True
    elif said[0] == "has" or content[-1].endswith(("er", "or")):
        subject_is_doer = False
    head_is_doer = None if subject_is_doer is None else subject_is_doer == forwards
    key = frozenset(map(stem, content[:1] if verb else content))
    return Wording(key, not verb, head_is_doer, forwards, frozenset({last, *PARTICLES.intersection(said)}))


@lru_cache(maxsize=2 * PHRASINGS)
def _from_phrasing(phrasing: Phrasing) -> Wording | None:
    """None for one that has no word of its own, or that speaks of a former value."""
    parts = parse_template(phrasing.template).parts
    slots = {each.role: each for each in parts if isinstance(each, Slot)}
    object = slots.get("object") or slots.get("value")
    if not object or "former" in slots:
        return None
    is_noun, forwards = slots["subject"].possessive, not phrasing.backwards
    needed, optional = list[Choices](), set[str]()
    for part in parts:
        if isinstance(part, Words):
            choices = tuple(frozenset(_terms(each)) for each in part.choices)
            optional.update(stem(word) for each in part.choices for word in each)
            if not part.optional and all(choices):
                needed.append(choices)
    lists = slots[None].kinds if is_noun and None in slots and slots[None].needs_words else ()
    if not needed and not lists:
        return None

    required = [each for each in parts if isinstance(each, Words) and not each.optional]
    opening = next((each for each in required if all(map(_terms, each.choices))), None)
    passive = bool(opening) and _is_passive(required, opening)
    key = frozenset(_terms(each)[-1 if is_noun else 0] for each in opening.choices) if opening else frozenset()
    head_is_doer = (not is_noun and not passive) == forwards
    leading = _prepositions(parts[: parts.index(object)])
    return Wording(key, is_noun, head_is_doer, forwards, leading, tuple(needed), frozenset(optional), object, lists)


def _terms(choice: tuple[str, ...]) -> list[str]:
    return [stem(word) for each in choice if each not in _FILLERS for word in words(each) if word not in _FILLERS]


def _is_passive(required: list[Words], verb: Words | None) -> bool:
    """As "is employed (at|by)" is."""
    by = any(choice[-1] == "by" for part in required for choice in part.choices)
    return by and verb is not None and all(is_past(_first_word(choice)) for choice in verb.choices)


def _first_word(choice: tuple[str, ...]) -> str:
    return next(each for each in choice if each not in _FILLERS)


def _prepositions(before_object: tuple[Words | Slot, ...]) -> frozenset[str]:
    """The last word before the object, apart from articles, if it is a preposition. Also the particles."""
    spoken_parts = [each for each in before_object if isinstance(each, Words)]
    found = {word for part in spoken_parts for choice in part.choices for word in choice if word in PARTICLES}
    for part in reversed(spoken_parts):
        ends = {choice[-1] for choice in part.choices} - _ARTICLES
        found |= ends & PREPOSITIONS
        if ends and not part.optional:
            return frozenset(found | ({""} if ends - PREPOSITIONS else set()))
    return frozenset(found | {""})
