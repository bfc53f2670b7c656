"""Whether the clause around a span states it as a fact about whoever the question is about."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from doxa.core.time import DAY, Instant
from doxa.language.answers.questions import AnswerForm, AnswerType, Aspect, Which, form_of
from doxa.language.answers.values import is_ordinal, numbers_in
from doxa.language.extraction.tokens import Phrases, Token, tokens_in, words_in
from doxa.language.sentences import Span
from doxa.language.time_mentions import time_in
from doxa.language.words import STOP_WORDS, stem


class Standing(Enum):
    FACT = auto()
    FORMER = auto()
    """It is said to have held once, and to hold no longer."""
    EVENT = auto()
    """It is one event, where a total so far was asked for."""


_BREAKS = Phrases(
    "but|;|-|so|because|though|although|by the way|anyway|and i|and we|and it|and my|, i|, we|, it|, and|, considering"
)
_UNREAL = Phrases(
    "if|unless|whether|suppose|imagine|wish|maybe|perhaps|hopefully|ideally|someday|one day|dream|dreaming|wonder|"
    "wondering|apparently|supposedly|rumor|thinks|not sure|not think|not believe|not true|not say|not mean|never said|"
    "doubt|would think|would like it"
)
_AHEAD = Phrases("hope|hoping|plan is|goal|tomorrow|next")
_MODALS = Phrases("would|could|might|may|should|i almost|we almost|i nearly|we nearly")
_INTENDED = Phrases(
    "will|wo|going to|gonna|plan to|plan on|plans to|plans for|planning|planned|want|wants|wanted|aim|aiming|"
    "thinking of|thinking about|considering|looking to|looking for|looking at|looking into|intend|need to|trying to|"
    "like to|love to|about to|tempted|applied|applying|interview|interviewing|offer|offered|"
    "interested in|leaning towards|leaning toward|in the market for|eyeing|meaning to"
)
_DENIED = Phrases("not|never|no|neither|nor|instead of|rather than")
"""This and the two above reach only to the next subject, as in "I want a case for the phone I got at Argos"."""
_SUBJECTS = frozenset("i we they she he who".split())
_IDIOMS = Phrases(
    "been going to|going to bed|going to work|going to school|, considering|ca not believe|"
    "not too long ago|not long ago|not only|would say|next door|next to|"
    "stopped by|stopped at|wondering if you|if you could|if you can|in may|on may|since may|last may"
)
"""They hold a word of the other lists, but not in its sense."""
_SO_ALREADY = Phrases("my favorite|my current|my latest|my recent|my usual|our current")
_FORMER = Phrases(
    "used to|formerly|previously|former|previous|ex|my old|our old|'s old|his old|her old|their old|"
    "back in|back when|back then|no longer|anymore|"
    "any more|as a kid|as a child|grew up|left|quit|sold|gave up|stopped|moved from|moved out of|switched from|"
    "up from|down from|originally|at the time|years ago"
)
_EXCHANGES = Phrases("replaced|swapped|traded|switched|moved|changed|upgraded|migrated|went|gone|increased|dropped")
_NEXT_VERB = re.compile(r"and (?:am|are|is|have|has|now|got|bought|took|joined|started|switched|moved)")
_THERE_IS = Phrases("there's|there is|there are")
_FOR_MY = re.compile(r"(?:for|with|on|of|about|in|from) (?:my|our)")
_ASKS = Phrases("what|where|which|who|how|why")
_AUXILIARIES = frozenset("am is are was were do does did have has can could will would should".split())
_NEWS = Phrases(
    "now|these days|nowadays|currently|at the moment|actually|sorry|correction|i mean|i meant|instead|up to|down to"
)
_TOTALS = Phrases("have|has|'s|am|are|is|so far|now|already|total|up to|hit|brings|makes|currently")
_OF_ONE = re.compile(r"\w+-[a-z]+ [a-z]")
"""As in "a 5-day trip"."""
_ADDED = Phrases("another|more|extra|additional")
_PEOPLE = frozenset(
    (
        "sister brother mother father mom mum dad parents wife husband partner girlfriend boyfriend son daughter kids "
        "friend colleague coworker boss manager neighbor neighbour cousin aunt uncle niece nephew grandma grandmother "
        "grandpa grandfather roommate flatmate client teacher coach instructor doctor landlord buddy classmate"
    ).split()
)
_PARENTS = frozenset("mother father mom mum dad parents".split())
_OWN = frozenset(("i", "we", "my", "our"))
_OTHERS = frozenset("he she they his her their someone somebody everyone".split())
_OTHERS_OWN = frozenset("his her their 's".split())
_OWNERS = _OTHERS_OWN | {"my", "our", "a"}
_AFTER_A_NAME = re.compile(r"'s|is|was|has|had|just|also|finally|got|and|\w+(?:s|ed)")
_TO_CHANGE = Phrases("|".join(f"to {verb}" for verb in "switch move change buy try join start replace upgrade".split()))
_CARRIED_OUT = Phrases("decided|had|managed|got|chose")
ENDINGS = (
    "quit|left|stopped|ended|sold|closed|shut down|cancelled|canceled|killed|removed|dropped|ditched|retired|died|"
    "gave up|gave away|got rid|turned off|took down|ripped out|no longer|no more|anymore|last day|last shift|done with|"
    "stepped down|stepped back|laid off|fired|broke up|replaced|traded|instead of|moved out|moved off|"
    "split up|broken up|separate ways|divorced|taken me off|took me off|came off|passed away|is done|finished with"
)
ENDS = Phrases(ENDINGS)
_REPLACES = Phrases(
    "switched|moved|changed|swapped|bumped|migrated|upgraded|went up|went down|from now on|from here on|added|swap|"
    "got the keys|first day|first week"
)
_BEGINS = Phrases("moved|joined|started|began|bought|got|switched|married|adopted|became|founded|have|has|am|is")
_REMEMBERS = Phrases("when i was|when we were|i lived|we lived|i worked|we worked|i owned|we owned|i used|i drove")
_YEAR = re.compile(r"(19|20)\d\d")
_BEFORE_A_YEAR = (("a",), ("the",), ("in",), ("from",), ("since",))
_LONG_AGO = 90 * DAY
_NEGATION = re.compile(r"\bnot\b|n['\u2019]t\b")
ABOUT_NOW = form_of("What about me?")


def standing_of(sentence: str, span: Span, said_at: Instant, form: AnswerForm) -> Standing | None:
    """None for a question, a plan, a wish, a supposition, a denial, or a fact about someone else."""
    tokens = tokens_in(sentence)
    first = next((at for at, each in enumerate(tokens) if each.end > span[0]), len(tokens))
    last = next((at for at, each in enumerate(tokens) if each.start >= span[1]), len(tokens))
    words = tuple(each.word for each in tokens)
    start = max((at for at in range(first) if _BREAKS.end(words, at)), default=0)
    end = next((at for at in range(last, len(words)) if _BREAKS.end(words, at)), len(words))
    words = _without_idioms(words)
    before, clause = words[start:first], words[start:end]
    is_stated = not (words[:1] == ("if",) or _is_unreal(before, form.about_plans) or _is_question(clause))
    if not is_stated and not _is_taken_for_granted(words, first, last, form):
        return None
    is_nobodys = _THERE_IS.end(before, 0) and not (form.counts or is_personal(sentence))
    if form.about_speaker and (
        is_nobodys or _is_anothers(clause, form) or _is_about_another(tokens[start:first], form)
    ):
        return None
    if _is_former(before, clause, form):
        return Standing.FORMER
    if _DENIED.within(_from_subject(before)):
        return None
    if form.counts and before[-1:] in _BEFORE_A_YEAR and _YEAR.fullmatch(sentence[slice(*span)]):
        return None
    beside_past_verb = not {"was", "were"}.isdisjoint((*before[-1:], *words[last : last + 1]))
    is_dated_back = form.answer_type not in (AnswerType.TIME, AnswerType.DAY) and _is_long_ago(sentence, said_at)
    is_memory = beside_past_verb or _REMEMBERS.within(before) or is_dated_back
    if form.aspect in (Aspect.STATE, Aspect.LIST) and is_memory:
        return Standing.FACT if form.in_past_tense else Standing.FORMER
    is_total = (_TOTALS.within(clause) and not _OF_ONE.match(sentence, span[0])) or is_ordinal(sentence[slice(*span)])
    if form.aspect is Aspect.RUNNING_TOTAL and (_ADDED.within(words, first - 1, last + 1) or not is_total):
        return Standing.EVENT
    return Standing.FACT


def is_own_fact(sentence: str, span: Span, said_at: Instant) -> bool:
    """Whether its clause tells of the speaker's present. A denial does, since "I don't like tea" is a fact too."""
    affirmed = _NEGATION.sub(lambda found: " " * len(found[0]), sentence)
    return ABOUT_NOW is not None and standing_of(affirmed, span, said_at, ABOUT_NOW) is Standing.FACT


