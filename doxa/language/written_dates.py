"""Dates as people write them, turned into ISO 8601 with the precision that they had."""

import re
from datetime import date
from functools import lru_cache

from doxa.core.errors import DoxaError, bad_input, shown
from doxa.core.time import Time, finite, parse_time, rfc3339
from doxa.language.written_digits import ascii_digits, has_own_digits

STILL_TRUE = frozenset(("present", "current", "now", "ongoing"))

_NAMES = "january february march april may june july august september october november december".split()
_MONTHS = {name[:length]: n for n, name in enumerate(_NAMES, 1) for length in (3, 9)} | {"sept": 9}
_YEAR, _DAY, _NAME = r"(?P<year>\d{4})", r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<name>[a-z]{3,9})"
_GAP = r"[ ,./-]{1,3}"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? )?"
_CLOCK = (
    r"(?:(?:t|,? )(?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt|(?P<zone>[+-]\d\d(?::?\d\d)?))?)?"
)
_YEAR_LAST = rf"(?P<first>\d\d?)[./-] ?(?P<second>\d\d?)[./-] ?{_YEAR}{_CLOCK}"
# General date parsers fill in what is missing and guess what is unclear, so the forms are listed.
_FORMS = [
    re.compile(form, re.ASCII)
    for form in (
        rf"{_YEAR}[./-] ?(?P<month>\d\d?)[./-] ?{_DAY}\.?{_CLOCK}",
        _YEAR_LAST,
        rf"{_YEAR} ?[年년](?: ?(?P<month>\d\d?) ?[月월](?: ?(?P<day>\d\d?) ?[日일]{_CLOCK})?)?",
        rf"{_WEEKDAY}{_DAY}{_GAP}{_NAME}{_GAP}{_YEAR}{_CLOCK}",
        rf"{_WEEKDAY}{_NAME}{_GAP}{_DAY}{_GAP}{_YEAR}{_CLOCK}",
        rf"{_NAME}{_GAP}{_YEAR}",
        rf"(?P<month>\d\d?)[./-]{_YEAR}",
        rf"{_YEAR}[/-](?P<month>\d\d?)",
        rf"{_YEAR}(?:\.0)?",  # a column of years with gaps, from a data frame
    )
]
_SHORT_YEAR = re.compile(r"(\d\d?[ ./-](\d\d?|[a-z]{3,9})|[a-z]{3,9})[ ./-]\d\d( .*)?")
_SHORT_DAY = re.compile(rf"(?P<first>\d\d?)/(?P<second>\d\d?)/\d\d{_CLOCK}", re.ASCII)
_DATE_CHARS = 80
_LIKELY_YEARS = frozenset((*range(1000, 2200), 9999))
"""Databases write the last of these for no end."""
_GREGORIAN_YEARS = range(1700, 2050)
"""The present is outside these in the Persian and Islamic calendars (14xx), Nepal's (208x) and Thailand's (25xx)."""
_COMES_FIRST = {"dmy": "day", "mdy": "month"}


class DateOrder:
    """A file has one order of day and month. This keeps the first date that shows each, as 15/03/2019 does."""

    def __init__(self) -> None:
        self._evidence: dict[str, str] = {}

    def note(self, place: object, text: str) -> None:
        if (order := _only_order(text)) and order not in self._evidence:
            self._evidence[order] = f"{place} has the {_COMES_FIRST[order]} first in {shown(text)}"

    def check(self, given: str | None) -> None:
        """Raises if the dates so far contradict each other, or the order that was given."""
        if len(self._evidence) > 1:
            raise bad_input(
                f"Its dates are in two orders: {', but '.join(self._evidence.values())}. "
                "No --date-order fits both. Write them all in one order, or like 2024-03-15."
            )
        for order, evidence in self._evidence.items():
            if given and order != given:
                raise bad_input(f"--date-order is {given}, but {evidence}. Correct the option or the date.")


