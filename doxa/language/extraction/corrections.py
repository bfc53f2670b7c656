"""A sentence as it was meant, where its speaker corrects it: "I live in Bergen, sorry, I mean Oslo"."""

from enum import Enum, auto
from typing import NamedTuple

from doxa.language.calendar_spans import COUNTS, MONTHS, WEEKDAYS
from doxa.language.extraction.clauses import ends_clause
from doxa.language.extraction.lexicon import Lexicon, plain
from doxa.language.extraction.tokens import Phrases, Token
from doxa.language.words import STOP_WORDS

_TAKING_BACK = Phrases("no wait|wait no|or rather|make that|correction|scratch that|i meant|i meant to say|my mistake")
_HESITATING = Phrases("i mean|sorry|oops|whoops|no|wait|well|actually|er|erm|um|uh|my bad|typo")
"""One of these alone is mostly a manner of speaking. It corrects only if it gives a like word for an earlier one."""
_PAUSES = frozenset(",;:-(.!*\u2026")
_SUBJECTS = frozenset("i we my our that it this he she they you".split())
_MOST_WORDS, _MOST_CORRECTIONS, _LONGEST_INTERRUPTION = 6, 5, 12


class _Sort(Enum):
    NUMBER = auto()
    DATE = auto()
    NAME = auto()
    NOUN = auto()


class _Interruption(NamedTuple):
    """The words and marks between what was said and its correction."""

    start: int
    end: int
    takes_back: bool
    means: bool
    """It has "I mean"."""


def opens_with_correction(tokens: list[Token]) -> bool:
    """Whether a sentence may correct the one before it."""
    words = (".", *(each.word for each in tokens))
    return words[1] == "*" or _interruption(words, 0) is not None