def tells_of_change(text: str, ending_only: bool) -> bool:
    """Whether it says that something has ended, or been replaced, and not just that it might be."""
    words = _without_idioms(words_in(text))
    for at in range(len(words)):
        if ENDS.end(words, at) or (not ending_only and _REPLACES.end(words, at)):
            start = max(
                (each for each in range(at) if words[each] in (".", "!", "?") or _BREAKS.end(words, each)), default=0
            )
            if not _is_unreal(words[start:at]):
                return True
    return False


def is_personal(sentence: str) -> bool:
    return not _OWN.isdisjoint(words_in(sentence))


def tells_news(sentence: str) -> bool:
    """Whether it is worded as an update or a correction."""
    return _NEWS.within(words_in(sentence)) or tells_of_change(sentence, ending_only=False)


def _without_idioms(words: tuple[str, ...]) -> tuple[str, ...]:
    """They are blanked out, as is "may" in a date."""
    kept = list(words)
    for at, word in enumerate(words):
        if end := _IDIOMS.end(words, at):
            kept[at:end] = [""] * (end - at)
        elif word == "may" and numbers_in(" ".join(words[at + 1 : at + 2])):
            kept[at] = ""
    return tuple(kept)


def _from_subject(before: tuple[str, ...]) -> tuple[str, ...]:
    return before[max((at for at, word in enumerate(before) if word in _SUBJECTS), default=0) :]


