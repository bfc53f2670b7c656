"""From mentions to claims. A quick model of meaning picks a few guesses, and a slow one of entailment judges them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from doxa.language.entailment.glosses import Gloss, filled
from doxa.language.entailment.mentions import OPEN_KINDS, Mention
from doxa.language.sentences import Span

SURE = 0.95
"""A claim goes live if the model gives its entailment this chance."""
_SURER = 0.975
"""It takes this much if the claim would end another, or if its object could be anything."""
_CLEAR_LIKENESS, _CLEAR_LEAD_LIKENESS = 0.5, 0.7
"""With such an object, its context or its lead must also be this like an example. The model alone passes too many."""
POSSIBLE = 0.6
"""Below this, a guess is dropped. Above it, one that is not sure goes to quarantine."""
REFUTED = 0.01
"""Below this, a claim that the rules found goes to quarantine."""
OF_ONE_SENTENCE = 5
"""The most guesses that the slow model is asked about for one sentence."""
_LEAST_LIKENESS = 0.34
_NARROW_KIND = 0.25
"""Added to the likeness of a mention of a narrow kind."""

Likeness = Callable[[str, str], float]
"""Of a mention's context or lead, and a filled example."""


class Guess(NamedTuple):
    mention: Mention
    gloss: Gloss
    likeness: float
    """Of the words around the mention and the gloss's example, with the bonus for a narrow kind."""
    is_narrow: bool
    """The mention is of a narrow kind that the gloss asks for, such as a known place or a listed pet."""
    lead_likeness: float
    """Of the words that lead up to the mention and the nearest example of the property."""

    def is_sure(self, chance: float, replaces: bool) -> bool:
        if self.mention.preposition == "off":
            return False  # the model takes "taken me off the tablets" to say that I take them
        if self.is_narrow:
            return chance >= (_SURER if replaces else SURE)
        preposition = self.mention.preposition  # one buys at an auction, and does not buy the auction
        is_object = preposition is None or preposition in self.gloss.example.split()
        has_clear_lead = self.lead_likeness >= _CLEAR_LEAD_LIKENESS and preposition is None
        is_clear = self.likeness >= _CLEAR_LIKENESS or has_clear_lead
        return chance >= _SURER and is_clear and is_object

    def pair(self, text: str) -> tuple[str, str]:
        """The premise and the hypothesis."""
        return text[slice(*self.mention.sentence)], filled(self.gloss.hypothesis, text[slice(*self.mention.span)])


def likeliest(mentions: Iterable[Mention], glosses: Sequence[Gloss], likeness: Likeness) -> list[Guess]:
    """For each sentence, the few whose words around the mention are most like an example of the property."""
    examples = [(each, filled(each.example), frozenset(each.kinds)) for each in glosses]
    scored = []
    for mention in mentions:
        fitting = [(gloss, example, shared) for gloss, example, kinds in examples if (shared := mention.kinds & kinds)]
        leads = defaultdict[str, float](float)
        for gloss, example, _ in fitting:
            leads[gloss.predicate] = max(leads[gloss.predicate], likeness(mention.lead, example))
        for gloss, example, shared in fitting:
            is_narrow = not shared <= OPEN_KINDS
            score = likeness(mention.context, example) + (_NARROW_KIND if is_narrow else 0)
            scored.append(Guess(mention, gloss, score, is_narrow, leads[gloss.predicate]))
    chosen, counts = dict[tuple[str, str, Span], Guess](), Counter[Span]()
    for guess in sorted(scored, key=lambda each: each.likeness, reverse=True):
        sentence = guess.mention.sentence
        key = guess.gloss.predicate, str(guess.mention.value).lower(), sentence
        if guess.likeness >= _LEAST_LIKENESS and key not in chosen and counts[sentence] < OF_ONE_SENTENCE:
            chosen[key] = guess
            counts[sentence] += 1
    return list(chosen.values())


def kept(guesses: Sequence[Guess], chances: Sequence[float]) -> Iterator[tuple[Guess, float]]:
    """The same words give one claim. The guesses come the likeliest first, and that order decides among sure ones."""
    taken: list[Span] = []
    for guess, chance in sorted(zip(guesses, chances, strict=True), key=lambda each: -min(each[1], _SURER)):
        start, end = guess.mention.span
        if chance >= POSSIBLE and not any(first < end and start < last for first, last in taken):
            taken.append((start, end))
            yield guess, chance
