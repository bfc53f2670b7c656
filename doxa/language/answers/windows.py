"""Picks the few sentences that are worth a model's time, from the turns that a search has found."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from doxa.core.time import Instant
from doxa.language.answers.questions import AnswerForm
from doxa.language.answers.values import may_hold
from doxa.language.extraction.own_words import own_sentences, without_quotations
from doxa.language.sentences import Span
from doxa.language.words import terms

READ_CHARS = 1300
"""The most that the model reads for one recall, counting the question once for each window."""
_OF_ONE_SESSION = 3
_WINDOW_CHARS = 500
_SHORT_TURN_CHARS = 160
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
    """What the model reads at once: a short turn whole, or one sentence of a long one.

    That sentence may have the one before it in front, to say what "it" or "them" stands for.
    """

    source: Text
    start: int
    sentences: tuple[Span, ...]
    """Those in which the answer may lie."""
    relevance: float
    """How much of the question it is about, from 0 to 1."""

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.sentences[-1][1]]

    @property
    def own_text(self) -> str:
        return self.source.text[self.sentences[0][0] : self.sentences[-1][1]]


def windows_in(texts: Sequence[Text], rarity: Mapping[str, float]) -> list[Window]:
    """All that the speakers say in their own words, the most relevant first. `rarity` weighs the question's terms."""
    found = (window for text in texts for window in _windows(text, rarity))
    return sorted(found, key=lambda each: (each.relevance + each.source.nearness / 2, each.source.id), reverse=True)


def worth_reading(windows: Sequence[Window], question: str, form: AnswerForm) -> list[Window]:
    """People repeat themselves within a session, so each gives only its best few before the others have had a turn."""
    first, later = list[Window](), list[Window]()
    counts = Counter[str]()
    for window in windows:
        if window.relevance >= _FAINT and may_hold(form.answer_type, window.own_text):
            session = window.source.session or window.source.id
            counts[session] += 1
            (first if counts[session] <= _OF_ONE_SESSION else later).append(window)
    ordered = [*first, *later]
    sizes = accumulate(len(question) + len(each.text) for each in ordered)
    return [window for window, size in zip(ordered, sizes, strict=True) if size <= READ_CHARS]


def _windows(text: Text, rarity: Mapping[str, float]) -> Iterator[Window]:
    def share(start: int, end: int) -> float:
        found = set(terms(text.text[start:end]))
        return sum(weight for term, weight in rarity.items() if term in found) / (sum(rarity.values()) or 1)

    sentences = own_sentences(without_quotations(text.text))
    in_turn = share(0, len(text.text))
    if sentences and len(text.text) <= _SHORT_TURN_CHARS:
        yield Window(text, sentences[0][0], tuple(sentences), max(in_turn, text.nearness))
        return
    nearness = text.nearness * _SHORT_TURN_CHARS / max(len(text.text), 1)  # it may be that of any other sentence
    for at, (start, end) in enumerate(sentences):
        if end - start <= _WINDOW_CHARS:
            own, earlier = share(start, end), sentences[max(at - 1, 0)][0]
            needs_earlier = end - earlier <= _WINDOW_CHARS and share(earlier, end) > own
            relevance = own + _ELSEWHERE_IN_TURN * (in_turn - own)
            yield Window(text, earlier if needs_earlier else start, ((start, end),), max(relevance, nearness))
