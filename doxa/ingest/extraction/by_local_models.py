"""Claims from the words of an observation, by two small models that run on this machine."""

from collections.abc import Callable, Sequence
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
from doxa.language.entailment.mentions import mentions_in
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
    """Of the examples."""


class LocalModels:
    def __init__(self, runner: Runner, model: str | None) -> None:
        """`model` judges entailment. Likeness is always by one embedding model, whose scale the thresholds fit."""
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
        found = self._guesses(text, said_at, by_rules, vocabulary)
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

    def _guesses(
        self, text: str, said_at: Instant, by_rules: Sequence[ClaimInput], vocabulary: Vocabulary
    ) -> list[guesses.Guess]:
        kinds = {kind for each in vocabulary.glosses for kind in each.kinds}
        lists = phrasebook(vocabulary.ontology).lists
        mentions = list(mentions_in(text, said_at, kinds, english(), lists))
        vectors = vocabulary.vectors | _embedded(
            self.runner, [text for each in mentions for text in (each.context, each.lead)]
        )
        found = guesses.likeliest(mentions, vocabulary.glosses, lambda one, other: float(vectors[one] @ vectors[other]))
        return [each for each in found if not any(_covers(claim, each) for claim in by_rules)]


def _covers(claim: ClaimInput, guess: guesses.Guess) -> bool:
    """What the rules have read is left to them, since they also read its dates and endings."""
    (start, end), (first, last) = claim.span or (0, 0), guess.mention.span
    same_words = not set(terms(str(claim.object or claim.value))).isdisjoint(terms(str(guess.mention.value)))
    is_past = claim.end is not None or claim.negated
    return start < last and first < end and (same_words or is_past or claim.predicate == guess.gloss.predicate)


@lru_cache(maxsize=8)
def _vocabulary(runner: Runner, ontology: Ontology, documents: tuple[Document, ...]) -> Vocabulary:
    glosses = glosses_of(ontology, documents, english())
    return Vocabulary(ontology, glosses, _embedded(runner, [filled(each.example) for each in glosses]))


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
    mention, gloss, quote = guess.mention, guess.gloss, text[slice(*guess.mention.sentence)]
    object, value = (None, mention.value) if gloss.takes_value else (str(mention.value), None)
    claim = ClaimInput(speaker, gloss.predicate, object, value, quote=quote)
    claim.span = mention.sentence
    claim.sure = guess.is_sure(chance, ontology.is_single_valued(gloss.predicate))
    return claim
