"""Whether a span is the kind of answer that was asked for, and whether two spans give the same answer."""

import re
from itertools import product, takewhile
from typing import NamedTuple

from doxa.core.time import DAY
from doxa.language.answers.questions import AnswerType
from doxa.language.calendar_spans import COUNTS, MONTHS, WEEKDAYS
from doxa.language.sentences import Span
from doxa.language.words import STOP_WORDS, stem, words

_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
_NUMBER_WORDS = {
    **{word: number for number, word in enumerate([*COUNTS, *_TEENS])},
    **{word: 10 * number for number, word in enumerate(_TENS, 2)},
    **{word: number for number, word in enumerate(_ORDINALS, 1)},
    "once": 1,
    "twice": 2,
    "dozen": 12,
    "hundred": 100,
    "thousand": 1000,
    "million": 1_000_000,
}
_NUMBER = re.compile(rf"\d+(?:,\d{{3}})*(?:\.\d+)?|\b(?:{'|'.join(_NUMBER_WORDS)})\b", re.IGNORECASE)
_UNITS = "second|minute|min|hour|day|night|week|fortnight|month|semester|year|decade"
_LENGTHS = {
    stem(unit): days * DAY
    for unit, days in {"minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "month": 30.4, "year": 365.25}.items()
}
_DAYS = "|".join(WEEKDAYS)
_PATTERNS = {
    AnswerType.QUANTITY: rf"{_NUMBER.pattern}|\bhalf\b",
    AnswerType.DURATION: rf"\b(?:{_UNITS})s?\b|\d|\bsince\b",
    AnswerType.FREQUENCY: rf"\b(?:every|each|once|twice|times|(?:dai|(?:bi-?)?week|month|year|night)ly|(?:{_DAYS})s)\b",
    AnswerType.DAY: rf"\b(?:{_DAYS}|{'|'.join(MONTHS)}|weekday|weekend)s?\b|\d(?:st|nd|rd|th)\b",
    AnswerType.TIME: rf"\d|\b(?:{_DAYS}|{'|'.join(MONTHS)}|ago|last|next|weekend|noon|morning|afternoon|"
    r"evening|night|midnight|dawn|"
    r"yesterday|today|tomorrow|spring|summer|autumn|fall|winter|christmas|easter|valentine)s?\b",
}
_MUST_HOLD = {kind: re.compile(pattern, re.IGNORECASE) for kind, pattern in _PATTERNS.items()}
_COUNTED = re.compile(r"\S+((?: [a-z-]+){1,3})")
_MEASURE = re.compile(rf"(?P<number>{_NUMBER.pattern})[ -](?P<unit>[^\W\d]+)", re.IGNORECASE)
_NO_NOUNS = frozenset("ones now already left today new".split())
_LEAST_LIKE = 10
"""Smaller numbers are everywhere, unless they are prices."""
_PRICE = re.compile(r"[$€£]\d")
_NO_PERSON = re.compile(r"\d|\b(?:i|s?he|they|it|is|was|has|had)\b", re.IGNORECASE)
_NO_PLACE = re.compile(rf"\d{{4}}$|^(?:on )?(?:{_DAYS}|{'|'.join(MONTHS)})s?$|\b(?:i|s?he|is|was)\b", re.IGNORECASE)
_NO_THING = re.compile(r"^(?:i|s?he|we|they)\b(?!-)", re.IGNORECASE)
_MUST_NOT_HOLD = {AnswerType.PERSON: _NO_PERSON, AnswerType.PLACE: _NO_PLACE, AnswerType.THING: _NO_THING}
"""A clause, a day or a long number is no name."""
_VAGUE = frozenset("one it that something someone somewhere thing things place lot few several bit new".split())


class Measure(NamedTuple):
    number: float
    unit: str
    span: Span
    """Of the number."""

    @property
    def length(self) -> float:
        """In the units of an `Instant`, or 0 if it is no length of time."""
        return self.number * _LENGTHS.get(self.unit, 0)

    def exceeds(self, other: "Measure") -> bool:
        """False unless they count the same thing, or are both lengths of time."""
        if self.length and other.length:
            return self.length > other.length
        return self.unit == other.unit and self.number > other.number


def may_hold(answer_type: AnswerType, text: str) -> bool:
    """A sentence with no number does not say how many, so no model need read it."""
    return answer_type not in _MUST_HOLD or _MUST_HOLD[answer_type].search(text) is not None


def has_like_number(text: str, answer: str) -> bool:
    """Whether it has another number of about the answer's size."""
    pairs = product(numbers_in(answer)[:1], numbers_in(text))
    least = 0 if _PRICE.search(answer) and _PRICE.search(text) else _LEAST_LIKE
    return any(own != other and least <= own / 2 < other < own * 2 for own, other in pairs)


def measures_in(text: str) -> list[Measure]:
    """Each number with the term of what it counts, which is the word after it."""
    found = (each for each in _MEASURE.finditer(text) if each["unit"].lower() not in STOP_WORDS)
    return [Measure(numbers_in(each[0])[0], stem(each["unit"].lower()), each.span("number")) for each in found]


def mentions(text: str, answer: str) -> bool:
    """ "The food bank" mentions the Eastside food bank, and "my Dell" the Dell Inspiron 15 5000."""
    own, said = _terms(answer), _terms(text)
    first_name = _terms(answer.partition(" ")[0]) if answer[:1].isupper() else set()
    return bool(own) and (2 * len(own & said) >= len(own) or not first_name.isdisjoint(said))


def is_answer(answer_type: AnswerType, span: str, question_terms: frozenset[str]) -> bool:
    """A span that only repeats words of the question tells nothing."""
    if answer_type in _MUST_HOLD:
        return may_hold(answer_type, span) and not set(map(stem, words(span))) <= question_terms
    if answer_type in _MUST_NOT_HOLD and _MUST_NOT_HOLD[answer_type].search(span):
        return False
    own = {stem(word) for word in words(span) if word not in STOP_WORDS and word not in _VAGUE}
    return not own <= question_terms


def counts_something_else(text: str, question_terms: frozenset[str]) -> bool:
    """ "2,000 miles" is no number of bikes. The text starts at the number, and runs on to the end of its sentence."""
    if not (counted := _COUNTED.match(text)):
        return False
    following = list(takewhile(lambda word: word not in STOP_WORDS and word not in _NO_NOUNS, words(counted[1])))
    return bool(following) and following[-1].endswith("s") and question_terms.isdisjoint(map(stem, following))


def is_ordinal(span: str) -> bool:
    """A fifth book makes five."""
    return any(word in _ORDINALS or re.fullmatch(r"\d+(?:st|nd|rd|th)", word) for word in words(span))


def numbers_in(text: str) -> list[float]:
    found = (each.lower().replace(",", "") for each in _NUMBER.findall(text))
    return [float(_NUMBER_WORDS.get(each, each)) for each in found]


def same_answer(one: str, other: str) -> bool:
    """ "Five" and "fifth" agree, as do "Dunmore" and "Dunmore Labs". "3 weeks" and "3 months" do not."""
    if numbers_in(one) != numbers_in(other):
        return _is_short_for(one, other) or _is_short_for(other, one)
    own, others = (_terms(_NUMBER.sub(" ", each)) for each in (one, other))
    return own <= others or others <= own


def _is_short_for(name: str, in_full: str) -> bool:
    """As "Pixel" is for "Pixel 8"."""
    return name[:1].isupper() and not numbers_in(name) and in_full.startswith(f"{name} ")


def _terms(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word not in STOP_WORDS} - {"around", "rough", "almost", "near"}
