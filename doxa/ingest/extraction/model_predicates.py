"""The predicates that a language model may use: the ontology's, those that the space has used, and a few new ones."""

import re
from collections.abc import Iterable, Mapping

from doxa.core.properties import Ontology
from doxa.core.text import fold_predicate
from doxa.ingest.extraction.model_prompt import Meaning
from doxa.language.words import STOP_WORDS, spoken, stem

UNDECLARED = 200
"""A space that uses so many predicates outside its ontology gets no new one from a model."""
NEW_IN_A_PIECE = 3
_WELL_FORMED = re.compile(r"(?=.{3,40}$)[a-z]+(?: [a-z]+){0,3}")


class Predicates:
    def __init__(self, ontology: Ontology, declared: Mapping[str, Meaning], used: Iterable[str] = ()) -> None:
        """`used` are those of the space's statements."""
        self._ontology = ontology
        own = () if ontology.strict else used
        self._undeclared = {fold_predicate(each): each for each in own if not ontology.predicate(each)}
        plain = [each for each in self._undeclared.values() if _is_plain(each)]
        self.meanings = {**declared, **dict.fromkeys(plain, Meaning("", None))}
        """What the model is offered."""
        self._by_signature = {_signature(name): name for name in reversed(self.meanings)}

    @property
    def has_room(self) -> bool:
        return not self._ontology.strict and len(self._undeclared) < UNDECLARED

    def existing(self, spelling: str) -> str | None:
        """The name of the one that it spells, or puts in another form, as "is allergic to" does `allergicTo`."""
        if known := self._ontology.predicate(spelling):
            return known.name
        return self._undeclared.get(fold_predicate(spelling)) or self._by_signature.get(_signature(spelling))

    def add(self, spelling: str) -> str | None:
        """Gives its name in camel case, or None unless it is one to four plain words."""
        if not _is_plain(spelling):
            return None
        first, *others = spoken(spelling).split()
        name = first + "".join(map(str.capitalize, others))
        self._undeclared[fold_predicate(name)] = self._by_signature[_signature(name)] = name
        self.meanings[name] = Meaning("", None)
        return name


def _is_plain(name: str) -> bool:
    return bool(re.fullmatch("[A-Za-z_ -]+", name) and _WELL_FORMED.fullmatch(spoken(name)))


def _signature(name: str) -> tuple[str, ...]:
    """A preposition and a past tense count: `worksOn` and `workedAt` are not `worksAt`."""
    words = [each for each in spoken(name).split() if each not in ("a", "an", "the")]
    if len(words) > 1 and (words[0] in ("has", "have") or (words[0] == "is" and words[-1] in STOP_WORDS)):
        del words[0]
    return tuple(each if each.endswith("ed") else stem(each) for each in words)
