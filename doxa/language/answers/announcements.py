"""Words that put a claim in doubt without answering the question, such as "my first week at Dunmore Labs"."""

from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, takewhile

from doxa.core.time import DAY, Instant
from doxa.language.answers.changes import ENDS
from doxa.language.answers.clauses import Standing, standing_of
from doxa.language.answers.findings import DOUBTING, Finding
from doxa.language.answers.questions import AnswerForm
from doxa.language.answers.windows import Window
from doxa.language.extraction.tokens import Phrases, Token, tokens_in, words_in
from doxa.language.sentences import Span
from doxa.language.time_mentions import tells_time
from doxa.language.words import STOP_WORDS, terms

_STILL_NEW = 180 * DAY
"""For this long after a value was last stated, "my new job" may well mean that one."""
_TO_THE_NAME = 5
"""The name of what is new starts within this many words of the announcement."""
_TO_THE_VALUE = 2
"""And that of what has ended within this many, as in "last day at Tarn Mill"."""
_OWN = (["i"], ["we"])
_BETWEEN = frozenset("have just finally recently actually".split())
_AFTER = frozenset("last this today yesterday recently now on and so but because".split())
LEAVES_ANYONE = frozenset(("left", "died", "passed"))
LEAVES_A_POST = LEAVES_ANYONE | {"quit", "retired", "shut", "stepped"}
"""What a value itself can do to end a claim. A manager who retires is gone, but a husband is not."""


def announcements(
    windows: Sequence[Window],
    value: str,
    stated_at: Instant,
    cues: Phrases,
    form: AnswerForm,
    is_place: Callable[[str], bool],
    ends: Phrases,
    leaves: frozenset[str] | None = LEAVES_A_POST,
) -> Iterator[Finding]:
    """The sentences that tell of a successor to `value` by one of the `cues`, or of its end. No model reads them.

    The `ends` need no name, as in "I quit my job". Only a place succeeds a place, so "we moved to Postgres"
    leaves a home alone. If `leaves` is None, no words that name the value count, such as "Odalys left".
    """

    def fits(name: str) -> bool:
        return not is_place(value) or is_place(name)

    about_it = form._replace(terms=frozenset(terms(value)))  # so that "Odalys left" is not news of someone else
    for window in windows:
        text, said_at = window.source.text, window.source.observed_at
        for start, end in window.sentences:
            sentence = text[start:end]
            tokens, is_old = tokens_in(sentence), said_at > stated_at + _STILL_NEW
            names_it = set(terms(value)) <= set(terms(sentence))
            span = None if leaves is None else _ending(tokens, value, leaves)
            span = span or (None if names_it else _successor(tokens, cues, is_old, fits))
            span = span or _unnamed_ending(tokens, ends)
            if span and standing_of(sentence, span, said_at, about_it) is Standing.FACT:
                yield Finding(window, (start, end), (start + span[0], start + span[1]), Standing.FACT, DOUBTING)


def _ending(tokens: list[Token], value: str, leaves: frozenset[str]) -> Span | None:
    """The words that end it, before or after its name. "I left" is not among them, since people do so every day."""
    words, name = tuple(each.word for each in tokens), set(words_in(value)) - STOP_WORDS
    for at, word in enumerate(words):
        if end := ENDS.end(words, at):
            is_object = word != "left" and not name.isdisjoint(words[end : end + _TO_THE_VALUE])
            is_subject = word in leaves and not name.isdisjoint([each for each in words[:at] if each != "has"][-1:])
            if is_object or is_subject:
                return tokens[at].start, tokens[end - 1].end
    return None


def _unnamed_ending(tokens: list[Token], ends: Phrases) -> Span | None:
    """Right after "I", and with at most a time after it. "I quit my job at the bakery" may be about another job."""
    words = tuple(each.word for each in tokens)
    for at in range(len(words)):
        if not (end := ends.end(words, at)):
            continue
        is_own = [each for each in words[:at] if each not in _BETWEEN][-1:] in _OWN
        is_dated = words[end : end + 1] == ("in",) and tells_time(" ".join(each.text for each in tokens[end : end + 2]))
        if is_own and (end == len(words) or not words[end][0].isalnum() or words[end] in _AFTER or is_dated):
            return tokens[at].start, tokens[end - 1].end
    return None


def _successor(tokens: list[Token], cues: Phrases, needs_no_name: bool, fits: Callable[[str], bool]) -> Span | None:
    words = tuple(each.word for each in tokens)
    for at in range(len(words)):
        if end := cues.end(words, at):
            name = list(takewhile(_is_name, dropwhile(lambda each: not _is_name(each), tokens[end:])))
            if name and name[0] in tokens[end : end + _TO_THE_NAME]:
                return (name[0].start, name[-1].end) if fits(" ".join(each.text for each in name)) else None
            if needs_no_name and ("new" in words[at:end] or words[end - 1] == "as"):
                return tokens[at].start, tokens[end - 1].end
    return None


def _is_name(token: Token) -> bool:
    return token.text[0].isupper() and token.word not in STOP_WORDS and not tells_time(f"on {token.text}")
