"""From the spans that a model has read, which one answers the question and which are outdated."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf

from doxa.core.time import DAY, Period
from doxa.language.answers.changes import tells_news
from doxa.language.answers.clauses import Standing
from doxa.language.answers.findings import CLEAR_LEAD, SURE, Finding, in_context, lead_over
from doxa.language.answers.later_words import unsettling
from doxa.language.answers.questions import AnswerForm, Aspect, Which
from doxa.language.answers.values import numbers_in, same_answer
from doxa.language.answers.windows import Text, Window
from doxa.language.phrase_search import PhraseSearch
from doxa.language.sentences import Span
from doxa.language.time_mentions import time_in
from doxa.language.words import terms

_ANSWERING = 0.6
"""An answer with less confidence than this is not given."""
_REPEAT_RELEVANCE = 0.6
"""An unread sentence repeats an outdated one only if it is at least this share as relevant to the question."""
_AS_RELEVANT = 0.85
"""A rival with this share of the best one's relevance is about as relevant."""
_TOLD_WITHIN = 7 * DAY
"""An event that is told with no date may have happened up to this long before."""


@dataclass(frozen=True, slots=True)
class Resolution:
    answer: Finding | None = None
    current: Finding | None = None
    """What holds now. It is the answer, unless the question is about the past."""
    outdated: list[Finding] = field(default_factory=list)
    """Those that `current` has replaced, the latest first."""
    confidence: float = 0
    last_word: Text | None = None
    """A later turn that may have ended or replaced `current`, so that there is no answer."""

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


def resolve(
    findings: Sequence[Finding], windows: Sequence[Window], form: AnswerForm, period: Period | None
) -> Resolution:
    """`windows` are all that were found, read or not. `period` is the time that the question names, if any."""
    found = _resolved(in_context(findings, windows, form), windows, form, period)
    return found if found.confidence >= _ANSWERING else replace(found, answer=None, confidence=0)


def _resolved(
    findings: Sequence[Finding], windows: Sequence[Window], form: AnswerForm, period: Period | None
) -> Resolution:
    sure = [each for each in findings if each.likelihood >= SURE]
    if period:
        found = _at_that_time(sure, form, period)
        by_then = [each for each in findings if each.said_at < period.end]
        return Resolution() if found.answer and form.lasts and unsettling(found.answer, by_then, [], form) else found
    if form.aspect is Aspect.EVENT:
        return _undisputed(sure)
    if form.aspect is Aspect.LIST:
        found = _undisputed(sure, lead=inf)  # several may hold at once, so any other answer is a rival
        return Resolution() if found.answer and unsettling(found.answer, findings, windows, form) else found
    history = _history([each for each in sure if each.standing is not Standing.FORMER])
    former = [each for each in sure if each.standing is Standing.FORMER and not _is_later_name(each, form)]
    if form.which is Which.PREVIOUS and form.later_names:
        return _before_it(history, findings, windows, form) or _earlier([], former, form.which)
    if form.which is not Which.LATEST:
        return _earlier(history, former, form.which)
    if not history or _is_one_of_several(history, form):
        return Resolution()
    if form.aspect is Aspect.RUNNING_TOTAL and not _is_running_total(history):
        return Resolution()
    resolution = _with_history(history[-1], history)
    if later := unsettling(history[-1], findings, windows, form):
        return replace(resolution, answer=None, confidence=0, last_word=later)
    return resolution


def _is_one_of_several(history: Sequence[Finding], form: AnswerForm) -> bool:
    """Within one conversation, the last word may be an aside or one more idea, and no correction."""
    last = history[-1]
    beside = (each for each in history if each.window.source.is_beside(last.window.source))
    if form.about_plans and not tells_news(last.sentence):
        return any(not same_answer(each.text, last.text) for each in beside)
    return lead_over(last, history) > CLEAR_LEAD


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


def _undisputed(findings: Sequence[Finding], lead: float = CLEAR_LEAD) -> Resolution:
    """Where a later answer would not replace an earlier one, it needs that lead on all others, and more relevance."""
    if not (facts := [each for each in findings if each.standing is not Standing.FORMER]):
        return Resolution()
    best = max(facts, key=lambda each: each.likelihood)
    close = _AS_RELEVANT * best.window.relevance
    rivals = (each for each in facts if best.log_odds - each.log_odds < lead or each.window.relevance > close)
    if any(not same_answer(each.text, best.text) for each in rivals):
        return Resolution()
    return Resolution(best, confidence=_confidence(best, facts))


def _is_running_total(history: Sequence[Finding]) -> bool:
    """One event is no total, and a total does not fall."""
    *earlier, last = history
    if all(each.standing is Standing.EVENT for each in history if same_answer(each.text, last.text)):
        return False
    return not any(_is_more(each, last) for each in earlier)


def _is_more(one: Finding, other: Finding) -> bool:
    """ "2 months" is more than "3 weeks"."""
    own, others = one.measure, other.measure
    if own and others and (own.exceeds(others) or others.exceeds(own)):
        return own.exceeds(others)
    return numbers_in(one.text) > numbers_in(other.text)


def _before_it(
    history: Sequence[Finding], findings: Sequence[Finding], windows: Sequence[Window], form: AnswerForm
) -> Resolution | None:
    """For "before the Motorola", what held when that first became the answer."""
    if not (then := next((each.order for each in history if _is_later_name(each, form)), None)):
        return None
    if not (until_then := [each for each in history if each.order < then]):
        return None
    read = [each for each in findings if each.order < then]
    said = [each for each in windows if each.source.order < then]
    if unsettling(until_then[-1], read, said, form):
        return None
    return Resolution(until_then[-1], confidence=_confidence(until_then[-1], until_then))


def _is_later_name(finding: Finding, form: AnswerForm) -> bool:
    return not form.later_names.isdisjoint(terms(finding.text))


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
