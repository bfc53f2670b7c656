"""Turns a model's answer into claims. What its observation does not bear out is dropped."""

import re
from collections import Counter
from collections.abc import Set
from contextlib import suppress
from enum import StrEnum
from typing import Any

from doxa.core.conformance import takes_text
from doxa.core.errors import DoxaError
from doxa.core.properties import Ontology
from doxa.core.text import fold
from doxa.core.time import Time, parse_time
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.extraction.model_context import Context, Known, Turn
from doxa.ingest.extraction.model_predicates import NEW_IN_A_PIECE, Predicates
from doxa.ingest.extraction.model_prompt import PROPOSALS, Piece
from doxa.language.extraction.own_words import MACHINES
from doxa.language.phrase_search import PhraseSearch
from doxa.language.written_values import typed

_ONESELF = frozenset(("i", "me", "myself", "we", "speaker", "the speaker"))
_THE_USER = frozenset(("user", "the user"))
_NOBODY = frozenset("you he she it they him her them this that there".split())
_FIRST_PERSON = PhraseSearch("i me my myself we our us".split())
_SECOND_PERSON = PhraseSearch("you your yours yourself user".split())
PRONOUNS = PhraseSearch("he she it they him her them his its their this that there here".split())
_DESCRIPTIONS = PhraseSearch(["my", "our", "the"])
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


class Drop(StrEnum):
    MALFORMED = "MALFORMED"
    TOO_MANY = "TOO_MANY"
    NOT_QUOTED = "NOT_QUOTED"
    NOT_BORNE_OUT = "NOT_BORNE_OUT"
    GUESS = "GUESS"
    FUTURE = "FUTURE"
    FAILED_CHECK = "FAILED_CHECK"


class _Dropped(Exception):
    def __init__(self, why: Drop) -> None:
        self.why = why


