"""The times that a statement gives: "last March", "since 2019", "for three years"."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

from doxa.core.time import DAY, Duration, Instant, Period, finite, from_datetime, to_datetime
from doxa.language.calendar_spans import COUNT, MONTH, SEASONS, WEEKDAYS, count_of, last_period, month_of

_LONGEST_WORDS = 12
_SEASON, _WEEKDAY = "|".join(SEASONS), "|".join(WEEKDAYS)
_YEAR, _DAY = r"(?P<year>(?:19|20)\d\d)", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_ABOUT = r"(?:(?:about|around|almost|nearly|roughly|over|just|only|like|more than|a little|a bit) ){0,2}"
_LENGTH = rf"{_ABOUT}(?:(?P<count>{COUNT}|a couple|several|fifteen|twenty) )?(?P<unit>day|week|month|year|decade)s?"
_MORE_COUNTS = {"a couple": 2, "several": 4, "fifteen": 15, "twenty": 20}
_DATES = [
    re.compile(f"{each} ")
    for each in (
        rf"{_YEAR}-(?P<month>\d\d)(?:-(?P<day>\d\d))?",
        rf"(?:the )?{_DAY} (?:of )?{MONTH}(?: (?:, )?{_YEAR})?",
        rf"{MONTH} (?:the )?{_DAY}(?: (?:, )?{_YEAR})?",
        rf"(?:(?P<which>last|this past|this) )?(?:{MONTH}|(?:the )?(?P<season>{_SEASON}))"
        rf"(?: (?:, |of )?(?:{_YEAR}|(?P<whose>last|this) year))?",
        _YEAR,
    )
]
_AGO = re.compile(rf"{_LENGTH}(?: and a half)? (?:ago|back) ")
_LAST = re.compile(rf"(?:(?:last|this past) (week|weekend|month|year|night|{_WEEKDAY})|(yesterday|{_WEEKDAY})) ")
_THIS = re.compile(r"(?:earlier )?(?:this (?:week|weekend|month|year|morning|afternoon|evening)|today|tonight) ")
_LATELY = re.compile(r"(?:a (?:little )?while (?:ago|back)|not long ago|the other day|(?:for|over) the weekend) ")
_FOR = re.compile(
    rf"(?:for|over) (?:the (?:past|last) )?(?:{_LENGTH}(?: and a half)?|(?:quite )?a (?:while|long time)) "
)
_LEAD = re.compile(r"(?:back )?(?:ever )?(in|on|since|from|between|until|till|to|and|as of|during|around|-) ")
_PART = re.compile(r"(?:early|late|mid|the (?:start|beginning|end|middle) of) ")
_RANGE = re.compile(r"(?:from |in |between )?((?:19|20)\d\d)-((?:19|20)\d\d) ")
_MEANINGS = {"since": "since", "as of": "since", "from": "start", "between": "start", "until": "until", "till": "until"}
_MAY_START = re.compile(
    r"\d|(?:in|on|since|from|between|until|till|to|and|as|during|around|back|ever|for|over|last|this|earlier|early|"
    rf"late|today|tonight|yesterday|about|almost|nearly|roughly|just|only|like|not|the|several|{COUNT}|-)$"
)


class When(NamedTuple):
    """One that counts from an unknown day has no period."""

    period: Period | None = None


class Timing(NamedTuple):
    at: When | None = None
    since: When | None = None
    start: When | None = None
    until: When | None = None
    lasting: When | None = None
    """When it began, if it has lasted that long until now."""
    brief: bool = False
    """It lasts days or weeks."""


def read_time(words: tuple[str, ...], at: int, now: Instant | None, timing: Timing) -> tuple[int, Timing] | None:
    """Where the expression that starts there ends, and `timing` with what it says."""
    if at >= len(words) or not _MAY_START.match(words[at]):
        return None
    text = " ".join(words[at : at + _LONGEST_WORDS]) + " "
    try:
        found = _expression(text, now, timing)
    except (ValueError, OverflowError):
        return None
    return found and (at + text.count(" ", 0, found[0]), found[1])


def read_date(words: tuple[str, ...], at: int) -> tuple[int, str] | None:
    """A day, in ISO 8601: 1990-03-14, or --03-14 with no year."""
    text = " ".join(words[at : at + _LONGEST_WORDS]) + " "
    for pattern in _DATES[:3]:
        if (found := pattern.match(text)) and found["day"]:
            try:
                day = datetime(int(found["year"] or 2000), month_of(found["month"]), int(found["day"]), tzinfo=UTC)
            except ValueError:
                return None
            return at + found[0].count(" "), f"{found['year'] or '-'}-{day:%m-%d}"
    return None


def _expression(text: str, now: Instant | None, timing: Timing) -> tuple[int, Timing] | None:
    if found := _RANGE.match(text):
        start, until = (When(_months(int(year), 1, 12)) for year in found.groups())
        return found.end(), timing._replace(start=start, until=until)
    if (found := _FOR.match(text)) and not _AGO.match(text, len("over ")):
        return found.end(), timing._replace(lasting=_ago(found, now), brief=found["unit"] in ("day", "week"))
    lead = _LEAD.match(text)
    word, at = (lead[1], lead.end()) if lead else ("", 0)
    if word in ("to", "and", "-"):
        if not timing.start or timing.until:
            return None
        word = "until"
    if part := _PART.match(text, at):
        at = part.end()
    if not (point := _point(text, at, now, bool(lead))):
        return None
    end, when = point
    if meaning := _MEANINGS.get(word):
        return end, timing._replace(**{meaning: when})  # type: ignore[arg-type]
    return end, timing._replace(at=timing.at or when)


def _point(text: str, at: int, now: Instant | None, led: bool) -> tuple[int, When] | None:
    if found := _AGO.match(text, at):
        return found.end(), _ago(found, now)
    if found := _THIS.match(text, at) or _LATELY.match(text, at):
        return found.end(), When()
    if found := _LAST.match(text, at):
        word = "yesterday" if found[1] == "night" else found[1] or found[2]
        if now is None:
            return found.end(), When()
        return found.end(), When(Period(*map(from_datetime, last_period(word, to_datetime(now - now % DAY)))))
    for pattern in _DATES:
        if (found := pattern.match(text, at)) and (led or found.groupdict().get("which")):
            return found.end(), _date(found.groupdict(), now)
    return None


def _date(parts: dict[str, str | None], now: Instant | None) -> When:
    named, season = parts.get("month"), parts.get("season")
    if named:
        month, months = month_of(named), 1
    elif season:
        month, months = SEASONS[season], 3
    else:
        month, months = 1, 12

    def within(year: int) -> Period:
        if day := parts.get("day"):
            start = from_datetime(datetime(year, month, int(day), tzinfo=UTC))
            return Period(start, start + DAY)
        return _months(year, month, months)

    if year := parts.get("year"):
        return When(within(int(year)))
    if now is None:
        return When()
    this = to_datetime(now).year
    if whose := parts.get("whose"):
        return When(within(this - 1 if whose == "last" else this))
    over = parts.get("which") in ("last", "this past")
    periods = map(within, range(this, this - 3, -1))
    return When(next(each for each in periods if (each.end if over else each.start) <= now))


def _ago(found: re.Match[str], now: Instant | None) -> When:
    """From the first of its month, where it is given in months or years."""
    if now is None or not found["count"]:
        return When()
    count, unit = _MORE_COUNTS.get(found["count"]) or count_of(found["count"]), found["unit"]
    if unit in ("day", "week"):
        days = 7 if unit == "week" else 1
        start = now - now % DAY - count * days * DAY
        return When(Period(start, start + days * DAY) if finite(start) is not None else None)
    unit_months = {"month": 1, "year": 12, "decade": 120}[unit]
    months_ago = count * unit_months
    if "half" in found[0]:
        months_ago += unit_months // 2
    today = to_datetime(now)
    year, month = divmod(today.year * 12 + today.month - 1 - months_ago, 12)
    return When(_months(year, month + 1, max(unit_months // 2, 1)))


def _months(year: int, month: int, count: int) -> Period:
    start = from_datetime(datetime(year, month, 1, tzinfo=UTC))
    return Period(start, Duration(months=count).after(start))
