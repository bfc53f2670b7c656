"""Instants, periods and durations.

An instant is a count of microseconds since 1970 in UTC. BEGINNING and FOREVER lie just outside
the years 1 to 9999, so open ends compare like any other instant.
"""

import calendar
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from typing import NamedTuple

import isodate

from doxa.core.errors import bad_input, shown

Instant = int

SECOND = 1_000_000
MINUTE = 60 * SECOND
DAY = 86_400 * SECOND
_MOST_MONTHS = 10**12  # far more than spans all times, and still written without an exponent
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def from_datetime(moment: datetime) -> Instant:
    return (moment - _EPOCH) // _MICROSECOND


def to_datetime(instant: Instant) -> datetime:
    return _EPOCH + timedelta(0, 0, instant)


FIRST = from_datetime(datetime.min.replace(tzinfo=UTC))
LAST = from_datetime(datetime.max.replace(tzinfo=UTC))
BEGINNING = FIRST - 1
FOREVER = LAST + 1


def rfc3339(instant: Instant, utc_offset_minutes: int = 0) -> str:
    if utc_offset_minutes and finite(instant + utc_offset_minutes * MINUTE) is not None:
        return to_datetime(instant).astimezone(timezone(timedelta(minutes=utc_offset_minutes))).isoformat()
    return to_datetime(instant).isoformat().removesuffix("+00:00") + "Z"


def finite(instant: Instant) -> Instant | None:
    return instant if FIRST <= instant <= LAST else None


class Period(NamedTuple):
    """Half-open: it holds `start` and does not hold `end`."""

    start: Instant
    end: Instant

    def shared(self, other: "Period") -> "Period | None":
        start, end = max(self.start, other.start), min(self.end, other.end)
        return Period(start, end) if start < end else None


ALWAYS = Period(BEGINNING, FOREVER)


@dataclass(frozen=True, slots=True)
class Time:
    """A time as it was written: `2022` starts on 1 January and is over a year later."""

    start: Instant
    over: Instant
    text: str

    @classmethod
    def exactly(cls, instant: Instant) -> "Time":
        return cls(instant, instant, rfc3339(instant))

    @property
    def utc_offset_minutes(self) -> int:
        written = _TIME.fullmatch(self.text.strip())
        return _zone(written and written[8]).utcoffset(None) // timedelta(minutes=1)

    def as_end(self, start: Instant | None) -> Instant:
        """Its first instant; or, where that would leave nothing after `start`, the end of its period."""
        if start is None or self.start > start:
            return self.start
        if self.over > start:
            return self.over
        raise bad_input(
            f"The end {shown(self.text)} is not after the start {rfc3339(start)}. Give a later end, or leave it out."
        )


_TIME = re.compile(
    r"(\d{4})(?:-(\d\d)(?:-(\d\d)"
    r"(?:[Tt ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?([Zz]|[+-]\d\d(?::?[0-5]\d)?)?)?)?)?",
    re.ASCII,
)


def parse_time(text: str) -> Time:
    """RFC 3339, or a year, month or day. No zone means UTC."""
    match = _TIME.fullmatch(text.strip())
    if not match:
        raise bad_input(f"{shown(text)} is not a time. Write 2024, 2024-03, 2024-03-15 or 2024-03-15T09:30:00Z.")
    year, month, day, hour, minute, second, fraction, zone = match.groups()
    leap = second == "60"  # RFC 3339 allows it; it reads as the first instant of the next minute
    try:
        moment = datetime(
            int(year), int(month or 1), int(day or 1), int(hour or 0), int(minute or 0),
            59 if leap else int(second or 0), int((fraction or "")[:6].ljust(6, "0")), _zone(zone),
        )  # fmt: skip
    except ValueError as error:
        raise bad_input(f"{shown(text)} does not exist ({error}). Check the date.") from None
    start = from_datetime(moment) + leap * SECOND
    if finite(start) is None:
        raise bad_input(f"{shown(text)} is outside the years 1 to 9999 in UTC. Give a time within them.")
    if hour:
        return Time(start, start, text)
    length = Duration(fixed=DAY) if day else Duration(months=1 if month else 12)
    return Time(start, length.after(start), text)


def _zone(text: str | None) -> timezone:
    if not text or text in "Zz":
        return UTC
    digits = text[1:].replace(":", "")
    offset = timedelta(hours=int(digits[:2]), minutes=int(digits[2:] or 0))
    return timezone(-offset if text[0] == "-" else offset)


def period_between(start: Time | None, end: Time | None) -> Period:
    first = start.start if start else None
    return Period(BEGINNING if first is None else first, end.as_end(first) if end else FOREVER)


class Duration(NamedTuple):
    """Calendar months, then a fixed number of microseconds."""

    months: int = 0
    fixed: int = 0

    def after(self, instant: Instant) -> Instant:
        """A month after 31 January is the end of February, so a later start never gives an earlier result."""
        return min(_add_months(instant, self.months)[0] + self.fixed, FOREVER)

    def around(self, instant: Instant) -> tuple[Instant, Instant]:
        """The first and last instant within this distance. An open end is near only to itself."""
        if finite(instant) is None:
            return instant, instant
        later, overflowed = _add_months(instant, self.months)
        earlier, _ = _add_months(max(instant - self.fixed, FIRST), -self.months)
        return max(earlier, FIRST), min(later - overflowed + self.fixed, LAST)


def _add_months(instant: Instant, months: int) -> tuple[Instant, bool]:
    """Also says whether the month was too short for that day, in which case it gives the month's end."""
    if not months:
        return instant, False
    moment = to_datetime(instant)
    year, month = divmod(moment.year * 12 + moment.month - 1 + months, 12)
    if not 1 <= year <= 9999:
        return (FOREVER if months > 0 else FIRST), False
    days = calendar.monthrange(year, month + 1)[1]
    if moment.day > days:
        return from_datetime(datetime(year, month + 1, days, tzinfo=UTC)) + DAY, True
    return from_datetime(moment.replace(year=year, month=month + 1)), False


def parse_duration(text: str) -> Duration:
    """An ISO 8601 duration that is not negative."""
    refusal = bad_input(f"{shown(text)} is not a duration. Write it in ISO 8601, as in P14D, P1M or PT30M.")
    if len(text) > 64 or not re.fullmatch(r"P[\dYMWDTHS.,]*[YMWDHS]", text.strip(), re.ASCII):
        raise refusal
    try:
        parsed = isodate.parse_duration(text.strip(), as_timedelta_if_possible=False)
    except (ValueError, OverflowError):
        raise refusal from None
    months = parsed.years * 12 + parsed.months
    if months != int(months):
        raise refusal
    return Duration(min(int(months), _MOST_MONTHS), parsed.tdelta // _MICROSECOND)


def iso_duration(duration: Duration) -> str:
    fixed = timedelta(microseconds=duration.fixed)
    parts = isodate.Duration(months=duration.months) + fixed if duration.months else fixed
    return str(isodate.duration_isoformat(parts))
