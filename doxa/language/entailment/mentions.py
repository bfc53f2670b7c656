"""The things that a speaker mentions when telling of themselves. Any of them could be the object of a claim."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from doxa.core.text import Value
from doxa.core.time import Instant
from doxa.language.answers.clauses import is_own_fact
from doxa.language.calendar_spans import MONTHS
from doxa.language.entailment.glosses import BLANK
from doxa.language.extraction.findings import as_meant
from doxa.language.extraction.lexicon import Lexicon
from doxa.language.extraction.own_words import own_sentences, without_quotations
from doxa.language.extraction.slots import LINKS, Sentence
from doxa.language.extraction.tokens import HIDDEN, Phrases, Token, tokens_in
from doxa.language.sentences import Span

SENTENCES, SENTENCE_CHARS = 40, 400
OPEN_KINDS = frozenset({"name", "thing", "topic", "activity"})
"""Almost any sentence has something of these kinds."""
_LEAD_WORDS, _TRAIL_WORDS = 6, 4
_SPEAKER = frozenset("i me my mine myself we our".split())
_SUBJECTS = frozenset(("i", "we"))
_BEFORE_A_VERB = frozenset("i we you they he she not do did can will would please".split())
_DETERMINERS = frozenset("a an the my our this that some".split())
_FILLERS = frozenset("new favorite own nice good great huge big real little current usual old few".split())
"""At the start of a thing, they are no part of its name."""
_NO_THINGS = frozenset(
    (
        "alot second minute hour day week weekend month year time morning afternoon evening night today lately fan "
        "life fun home work job chance reason advice resource tip recommendation plan fact sound look thought gonna "
        "place purchase school group band food beverage person"
    ).split()
)
"""What ends in one of these is a time, or too vague to be worth a claim."""


class Mention(NamedTuple):
    value: Value
    kinds: frozenset[str]
    span: Span
    """Like that of its sentence, it counts from the start of the text."""
    sentence: Span
    context: str
    """The words around it, with a blank in its place."""
    lead: str
    """Only those from its subject on, such as "I can't stand", and the blank. With no subject near, the context."""
    preposition: str | None
    """The one that it follows, as "at" in "I bought it at the auction"."""


class Readable(NamedTuple):
    text: str
    """With code and quotations blanked out."""
    sentences: list[Span]
    """The speaker's own, as far as they are short and early enough for a model."""
    meant: set[int]
    """Where each word starts that no correction has taken back."""


def readable_part(text: str, lexicon: Lexicon) -> Readable:
    own = without_quotations(text)
    sentences = own_sentences(own)[:SENTENCES]
    meant = {each.start for _, tokens in as_meant(own, sentences, lexicon) for each in tokens}
    return Readable(own, [(start, end) for start, end in sentences if end - start <= SENTENCE_CHARS], meant)


def mentions_in(
    text: str, now: Instant, kinds: Collection[str], lexicon: Lexicon, lists: Mapping[str, Phrases]
) -> Iterator[Mention]:
    """Without those in a plan, a question or a memory, in what is said of someone else, or in what is taken back."""
    own, sentences, meant = readable_part(text, lexicon)
    for start, end in sentences:
        tokens = tokens_in(own, start, end)
        if _SPEAKER.isdisjoint(each.word for each in tokens):
            continue
        sentence = Sentence(text, tokens, now, lexicon, lists)
        for (first, last, value), fitting in _fillers(sentence, kinds).items():
            span = tokens[first].start, tokens[last - 1].end
            is_description = "name" in fitting and sentence.describes(first, last) and fitting <= OPEN_KINDS
            if (
                span[0] in meant
                and not is_description
                and is_own_fact(own[start:end], (span[0] - start, span[1] - start), now)
            ):
                context, lead = _blanked(own, tokens, first, last)
                yield Mention(
                    value, frozenset(fitting), span, (start, end), context, lead, _preposition(sentence, first)
                )


