"""A span that the reader has picked, and how likely it is to answer the question."""

from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

from doxa.core.time import Instant
from doxa.language.answers.changes import tells_news
from doxa.language.answers.clauses import Standing, standing_of
from doxa.language.answers.persons import is_personal
from doxa.language.answers.questions import AnswerForm, AnswerType, Aspect
from doxa.language.answers.values import Measure, counts_something_else, is_answer, measures_in, same_answer
from doxa.language.answers.windows import Window
from doxa.language.sentences import Span
from doxa.language.words import terms

SURE = 0.57
"""A finding that is less likely than this replaces nothing, but can still throw doubt on an earlier one."""
DOUBTING = 0.5
"""A finding must be this likely to throw doubt on a claim."""
CLEAR_LEAD, _FAR_LIKELIER = 0.7, 1.5
"""In logits, by which one finding is likelier than another."""
_PER_LOGIT, _PER_RELEVANCE, _BASE_LOG_ODDS = 0.17, 1.4, -0.9
"""The log odds that a span answers the question, by logistic regression on half 1 of `benchmarks.still_true`."""
_LEAST_MARGIN = -4
"""A span is dropped if the model prefers to give no answer by more than this many logits."""
_IF_GROWN = 1.2
"""Added to the log odds of a number that an earlier total can have grown to."""
_MOST_IF_GROWN = 0.7
"""That addition makes no finding likelier than this."""
_MOST_GROWTH = 5
"""A count that is over this many times the last one is taken to count something else."""


class Finding(NamedTuple):
    """A span of an observation that answers the question, as of when it was said."""

    window: Window
    sentence_span: Span
    span: Span
    standing: Standing
    likelihood: float

    @property
    def log_odds(self) -> float:
        return log(self.likelihood / (1 - self.likelihood))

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
    def measure(self) -> Measure | None:
        """Its first number, with what that counts."""
        start, end = self.span
        own = measures_in(self.window.source.text[start : self.sentence_span[1]])
        return own[0] if own and own[0].span[0] < end - start else None

    @property
    def said_at(self) -> Instant:
        return self.window.source.observed_at

    @property
    def order(self) -> tuple[Instant, str]:
        return self.window.source.order


def finding_in(window: Window, span: Span, margin: float, form: AnswerForm) -> Finding | None:
    """`span` is within the turn's text. `margin` is by how much, in logits, the model prefers it to no answer."""
    (start, end), text = span, window.source.text
    sentence = next(((first, last) for first, last in window.sentences if first <= start < last), None)
    given = form.terms - form.later_names
    if not sentence or margin < _LEAST_MARGIN or not is_answer(form.answer_type, text[start:end], given):
        return None
    inside = start - sentence[0], end - sentence[0]
    if not (standing := standing_of(text[slice(*sentence)], inside, window.source.observed_at, form)):
        return None
    log_odds = _BASE_LOG_ODDS + _PER_LOGIT * margin + _PER_RELEVANCE * window.relevance
    if form.counts and counts_something_else(text[start : sentence[1]], form.terms):
        log_odds = min(log_odds, _BASE_LOG_ODDS)
    return Finding(window, sentence, span, standing, _chance(log_odds))


def in_context(findings: Sequence[Finding], windows: Sequence[Window], form: AnswerForm) -> list[Finding]:
    """The reader sees one turn at a time. This weighs what it found against all else that was said."""
    if findings and form.described and form.described.difference(*map(terms, {each.source.text for each in windows})):
        return []  # asked about the pottery class, it gives the date of any class, though nobody has spoken of pottery
    kept = [each for each in findings if not _is_aside(each, findings)]
    return [_as_grown_total(each, kept, form) for each in kept] if form.aspect is Aspect.RUNNING_TOTAL else kept


def lead_over(finding: Finding, among: Sequence[Finding]) -> float:
    """By how many logits another answer from the same occasion is likelier. If this is news, none before it counts."""
    is_news = tells_news(finding.sentence)
    leads = (
        each.log_odds - finding.log_odds
        for each in among
        if each.window.source.is_beside(finding.window.source)
        and each.standing is not Standing.FORMER
        and not (is_news and each.order < finding.order)
        and not same_answer(each.text, finding.text)
    )
    return max(leads, default=0)


def _is_aside(finding: Finding, among: Sequence[Finding]) -> bool:
    """Talk about one thing brings up others. They are far less likely than its answer, or less so and impersonal.

    One that is sure and comes later could be a correction, so it stays.
    """
    if finding.likelihood >= SURE:
        among = [each for each in among if each.order >= finding.order]
    up_to_it = finding.window.source.text[finding.sentence_span[0] : finding.span[1]]
    least = _FAR_LIKELIER if is_personal(up_to_it) else CLEAR_LEAD
    return finding.standing is not Standing.FORMER and lead_over(finding, among) > least


def _as_grown_total(finding: Finding, among: Sequence[Finding], form: AnswerForm) -> Finding:
    """An update often leaves out what it is about. A number that a sure total can have grown to is likely one."""
    if finding.likelihood >= _MOST_IF_GROWN or finding.standing is not Standing.FACT:
        return finding
    earlier = (each for each in among if each.likelihood >= SURE and each.order < finding.order)
    if any(_can_have_grown(each, finding, form) for each in earlier):
        return finding._replace(likelihood=min(_chance(finding.log_odds + _IF_GROWN), _MOST_IF_GROWN))
    return finding


def _can_have_grown(earlier: Finding, later: Finding, form: AnswerForm) -> bool:
    """A count must be of what was asked about. A length of time grows with the calendar, give or take its rounding."""
    before, after = earlier.measure, later.measure
    if not (before and after and after.exceeds(before)):
        return False
    if form.answer_type is not AnswerType.DURATION:
        return after.unit in form.terms and after.number <= _MOST_GROWTH * before.number
    return 0 < after.length - before.length <= 2 * (later.said_at - earlier.said_at)


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
