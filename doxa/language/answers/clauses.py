"""Whether the clause around a span states it as a fact about whoever the question is about."""

import re
from enum import Enum, auto
from itertools import pairwise
from typing import cast

from doxa.core.time import DAY, Instant
from doxa.language.answers import modality
from doxa.language.answers.modality import BREAKS, Words
from doxa.language.answers.persons import is_not_the_speakers
from doxa.language.answers.questions import AnswerForm, AnswerType, Aspect, form_of
from doxa.language.answers.values import is_ordinal
from doxa.language.extraction.tokens import Phrases, tokens_in, words_in
from doxa.language.sentences import Span
from doxa.language.time_mentions import time_in
from doxa.language.words import stem


class Standing(Enum):
    FACT = auto()
    FORMER = auto()
    """It is said to have held once, and to hold no longer."""
    EVENT = auto()
    """It is one event, where a total so far was asked for."""


_FORMER = Phrases(
    "used to|formerly|previously|former|previous|ex|back in|back when|back then|no longer|anymore|any more|grew up|"
    "originally|at the time|years ago"
)
_ONCE = Phrases("anymore|as a kid|as a child|as a student")
"""These count after the span too."""
_GIVEN_UP = Phrases(
    "my old|our old|'s old|his old|her old|their old|left|quit|sold|gave up|stopped|moved from|moved out of|"
    "switched from|up from|down from|cancelled|canceled|ditched"
)
_EXCHANGES = Phrases("replaced|swapped|traded|switched|moved|changed|upgraded|migrated|went|gone|increased|dropped")
_NEXT_VERB = re.compile(r"and (?:am|are|is|have|has|now|got|bought|took|joined|started|switched|moved)")
_FOR_MY = re.compile(r"(?:for|with|on|of|about|in|from) (?:my|our)")
_NAMING = frozenset(map(stem, ("name", "named", "called")))
_TOTALS = Phrases("have|has|'s|am|are|is|so far|now|already|total|up to|brings|makes|currently")
_OF_ONE = re.compile(r"\w+-[a-z]+ [a-z]")
"""As in "a 5-day trip"."""
_ADDED = Phrases("another|more|extra|additional")
_BEGINS = Phrases("moved|joined|started|began|bought|got|switched|married|adopted|became|founded|have|has|am|is")
_REMEMBERS = Phrases("when i was|when we were|i lived|we lived|i worked|we worked|i owned|we owned")
_YEAR = re.compile(r"(19|20)\d\d")
_BEFORE_A_YEAR = (("a",), ("the",), ("in",), ("from",), ("since",))
_LONG_AGO = 90 * DAY
_NEGATION = re.compile(r"\bnot\b|n['\u2019]t\b")
ABOUT_NOW = cast(AnswerForm, form_of("What about me?"))
"""For a sentence that is weighed with no question at hand."""


def standing_of(sentence: str, span: Span, said_at: Instant, form: AnswerForm) -> Standing | None:
    """None for a question, a plan, a wish, a supposition, a denial, or a fact about someone else."""
    tokens = tokens_in(sentence)
    first = next((at for at, each in enumerate(tokens) if each.end > span[0]), len(tokens))
    last = next((at for at, each in enumerate(tokens) if each.start >= span[1]), len(tokens))
    words = tuple(each.word for each in tokens)
    start = max((at for at in range(first) if BREAKS.end(words, at)), default=0)
    end = next((at for at in range(last, len(words)) if BREAKS.end(words, at)), len(words))
    words = modality.without_idioms(words)
    before, clause = words[start:first], words[start:end]
    if words[:1] == ("if",) or modality.is_supposed(before):
        return None
    is_stated = not (modality.is_unreal(before, form.about_plans) or modality.is_question(clause))
    if not (is_stated or _is_apposition(before, form)):
        return None
    if form.about_speaker and is_not_the_speakers(sentence, tokens[start:first], clause, form):
        return None
    if _FORMER.within(before) or _ONCE.within(clause) or _is_given_up(before):
        return Standing.FORMER
    if modality.is_denied(before):
        return None
    if form.counts and before[-1:] in _BEFORE_A_YEAR and _YEAR.fullmatch(sentence[slice(*span)]):
        return None
    beside_past_verb = not {"was", "were"}.isdisjoint((*before[-1:], *words[last : last + 1]))
    is_a_time = form.answer_type in (AnswerType.TIME, AnswerType.DAY)  # a birthday does not date its sentence
    dating = sentence[: span[0]] + sentence[span[1] :] if is_a_time else sentence
    is_memory = beside_past_verb or _REMEMBERS.within(before) or _is_long_ago(dating, said_at)
    if form.aspect in (Aspect.STATE, Aspect.LIST) and is_memory:
        return Standing.FACT if form.in_past_tense else Standing.FORMER
    is_total = (_TOTALS.within(clause) and not _OF_ONE.match(sentence, span[0])) or is_ordinal(sentence[slice(*span)])
    if form.aspect is Aspect.RUNNING_TOTAL and (_ADDED.within(words, first - 1, last + 1) or not is_total):
        return Standing.EVENT
    return Standing.FACT


def is_own_fact(sentence: str, span: Span, said_at: Instant) -> bool:
    """Whether its clause tells of the speaker's present. A denial does, since "I don't like tea" is a fact too."""
    affirmed = _NEGATION.sub(lambda found: " " * len(found[0]), sentence)
    return standing_of(affirmed, span, said_at, ABOUT_NOW) is Standing.FACT


def _is_apposition(before: Words, form: AnswerForm) -> bool:
    """A question or a plan still tells a name, as in "toys for my cat, Luna"."""
    lead = [word for word in before if word not in (",", "named", "called")]
    asks_for_a_name = form.answer_type is AnswerType.PERSON or not _NAMING.isdisjoint(form.terms)
    is_name = bool(_FOR_MY.fullmatch(" ".join(lead[-3:-1]))) and stem(lead[-1]) in form.owned
    return form.aspect is Aspect.STATE and asks_for_a_name and is_name


def _is_given_up(before: Words) -> bool:
    """Whether the speaker has given up what follows these words.

    That is true of A but not of B in "I moved from A to B", "I replaced my old A with B" and "I sold A and bought B".
    """
    verbs = [at for at, pair in enumerate(pairwise(before)) if _NEXT_VERB.fullmatch(" ".join(pair))]
    own = before[max(verbs, default=0) :]
    former = max((at for at, word in enumerate(own) if word in ("from", "old")), default=0)
    if _EXCHANGES.within(own, 0, former):
        if not {"to", "with", "for"}.isdisjoint(own[former:]):
            return False
        if own[-1] == "from":
            return True
    return _GIVEN_UP.within(own)


def _is_long_ago(sentence: str, said_at: Instant) -> bool:
    """ "In 2016 I worked at a mill" is a memory, but "I moved to Rome in 2016" still holds."""
    period = time_in(sentence, said_at).period
    return period is not None and period.end < said_at - _LONG_AGO and not _BEGINS.within(words_in(sentence))
