"""The time that an English question speaks of."""

import calendar
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from doxa.core.time import BEGINNING, FOREVER, Instant, Period, from_datetime, to_datetime

MONTHS = ("january february march april may june july august september october november december").split()
WEEKDAYS = ("monday tuesday wednesday thursday friday saturday sunday").split()
COUNTS = ("zero one two three four five six seven eight nine ten eleven twelve").split()
_ROUGHLY = {"couple of": 2, "few": 3}
_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}

MONTH = "(?P<month>" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + r"|sept)\b\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b", r"(?P<year>(?:1[5-9]|2[01])\d\d)\b"
_LEAD = r"\b(?:in|during|since|before|after|until|by|around|from|between|and|last)\s+(?:early |late |mid-)?"
_DATES = re.compile(
    "|".join(
        re.sub(r"\(\?P<(\w+)>", rf"(?P<\g<1>{number}>", pattern)
        for number, pattern in enumerate(
            (
                rf"(?:{_LEAD}|\b(?=\d+-\d\d-)){_YEAR[:-2]}-(?P<month>\d\d)(?:-(?P<day>\d\d))?\b",
                rf"\b{_DAY}\s+(?:of\s+)?{MONTH},?\s*{_YEAR}",
                rf"\b{MONTH}\s+{_DAY},?\s*{_YEAR}",
                rf"\b{MONTH},?\s+(?:of\s+)?{_YEAR}",
                rf"\bon\s+{MONTH}\s+{_DAY}(?!,?\s*\d{{4}})",
                rf"\bon\s+(?:the\s+)?{_DAY}\s+(?:of\s+)?{MONTH}(?!,?\s*\d{{4}})",
                rf"\b(?:in|during|since|last)\s+{MONTH}(?!['\u2019]s|,?\s+(?:of\s+)?\d)",
                rf"{_LEAD}{_YEAR}(?!-\d\d\b)",
            )
        )
    ),
    re.IGNORECASE,
)
COUNT, _UNIT = rf"(\d{{1,3}}|an?|(?:a )?couple of|(?:a )?few|{'|'.join(COUNTS)})", "(day|week|month|year)s?"
_AGO = re.compile(rf"\b{COUNT}\s+{_UNIT}\s+ago\b", re.IGNORECASE)
_LATELY = re.compile(rf"\b(?:the|this)\s+(?:past|last)\s+(?:{COUNT}\s+)?{_UNIT}\b(?!\s+(?:of|before))", re.IGNORECASE)
_LAST = re.compile(
    rf"\b(?<!the )last\s+(week|weekend|month|year|{'|'.join(WEEKDAYS)})\b|\b(yesterday)\b", re.IGNORECASE
)
_PAST = re.compile(
    r"\b((?<!is )(?<!are )(?<!be )(?<!been )used to|did\b.{1,80}\buse to|previous|previously|former|formerly|"
    r"ever|in the past|"
    r"(did|was|were|had)\b.{1,80}\b(before|earlier|after))\b",
    re.IGNORECASE,
)
_TITLE = re.compile(r'(?<=\s)["\u201c][A-Z][^"\u201c\u201d]{0,100}["\u201d]')
_NOW = re.compile(r"\b(now|nowadays|currently|still|today|these days)\b", re.IGNORECASE)
_OPEN = re.compile(r"\b(before|until|since|after)\s+(?:\w+\s+)?$", re.IGNORECASE)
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


def tells_time(text: str) -> bool:
    return _TELLS_TIME.search(text) is not None


def without_times(question: str) -> str:
    return _DATES.sub("", _NOW.sub("", without_relative_times(question)))


def without_relative_times(question: str) -> str:
    """A stored "last week" counts from another day, so it is no match for the question's."""
    for pattern in (_AGO, _LATELY, _LAST):
        question = pattern.sub("", question)
    return question


