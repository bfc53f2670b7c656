"""From the spans that a model has read, which one answers the question and which are outdated."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import exp
from typing import NamedTuple

from doxa.core.time import DAY, Instant, Period
from doxa.language.answers.clauses import Standing, standing_of, tells_of_change
from doxa.language.answers.questions import AnswerForm, Aspect, Which
from doxa.language.answers.values import (
    counts_something_else,
    has_like_number,
    is_answer,
    mentions,
    numbers_in,
    same_answer,
)
from doxa.language.answers.windows import Text, Window
from doxa.language.phrase_search import PhraseSearch
from doxa.language.sentences import Span
from doxa.language.time_mentions import time_in
from doxa.language.words import terms

SURE = 0.57
"""A finding that is less likely than this replaces nothing, but can still throw doubt on an earlier one."""
_ANSWERING = 0.62
"""An answer with less confidence than this is not given."""
DOUBTING = 0.5
"""A finding must be this likely to throw doubt on a claim."""
_PER_LOGIT, _PER_RELEVANCE, _BASE_ODDS = 0.124, 2.35, -1.05
"""The log odds that a span answers the question, by logistic regression on the turns of `benchmarks.still_true`.

That used torch's eight-bit reader. These and the least margins are mapped to ONNX's by a line that was fitted on
LoCoMo's turns: torch's margin is 0.886 times ONNX's, less 1.42.
"""
_LEAST_MARGIN = -4
"""A span is dropped if the model prefers to give no answer by more than this many logits."""
_RIVAL_RELEVANCE = 0.4
"""A sentence that is about less than this share of what the best one is about is taken to be about something else."""
_REPEAT_RELEVANCE = 0.6
"""An unread sentence repeats an outdated one only if it is at least this share as relevant to the question."""
_ON_THE_SUBJECT = 0.3
_TOLD_WITHIN = 7 * DAY
"""An event that is told with no date may have happened up to this long before."""


class Finding(NamedTuple):
    """A span of an observation that answers the question, as of when it was said."""

    window: Window
    sentence_span: Span
    span: Span
    standing: Standing
    likelihood: float

    @property
    def id(self) -> str:
        return self.window.source.id

    @property
    def text(self) -> str:
        return self.window.source.text[slice(*self.span)]

    @property
    def sentence(self) -> str:
        return self.window.source.text[slice(*self.sentence_span)]

    @property
    def said_at(self) -> Instant:
        return self.window.source.observed_at

    @property
    def order(self) -> tuple[Instant, str]:
        return self.said_at, self.id


@dataclass(frozen=True, slots=True)
class Resolution:
    answer: Finding | None = None
    current: Finding | None = None
    """What holds now. It is the answer, unless the question is about the past."""
    outdated: list[Finding] = field(default_factory=list)
    """Those that `current` has replaced, the latest first."""
    confidence: float = 0

    def repeats_in(self, windows: Sequence[Window]) -> dict[str, Span]:
        """By observation, the earlier sentences that give an outdated answer in the same words. No model reads them."""
        found: dict[str, Span] = {}
        for old in self.outdated:
            said = PhraseSearch([old.text])
            for window in windows:
                earlier = self.current is not None and window.source.observed_at < self.current.said_at
                alike = window.relevance >= _REPEAT_RELEVANCE * old.window.relevance
                for start, end in window.sentences:
                    if earlier and alike and said.within(window.source.text[start:end]):
                        found.setdefault(window.source.id, (start, end))
        return found


def finding_in(window: Window, span: Span, margin: float, form: AnswerForm, asked: frozenset[str]) -> Finding | None:
    """`span` is within the window's text. `margin` is by how much, in logits, the model prefers it to no answer."""
    start, end = window.start + span[0], window.start + span[1]
    text = window.source.text
    sentence = next(((first, last) for first, last in window.sentences if first <= start < last), None)
    if not sentence or margin < _LEAST_MARGIN or not is_answer(form.answer_type, text[start:end], asked):
        return None
    if form.which is Which.PREVIOUS and form.names & set(terms(text[start:end])):
        return None  # "the phone before the Motorola" is no Motorola
    inside = start - sentence[0], end - sentence[0]
    if not (standing := standing_of(text[slice(*sentence)], inside, window.source.observed_at, form, asked)):
        return None
    odds = _BASE_ODDS + _PER_LOGIT * margin + _PER_RELEVANCE * window.relevance
    if form.counts and counts_something_else(text[start : sentence[1]], asked):
        odds = min(odds, _BASE_ODDS)
    return Finding(window, sentence, (start, end), standing, 1 / (1 + exp(-odds)))


