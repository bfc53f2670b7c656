"""Claims from the words of an observation, by small models that run on this machine."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from doxa.core.errors import DoxaError
from doxa.core.properties import Ontology
from doxa.core.text import fold
from doxa.core.time import Instant
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.extraction.by_rules import phrasebook
from doxa.ingest.extraction.lexicon import english
from doxa.language.entailment import guesses
from doxa.language.entailment.glosses import Gloss, filled
from doxa.language.entailment.likeness import likeliest
from doxa.language.entailment.mentions import mentions_in
from doxa.language.entailment.tag import Tag
from doxa.language.entailment.tagged import tagged_guesses
from doxa.language.extraction.own_words import own_sentences, without_quotations
from doxa.language.words import terms
from doxa.models.runner import DEFAULT_EMBEDDING_MODEL, Runner
from doxa.ontology.documents import Document
from doxa.ontology.glosses import glosses_of

Vector = NDArray[numpy.float32]

_PAIRS_AT_ONCE = 4
"""About half a second's work, after which it gives way to requests."""


class Reading(NamedTuple):
    claims: list[ClaimInput]
    refuted: list[ClaimInput]
    """Those of the rules that do not follow from their sentence."""


class Vocabulary(NamedTuple):
    """An ontology as the models see it."""

    ontology: Ontology
    glosses: list[Gloss]
    vectors: dict[str, Vector]
    """Of the examples that the tagger does not know."""


class LocalModels:
    def __init__(self, runner: Runner, model: str | None) -> None:
        """`model` judges entailment, and with Doxa's adapter it is the tagger.

        Likeness is always by one embedding model, whose scale the thresholds fit.
        """
        self.runner, self.model = runner, model

    def vocabulary(self, ontology: Ontology, documents: tuple[Document, ...]) -> Vocabulary:
        return _vocabulary(self.runner, ontology, documents)

    def read(
        self,
        text: str,
        speaker: str,
        said_at: Instant,
        by_rules: Sequence[ClaimInput],
        vocabulary: Vocabulary,
        pause: Callable[[], object],
    ) -> Reading:
        """`pause` is called before each piece of work. It raises ModelError if a model fails."""
        every = [*self._by_likeness(text, said_at, vocabulary), *self._by_tagger(text, said_at, vocabulary, pause)]
        found = [each for each in every if not any(_covers(claim, each) for claim in by_rules)]
        doubted = _worth_checking(text, speaker, by_rules, vocabulary)
        pairs, chances = [*(each.pair(text) for each in found), *(pair for _, pair in doubted)], list[float]()
        for at in range(0, len(pairs), _PAIRS_AT_ONCE):
            pause()
            chances += self.runner.entailments(self.model or "", pairs[at : at + _PAIRS_AT_ONCE])
        claims = []
        for guess, chance in guesses.kept(found, chances[: len(found)]):
            with suppress(DoxaError):  # such as a name that is too long
                claims.append(_claim(guess, chance, text, speaker, vocabulary.ontology))
        checked = zip(doubted, chances[len(found) :], strict=True)
        return Reading(
            sorted(
                (each for each in claims if fold(each.object or "") != fold(speaker)),
                key=lambda each: each.span or (0, 0),
            ),
            [claim for (claim, _), chance in checked if 0 < chance < guesses.REFUTED],
        )

    def _by_tagger(
        self, text: str, said_at: Instant, vocabulary: Vocabulary, pause: Callable[[], object]
    ) -> Iterator[guesses.Guess]:
        """For the built-in properties."""

        def tag(passage: str) -> list[Tag]:
            pause()
            return self.runner.tag(self.model or "", passage)

        return tagged_guesses(text, said_at, tag, vocabulary.glosses, english(), phrasebook(vocabulary.ontology).lists)

    def _by_likeness(self, text: str, said_at: Instant, vocabulary: Vocabulary) -> list[guesses.Guess]:
        """For what the space's own ontology has added."""
        if not (glosses := [each for each in vocabulary.glosses if not each.label]):
            return []
        kinds = {kind for each in glosses for kind in each.kinds}
        mentions = list(mentions_in(text, said_at, kinds, english(), phrasebook(vocabulary.ontology).lists))
        texts = [text for each in mentions for text in (each.context, each.lead)]
        vectors = vocabulary.vectors | _embedded(self.runner, texts)
        return likeliest(mentions, glosses, lambda one, other: float(vectors[one] @ vectors[other]))


def _covers(claim: ClaimInput, guess: guesses.Guess) -> bool:
    """What the rules have read is left to them, since they also read its dates and endings."""
    (start, end), (first, last) = claim.span or (0, 0), guess.span
    same_words = not set(terms(str(claim.object or claim.value))).isdisjoint(terms(str(guess.value)))
    is_past = claim.end is not None or claim.negated
    return start < last and first < end and (same_words or is_past or claim.predicate == guess.gloss.predicate)


@lru_cache(maxsize=8)
def _vocabulary(runner: Runner, ontology: Ontology, documents: tuple[Document, ...]) -> Vocabulary:
    glosses = glosses_of(ontology, documents, english())
    return Vocabulary(
        ontology, glosses, _embedded(runner, [filled(each.example) for each in glosses if not each.label])
    )


def _embedded(runner: Runner, texts: list[str]) -> dict[str, Vector]:
    texts = list(dict.fromkeys(texts))
    vectors = runner.embed(DEFAULT_EMBEDDING_MODEL, texts) if texts else []
    return {text: numpy.asarray(vector, numpy.float32) for text, vector in zip(texts, vectors, strict=True)}


def _worth_checking(
    text: str, speaker: str, by_rules: Sequence[ClaimInput], vocabulary: Vocabulary
) -> list[tuple[ClaimInput, tuple[str, str]]]:
    """The rules' claims that would end another, each with its premise and hypothesis.

    The hypothesis is the property's first example if it has one, since to refute a claim the lenient wording must fail.
    """
    hypotheses = {each.predicate: each.hypothesis for each in vocabulary.glosses}
    hypotheses |= {each.predicate: each.example for each in vocabulary.glosses[::-1] if each.example != each.hypothesis}
    sentences = own_sentences(without_quotations(text)) if by_rules else []
    found: list[tuple[ClaimInput, tuple[str, str]]] = []
    for claim in by_rules:
        holds = claim.subject == speaker and claim.end is None and not claim.negated and claim.confidence is None
        if (
            holds
            and claim.span
            and claim.predicate in hypotheses
            and vocabulary.ontology.is_single_valued(claim.predicate)
        ):
            hypothesis = filled(hypotheses[claim.predicate], str(claim.object or claim.value))
            first, last = claim.span  # one that runs over two sentences holds a correction, and is left alone
            found += (
                (claim, (text[start:end], hypothesis)) for start, end in sentences if start <= first and last <= end
            )
    return found


def _claim(guess: guesses.Guess, chance: float, text: str, speaker: str, ontology: Ontology) -> ClaimInput:
    """It has no dates of its own, so it holds from when it was said. No model decides a period."""
    gloss, quote = guess.gloss, text[slice(*guess.sentence)]
    object, value = (None, guess.value) if gloss.takes_value else (str(guess.value), None)
    claim = ClaimInput(speaker, gloss.predicate, object, value, quote=quote)
    claim.span = guess.sentence
    claim.sure = guess.is_sure(chance, ontology.is_single_valued(gloss.predicate))
    return claim
