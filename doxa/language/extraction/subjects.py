"""Whom a clause is about."""

from collections.abc import Iterator
from typing import NamedTuple

from doxa.language.extraction.clauses import ClauseStart
from doxa.language.extraction.slots import Sentence
from doxa.language.extraction.tokens import Phrases
from doxa.language.extraction.verbs import ADVERBS, root_and_form

_SPEAKER = ("i", "we")
_UNREAL = Phrases("not|never|would|could|should|will|can|may|must|gonna|wanna|used to|want|wanted|need|plan|hope|that")
_OTHERS = frozenset("he she they it you who there".split())
_GIVING = frozenset("give buy send get show teach feed make bring".split())
_PERIODS = [(each, "'s") for each in ("week", "sprint", "month", "quarter", "year")]
_NEVER_ORDERS = frozenset(("live", "love", "hate"))


class Subject(NamedTuple):
    end: int
    name: str | None
    """None for the speaker."""
    implied: str = ""
    """A helping verb that was left out with it."""


def owners(sentence: Sentence, at: int) -> Iterator[Subject]:
    """As in "my" and "Ada's"."""
    words = sentence.words
    if words[at] in ("my", "our"):
        if not at or root_and_form(words[at - 1])[0] not in _GIVING:  # "I gave my dog Benadryl" names no dog
            yield Subject(at + 1, None)
    elif words[at] == "this" and words[at + 1 : at + 3] in _PERIODS:  # "this sprint's goal" is the speaker's
        yield Subject(at + 1, None)
    elif not at or not _describes(sentence, at - 1):
        for end, name in sentence.fillers("name", at):
            if words[end : end + 1] == ("'s",):
                yield Subject(end + 1, str(name))


def _describes(sentence: Sentence, at: int) -> bool:
    return sentence.words[at] in ("the", "a", "an") or bool(sentence.fillers("name", at))


def subjects(sentence: Sentence, at: int, opened: dict[int, ClauseStart]) -> Iterator[Subject]:
    if spoken := list(_spoken(sentence, at)):
        yield from spoken
    elif at in opened:
        yield from _shared(sentence, at, opened) if opened[at].joined else _dropped(sentence, at)


def _spoken(sentence: Sentence, at: int) -> Iterator[Subject]:
    words = sentence.words
    if words[at] in _SPEAKER:
        yield Subject(at + 1, None)
        return
    if words[at] in ("my", "our"):  # "my sister Ada", "my old friend, Ada,"
        for start in range(at + 2, min(at + 4, len(words))):
            if not sentence.tag(start - 1).startswith(("NN", "JJ")) or sentence.tokens[start - 1].text[0].isupper():
                return
            comma = words[start] == ","
            for end, name in sentence.fillers("name", start + comma):
                yield Subject(end + (comma and words[end : end + 1] == (",",)), str(name))
    for end, name in sentence.fillers("name", at):
        if not (at > 1 and words[at - 1] in ("and", ",") and sentence.fillers("name", at - 2) and end > at + 1):
            yield Subject(end, str(name))


def _dropped(sentence: Sentence, at: int) -> Iterator[Subject]:
    """As in "just moved to Lisbon". "Use Postgres" is an order, and says nothing of the speaker."""
    words, verb = sentence.words, at
    while end := ADVERBS.end(words, verb):
        verb = end
    if verb < len(words):
        word, form = words[verb], root_and_form(words[verb])[1]
        if word == "been":
            yield Subject(at, None, "have")
        elif form == "ing":
            if {"still", "now", "currently"} & {*words[max(at - 1, 0) : verb]}:
                yield Subject(at, None, "be")
        elif form == "past" or word in _NEVER_ORDERS or word == "am" or words[verb : verb + 2] == ("no", "longer"):
            yield Subject(at, None)


def _shared(sentence: Sentence, at: int, opened: dict[int, ClauseStart]) -> Iterator[Subject]:
    """As in "I live in Oslo and work at Acme", but not "I want to move and work at Acme"."""
    words = sentence.words
    if words[at] == "like" or not {"and", "but", "then", ","} & {*words[max(at - 2, 0) : at]}:
        return
    for start in sorted((each for each in opened if each < at), reverse=True):
        first = None if opened[start].joined else next(_dropped(sentence, start), None)
        if subject := next(_spoken(sentence, start), first):
            if subject.name and not sentence.tag(subject.end).startswith(("VB", "RB", "NNS")):
                continue  # an item of a list
            between = range(subject.end, at)
            infinitive = any(words[n] == "to" and sentence.tag(n + 1) in ("VB", "VBP") for n in between)
            if not (infinitive or _UNREAL.within(words, subject.end, at) or _OTHERS & {*words[start:at]}):
                yield Subject(at, subject.name)
            return
        if words[start] in _OTHERS or words[start] in ("my", "our", "the", "his", "her", "their"):
            return