def corrected(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """With each correction in the place of what it corrects. What is taken back and not replaced is left out."""
    at, count, words = 1, 0, tuple(each.word for each in tokens)
    while at < len(tokens) and count < _MOST_CORRECTIONS:
        if not (found := _interruption(words, at)):
            at += 1
        elif (meant := _Correction(tokens, words, found, lexicon).applied()) is None:
            at = found.end
        else:
            tokens, words, at, count = meant, tuple(each.word for each in meant), 1, count + 1
    return tokens


def _interruption(words: tuple[str, ...], start: int) -> _Interruption | None:
    at, said = start, list[str]()
    while at < min(len(words), start + _LONGEST_INTERRUPTION):
        if words[at] in _PAUSES:
            at += 1
        elif end := _TAKING_BACK.end(words, at) or _HESITATING.end(words, at):
            said += words[at:end]
            at = end
        else:
            break
    starred = words[start:at][-2:] == (".", "*") and "*" not in words[at:]
    if not (said or starred) or at == len(words):
        return None
    means = "mean" in said or "meant" in said
    takes_back = _TAKING_BACK.within(tuple(said)) or (means and not {"sorry", "oops", "whoops", "no"}.isdisjoint(said))
    set_off = words[start] in _PAUSES and (starred or words[at - 1] in _PAUSES or said[-1:] == ["actually"])
    if not (set_off or (means and "mean" in said) or (takes_back and (words[start] in _PAUSES or len(said) > 1))):
        return None
    return _Interruption(start, at, takes_back, means)


class _Correction:
    def __init__(self, tokens: list[Token], words: tuple[str, ...], found: _Interruption, lexicon: Lexicon) -> None:
        self._tokens, self._words, self._found, self._lexicon = tokens, words, found, lexicon
        breaks = (at for at in range(found.start - 1, 0, -1) if ends_clause(words, at) and tokens[at].text != "&")
        self._clause = next(breaks, -1) + 1
        """Where the clause, or the item of a list, before the interruption starts."""

    def applied(self) -> list[Token] | None:
        """None if it corrects nothing."""
        tokens, words, found = self._tokens, self._words, self._found
        start = found.end + 2 * (found.takes_back and words[found.end : found.end + 2] in (("it", "'s"), ("it", "is")))
        ends = (at for at in range(start, len(words)) if ends_clause(words, at) and tokens[at].text != "&")
        end = next(ends, len(words))
        is_fragment = 0 < end - start <= _MOST_WORDS and words[start] not in _SUBJECTS and "?" not in words[end:][:1]
        if is_fragment and (wrong := self._replaced(start, end)):
            verb_follows = end + 1 < len(words) and self._lexicon.tag(tokens[end + 1]).startswith(("VB", "NNS"))
            rest = end + (
                words[end : end + 1] == (")",)
                or (verb_follows and words[end] == "," and self._sort(start) is _Sort.NAME)
            )
            return [*tokens[: wrong.start], *tokens[start:end], *tokens[wrong.stop : found.start], *tokens[rest:]]
        if found.takes_back and self._is_about_clause():
            return [*tokens[: self._clause], *tokens[found.end :]]
        return None

    def _is_about_clause(self) -> bool:
        """A new sentence may turn to something else: "No wait, I have another question"."""
        words, found = self._words, self._found
        if words[found.end] == "to":  # "I meant to ask"
            return False
        if words[found.start] not in ".!" or words[found.end] in ("that", "it"):
            return True
        return bool(set(words[self._clause : found.start]).intersection(words[found.end :]) - STOP_WORDS)

    def _replaced(self, start: int, end: int) -> range | None:
        """The words for which those from `start` to `end` stand."""
        words, found = self._words, self._found
        earlier, sorts = range(found.start - 1, self._clause - 1, -1), [self._sort(at) for at in range(start, end)]
        sure = found.takes_back or found.means
        if _Sort.NOUN in sorts and not (sure and (found.takes_back or self._is_last(end))):  # "I mean, man, it's good"
            return None
        is_new_sentence = words[found.start] in ".!" and words[found.start + 1] not in ".*"
        if is_new_sentence and not sure and sorts[0] is _Sort.NAME and not self._is_place(start, end):
            return None  # "Sorry, Bob!"
        if sorts[0] is None:  # it repeats a small word, as in "in Bergen, sorry, in Oslo"
            same = {"a", "an"} if words[start] in ("a", "an") else {words[start]}
            first = next((at for at in earlier if words[at] in same), None)
            if first is None or (None in sorts[1:] and not found.takes_back) or len(sorts) == 1:
                return None
            later = next((at for at in range(first + 1, found.start) if self._sort(at) is None), found.start)
            return range(first, found.start if None in sorts[1:] else later)
        if None in sorts:
            return None
        last = next((at for at in earlier if self._sort(at) is sorts[-1]), None)
        if last is None or (sorts[-1] is _Sort.NOUN and last != found.start - 1):
            return None
        first = last
        while first > self._clause and self._sort(first - 1) in sorts:
            first -= 1
        if self._is_place(first, last + 1):
            while first > 2 and words[first - 1] == "," and self._is_place(first - 2, first - 1):
                first -= 2
            if not (sure or self._is_place(start, end)):  # "I live in Oslo, sorry, Bob"
                return None
        return range(first, last + 1)

    def _is_last(self, end: int) -> bool:
        return self._words[end : end + 1] != (",",) or self._words[end + 1 : end + 2] in (("not",), ("and",))

    def _sort(self, at: int) -> _Sort | None:
        token = self._tokens[at]
        if token.word in COUNTS or token.word.lstrip("$€£")[:1].isdigit():
            return _Sort.NUMBER
        if token.word in MONTHS or token.word in WEEKDAYS:
            return _Sort.DATE
        if token.text == "&" or self._lexicon.names(token, first=False, careless=self._is_place(at, at + 1)):
            return _Sort.NAME
        return _Sort.NOUN if self._lexicon.tag(token).startswith("NN") else None

    def _is_place(self, start: int, end: int) -> bool:
        return plain(" ".join(self._words[start:end])) in self._lexicon.places