@lru_cache(maxsize=65_536)
def iso_date(text: str, order: str | None) -> str:
    """What is in no known form comes back as it is."""
    plain = _plain(text)
    if not (match := _written_form(plain)):
        if _SHORT_YEAR.fullmatch(plain):
            raise bad_input(f"{shown(text)} does not say its century. Write the year with four digits.")
        if re.fullmatch(r"\d{5}(\.\d+)?", plain):
            raise bad_input(f"{shown(text)} may be a spreadsheet's count of days. Format the column as dates.")
        return text
    parts = match.groupdict()
    month, day = parts.get("month"), parts.get("day")
    if "name" in parts and not (month := _MONTHS.get(parts["name"])):
        return text
    if re.fullmatch(r"\d{4}/\d\d", plain) and int(plain[5:]) == (int(plain[:4]) + 1) % 100:
        raise bad_input(f"{shown(text)} could be a month or a season. Write a month like 2024-03, or a year.")
    if has_own_digits(text) and int(parts["year"]) not in _GREGORIAN_YEARS:
        raise bad_input(f"{shown(text)} may be in another calendar. Write the Gregorian date, like 2024-03-15.")
    if "first" in parts:
        day, month = _day_and_month(text, int(parts["first"]), int(parts["second"]), order)
    iso = "-".join([parts["year"], *(f"{int(each):02}" for each in (month, day) if each is not None)])
    if parts.get("hour"):
        hour = int(parts["hour"])
        if parts["half"]:
            if hour > 12:
                return text
            hour = hour % 12 + (12 if parts["half"] == "pm" else 0)
        iso += f"T{hour:02}{parts['rest']}{parts['zone'] or 'Z'}"
    try:
        parse_time(iso)
    except DoxaError as error:
        how = f" with --date-order {order}" if order and "first" in parts else ""
        raise (error if iso == text else error.within(f"{shown(text)}{how}")) from None
    return iso


def names_day(text: str) -> bool:
    """Whether a text that could be anything looks like a day, as 15/03/2019 does and the code 45-67-8901 does not.

    `iso_date` may yet refuse it, as it does 03/04/2019, 15/03/19 and 31 June 2019.
    """
    if not 6 <= len(text) <= _DATE_CHARS or text.isdigit() or text.isalpha():
        return False
    plain = _plain(text)
    if not (match := _written_form(plain) or _SHORT_DAY.fullmatch(plain)):
        return False
    parts = match.groupdict()
    if "first" in parts:
        month, day = sorted((int(parts["first"]), int(parts["second"])))
    else:
        month = _MONTHS.get(parts["name"], 0) if "name" in parts else int(parts.get("month") or 0)
        day = int(parts.get("day") or 0)
    return 1 <= month <= 12 and 1 <= day <= 31 and ("year" not in parts or int(parts["year"]) in _LIKELY_YEARS)


def _written_form(plain: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(plain) for form in _FORMS)), None)


def _plain(text: str) -> str:
    return " ".join(ascii_digits(text).lower().split())


@lru_cache(maxsize=65_536)
def _only_order(text: str) -> str | None:
    """None for a date that can be read in both orders, or in neither."""
    if not (match := re.fullmatch(_YEAR_LAST, _plain(text), re.ASCII)):
        return None
    first, second, year = (int(match[name]) for name in ("first", "second", "year"))
    if max(first, second) <= 12:
        return None
    try:
        date(year, month=min(first, second), day=max(first, second))
    except ValueError:
        return None
    return "dmy" if first > second else "mdy"


def _day_and_month(text: str, first: int, second: int, order: str | None) -> tuple[int, int]:
    if not order and first != second and max(first, second) <= 12:
        raise bad_input(
            f"In {shown(text)} the day and the month could be either way round. Give --date-order dmy or mdy."
        )
    return (first, second) if order == "dmy" or (not order and first > 12) else (second, first)


def end_after(until: Time) -> str | None:
    """The end that takes in all of that year, month or day. None if that is the end of time."""
    return None if finite(until.over) is None else rfc3339(until.over)