def resolve(
    findings: Sequence[Finding], windows: Sequence[Window], form: AnswerForm, period: Period | None
) -> Resolution:
    """`windows` are all that were found, read or not. `period` is the time that the question names, if any."""
    found = _resolved(findings, windows, form, period)
    return found if found.confidence >= _ANSWERING else Resolution(current=found.current, outdated=found.outdated)


def latest_on_the_subject(windows: Sequence[Window]) -> list[Text]:
    """The turns that are most about the question, the latest first. Empty unless they are from several sessions."""
    best = max((each.relevance for each in windows), default=0)
    near = {each.source for each in windows if each.relevance >= max(_ON_THE_SUBJECT, _REPEAT_RELEVANCE * best)}
    ordered = sorted(near, key=lambda each: (each.observed_at, each.id), reverse=True)
    earlier = [each for each in ordered[1:] if (each.session or each.id) != ordered[0].session]
    return [ordered[0], *earlier] if earlier else []


def _resolved(
    findings: Sequence[Finding], windows: Sequence[Window], form: AnswerForm, period: Period | None
) -> Resolution:
    sure = [each for each in findings if each.likelihood >= SURE]
    best = max((each.window.relevance for each in sure), default=0)
    sure = [each for each in sure if each.window.relevance >= _RIVAL_RELEVANCE * best]
    if period:
        found = _at_that_time(sure, form, period)
        by_then = [each for each in findings if each.said_at < period.end]
        return Resolution() if found.answer and form.lasts and _is_unsettled(found.answer, by_then, []) else found
    if form.aspect in (Aspect.EVENT, Aspect.LIST):
        return _undisputed(sure)
    history = _history([each for each in sure if each.standing is not Standing.FORMER])
    if form.which is not Which.LATEST:
        return _earlier(history, [each for each in sure if each.standing is Standing.FORMER], form.which)
    if not history or (form.aspect is Aspect.RUNNING_TOTAL and not _is_running_total(history)):
        return Resolution()
    resolution = _with_history(history[-1], history)
    if _is_unsettled(history[-1], findings, windows):
        return Resolution(current=resolution.current, outdated=resolution.outdated)
    return resolution


def latest_against(value: str, findings: Sequence[Finding]) -> Finding | None:
    """The last one that says that a claim's value has ended, or that may well give another."""
    against = (each for each in findings if each.likelihood >= DOUBTING and _says_otherwise(each, value))
    return max(against, key=lambda each: each.order, default=None)


def _says_otherwise(finding: Finding, value: str) -> bool:
    agrees = same_answer(finding.text, value)
    return agrees if finding.standing is Standing.FORMER else not agrees


def _is_unsettled(latest: Finding, findings: Sequence[Finding], windows: Sequence[Window]) -> bool:
    """Whether later words may have ended or replaced it, though they give no sure answer themselves."""
    least = _RIVAL_RELEVANCE * latest.window.relevance
    said_before = any(each.order < latest.order and same_answer(each.text, latest.text) for each in findings)
    if (
        said_before
        and tells_of_change(latest.sentence, ending_only=True)
        and latest.likelihood < _best_of(latest, findings)
    ):
        return True  # it may name the value only to say that it has ended
    for each in findings:
        if _says_otherwise(each, latest.text) and each.order > latest.order and each.window.relevance >= least:
            return True
    for window in windows:
        if (window.source.observed_at, window.source.id) > latest.order:
            names_it = mentions(window.own_text, latest.text)
            changes = tells_of_change(window.own_text, ending_only=names_it)
            if (names_it or window.relevance >= least) and (changes or has_like_number(window.own_text, latest.text)):
                return True
    return False


