"""Picks the few sentences that are worth a model's time, from the turns that a search has found."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from doxa.core.time import DAY, Instant
from doxa.language.answers.questions import AnswerForm
from doxa.language.answers.values import may_hold
from doxa.language.extraction.own_words import own_sentences, without_quotations
from doxa.language.sentences import Span
from doxa.language.words import terms

READ_CHARS = 2000
"""The most that the model reads for one recall, counting the question once for each passage."""
_CONSIDERED = 60
"""Passages are made around this many of the best windows at most."""
_OF_ONE_SESSION = 2
_PASSAGE_CHARS = 500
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

    @property
    def order(self) -> tuple[Instant, str]:
        return self.observed_at, self.id

    def is_beside(self, other: "Text") -> bool:
        """Whether both were said on one occasion."""
        return self.session == other.session and abs(self.observed_at - other.observed_at) < DAY // 4


class Window(NamedTuple):
    """What the rules weigh at once: a short turn whole, or one sentence of a long one."""

    source: Text
    sentences: tuple[Span, ...]
    relevance: float
    """How much of the question it is about, from 0 to 1."""

    @property
    def span(self) -> Span:
        return self.sentences[0][0], self.sentences[-1][1]

    @property
    def text(self) -> str:
        return self.source.text[slice(*self.span)]


class Passage(NamedTuple):
    """What the model reads at once. With the sentences around it, it can tell what "it" or "them" stands for."""

    start: int
    text: str
    windows: list[Window]
    """Those in which the answer may lie."""

    @property
    def sentences(self) -> list[tuple[Window, Span]]:
        """With their places in the passage."""
        own = ((window, span) for window in self.windows for span in window.sentences)
        return [(window, (start - self.start, end - self.start)) for window, (start, end) in own]


def windows_in(texts: Sequence[Text], rarity: Mapping[str, float]) -> list[Window]:
    """All that the speakers say in their own words, the most relevant first. `rarity` weighs the question's terms."""
    found = (window for text in texts for window in _windows(text, rarity))
    return sorted(found, key=lambda each: (each.relevance + each.source.nearness / 2, each.source.id), reverse=True)


def worth_reading(windows: Sequence[Window], question: str, form: AnswerForm) -> list[Passage]:
    """People repeat themselves within a session, so each gives only its best few before the others have had a turn."""
    fitting = [each for each in windows if may_hold(form.answer_type, each.text)]
    first, later = list[Passage](), list[Passage]()
    counts, taken = Counter[str](), set[Window]()
    for window in sorted(fitting, key=_only_asks)[:_CONSIDERED]:
        if window.relevance >= _FAINT and window not in taken:
            start, end = _around(window, [each.span for each in windows if each.source is window.source])
            own = [each for each in fitting if each.source is window.source and start <= each.span[0] < end]
            passage = Passage(start, window.source.text[start:end], [each for each in own if each not in taken])
            taken.update(own)
            session = window.source.session or window.source.id
            counts[session] += 1
            (first if counts[session] <= _OF_ONE_SESSION else later).append(passage)
    ordered = [*first, *later]
    sizes = accumulate(len(question) + len(each.text) for each in ordered)
    return [passage for passage, size in zip(ordered, sizes, strict=True) if size <= READ_CHARS]


def _only_asks(window: Window) -> bool:
    return len(window.sentences) == 1 and window.text.endswith("?") and "," not in window.text


def _around(window: Window, of_turn: list[Span]) -> Span:
    """The window with as many of the nearest sentences as fit into a passage. Those before it are taken first."""
    start, end = window.span
    start = min((first for first, _ in of_turn if end - first <= _PASSAGE_CHARS), default=start)
    return start, max((last for _, last in of_turn if last - start <= _PASSAGE_CHARS), default=end)


def _windows(text: Text, rarity: Mapping[str, float]) -> Iterator[Window]:
    def share(start: int, end: int) -> float:
        found = set(terms(text.text[start:end]))
        return sum(weight for term, weight in rarity.items() if term in found) / (sum(rarity.values()) or 1)

    sentences = own_sentences(without_quotations(text.text))
    in_turn = share(0, len(text.text))
    if sentences and len(text.text) <= _SHORT_TURN_CHARS:
        yield Window(text, tuple(sentences), max(in_turn, text.nearness))
        return
    nearness = text.nearness * _SHORT_TURN_CHARS / max(len(text.text), 1)  # it may be that of any other sentence
    for start, end in sentences:
        if end - start <= _PASSAGE_CHARS:
            own = share(start, end)
            yield Window(text, ((start, end),), max(own + _ELSEWHERE_IN_TURN * (in_turn - own), nearness))