class Proposals:
    def __init__(
        self, piece: Piece, context: Context, ontology: Ontology, predicates: Predicates, people: Set[str]
    ) -> None:
        """`people` are the folded names of those who speak in its session."""
        self._piece, self._context, self._ontology = piece, context, ontology
        self._predicates, self._people, self._new_predicates = predicates, people, 0
        self.dropped = Counter[Drop]()

    def claims_in(self, proposed: list[object]) -> list[ClaimInput]:
        claims = []
        self.dropped += Counter({Drop.TOO_MANY: len(proposed) - PROPOSALS})
        for each in proposed[:PROPOSALS]:
            try:
                claims.append(self._claim(each))
            except _Dropped as dropped:
                self.dropped[dropped.why] += 1
            except DoxaError:
                self.dropped[Drop.FAILED_CHECK] += 1
        return claims

    def _claim(self, proposal: object) -> ClaimInput:
        """Only these fields are read, so a model can set no source, key, context or status."""
        match proposal:
            case {
                "quote": str(words),
                "subject": str(subject),
                "predicate": str(predicate) | {"new": str(predicate)},
                "object": target,
                **rest,
            }:
                if not isinstance(target, str | int | float) or rest.get("holds", "now") not in ("now", "no longer"):
                    raise _Dropped(Drop.MALFORMED)
            case _:
                raise _Dropped(Drop.MALFORMED)
        span = self._span(words)
        quote = self._piece.observation.text[slice(*span)]
        existing, lenders = self._predicates.existing(predicate), list[str]()
        meaning = self._predicates.meanings.get(existing or "")
        takes_value = meaning.takes_value if meaning else None
        if takes_value is None:
            takes_value = not isinstance(self._value(predicate, str(target)), str)
        subject = self._subject(subject, quote, lenders)
        target = self._object(str(target), quote, takes_value, lenders)
        self._refuse_guess(quote, subject, target)
        start, end = self._period(rest.get("when"), rest.get("holds") == "no longer", quote)
        if not takes_value and fold(target) == fold(subject):
            raise _Dropped(Drop.NOT_BORNE_OUT)
        predicate = existing or self._new_predicate(predicate)
        object, value = (None, self._value(predicate, target)) if takes_value else (target, None)
        claim = ClaimInput(subject, predicate, object, value, start, end, quote=quote)
        claim.span, claim.lenders = span, tuple(dict.fromkeys(lenders))
        return claim

    def _new_predicate(self, spelling: str) -> str:
        if self._ontology.strict:
            return spelling  # which admission refuses, with its advice
        if not self._predicates.has_room or self._new_predicates == NEW_IN_A_PIECE:
            raise _Dropped(Drop.TOO_MANY)
        if not (name := self._predicates.add(spelling)):
            raise _Dropped(Drop.FAILED_CHECK)
        self._new_predicates += 1
        return name

    def _span(self, quote: str) -> tuple[int, int]:
        """Models tidy white space and quotation marks. The span is of the observation's own words all the same."""
        text, words = self._piece.text.translate(_PLAIN_MARKS), quote.translate(_PLAIN_MARKS).split()
        if not (
            words and len(quote) <= 2 * len(text) and (found := re.search(r"\s+".join(map(re.escape, words)), text))
        ):
            raise _Dropped(Drop.NOT_QUOTED)
        start, end = found.span()
        while start and _within_word(text, start):  # or else "Rome" could be quoted from "Romeo"
            start -= 1
        while end < len(text) and _within_word(text, end):
            end += 1
        return self._piece.start + start, self._piece.start + end

    def _is_speaker(self, name: str) -> bool:
        return fold(name) in _ONESELF or fold(name) == fold(self._piece.speaker)

    def _subject(self, name: str, quote: str, lenders: list[str]) -> str:
        if self._is_speaker(name):
            return self._piece.speaker
        if fold(name) in _THE_USER | {"you"} and self._piece.by_machine:
            raise _Dropped(Drop.GUESS)
        if _stands_in(name, self._piece.text):
            lenders += [] if _stands_in(name, quote) else [self._piece.observation.id]
            return name
        if fold(name) in _THE_USER:
            return self._piece.speaker
        return self._referred_to(name, quote, lenders)

    def _object(self, name: str, quote: str, takes_value: bool, lenders: list[str]) -> str:
        if not takes_value and self._is_speaker(name) and _FIRST_PERSON.within(quote):
            return self._piece.speaker
        if _stands_in(name, quote):
            return name.strip()
        if takes_value:
            raise _Dropped(Drop.NOT_BORNE_OUT)
        return self._referred_to(name, quote, lenders)

    def _referred_to(self, name: str, quote: str, lenders: list[str]) -> str:
        """A name from outside the quote, for which a word in it stands. Where that was found joins `lenders`."""
        if not (PRONOUNS.within(quote) or _DESCRIPTIONS.within(quote)):
            raise _Dropped(Drop.NOT_BORNE_OUT)
        lender = self._piece.observation if _stands_in(name, self._piece.text) else lender_of(name, self._context)
        if not lender:
            raise _Dropped(Drop.NOT_BORNE_OUT)
        lenders.append(lender.id)
        return name.strip()

    def _refuse_guess(self, quote: str, *ends: str) -> None:
        if self._piece.by_machine and (
            _SECOND_PERSON.within(quote)
            or not {*MACHINES, fold(self._piece.speaker), *self._people}.isdisjoint(map(fold, ends))
        ):
            raise _Dropped(Drop.GUESS)

    def _value(self, predicate: str, text: str) -> Any:
        """A number only if nothing is lost by that: version 3.10 is not 3.1."""
        if not takes_text(self._ontology, predicate):
            with suppress(DoxaError):
                value = typed(text, "point", True)
                if str(value).lower() == text.replace(",", "").lower() or self._ontology[predicate].datatypes:
                    return value
        return text

    def _period(self, when: object, ended: bool, quote: str) -> tuple[Time | None, Time | None]:
        """Dates count only if the model can point to the words that give them."""
        now, start, end = self._piece.observation.observed_at, None, None
        if isinstance(when, dict) and isinstance(words := when.get("words"), str) and self._can_date(words, quote):
            start, end = (parse_time(str(when[name])) if when.get(name) else None for name in ("since", "until"))
        if start and start.start > now + max(self._piece.utc_offset, 0):
            raise _Dropped(Drop.FUTURE)
        return start, end or (Time.exactly(now) if ended else None)

    def _can_date(self, words: str, quote: str) -> bool:
        """Nobody knows when "last March" was in an undated observation."""
        return _stands_in(words, quote) and not (self._piece.observation.undated and not re.search(r"\d{4}", words))


def _within_word(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1]
    return all(each.isdigit() or each.lower() != each.upper() for each in pair)


def lender_of(name: str, context: Context) -> Turn | Known | None:
    """The nearest turn that has the name, or else a claim that is about it."""
    turns = (each for each in reversed(context.turns) if _stands_in(name, each.text))
    claims = (each for each in context.claims if fold(name) in (fold(each.subject), fold(each.target)))
    return next(turns, None) or next(claims, None)


def _stands_in(name: str, text: str) -> bool:
    return place_of(name, text) is not None


def place_of(name: str, text: str) -> tuple[int, int] | None:
    """As whole words, in any case. A pronoun names nothing, nor does what screening or erasure took out."""
    is_blank = "redacted" in fold(name) or fold(name).strip("[]") == "erased" or not any(map(str.isalnum, name))
    if is_blank or fold(name) in _NOBODY or len(name) > len(text):
        return None
    return next(PhraseSearch([name.translate(_PLAIN_MARKS)]).spans(text.translate(_PLAIN_MARKS)), None)