def _best_of(answer: Finding, among: Sequence[Finding]) -> float:
    """The likelihood of the likeliest that agrees with it."""
    return max(each.likelihood for each in among if same_answer(each.text, answer.text))


def _history(findings: Sequence[Finding]) -> list[Finding]:
    """The likeliest of each observation, in the order in which they were said."""
    likeliest = {each.id: each for each in sorted(findings, key=lambda each: each.likelihood)}
    return sorted(likeliest.values(), key=lambda each: each.order)


def _with_history(answer: Finding, history: Sequence[Finding]) -> Resolution:
    current = history[-1]
    outdated = [each for each in reversed(history) if not same_answer(each.text, current.text)]
    return Resolution(answer, current, outdated, _confidence(answer, history))


def _confidence(answer: Finding, among: Sequence[Finding]) -> float:
    """The reader may have missed a later word, so it is never sure."""
    return round(0.9 * _best_of(answer, among), 3)


def _undisputed(findings: Sequence[Finding]) -> Resolution:
    """Where a later answer would not replace an earlier one, only one that stands well clear of the others is given."""
    if not (facts := [each for each in findings if each.standing is not Standing.FORMER]):
        return Resolution()
    best = max(facts, key=lambda each: (each.window.relevance, each.likelihood))
    rivals = (each for each in facts if not same_answer(each.text, best.text))
    if any(each.window.relevance > 0.7 * best.window.relevance for each in rivals):
        return Resolution()
    return Resolution(best, confidence=_confidence(best, facts))


def _is_running_total(history: Sequence[Finding]) -> bool:
    """Events that add up are no totals, and a total does not fall."""
    if history[-1].standing is Standing.EVENT and any(not same_answer(each.text, history[-1].text) for each in history):
        return False
    *earlier, latest = (numbers_in(each.text) for each in history)
    return all(numbers <= latest or _other_units(history) for numbers in earlier)


def _other_units(history: Sequence[Finding]) -> bool:
    """ "2 months" is more than "3 weeks"."""
    units = {each.text.split()[-1].removesuffix("s") for each in history if " " in each.text}
    return len(units) > 1


def _earlier(history: Sequence[Finding], former: Sequence[Finding], which: Which) -> Resolution:
    """With only one value known, nothing shows that it is the earlier one, unless it was said to be."""
    changed = [each for each in history if not same_answer(each.text, history[-1].text)]
    if changed:
        return _with_history(changed[0 if which is Which.FIRST else -1], history)
    if former:
        answer = max(former, key=lambda each: each.likelihood)
        return Resolution(answer, confidence=_confidence(answer, former))
    return Resolution()


def _at_that_time(findings: Sequence[Finding], form: AnswerForm, period: Period) -> Resolution:
    """A sentence is about the time that it names. One that names none is about the time at which it was said."""
    dated, undated = list[Finding](), list[Finding]()
    for each in findings:
        if not (own := time_in(each.sentence, each.said_at).period):
            undated.append(each)
        elif own.shared(period):
            dated.append(each._replace(standing=Standing.FACT))
    if dated:
        return _undisputed(dated)
    if not form.lasts:
        return _undisputed([each for each in undated if period.start <= each.said_at < period.end + _TOLD_WITHIN])
    by_then = _history([each for each in undated if each.said_at < period.end and each.standing is Standing.FACT])
    return Resolution(by_then[-1], confidence=_confidence(by_then[-1], by_then)) if by_then else Resolution()
