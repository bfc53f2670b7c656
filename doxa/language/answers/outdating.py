"""The words of a later turn that may have outdated a claim of its speaker, and what a model must find in them."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from doxa.core.time import Instant
from doxa.language.answers.announcements import announcements
from doxa.language.answers.changes import tells_of_change
from doxa.language.answers.clauses import ABOUT_NOW
from doxa.language.answers.values import mentions
from doxa.language.answers.windows import Window
from doxa.language.entailment.glosses import filled
from doxa.language.entailment.guesses import REFUTED, SURE
from doxa.language.extraction.tokens import Phrases, words_in
from doxa.language.sentences import Span

_NEGATIONS = Phrases("not|never")
_BEFORE_NO_LONGER = re.compile(r"(I am|I|My .+? is)\b( currently)?")


class Watched(NamedTuple):
    """A claim as these rules see it."""

    value: str
    wordings: Sequence[str]
    """Ways to say its property, each with a slot, such as "I work for {name}"."""
    changes: Phrases
    ends: Phrases
    """With `changes`, the ontology's words that announce a successor or an end."""


class Suspicion(NamedTuple):
    span: Span
    hypotheses: tuple[str, ...] = ()
    """The words must entail one of these. With none, the rules are enough."""
    least_chance: float = 0
    needs_model: bool = False
    """Otherwise a model can only refute it."""


def may_end_something(text: str) -> bool:
    return _NEGATIONS.within(words_in(text)) or tells_of_change(text, ending_only=False)


def suspicions(
    windows: Sequence[Window], claim: Watched, stated_at: Instant, is_place: Callable[[str], bool]
) -> Iterator[Suspicion]:
    """A value's name beside a word that ends things proves little, as "Odalys left early" shows. So a model decides."""
    value, changes, ends = claim.value, claim.changes, claim.ends
    for each in announcements(windows, value, stated_at, changes, ABOUT_NOW, is_place, ends, leaves=None):
        words = words_in(each.text)
        if changes.within(words) or ends.within(words):
            yield Suspicion(each.sentence_span)
        else:  # it is the successor's name
            yield Suspicion(each.sentence_span, tuple(filled(own, each.text) for own in claim.wordings), REFUTED)
    ended = tuple(filled(no_longer(each), value) for each in claim.wordings)
    for window in windows:
        if mentions(window.text, value) and may_end_something(window.text):
            yield Suspicion(window.span, ended, SURE, needs_model=True)


def no_longer(wording: str) -> str:
    """ "I live in {place}" gives "I no longer live in {place}"."""
    if start := _BEFORE_NO_LONGER.match(wording):
        return f"{start[1]} no longer{wording[start.end() :]}"
    return f"It is no longer true that {wording}"
