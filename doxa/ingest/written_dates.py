"""Dates as people write them, turned into ISO 8601 with the precision that they had."""

import re
from functools import lru_cache

from doxa.core.errors import DoxaError, bad_input, shown
from doxa.core.time import Time, finite, parse_time, rfc3339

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
# General date parsers fill in what is missing and guess what is unclear, so the forms are listed.
_FORMS = [
    re.compile(form, re.ASCII)
    for form in (
        rf"{_YEAR}[./-] ?(?P<month>\d\d?)[./-] ?{_DAY}\.?{_CLOCK}",
        rf"(?P<first>\d\d?)[./-] ?(?P<second>\d\d?)[./-] ?{_YEAR}{_CLOCK}",
        rf"{_WEEKDAY}{_DAY}{_GAP}{_NAME}{_GAP}{_YEAR}{_CLOCK}",
        rf"{_WEEKDAY}{_NAME}{_GAP}{_DAY}{_GAP}{_YEAR}{_CLOCK}",
        rf"{_NAME}{_GAP}{_YEAR}",
        rf"(?P<month>\d\d?)[./-]{_YEAR}",
        rf"{_YEAR}[/-](?P<month>\d\d?)",
        rf"{_YEAR}(?:\.0)?",  # a column of years with gaps, from a data frame
    )
]
_SHORT_YEAR = re.compile(r"(\d\d?[ ./-](\d\d?|[a-z]{3,9})|[a-z]{3,9})[ ./-]\d\d( .*)?")


@lru_cache(maxsize=65_536)
def iso_date(text: str, order: str | None) -> str:
    """What is in no known form comes back as it is."""
    plain = " ".join(text.lower().split())
    match = next(filter(None, (form.fullmatch(plain) for form in _FORMS)), None)
    if not match:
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
    if "first" in parts:
        day, month = _day_and_month(text, int(parts["first"]), int(parts["second"]), order)
    iso = "-".join([parts["year"], *(f"{int(each):02}" for each in (month, day) if each is not None)])
    if parts.get("hour"):
        hour = int(parts["hour"])
        if parts["half"]:
            if hour > 12:
                return text
            hour = hour % 12 + 12 * (parts["half"] == "pm")
        iso += f"T{hour:02}{parts['rest']}{parts['zone'] or 'Z'}"
    try:
        parse_time(iso)
    except DoxaError as error:
        how = f" with --date-order {order}" if order and "first" in parts else ""
        raise (error if iso == text else error.within(f"{shown(text)}{how}")) from None
    return iso


def _day_and_month(text: str, first: int, second: int, order: str | None) -> tuple[int, int]:
    if not order and first != second and max(first, second) <= 12:
        raise bad_input(
            f"In {shown(text)} the day and the month could be either way round. Give --date-order dmy or mdy."
        )
    return (first, second) if order == "dmy" or (not order and first > 12) else (second, first)


def end_after(until: Time) -> str | None:
    """The end that takes in all of that year, month or day. None if that is the end of time."""
    return None if finite(until.over) is None else rfc3339(until.over)
