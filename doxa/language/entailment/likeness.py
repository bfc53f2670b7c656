"""Guesses about a space's own properties, by how like their examples the words around a mention are."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import inf

from doxa.language.entailment.glosses import Gloss, filled
from doxa.language.entailment.guesses import OF_ONE_SENTENCE, SURE, SURER, Guess
from doxa.language.entailment.mentions import OPEN_KINDS, Mention
from doxa.language.sentences import Span

_CLEAR_LIKENESS, _CLEAR_LEAD_LIKENESS = 0.5, 0.7
"""If the object could be anything, its context or its lead must be this like an example. Entailment passes too many."""
_LEAST_LIKENESS = 0.34
_NARROW_KIND = 0.25
"""Added to the likeness of a mention of a narrow kind, such as a known place or a listed pet."""

Likeness = Callable[[str, str], float]
"""Of a mention's context or lead, and a filled example."""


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
            needed = _needed(mention, gloss, is_narrow, score, leads[gloss.predicate])
            scored.append(
                (score, Guess(gloss, mention.value, mention.span, mention.sentence, needed, max(needed, SURER)))
            )
    chosen, counts = dict[tuple[str, str, Span], Guess](), Counter[Span]()
    for score, guess in sorted(scored, key=lambda each: each[0], reverse=True):
        key = guess.gloss.predicate, str(guess.value).lower(), guess.sentence
        if score >= _LEAST_LIKENESS and key not in chosen and counts[guess.sentence] < OF_ONE_SENTENCE:
            chosen[key] = guess
            counts[guess.sentence] += 1
    return list(chosen.values())


def _needed(mention: Mention, gloss: Gloss, is_narrow: bool, likeness: float, lead_likeness: float) -> float:
    preposition = mention.preposition
    if preposition == "off":
        return inf  # the model takes "taken me off the tablets" to say that I take them
    if is_narrow:
        return SURE
    is_object = preposition is None or preposition in gloss.example.split()  # one does not buy the auction
    has_clear_lead = lead_likeness >= _CLEAR_LEAD_LIKENESS and preposition is None
    return SURER if is_object and (likeness >= _CLEAR_LIKENESS or has_clear_lead) else inf