def time_in(question: str, now: Instant) -> Mention:
    """A month or year counts only where the words around it make it one: not in "did May sit with us".

    Nor does what stands in quotes, as a title does.
    """
    question = _TITLE.sub("", question)
    today = to_datetime(now).replace(hour=0, minute=0, second=0, microsecond=0)
    periods = []
    for pattern, read in ((_DATES, _date), (_AGO, _ago), (_LATELY, _lately), (_LAST, _last)):
        for found in pattern.finditer(question):
            with suppress(ValueError, OverflowError):
                start, end = map(from_datetime, read(found, today))
                lead = _OPEN.search(question[: found.start()]) or _OPEN.match(found[0].split()[0] + " ")
                word = lead[1].lower() if lead else None
                periods.append(
                    {"before": Period(BEGINNING, start), "until": Period(BEGINNING, end)}.get(word or "")
                    or {"since": Period(start, FOREVER), "after": Period(end, FOREVER)}.get(
                        word or "", Period(start, end)
                    )
                )
    period = Period(min(each.start for each in periods), max(each.end for each in periods)) if periods else None
    if now_meant := _NOW.search(question) is not None:
        period = None
    asks_when = re.search(r"^\W*(when|how long)\b|\b(what|which) (year|month|date|day)\b", question, re.IGNORECASE)
    past = _PAST.search(question) or (asks_when and re.search(r"\b(did|was|were)\b", question, re.IGNORECASE))
    return Mention(period, not period and bool(past) and not now_meant, asks_when is not None)


def _date(found: re.Match[str], today: datetime) -> tuple[datetime, datetime]:
    parts = {name[:-1]: text for name, text in found.groupdict().items() if text}
    if "month" not in parts:
        return datetime(int(parts["year"]), 1, 1, tzinfo=UTC), datetime(int(parts["year"]) + 1, 1, 1, tzinfo=UTC)
    month = month_of(parts["month"].lower())
    year = int(parts.get("year", today.year - (month > today.month)))
    start = datetime(year, month, int(parts.get("day", 1)), tzinfo=UTC)
    return start, start + timedelta(days=1 if "day" in parts else calendar.monthrange(year, month)[1])


def _ago(found: re.Match[str], today: datetime) -> tuple[datetime, datetime]:
    unit = _DAYS_IN[found[2].lower()]
    middle, slack = today - timedelta(days=count_of(found[1]) * unit), unit if "few" in found[1].lower() else 0
    return middle - timedelta(days=slack + unit // 2), middle + timedelta(days=slack + unit // 2 + 1)


def _lately(found: re.Match[str], today: datetime) -> tuple[datetime, datetime]:
    return today - timedelta(days=count_of(found[1] or "a") * _DAYS_IN[found[2].lower()]), today + timedelta(days=1)


def month_of(name: str) -> int:
    return int(name) if name.isdigit() else [each[:3] for each in MONTHS].index(name[:3]) + 1


def count_of(text: str) -> int:
    word = text.lower().removeprefix("a ")
    if word.isdigit():
        return int(word)
    return COUNTS.index(word) if word in COUNTS else _ROUGHLY.get(word, 1)


def _last(found: re.Match[str], today: datetime) -> tuple[datetime, datetime]:
    return last_period(found[0].split()[-1].lower(), today)


def last_period(word: str, today: datetime) -> tuple[datetime, datetime]:
    """Yesterday, or the last week, weekend, month, year or day of that name."""
    day = timedelta(days=1)
    if word == "yesterday":
        return today - day, today
    if word == "year":
        return today.replace(today.year - 1, 1, 1), today.replace(month=1, day=1)
    if word == "month":
        return (today.replace(day=1) - day).replace(day=1), today.replace(day=1)
    if word == "week":
        return today - (today.weekday() + 7) * day, today - today.weekday() * day
    weekday = 5 if word == "weekend" else WEEKDAYS.index(word)
    start = today - ((today.weekday() - weekday - 1) % 7 + 1) * day
    return start, start + (2 if word == "weekend" else 1) * day
