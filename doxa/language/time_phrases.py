"""Finds the phrases of an English text that name a period, such as "in late 2021" or "from 3 to 9 March"."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from doxa.language.calendar_spans import (
    COUNT,
    MONTH,
    ONE_DAY,
    SEASONS,
    WEEKDAYS,
    Span,
    count_of,
    days_from,
    last_period,
    month_of,
    months_from,
    this_period,
)

_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}
_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties".split()
_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
_THIRDS = {"early": 0, "start": 0, "beginning": 0, "mid": 1, "middle": 1, "late": 2, "end": 2}
_SHIFTS = {"last": -1, "this": 0, "next": 1}
_FIRST_YEAR_UNLED, _YEARS_AHEAD_UNLED = 1900, 10
"""Two numbers with no "in" or "from" before them are years only within these bounds."""

_FLAGS = re.IGNORECASE | re.ASCII
"""Without ASCII, a dotless i would match "i", and then be no key of the tables above."""
_ORDINAL, _SEASON, _WEEKDAY = "|".join(_ORDINALS), f"(?P<season>{'|'.join(SEASONS)})(?:time)?", "|".join(WEEKDAYS)
_TO = r"(?:\s*[-\u2013\u2014]\s*|\s+(?:to|through|until|till|and)\s+)"
_NTH = r"(?:st|nd|rd|th)?\b"
_DAYS = rf"(?P<day>\d\d?){_NTH}(?:{_TO}(?:the\s+)?(?P<last_day>\d\d?){_NTH})?"
_YEAR = r"(?P<year>(?:1[5-9]|2[01])\d\d)"
_OF_YEAR = rf"(?:,?\s*(?:of\s+)?(?:{_YEAR}|(?P<whose>last|this|next)\s+year)\b)"
_UNIT = "(?P<unit>day|week|month|year)s?"
_UNOWNED = "".join(rf"(?<!\b{word} )" for word in "the my our your his her their its".split()) + r"(?<!['\u2019]s )"
"""It keeps "my last year at school" from being read as last year."""

_JOINS = re.compile(rf"{_TO}(?:the\s+)?", _FLAGS)
_BEFORE_PHRASE = re.compile(
    r"(?:\b(?P<lead>in|on|at|during|since|before|after|until|till|by|around|from|between|over|through|throughout|"
    r"as of|prior to|week(?:end)? of)\s+)?(?:\bthe\s+)?"
    r"(?:\b(?P<third>early|mid|late|(?:start|beginning|middle|end)(?= of))(?: of)?[\s-]+(?:in\s+)?(?:the\s+)?|"
    rf"\b(?P<nth>{_ORDINAL}|last|latter)\s+(?P<part>half|quarter)\s+of\s+(?:the\s+)?)?\Z",
    _FLAGS,
)
_MAY_HAVE_TIME = re.compile(
    rf"\d|day|week|month|year|night|quarter|tomorrow|ties|\b{MONTH}|{'|'.join(SEASONS)}", re.IGNORECASE
)
"""Every form has one of these. Most questions have none, and are spared the search for each form."""
_LEAD_CHARS, _LEAP_YEAR = 50, 2000


class Needs(Enum):
    """What it takes for words to count as a time: "May" may be a person, and "2000" a price."""

    NOTHING = auto()
    LEAD = auto()
    """A word such as "in" or "since" before them."""
    LEAD_AND_PAST = auto()
    """Also a question in the past tense, since "What do I do at the weekend?" is about every weekend."""


class TimePhrase(NamedTuple):
    start: int
    end: int
    lead: str
    """The preposition before it, in lower case, if there is one."""
    span: Span | None
    """None if the calendar has no such day."""
    relative: bool
    """It counts back from the day on which it is said."""


_Parts = dict[str, str]


def _in_calendar(parts: _Parts, today: datetime) -> Span:
    """Days, a month, a season, a quarter, a half or a year. With no year, it is the latest whose month has come."""
    if "month" in parts:
        month, months = month_of(parts["month"]), 1
    elif "season" in parts:
        month, months = SEASONS[parts["season"]], 3
    elif "quarter" in parts:
        month, months = 3 * (_ORDINALS.get(parts["quarter"]) or int(parts["quarter"])) - 2, 3
    elif "half" in parts:
        month, months = 6 * int(parts["half"]) - 5, 6
    else:
        month, months = 1, 12

    year = today.year - (month > today.month)
    under_way = today < months_from(year, month, months).end
    if "year" in parts:
        year = int(parts["year"])
    elif "whose" in parts:
        year = today.year + _SHIFTS[parts["whose"]]
    elif parts.get("which") == "next":
        year += 1
    elif parts.get("which") == "this":
        year = year if under_way else today.year
    elif "which" in parts:
        year -= under_way

    if "day" not in parts:
        return months_from(year, month, months)
    first, last = (
        datetime(year, month, int(day), tzinfo=UTC) for day in (parts["day"], parts.get("last_day") or parts["day"])
    )
    if last < first:
        raise ValueError("The days are in the wrong order.")
    return Span(first, last + ONE_DAY)


def _years(parts: _Parts, today: datetime) -> Span:
    """As in "2016-18"."""
    first = int(parts["year"])
    return months_from(first, 1, 12 * ((int(parts["last_year"]) - first) % 100 + 1))


def _decade(parts: _Parts, today: datetime) -> Span:
    """With no century, it is the latest that has begun."""
    word = parts["decade"]
    year = int(word) if word.isdigit() else 20 + 10 * _DECADES.index(word)
    return months_from(year if year >= 100 else today.year - (today.year - year) % 100, 1, 120)


def _century(parts: _Parts, today: datetime) -> Span:
    return months_from(100 * (int(parts["century"]) - 1), 1, 1200)


def _ago(parts: _Parts, today: datetime) -> Span:
    unit = _DAYS_IN[parts["unit"]]
    middle, slack = today - count_of(parts["count"]) * unit * ONE_DAY, unit // 2 + unit * ("few" in parts["count"])
    return days_from(middle - slack * ONE_DAY, 2 * slack + 1)


def _lately(parts: _Parts, today: datetime) -> Span:
    return Span(today - count_of(parts.get("count", "a")) * _DAYS_IN[parts["unit"]] * ONE_DAY, today + ONE_DAY)


def _last(parts: _Parts, today: datetime) -> Span:
    return last_period("yesterday" if parts["word"] == "night" else parts["word"], today)


def _before_last(parts: _Parts, today: datetime) -> Span:
    return _last(parts, _last(parts, today).start)


def _next(parts: _Parts, today: datetime) -> Span:
    if parts["word"] == "tomorrow":
        return days_from(today + ONE_DAY)
    present = this_period(parts["word"], today)
    return present if present.start > today else this_period(parts["word"], today, 1)


def _latest_weekend(parts: _Parts, today: datetime) -> Span:
    present = this_period("weekend", today)
    return present if present.start <= today else last_period("weekend", today)


class _Form(NamedTuple):
    pattern: re.Pattern[str]
    read: Callable[[_Parts, datetime], Span]
    needs: Needs
    relative: bool


def _form(
    pattern: str, read: Callable[[_Parts, datetime], Span], needs: Needs = Needs.NOTHING, relative: bool = False
) -> _Form:
    return _Form(re.compile(rf"(?u:(?<!\w)){pattern}(?u:(?!\w))", _FLAGS), read, needs, relative)


_FORMS = (
    _form(rf"{_YEAR}[-/](?P<month>\d\d)[-/](?P<day>\d\d)", _in_calendar),
    _form(rf"{_YEAR}-(?P<month>0[1-9]|1[0-2])", _in_calendar, Needs.LEAD),
    _form(rf"{_YEAR}[-/\u2013](?P<last_year>\d\d)", _years, Needs.LEAD),
    _form(rf"{_DAYS}\s+(?:of\s+)?{MONTH}{_OF_YEAR}", _in_calendar),
    _form(rf"{MONTH}\s+{_DAYS}{_OF_YEAR}", _in_calendar),
    _form(rf"{_DAYS}\s+(?:of\s+)?{MONTH}", _in_calendar, Needs.LEAD),
    _form(rf"{MONTH}\s+(?:the\s+)?{_DAYS}", _in_calendar, Needs.LEAD),
    _form(rf"{MONTH}{_OF_YEAR}", _in_calendar),
    _form(rf"{MONTH}(?!['\u2019]s)", _in_calendar, Needs.LEAD),
    _form(rf"(?P<season>winter)\s+(?:of\s+)?{_YEAR}[-/\u2013](?:\d\d)?\d\d", _in_calendar),
    _form(rf"{_SEASON}{_OF_YEAR}", _in_calendar),
    _form(rf"(?-i:{_SEASON})(?=\W*$|[,?]|{_TO})", _in_calendar, Needs.LEAD_AND_PAST),
    _form(rf"{_UNOWNED}(?P<which>last|this past|this|next)\s+(?:(?!(?-i:may)){MONTH}|{_SEASON})", _in_calendar),
    _form(rf"(?:Q(?P<quarter>[1-4])|H(?P<half>[12])){_OF_YEAR}", _in_calendar),
    _form(rf"{_YEAR}[ -](?:Q(?P<quarter>[1-4])|H(?P<half>[12]))", _in_calendar),
    _form(rf"(?P<quarter>{_ORDINAL})\s+quarter{_OF_YEAR}", _in_calendar),
    _form(r"Q(?P<quarter>[1-4])", _in_calendar, Needs.LEAD),
    _form(_YEAR, _in_calendar, Needs.LEAD),
    _form(r"(?P<decade>(?:1[5-9]|2[01])\d0)['\u2019]?s", _decade, Needs.LEAD),
    _form(
        rf"(?:(?<=the )|(?<=early )|(?<=mid.)|(?<=late ))['\u2019]?"
        rf"(?P<decade>\d0|{'|'.join(_DECADES)})(?:(?<=s)|['\u2019]?s)",
        _decade,
        Needs.LEAD,
    ),
    _form(rf"(?P<century>1\d|2[01]){_NTH}\s+century", _century, Needs.LEAD),
    _form(rf"(?<!ty[- ])(?<!half )(?<!\d\.)(?P<count>{COUNT})\s+{_UNIT}\s+ago", _ago, relative=True),
    _form(
        rf"(?:the|this)\s+(?:past|last)\s+(?:(?P<count>{COUNT})\s+)?{_UNIT}\b(?!\s+(?:of|before))",
        _lately,
        relative=True,
    ),
    _form(rf"{_UNOWNED}last\s+(?P<word>night|week|weekend|month|quarter|year|{_WEEKDAY})", _last, relative=True),
    _form(rf"(?:the|this)\s+past\s+(?P<word>weekend|{_WEEKDAY})", _last, relative=True),
    _form("(?P<word>yesterday)", _last, relative=True),
    _form("day before (?P<word>yesterday)", _before_last, relative=True),
    _form(r"(?P<word>week|weekend|month|year) before last(?=\W*$|[,?])", _before_last, relative=True),
    _form(
        rf"(?P<word>{_WEEKDAY})(?!['\u2019]s|,?\s+(?:the\s+)?\d|\s+(?:of|before|after)\b)", _last, Needs.LEAD_AND_PAST
    ),
    _form(r"(?<=the )weekend(?!\s+(?:of|before|after)\b)", _latest_weekend, Needs.LEAD_AND_PAST),
    _form(rf"{_UNOWNED}next\s+(?P<word>week|weekend|month|quarter|year|{_WEEKDAY})", _next),
    _form("(?<!day after )(?P<word>tomorrow)", _next),
)


class _Point(NamedTuple):
    """One end of a range, or a time by itself, with the words before it."""

    start: int
    end: int
    form: _Form
    parts: _Parts
    before: _Parts

    @property
    def lacks_year(self) -> bool:
        return self.form.read is _in_calendar and self.parts.keys().isdisjoint(("year", "whose", "which"))

    def span(self, today: datetime, year: int | None = None) -> Span:
        span = self.form.read(self.parts if year is None else self.parts | {"year": str(year)}, today)
        if "third" in self.before:
            return span.share(*(Fraction(_THIRDS[self.before["third"]] + edge, 3) for edge in (0, 1)))
        if "part" in self.before:
            parts = 2 if self.before["part"] == "half" else 4
            nth = min(_ORDINALS.get(self.before["nth"], parts), parts)
            return span.share(Fraction(nth - 1, parts), Fraction(nth, parts))
        return span


def time_phrases(text: str, today: datetime, past_tense: bool = False) -> Iterator[TimePhrase]:
    """In order. A range is one phrase."""
    points = _points(text) if _MAY_HAVE_TIME.search(text) else []
    while points:
        first = last = points.pop(0)
        if points and _are_joined(text, first, points[0]):
            last = points.pop(0)
        span = None
        with suppress(ValueError, OverflowError):
            span = first.span(today) if last is first else _range(first, last, today)
        if _is_a_time(first, last, span, today, past_tense):
            relative = first.form.relative and last.form.relative
            yield TimePhrase(first.start, last.end, first.before.get("lead", ""), span, relative)


def _points(text: str) -> list[_Point]:
    """Where forms overlap, the one that starts first wins, and of those the longest."""
    matches = [(found, form) for form in _FORMS for found in form.pattern.finditer(text)]
    points, done = list[_Point](), 0
    for found, form in sorted(matches, key=lambda each: (each[0].start(), -each[0].end())):
        if found.start() >= done:
            before = _BEFORE_PHRASE.search(text, max(done, found.start() - _LEAD_CHARS), found.start())
            start = before.start() if before else found.start()
            points.append(_Point(start, found.end(), form, _parts(found), _parts(before) if before else {}))
            done = found.end()
    return points


def _parts(found: re.Match[str]) -> _Parts:
    return {name: text.lower() for name, text in found.groupdict().items() if text}


def _are_joined(text: str, first: _Point, last: _Point) -> bool:
    between = text[first.end : last.start]
    if "lead" in last.before:
        return last.before["lead"] in ("until", "till", "through") and between.isspace()
    return _JOINS.fullmatch(between) is not None


def _range(first: _Point, last: _Point, today: datetime) -> Span:
    """An end with no year takes the one that puts it nearest to the other: "from November to February 2022"."""
    start, end = first.span(today, _LEAP_YEAR if first.lacks_year else None), last.span(today)
    if first.lacks_year:
        start = first.span(today, end.start.year)
        if start.start >= end.end:
            start = first.span(today, end.start.year - 1)
    elif last.lacks_year:
        end = last.span(today, start.start.year)
        if end.end <= start.start:
            end = last.span(today, start.start.year + 1)
    return Span(min(start.start, end.start), max(start.end, end.end))


def _is_a_time(first: _Point, last: _Point, span: Span | None, today: datetime, past_tense: bool) -> bool:
    needs, lead = {first.form.needs, last.form.needs}, first.before.get("lead")
    if Needs.NOTHING in needs:
        return True
    if Needs.LEAD_AND_PAST in needs:
        return bool(lead) and past_tense
    if first.parts.keys() == last.parts.keys() == {"month"} and first is last and "third" not in first.before:
        return lead not in (None, "on", "at", "by", "from", "over", "around", "through")  # as in "a letter from May"
    if lead in ("at", "on", "over") and "day" not in first.parts and "third" not in first.before:
        return False  # as in "over 2000 users"
    if lead or first.before:
        return True
    is_years = first is not last and first.parts.keys() == last.parts.keys() == {"year"}
    if not (is_years and span and first.parts["year"] < last.parts["year"]):
        return False
    return span.start.year >= _FIRST_YEAR_UNLED and span.end.year <= today.year + _YEARS_AHEAD_UNLED