def _is_unreal(before: tuple[str, ...], plans_count: bool = False) -> bool:
    """Whether these words make what follows a supposition, a wish or a plan."""
    if _UNREAL.within(before) or _MODALS.within(_from_subject(before)):
        return True
    # A plan can mention what is so already, as in "I want to cook with my favourite rice".
    before = before[max((at for at in range(len(before)) if _SO_ALREADY.end(before, at)), default=0) :]
    own = _from_subject(before)
    is_intended = _INTENDED.within(own) or (_TO_CHANGE.within(own) and not _CARRIED_OUT.within(own))
    return not plans_count and (is_intended or _AHEAD.within(before))


def _is_question(clause: tuple[str, ...]) -> bool:
    opening = [word for word in clause[:3] if word.isalpha() and word not in ("and", "but", "so", "also")][:1]
    return "?" in clause and (_ASKS.within(clause, 0, 2) or not _AUXILIARIES.isdisjoint(opening))


def _is_taken_for_granted(words: tuple[str, ...], first: int, last: int, form: AnswerForm) -> bool:
    """A question or a plan still tells whose name it is in "for my cat, Luna", and a size in "on my 55-inch TV"."""
    lead = [word for word in words[:first] if word not in (",", "named", "called")]
    is_name = _FOR_MY.fullmatch(" ".join(lead[-3:-1])) and stem(lead[-1]) in form.owned
    describes = _FOR_MY.fullmatch(" ".join(lead[-2:])) and not form.owned.isdisjoint(
        map(stem, words[last - 1 : last + 1])
    )
    return form.aspect is Aspect.STATE and bool(is_name or describes)


def _is_anothers(clause: tuple[str, ...], form: AnswerForm) -> bool:
    """ "Her instructor" is not "my instructor"."""
    before_it = (clause[max(at - 2, 0) : at] for at, word in enumerate(clause) if stem(word) in form.owned)
    owners = {word for words in before_it for word in words if word in _OWNERS}
    return bool(owners) and owners <= _OTHERS_OWN


def _is_former(before: tuple[str, ...], clause: tuple[str, ...], form: AnswerForm) -> bool:
    """In "I moved from A to B" and "I replaced my old A with B", A is former and B is not.

    Nor is B in "I sold A and bought B".
    """
    before = before[
        max((at for at, pair in enumerate(pairwise(before)) if _NEXT_VERB.fullmatch(" ".join(pair))), default=0) :
    ]
    own = _from_subject(before)
    given_up = [at for at, word in enumerate(own) if word in ("from", "old")]
    if given_up and _EXCHANGES.within(own, 0, given_up[-1]):
        if not {"to", "with", "for"}.isdisjoint(own[given_up[-1] :]):
            return _FORMER.within(before, 0, len(before) - len(own) + 1)
        if own[-1] == "from":
            return True
    return _FORMER.within(clause if form.which is Which.PREVIOUS else before) or "anymore" in clause


def _is_long_ago(sentence: str, said_at: Instant) -> bool:
    """ "In 2016 I worked at a mill" is a memory, but "I moved to Rome in 2016" still holds."""
    period = time_in(sentence, said_at).period
    return period is not None and period.end < said_at - _LONG_AGO and not _BEGINS.within(words_in(sentence))


def _is_about_another(before: Sequence[Token], form: AnswerForm) -> bool:
    """In "I hear my sister lives in Cork" the nearest subject is the sister, who counts only if she was asked about."""
    for at in reversed(range(len(before))):
        token, following = before[at], before[at + 1].word if at + 1 < len(before) else ""
        is_companion = any(each.word in ("with", "to", "for", "from") for each in before[max(at - 2, 0) : at])
        is_name = token.text.istitle() and token.word not in STOP_WORDS and _AFTER_A_NAME.fullmatch(following)
        if token.word in _OWN:
            return False
        if token.word in _OTHERS_OWN and stem(following) in form.terms - form.owned:
            continue  # "her bowl" is what was asked about
        if token.word in _OTHERS and not is_companion:
            return form.terms.isdisjoint(map(stem, _PEOPLE))
        # The word just before the span may only describe it, as in "my friend Sarah".
        is_owned = any(each.word in _OWNERS for each in before[max(at - 3, 0) : at])
        is_person = (token.word in _PEOPLE and is_owned) or ((token.word in _PEOPLE or is_name) and at <= 1)
        if following and not is_companion and is_person:
            is_anothers = at > 0 and before[at - 1].word in _OTHERS | {"'s"}
            with_speaker = following == "and" and any(each.word in ("i", "me") for each in before[at + 2 : at + 3])
            is_asked = stem(token.word) in form.terms or (token.word in _PARENTS and "parent" in form.terms)
            return is_anothers or not (is_asked or with_speaker)
    return False
