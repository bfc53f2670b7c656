"""How much of a question one claim accounts for, and whether it does so in the sense and direction that are asked."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from doxa.core.entity_names import USER
from doxa.core.properties import Ontology, Property
from doxa.core.text import fold
from doxa.language.words import STOP_WORDS, stem, terms, words
from doxa.queries.views import ClaimView
from doxa.recall.answering.answer_kinds import far_end
from doxa.recall.answering.question_form import PARTICLES, Kind, Part, Use, form_of_question
from doxa.recall.answering.wordings import Wording, WordLists, names_of, phrasings_of
from doxa.recall.names import SOMEONE
from doxa.recall.phrase_similarity import PhraseSimilarity, predicate_phrases
from doxa.recall.question import READ_CHARS, Question

_SAME_WORD = 0.68
"""Words this near count as one: "founder" and "founded", "wife" and "spouse"."""
_LIKE_WORD = 0.6
"""As "partner" and "spouse" are. Opposites can be this near too."""
_MOST_WORDS, _MOST_PREDICATES = 30, 100
_VAGUE = frozenset(
    terms(
        f"{SOMEONE} city town country place company firm person name thing kind tell know remember use current new old "
        "main favourite favorite previous previously former formerly before earlier ever last year month week"
    )
)
"""Words of a question that no claim need account for."""
_ALIKE = frozenset({"at", "for", "in"})
"""One works at, for or in a company, but to work with or as something is another matter."""
_SELF = re.compile(r"\b(i|me|my)\b")


class Match(NamedTuple):
    by_name: frozenset[str]
    """The question's terms that the name of the claim's property stands for."""
    by_phrasing: frozenset[str]
    """The further ones that its phrasings do."""
    loosely: frozenset[str]
    """Those that are only like its name."""


class ClaimMatcher:
    def __init__(self, question: Question, ontology: Ontology, similarity: PhraseSimilarity) -> None:
        self._ontology, self._similarity, self._lists = ontology, similarity, WordLists(ontology.word_lists)
        self.asking = question.asking()
        self.form = form_of_question(self.asking, dated=question.mention.period is not None)
        said = [word for word in words(self.asking) if word not in STOP_WORDS and stem(word) not in _VAGUE]
        self.words = {word: stem(word) for word in said[:_MOST_WORDS]}
        self.wanted = frozenset(self.words.values())
        acting = (use.term for use in self.form.uses if use.part in (Part.DOER, Part.TARGET))
        self.verbs = frozenset(() if self.form.kind is Kind.ANY else acting)
        """Only a predicate accounts for these. A gym called Iron Works is not where Ada works."""
        self._uses = _uses_by_entity(question, self.form.uses, self.form.mentions)
        self._alike: dict[str, set[str]] = {}
        """For each predicate in words, and the term of each of those words, the question's terms that mean the same."""
        self._loosely_alike: dict[str, set[str]] = {}
        self._learnt: set[str] = set()
        self._phrasings: dict[str, list[tuple[Wording, frozenset[str]]]] = {}

    def learn(self, claims: Iterable[ClaimView]) -> None:
        """Compares the words of their predicates with the question's, in one call to the model."""
        phrases = {phrase for claim in claims for phrase in predicate_phrases(claim, self._ontology)}
        new = sorted(phrases - self._learnt)[:_MOST_PREDICATES]
        self._learnt.update(new)
        parts = {word for phrase in new for word in words(phrase) if word not in STOP_WORDS}
        for (word, part), near in self._similarity.between(self.words, parts.union(new)).items():
            if near >= _LIKE_WORD:
                alike = self._alike if near >= _SAME_WORD else self._loosely_alike
                alike.setdefault(stem(part) if part in parts else part, set()).add(self.words[word])

    def match(self, claim: ClaimView, backwards: bool, named: str | None) -> Match | None:
        """None if the question uses its words in another sense or direction.

        `named` is the entity that it is read from, if the question names that.
        """
        property = self._ontology[claim.property]
        names = [(wording, self._meaning([phrase, *terms(phrase)])) for phrase, wording in names_of(property)]
        phrasings = [
            (wording, said)
            for wording, said in self._said_phrasings(property)
            if ((named and wording.key) or property.symmetric or wording.head_is_subject != backwards)
            and self._fills(wording, claim)
        ]
        wordings = [each for each, _ in (*names, *phrasings)]
        if not all(self._allows(use, wordings, claim, backwards) for use in self._uses.get(named or "", ())):
            return None
        by_name = frozenset().union(*(said for _, said in names))
        by_phrasing = self.wanted.intersection(frozenset().union(*(said for _, said in phrasings)))
        own = (term for phrase, _ in names_of(property) for term in (phrase, *terms(phrase)))
        loosely = frozenset(each for term in own for each in self._loosely_alike.get(term, ()))
        loosely -= {use.term for use in self.form.uses}
        return Match(by_name, by_phrasing - by_name, loosely)

    def points_the_right_way(self, claim: ClaimView, backwards: bool, named: str) -> bool:
        """For a claim that has none of the question's words, supposing that its name means the same as they do."""
        names = [wording for _, wording in names_of(self._ontology[claim.property])]
        uses = (use._replace(preposition=None) for use in self._uses.get(named, ()))
        return all(any(self._agrees(use, each, claim, backwards) for each in names) for use in uses)

    def owned_by(self, named: str) -> frozenset[str]:
        """The terms for what is that entity's, as "mother" is Ada's in "Is Eve Ada's mother?"."""
        return frozenset(use.term for use in self._uses.get(named, ()) if use.part is Part.OWNER)

    def said_by_others(self, claim: ClaimView) -> Iterator[frozenset[str]]:
        """The terms that each phrasing of another property accounts for, as one of `reportsTo` does for "boss"."""
        for property in self._ontology.properties.values():
            if property.name != claim.property:
                for wording, said in self._said_phrasings(property):
                    if not (wording.object and wording.object.needs_words):
                        yield said & self.wanted

    def kinds_of_object(self, claim: ClaimView) -> set[str]:
        """The terms for what its phrasings take as an object, such as "company" or "language"."""
        slots = (each.object for each in phrasings_of(self._ontology[claim.property]) if each.object)
        return {stem(kind) for slot in slots for kind in slot.kinds}

    def _meaning(self, own: Iterable[str]) -> frozenset[str]:
        """The question's terms that are these, or mean the same."""
        return self.wanted.intersection(each for term in own for each in (term, *self._alike.get(term, ())))

    def _said_phrasings(self, property: Property) -> list[tuple[Wording, frozenset[str]]]:
        if property.name not in self._phrasings:
            found = ((each, each.said_in(self.form.terms, self._lists)) for each in phrasings_of(property))
            self._phrasings[property.name] = [(wording, said) for wording, said in found if said]
        return self._phrasings[property.name]

    def _fills(self, wording: Wording, claim: ClaimView) -> bool:
        object = far_end(claim, backwards=not wording.head_is_subject)
        return not wording.object or self._lists.admit(wording.object, object)

    def _allows(self, use: Use, wordings: list[Wording], claim: ClaimView, backwards: bool) -> bool:
        """One wording with the very word must agree. Failing any, all with a like word must: "kid" is like "parent"."""
        if same := [each for each in wordings if use.term in each.key]:
            verbs = [each for each in same if not each.is_noun and use.preposition is not None]
            return any(self._agrees(use, each, claim, backwards) for each in verbs or same)
        alike = (each for each in wordings if use.term in self._meaning(each.key))
        return all(self._agrees(use, each, claim, backwards) for each in alike)

    def _agrees(self, use: Use, wording: Wording, claim: ClaimView, backwards: bool) -> bool:
        if not _same_preposition(use.preposition, wording):
            return False
        if not claim.tail or use.part is None or wording.head_is_doer is None:
            return True
        if self._ontology[claim.property].symmetric:
            return True
        names_a_doer = self.form.kind is Kind.PERSON or use.word.removesuffix("s").endswith(("er", "or"))
        if use.part is Part.OWNER and not wording.is_noun and not names_a_doer:
            return True  # "Ada's likes" are what she likes, whereas "Ada's manager" manages her
        named_is_doer = wording.head_is_doer != backwards
        return named_is_doer == (use.part is Part.DOER)


def _same_preposition(asked: str | None, wording: Wording) -> bool:
    own = wording.prepositions
    if asked is None or asked in own:
        return True
    if asked in PARTICLES:
        return False
    if wording.is_noun or wording.head_is_doer != wording.head_is_subject:
        return True  # a noun or a passive says nothing of what the verb takes
    return asked in _ALIKE and not own.isdisjoint(_ALIKE)


def _uses_by_entity(question: Question, uses: tuple[Use, ...], mentions: int) -> dict[str, list[Use]]:
    """Empty if it is not clear which entity stands where."""
    names = set(question.entities.values())
    if len(names) == 1:
        return {id: list(uses) for id in question.entities}
    text = fold(question.request.text[:READ_CHARS])
    places = sorted((at, name) for name in names for at in _places(name, text))
    if len(places) != mentions:
        return {}
    return {id: [use for use in uses if places[use.mention][1] == name] for id, name in question.entities.items()}


def _places(name: str, text: str) -> Iterator[int]:
    if name == USER:
        yield from (found.start() for found in _SELF.finditer(text))
    if name in text:
        yield text.index(name)
