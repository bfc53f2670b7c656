"""The time that an English question speaks of."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from doxa.core.time import BEGINNING, FOREVER, Instant, Period, from_datetime, to_datetime
from doxa.language.calendar_spans import MONTHS, ONE_DAY, WEEKDAYS, Span, days_from, this_period
from doxa.language.time_phrases import TimePhrase, time_phrases
from doxa.language.vague_times import has_vague_time, is_past_tense
from doxa.language.words import STOP_WORDS, words

_PAST = re.compile(
    r"\b((?<!is )(?<!are )(?<!be )(?<!been )used to|did\b.{1,80}\buse to|previous|previously|former|formerly|"
    r"ever|in the past|"
    r"(did|was|were|had)\b.{1,80}\b(before|earlier|after))\b",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r'(?<=\s)["\u201c][A-Z][^"\u201c\u201d]{0,100}["\u201d]|'
    r"(?<=[a-z] )(?:[A-Z]\w* ){0,8}(?:Before|After|During|When|While|Until|Ago|Last|Next|Tomorrow)\b(?: [A-Z]\w*)*"
)
_NOW = re.compile(r"\b((?<!from )now|nowadays|currently|still|(?<!ago )today|these days)\b", re.IGNORECASE)
_STILL_THEN = re.compile(r"\b(was|were|did|had|when|while)( \w+){0,2} still\b", re.IGNORECASE)
_ASKS_WHEN = re.compile(
    r"^\W*((since )?when(?! (I|we|you|he|she|they) )|how long)\b|\b(what|which) (year|month|date|day)\b", re.IGNORECASE
)
_PRESENT_PERIOD = re.compile(
    r"\b(?:(?:earlier|so far) )?(?:(?P<day>today|tonight|this (?:morning|afternoon|evening))|"
    r"this (?P<unit>week|weekend|month|quarter|year)|recently|lately)(?: so far)?\b",
    re.IGNORECASE | re.ASCII,
)
_RECENT_DAYS = 30
_ANY_EVENT = re.compile(
    r"\b(work(ed|ing)? on|(go|goes|going|went) on|(get|got) (done|up to)|take place|took place|c[ao]me up|done|"
    r"happen(ed|ing)?|(talk|chat|discuss|mention|cover|ask|accomplish)(t?ed|t?ing)?|say|said|tell|told|speak|spoke|"
    r"summari[sz]e|summary|recap|give|show|(every|any|some)thing|things|please|else|again)\b",
    re.IGNORECASE,
)
_NO_TOPIC = STOP_WORDS - {"where", "who", "whom", "whose", "when", "why", "is", "are", "am", "will", "should"}
"""Without those that ask for something in particular, or about plans."""
_ANY_DAY = datetime(2024, 12, 31, tzinfo=UTC)
"""For finding where the phrases stand, when what they mean does not matter."""
_TELLS_TIME = re.compile(
    rf"\b(yesterday|today|tonight|tomorrow|ago|recently|weekend|since|(19|20)\d\d|{'|'.join(WEEKDAYS)}|"
    rf"{'|'.join(each for each in MONTHS if each != 'may')}|"
    r"(last|next|this|past) (\w+ )?(night|week|month|year|summer|winter|"
    r"spring|fall|autumn|mon|tues?|wed|thur?s?|fri|sat|sun)|for \w+ (days|weeks|months|years))\b",
    re.IGNORECASE,
)


class Mention(NamedTuple):
    period: Period | None = None
    past: bool = False
    """It asks about what no longer holds, without saying when."""
    asks_when: bool = False
    unread: bool = False
    """It speaks of a time other than now that was not understood, such as "during the pandemic"."""


def counts_from_when_said(time: str) -> bool:
    """As "last week" and "two days ago" do."""
    return re.search(r"\b(last|next|this|ago|yesterday|today|tonight|tomorrow)\b", time, re.IGNORECASE) is not None


def tells_time(text: str) -> bool:
    return _TELLS_TIME.search(text) is not None


def without_times(question: str) -> str:
    return _NOW.sub("", _without(question, time_phrases(question, _ANY_DAY, is_past_tense(question))))


def without_relative_times(question: str) -> str:
    """A stored "last week" counts from another day, so it is no match for the question's."""
    return _without(question, (each for each in time_phrases(question, _ANY_DAY) if each.relative))


def _without(text: str, phrases: Iterable[TimePhrase]) -> str:
    kept, done = list[str](), 0
    for phrase in phrases:
        kept.append(text[done : phrase.start])
        done = phrase.end
    return "".join(kept) + text[done:]


def time_in(question: str, now: Instant) -> Mention:
    """A month or year counts only where the words around it make it one: not in "did May sit with us".

    Nor does a title, which stands in quotes or has capitals as "Before Sunrise" does.
    """
    question = _TITLE.sub("", question)
    asks_when = _ASKS_WHEN.search(question) is not None
    if _NOW.search(_STILL_THEN.sub("", question)):
        return Mention(asks_when=asks_when)
    phrases = list(time_phrases(question, _midnight(now), is_past_tense(question) and not asks_when))
    if periods := list(filter(None, map(_period, phrases))):
        return Mention(_combined(periods), asks_when=asks_when)
    past = bool(_PAST.search(question) or (asks_when and re.search(r"\b(did|was|were)\b", question, re.IGNORECASE)))
    unread = not asks_when and (bool(phrases) or has_vague_time(question, ordered=past))
    return Mention(None, past, asks_when, unread)


def period_alone(question: str, now: Instant) -> Period | None:
    """The period of a question that has no other topic, as in "What did we talk about yesterday?", if it has begun.

    Only in such a question do "today" and "this week" name a period. In others they mean now.
    """
    if not _NO_TOPIC.issuperset(words(_ANY_EVENT.sub(" ", without_times(_PRESENT_PERIOD.sub(" ", question))))):
        return None
    period = time_in(question, now).period
    if not period and (found := _PRESENT_PERIOD.search(question)):
        with suppress(ValueError, OverflowError):
            period = Period(*map(from_datetime, _present_span(found, _midnight(now))))
    return period if period and period.start <= now else None


def _present_span(found: re.Match[str], today: datetime) -> Span:
    if found["unit"]:
        return this_period(found["unit"].lower(), today)
    return days_from(today) if found["day"] else Span(today - _RECENT_DAYS * ONE_DAY, today + ONE_DAY)


def _midnight(now: Instant) -> datetime:
    return to_datetime(now).replace(hour=0, minute=0, second=0, microsecond=0)


def _period(phrase: TimePhrase) -> Period | None:
    if not phrase.span:
        return None
    start, end = map(from_datetime, phrase.span)
    match phrase.lead:
        case "before" | "prior to":
            return Period(BEGINNING, start)
        case "until" | "till":
            return Period(BEGINNING, end)
        case "since":
            return Period(start, FOREVER)
        case "after":
            return Period(end, FOREVER)
    return Period(start, end)


def _combined(periods: list[Period]) -> Period:
    """One that covers them all, or for "after 2016 and before 2019" the time between."""
    starts, ends = sorted(each.start for each in periods), sorted(each.end for each in periods)
    if (starts[0], ends[-1]) == (BEGINNING, FOREVER) and starts[-1] < ends[0]:
        return Period(starts[-1], ends[0])
    return Period(starts[0], ends[-1])
