"""Later words that may have ended or replaced an answer, though they give no sure one themselves."""

from collections.abc import Sequence

from doxa.language.answers.changes import tells_news, tells_of_change
from doxa.language.answers.clauses import Standing, standing_of
from doxa.language.answers.findings import DOUBTING, Finding
from doxa.language.answers.questions import AnswerForm
from doxa.language.answers.values import has_like_number, measures_in, mentions, same_answer
from doxa.language.answers.windows import Text, Window

_RELATED, _CLOSE = 0.4, 0.8
"""Shares of the answer's own relevance. A sentence with less than the first is taken to be about something else."""
_NEAR_THE_BEST = 0.6
_ON_THE_SUBJECT = 0.3


def latest_on_the_subject(windows: Sequence[Window]) -> list[Text]:
    """The turns that are most about the question, the latest first. Empty unless they are from several sessions."""
    best = max((each.relevance for each in windows), default=0)
    near = {each.source for each in windows if each.relevance >= max(_ON_THE_SUBJECT, _NEAR_THE_BEST * best)}
    ordered = sorted(near, key=lambda each: each.order, reverse=True)
    earlier = [each for each in ordered[1:] if (each.session or each.id) != ordered[0].session]
    return [ordered[0], *earlier] if earlier else []


def latest_against(value: str, findings: Sequence[Finding]) -> Finding | None:
    """The last one that says that a claim's value has ended, or that may well give another."""
    against = (each for each in findings if each.likelihood >= DOUBTING and _says_otherwise(each, value))
    return max(against, key=lambda each: each.order, default=None)


def unsettling(
    answer: Finding, findings: Sequence[Finding], windows: Sequence[Window], form: AnswerForm
) -> Text | None:
    """The last turn that keeps it from being given, if there is one."""
    related = [each for each in findings if each.window.relevance >= _RELATED * answer.window.relevance]
    against = [
        each.window.source for each in related if each.order > answer.order and _says_otherwise(each, answer.text)
    ]
    against += [each.source for each in windows if each.source.order > answer.order and _may_change(each, answer, form)]
    earlier = (each for each in findings if each.order < answer.order and same_answer(each.text, answer.text))
    is_weak_repeat = any(each.likelihood > answer.likelihood for each in earlier)
    if is_weak_repeat and tells_of_change(answer.sentence, ending_only=True):
        against.append(answer.window.source)  # it may name the value only to say that it has ended
    return max(against, key=lambda each: each.order, default=None)


def _says_otherwise(finding: Finding, value: str) -> bool:
    agrees = same_answer(finding.text, value)
    return agrees if finding.standing is Standing.FORMER else not agrees


def _may_change(later: Window, answer: Finding, form: AnswerForm) -> bool:
    """By its words alone: it tells of a change, is news on the subject, or has another number of the same kind."""
    names_it = mentions(later.text, answer.text)
    is_related = later.relevance >= _RELATED * answer.window.relevance
    if (names_it or is_related) and tells_of_change(later.text, ending_only=names_it):
        return True
    is_beside, is_news = later.source.is_beside(answer.window.source), tells_news(later.text)
    if is_beside and not is_news:
        return False
    is_close = later.relevance >= _CLOSE * answer.window.relevance or (names_it and is_related)
    if is_news and not is_beside and is_close and later.relevance >= _ON_THE_SUBJECT:
        return True
    return ((names_it or is_related) and has_like_number(later.text, answer.text)) or _counts_anew(later, answer, form)


def _counts_anew(later: Window, answer: Finding, form: AnswerForm) -> bool:
    """Whether it states another number of the very things that were asked about."""
    if not (own := answer.measure) or own.unit not in form.terms:
        return False
    others = (each for each in measures_in(later.text) if each.unit == own.unit and each.number != own.number)
    return any(standing_of(later.text, each.span, later.source.observed_at, form) for each in others)
