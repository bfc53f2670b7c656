"""Picks the few sentences that are worth a model's time, from the turns that a search has found."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from doxa.core.time import Instant
from doxa.language.answers.questions import QuestionForm
from doxa.language.answers.values import may_hold
from doxa.language.extraction.own_words import own_sentences, without_quotations
from doxa.language.sentences import Span
from doxa.language.words import terms

WINDOWS = 6
"""The most that one recall reads."""
_OF_ONE_SESSION = 3
_WINDOW_CHARS = 500
_SHORT_TURN_CHARS = 200
_ELSEWHERE_IN_TURN = 0.5
"""What a word of the question is worth in another sentence of the same turn."""
_FAINT = 0.2


class Text(NamedTuple):
    """An observation that may answer the question."""

    id: str
    text: str
    observed_at: Instant
    session: str | None
    nearness: float
    """How near it is in meaning to the question, from 0 to 1."""


class Window(NamedTuple):
    """One sentence, perhaps with the one before it, which says what "it" or "them" stands for."""

    source: Text
    start: int
    sentence: Span
    relevance: float
    """How much of the question it is about, from 0 to 1."""

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.sentence[1]]


def windows_in(texts: Sequence[Text], form: QuestionForm, rarity: Mapping[str, float]) -> list[Window]:
    """Every sentence that could hold the answer, the likeliest first. `rarity` weighs the question's terms."""
    found = (window for text in texts for window in _windows(text, form, rarity) if window.relevance >= _FAINT)
    return sorted(found, key=lambda each: (each.relevance + each.source.nearness / 2, each.source.id), reverse=True)


def worth_reading(windows: Sequence[Window]) -> list[Window]:
    """People repeat themselves within a session, so each gives only its best few before the others have had a turn."""
    taken, spare = list[Window](), list[Window]()
    counts = Counter[str]()
    for window in windows:
        session = window.source.session or window.source.id
        counts[session] += 1
        (taken if counts[session] <= _OF_ONE_SESSION else spare).append(window)
    return [*taken, *spare][:WINDOWS]


def _windows(text: Text, form: QuestionForm, rarity: Mapping[str, float]) -> Iterator[Window]:
    def share(found: set[str]) -> float:
        return sum(weight for term, weight in rarity.items() if term in found) / (sum(rarity.values()) or 1)

    in_turn = share(set(terms(text.text)))
    # The nearness of a long turn may be that of any of its sentences.
    nearness = text.nearness * min(1, _SHORT_TURN_CHARS / len(text.text))
    previous: Span | None = None
    for start, end in own_sentences(without_quotations(text.text)):
        sentence = text.text[start:end]
        if end - start <= _WINDOW_CHARS and may_hold(form.answer_type, sentence):
            own, first = share(set(terms(sentence))), start
            relevance = own + _ELSEWHERE_IN_TURN * (in_turn - own)
            if (
                previous
                and end - previous[0] <= _WINDOW_CHARS
                and share(set(terms(text.text[previous[0] : end]))) > own
            ):
                first = previous[0]
            yield Window(text, first, (start, end), max(relevance, nearness))
        previous = start, end