def _blanked(text: str, tokens: list[Token], first: int, last: int) -> tuple[str, str]:
    """The context and the lead of the tokens from `first` up to `last`."""
    start, end = tokens[first].start, tokens[last - 1].end
    before, trail_end = tokens[max(first - _LEAD_WORDS, 0) : first + 1], tokens[: last + _TRAIL_WORDS][-1].end
    context = f"{text[before[0].start : start]}{BLANK}{text[end:trail_end]}"
    subjects = [each.start for each in before[:-1] if each.word in _SUBJECTS]
    lead = f"{text[subjects[-1] : start]}{BLANK}." if subjects else context
    return context.replace(HIDDEN, ""), lead.replace(HIDDEN, "")


def _fillers(sentence: Sentence, kinds: Collection[str]) -> dict[tuple[int, int, Value], set[str]]:
    """By their first word, the one after their last, and their value. Of each kind, only the longest counts."""
    found: dict[tuple[int, int, Value], set[str]] = {}
    for kind in sorted(kinds):
        at = 0
        while at < len(sentence.words):
            is_phrase = kind in OPEN_KINDS and kind != "name"
            may_be_a_verb = kind in OPEN_KINDS or sentence.words[at - 1 : at] == ("to",)  # "to express" is no software
            skipped = (may_be_a_verb and _is_verb(sentence, at)) or (is_phrase and _is_filler(sentence, at))
            fillers = [] if skipped or sentence.words[at] in MONTHS else sentence.fillers(kind, at)
            filler = next((each for each in fillers if each.end > at and not _is_list(sentence, at, each.end)), None)
            if filler and not (_is_no_thing(sentence, at, filler.end) if is_phrase else _ends_a_name(sentence, at)):
                found.setdefault((at, filler.end, filler.value), set()).add(kind)
            at = max(at + 1, filler.end if filler else 0)
    return found


def _preposition(sentence: Sentence, at: int) -> str | None:
    before = (each for each in reversed(sentence.words[:at]) if each not in _FILLERS and each not in _DETERMINERS)
    word = next(before, None)
    return word if word in LINKS or word == "off" else None


def _ends_a_name(sentence: Sentence, at: int) -> bool:
    """As the place Buy does in "Best Buy"."""
    is_name = sentence.tokens[at].text[0].isupper()
    return is_name and at > 1 and sentence.tokens[at - 1].text[0].isupper() and sentence.words[at - 1] != "i"


def _is_list(sentence: Sentence, at: int, end: int) -> bool:
    """ "London, Atlanta and Rome" does not start with one place, as "Paris, France" does."""
    commas = sentence.words[at:end].count(",")
    goes_on = any(each.text[0].isupper() and each.word != "i" for each in sentence.tokens[end + 1 : end + 3])
    return commas > 1 or (commas == 1 and sentence.words[end : end + 1] in ((",",), ("and",)) and goes_on)


def _is_filler(sentence: Sentence, at: int) -> bool:
    return sentence.words[at] in _FILLERS and sentence.tokens[at].text.islower()


def _is_no_thing(sentence: Sentence, at: int, end: int) -> bool:
    """It is vague, or has run on into the verb after it, as in "art gives"."""
    last = sentence.words[end - 1]
    is_vague = last.removesuffix("s") in _NO_THINGS and sentence.tokens[end - 1].text.islower()
    return is_vague or (end - at > 1 and sentence.tag(end - 1) == "VBZ" and last != "shows")


def _is_verb(sentence: Sentence, at: int) -> bool:
    """The lexicon knows only a word's usual part of speech, which for "love" and "work" is the noun."""
    if at == 0 or sentence.tokens[at].text[0].isupper():
        return False
    before = at - 1
    while before > 0 and sentence.tag(before) == "RB" and sentence.words[before] != "not":
        before -= 1
    if sentence.words[before] in ("am", "are", "was", "have"):
        return sentence.tag(at) in ("VBN", "VBD") or sentence.words[at].endswith("ing")
    if sentence.words[before] == "to":
        return sentence.tag(at) in ("VB", "VBP") and sentence.words[before - 1] not in ("like", "love")
    return sentence.words[before] in _BEFORE_A_VERB
