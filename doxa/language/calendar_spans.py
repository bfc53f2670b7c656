"""Stretches of the calendar, by their English names: "March", "summer", "last week", "early"."""

from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

MONTHS = ("january february march april may june july august september october november december").split()
WEEKDAYS = ("monday tuesday wednesday thursday friday saturday sunday").split()
SEASONS = {"spring": 3, "summer": 6, "fall": 9, "autumn": 9, "winter": 12}
"""The first of each one's three months, in the northern hemisphere."""
COUNTS = ("zero one two three four five six seven eight nine ten eleven twelve").split()
ONE_DAY = timedelta(days=1)

MONTH = "(?P<month>" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + r"|sept)\b\.?"
COUNT = rf"(\d{{1,3}}|an?|(?:a )?couple of|(?:a )?few|{'|'.join(COUNTS)})"
_ROUGHLY = {"couple of": 2, "few": 3}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_SATURDAY, _DECADE_MONTHS = 5, 120


class Span(NamedTuple):
    """From one midnight up to another."""

    start: datetime
    end: datetime

    def share(self, start: Fraction, end: Fraction) -> "Span":
        """A part of it, such as its first third, in whole years, months or days. A short span is not divided."""
        months = (self.end.year - self.start.year) * 12 + self.end.month - self.start.month
        if self.start.day == self.end.day == 1 and months >= 3:
            step = 12 if months >= _DECADE_MONTHS else 1
            first, last = (round(months * each / step) * step for each in (start, end))
            return months_from(self.start.year, self.start.month + first, max(last - first, 1))
        days = (self.end - self.start).days
        first, last = round(days * start), round(days * end)
        return Span(self.start + first * ONE_DAY, self.start + last * ONE_DAY) if days > 3 else self


def month_of(name: str) -> int:
    return int(name) if name.isdigit() else [each[:3] for each in MONTHS].index(name[:3]) + 1


def count_of(text: str) -> int:
    word = text.lower().removeprefix("a ")
    if word.isdigit():
        return int(word)
    return COUNTS.index(word) if word in COUNTS else _ROUGHLY.get(word, 1)


def months_from(year: int, month: int, count: int) -> Span:
    """The month may lie outside the year: month 13 is January of the next."""

    def first_of(month: int) -> datetime:
        years, month = divmod(month - 1, 12)
        return datetime(year + years, month + 1, 1, tzinfo=UTC)

    return Span(first_of(month), first_of(month + count))


def days_from(start: datetime, count: int = 1) -> Span:
    return Span(start, start + count * ONE_DAY)


def this_period(word: str, today: datetime, shift: int = 0) -> Span:
    """The present week, month, quarter or year, or this week's weekend or day of that name; or one `shift` later."""
    if months := _MONTHS_IN.get(word):
        return months_from(today.year, today.month - (today.month - 1) % months + shift * months, months)
    monday = today + (7 * shift - today.weekday()) * ONE_DAY
    if word == "week":
        return days_from(monday, 7)
    if word == "weekend":
        return days_from(monday + _SATURDAY * ONE_DAY, 2)
    return days_from(monday + WEEKDAYS.index(word) * ONE_DAY)


def last_period(word: str, today: datetime) -> Span:
    """Yesterday, or the latest week, weekend, month, quarter, year or day of that name that is over."""
    if word == "yesterday":
        return days_from(today - ONE_DAY)
    present = this_period(word, today)
    return present if present.end <= today else this_period(word, today, -1)
