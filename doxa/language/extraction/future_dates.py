"""The date of a plan: "tomorrow", "on Friday", "next month", "on 3 July"."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

from doxa.core.time import DAY, Instant, from_datetime, to_datetime
from doxa.language.calendar_spans import MONTH, ONE_DAY, WEEKDAYS, Span, days_from, month_of, months_from, this_period

_LONGEST_WORDS = 7
_WEEKDAY, _DAY, _YEAR = "|".join(WEEKDAYS), r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?: (?:, )?(?P<year>20\d\d))?"
# "Next Friday" is left out, as speakers disagree on which one it is.
_RELATIVE = re.compile(rf"(?:tomorrow|next (week|month|year)|(?:on|this) ({_WEEKDAY}|weekend)) (?:morning |evening )?")
_NAMED = [
    re.compile(f"{each}{_YEAR} ")
    for each in (rf"(?:on )?(?:the )?{_DAY} (?:of )?{MONTH}", rf"(?:on )?{MONTH} (?:the )?{_DAY}", rf"in {MONTH}")
]


class FutureDate(NamedTuple):
    end: int
    """After its last word."""
    name: str
    """In ISO 8601: 2024-07-03, 2024-W27, 2024-07 or 2025. A weekend is two days with a slash between."""
    over: Instant


def read_future_date(words: tuple[str, ...], at: int, now: Instant | None) -> FutureDate | None:
    text = " ".join(words[at : at + _LONGEST_WORDS]) + " "
    found = next(filter(None, (each.match(text) for each in (_RELATIVE, *_NAMED))), None)
    if not found or now is None:
        return None
    try:
        today = to_datetime(now - now % DAY)
        span = _relative(found, today) if found.re is _RELATIVE else _named(found.groupdict(), today)
    except (ValueError, OverflowError):
        return None
    return FutureDate(at + found[0].count(" "), _name(span), from_datetime(span.end)) if span.end > today else None


def _relative(found: re.Match[str], today: datetime) -> Span:
    if found[1]:
        return this_period(found[1], today, 1)
    if not found[2]:
        return days_from(today + ONE_DAY)
    span = this_period(found[2], today)
    return span if span.start > today or found[2] == "weekend" else this_period(found[2], today, 1)


def _named(parts: dict[str, str], today: datetime) -> Span:
    def within(year: int) -> Span:
        month, day = month_of(parts["month"]), parts.get("day")
        return days_from(datetime(year, month, int(day), tzinfo=UTC)) if day else months_from(year, month, 1)

    span = within(int(parts["year"] or today.year))
    return span if parts["year"] or span.end > today else within(today.year + 1)


def _name(span: Span) -> str:
    first, days = span.start.date().isoformat(), (span.end - span.start).days
    if days == 2:
        return f"{first}/{(span.start + ONE_DAY).date()}"
    if days == 7:
        return f"{span.start:%G-W%V}"
    return first if days == 1 else first[: 7 if days <= 31 else 4]
