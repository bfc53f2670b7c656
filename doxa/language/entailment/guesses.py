"""A guess at a claim about a speaker, and what a model of entailment must say of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from doxa.core.text import Value
from doxa.language.entailment.glosses import Gloss, filled
from doxa.language.sentences import Span

SURE = 0.95
"""The chance of entailment that a claim needs, where nothing else speaks for it."""
SURER = 0.975
"""Such a claim needs this much if it would end another, or if its object could be anything."""
POSSIBLE = 0.6
"""Below this, a guess is dropped. Above it, one that is not sure goes to quarantine."""
REFUTED = 0.01
"""Below this, a claim that the rules found goes to quarantine."""
OF_ONE_SENTENCE = 5
"""The most guesses that the model is asked about for one sentence, from the tagger and again by likeness."""


class Guess(NamedTuple):
    gloss: Gloss
    value: Value
    span: Span
    sentence: Span
    needed: float
    """The chance of entailment with which it goes live. It is infinite if the guess is too weak for that."""
    needed_to_replace: float
    """The same, if it would end another claim."""

    def is_sure(self, chance: float, replaces: bool) -> bool:
        return chance >= (self.needed_to_replace if replaces else self.needed)

    def pair(self, text: str) -> tuple[str, str]:
        """The premise and the hypothesis."""
        return text[slice(*self.sentence)], filled(self.gloss.hypothesis, text[slice(*self.span)])


def kept(guesses: Sequence[Guess], chances: Sequence[float]) -> Iterator[tuple[Guess, float]]:
    """The same words give one claim. The guesses come the likeliest first, and that order decides among sure ones."""
    taken: list[Span] = []
    for guess, chance in sorted(zip(guesses, chances, strict=True), key=lambda each: -min(each[1], SURER)):
        start, end = guess.span
        if chance >= POSSIBLE and not any(first < end and start < last for first, last in taken):
            taken.append((start, end))
            yield guess, chance
