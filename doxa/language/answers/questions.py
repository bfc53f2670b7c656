"""What the form of an English question says about its answer."""

import re
from collections.abc import Collection
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from doxa.language.extraction.tokens import Phrases, words_in
from doxa.language.time_mentions import without_times
from doxa.language.words import STOP_WORDS, stem, terms, words


class AnswerType(Enum):
    QUANTITY = auto()
    DURATION = auto()
    FREQUENCY = auto()
    DAY = auto()
    TIME = auto()
    PERSON = auto()
    PLACE = auto()
    MANNER = auto()
    THING = auto()


class Aspect(Enum):
    STATE = auto()
    """How something stands, as in "Where do I live?". A later word replaces an earlier one."""
    RUNNING_TOTAL = auto()
    """As in "How many have I read?". A later total replaces an earlier one, but a later event adds to it."""
    EVENT = auto()
    """As in "What did I buy?". What is said later is about another event, and replaces nothing."""
    LIST = auto()
    """As in "What do I like?". Several answers can hold at once."""


class Which(Enum):
    """Of the values that something has had."""

    LATEST = auto()
    PREVIOUS = auto()
    FIRST = auto()


class AnswerForm(NamedTuple):
    answer_type: AnswerType
    aspect: Aspect
    which: Which
    terms: frozenset[str]
    later_names: frozenset[str]
    """The terms of the names that follow "before". The text that is wanted is older than what they stand for."""
    owned: frozenset[str]
    """The terms of what it calls "my" or "our"."""
    described: frozenset[str]
    """The terms of its names, and of the words that narrow a thing down, as "pottery" does in "the pottery class"."""
    about_speaker: bool
    about_plans: bool
    lasts: bool
    """Its verb is one of state, such as "live", so what was said before a time that it names still held then."""
    in_past_tense: bool
    counts: bool
    """It asks how many."""
    depends_on_time: bool
    """It asks how something stood, so it has no answer if the time that it names was not understood."""


_TYPES = (
    (AnswerType.FREQUENCY, r"how (often|frequently|regularly)"),
    (AnswerType.DURATION, r"how (long|old)"),
    (AnswerType.QUANTITY, r"how (many|much|far|big|large|tall|heavy|fast|high)"),
    (AnswerType.DAY, r"(what|which) (day|night|evening|morning)"),
    (AnswerType.TIME, r"when|(what|which) (time|date|month|year)"),
    (AnswerType.PERSON, r"who|whom"),
    (AnswerType.PLACE, r"where"),
    (AnswerType.MANNER, r"how"),
    (AnswerType.THING, r"what|which|whose"),
)
_ASKS = re.compile(r"\b(?:" + "|".join(f"(?P<{kind.name}>{words})" for kind, words in _TYPES) + r")\b")
_NUMERIC = (AnswerType.QUANTITY, AnswerType.DURATION)
_YES_OR_NO = re.compile(r"\W*(am|is|are|was|were|do|does|did|have|has|had|will|would|should)\b(?! you\b)")
_FOR_ADVICE = re.compile(
    r"\b(should|could|would) (i|we)\b|^(?!how many).*\bcan (i|we)\b|"
    r"\b(you|your)\b.*\b(recommend|suggest|think|advi[cs]e)"
)
_ONE_OCCASION = re.compile(r"\b(for|on|at|during) (my|our|the|that) (?!(last|past|first)\b)(?!.*\w\w[^s\W]s\b)")
"""As in "for my trip to Peru", with no plural after it."""
_MEASURES = Phrases(
    "port|score|record|pay|amount|number|cost|price|total|percentage|count|size|speed|weight|salary|budget|rent|balance|age"
)
_CAN_FALL = Phrases("price|salary|rent|budget")
"""As in "What price have I listed it for?", which asks for no total."""
_ARITHMETIC = re.compile(
    r"\b(total|altogether|in all|combined|sum|average|mean|percent(age)?|difference|compared|"
    r"each(?! (day|morning|evening|night|week|month|year))|per person|across|"
    r"left|remaining|save|saved|increase|decrease|different|more|less|fewer|\w+er than|how \w+ \w+er (am|is|was|did))\b"
)
"""In a question for a number, these ask for one that is worked out from several."""
_AUXILIARIES = frozenset("am is 's are was were do does did have has had".split())
_PAST = Phrases("did|was|were|had")
_PERFECT = re.compile(r"\b(have|has) (i|we|my \w+|the \w+|[a-z]+) (?!have\b)")
_LATEST = Phrases("most recent|most recently|recent|recently|latest|last time|end up|now|currently|current|these days")
_CHANGES = Phrases("move|moved|switch|switched|change|changed|relocate|relocated|settle on|decide on|rename")
_PREVIOUS = re.compile(
    r"\b(previous(ly)?|former(ly)?|before|earlier|prior|(?<!how )old|(?<!is )(?<!are )used to|did\b.*\buse to)\b"
)
_BEFORE_SOMETHING = re.compile(r" (before|prior to) .*")
_FIRST = re.compile(
    r"\b(at first|initial(ly)?|original(ly)?|to begin with|at the start|in the first|when i (first|just))\b"
)
_MANY_AT_ONCE = Phrases(
    "like|love|enjoy|hate|dislike|know|own|have|play|speak|collect|eat|do|need|want|allergic|interested|good at|"
    "else|other|some|kinds|types|sorts|things|are"
)
_DEFINITE = frozenset(("the", "my", "our", "that"))
_SAYS_NO_KIND = frozenset(
    "new old current previous former first last latest next recent favorite preferred usual main daily weekly".split()
)
_OF_THE_ANSWER = frozenset(terms("day week brand kind type sort name called current currently usually recent recently"))
_ONE_AT_ONCE = Phrases("favorite|main|most|best|current|currently|now|for a living|for work")
_PLANS = Phrases(
    "plan|plans|planning|going to|will|want|hope|goal|aim|intend|thinking|considering|next|upcoming|"
    + "|".join(f"{who} {verb}" for who in ("am i", "are we") for verb in "moving arriving flying leaving".split())
)
_STATES = Phrases("live|living|work|working|have|own|drive|weigh|use|using|study|studying|was my|was our|were my|pay")
_TO_THE_VERB = 5
"""The main verb is among this many words from the auxiliary on. Further off, "work" is more likely a noun."""
_FIRST_PERSON = {"does": "do", "has": "have", "is": "am"}
_SPEAKER = Phrases("i|me|my|we|our|us")


def form_of(question: str) -> AnswerForm | None:
    """None if no one span could answer it: it asks yes or no, why, for advice or arithmetic, or two things."""
    said = words_in(question)
    text = " ".join(said)
    asks_several = len(re.findall(r"\?+", question)) > 1
    if is_yes_or_no(question) or _FOR_ADVICE.search(text) or asks_several:
        return None
    if not (asks := _ASKS.search(text)):
        return None
    answer_type = next(kind for kind, _ in _TYPES if asks[kind.name])
    rest = words_in(text[asks.end() :])
    if answer_type is AnswerType.THING and _MEASURES.within(rest, 0, 4):
        answer_type = AnswerType.QUANTITY
    numeric, counts = answer_type in _NUMERIC, asks[0] == "how many"
    if numeric and _ARITHMETIC.search(text):
        return None
    which = _which(text)
    aspect = Aspect.STATE if which is not Which.LATEST else _aspect(answer_type, rest)
    auxiliary = _auxiliary_in(rest)
    lasts = _STATES.within(rest, auxiliary, auxiliary + _TO_THE_VERB)
    asks_what_was_done = rest[auxiliary : auxiliary + 1] == ("did",) and not lasts
    may_add_up = "and" in rest or (counts and not _ONE_OCCASION.search(text))
    if numeric and aspect is Aspect.EVENT and asks_what_was_done and may_add_up:
        return None  # it may be the sum of several events, and one sentence cannot show that it is not
    timeless = without_times(question)
    return AnswerForm(
        answer_type,
        aspect,
        which,
        terms=frozenset(terms(timeless)),
        later_names=_names(timeless) - names_in(timeless),
        owned=_owned(words_in(timeless)),
        described=_described(words_in(timeless)) | names_in(timeless),
        about_speaker=is_about_speaker(question),
        about_plans=_PLANS.within(said),
        lasts=lasts,
        in_past_tense=which is Which.LATEST and bool(_PAST.end(rest, auxiliary)),
        counts=counts,
        depends_on_time=which is Which.LATEST and aspect is not Aspect.RUNNING_TOTAL and not asks_what_was_done,
    )


def asks_for_the_latest(question: str) -> bool:
    """Whether the latest word on its subject is likely to matter most. For an event or a list, it is not."""
    form = form_of(question)
    if not form:
        return is_about_speaker(question) and (is_yes_or_no(question) or _LATEST.within(words_in(question)))
    return form.about_speaker and form.which is not Which.FIRST and form.aspect in (Aspect.STATE, Aspect.RUNNING_TOTAL)


def topic_of(question: str) -> set[str]:
    """Its terms, without those that only say what sort of answer it wants. An answer seldom has these."""
    return set(terms(question)) - _OF_THE_ANSWER


def is_about_speaker(question: str) -> bool:
    return _SPEAKER.within(words_in(question))


def is_yes_or_no(question: str) -> bool:
    return _YES_OR_NO.match(" ".join(words_in(question))) is not None


def _owned(said: tuple[str, ...]) -> frozenset[str]:
    """The terms after "my" or "our". "My sister's car" gives none, since the speaker may call it "her car"."""
    after = (said[at + 1 :] for at, word in enumerate(said) if word in ("my", "our") and "'s" not in said[at:])
    return frozenset(stem(word) for rest in after for word in takewhile(_is_content, rest))


def _described(said: tuple[str, ...]) -> frozenset[str]:
    phrases = (list(takewhile(_is_content, said[at + 1 :])) for at, word in enumerate(said) if word in _DEFINITE)
    return frozenset(terms(" ".join(word for own in phrases for word in own[:-1] if word not in _SAYS_NO_KIND)))


def _is_content(word: str) -> bool:
    return word not in STOP_WORDS and word[0].isalnum()


def _which(text: str) -> Which:
    if _FIRST.search(text):
        return Which.FIRST
    return Which.PREVIOUS if _PREVIOUS.search(text) else Which.LATEST


def _auxiliary_in(rest: tuple[str, ...]) -> int:
    """Where its auxiliary verb is, or 0."""
    return next((at for at, word in enumerate(rest) if word in _AUXILIARIES), 0)


def _aspect(answer_type: AnswerType, rest: tuple[str, ...]) -> Aspect:
    """`rest` is what follows the question word."""
    numeric = answer_type in _NUMERIC
    at = _auxiliary_in(rest)
    if _PAST.end(rest, at):
        is_latest = _LATEST.within(rest) or (not numeric and _CHANGES.within(rest, at))
        return Aspect.STATE if is_latest else Aspect.EVENT
    if _PERFECT.match(" ".join(rest[at:]) + " "):
        if numeric:
            return Aspect.STATE if _CAN_FALL.within(rest, 0, at) else Aspect.RUNNING_TOTAL
        return Aspect.STATE if "been" in rest and any(word.endswith("ing") for word in rest) else Aspect.LIST
    if answer_type not in (AnswerType.THING, AnswerType.PERSON) or _ONE_AT_ONCE.within(rest):
        return Aspect.STATE
    is_plural = at > 0 and rest[at - 1].endswith("s") and not rest[at - 1].endswith(("ss", "us"))
    verbs = rest if rest[:1] == ("are",) else (*rest[:at], *rest[at + 1 :])
    return Aspect.LIST if is_plural or _MANY_AT_ONCE.within(verbs) else Aspect.STATE


def names_in(question: str) -> frozenset[str]:
    """The terms of its names, up to any "before". A conversation that has none of them is about something else."""
    return _names(_BEFORE_SOMETHING.sub("", question))


def _names(question: str) -> frozenset[str]:
    """The terms of its capitalised words, or of the owner's."""
    owners = re.findall(r"(?<=[\w,] )[A-Z]\w+(?=['\u2019]s\b)", question)
    names = (word for name in owners or re.findall(r"(?<=[\w,] )[A-Z]\w+", question) for word in words(name))
    return frozenset(stem(word) for word in names if word not in STOP_WORDS)


def in_first_person(question: str, speakers: Collection[str]) -> str:
    """ "Where does Ada keep her bike?" as Ada would ask it, if she is the one speaker named."""
    if len(speakers) != 1:
        return question
    name = re.escape(next(iter(speakers)))
    text = re.sub(rf"(?i)\b{name}['\u2019]s\b", "my", question)
    text = re.sub(rf"(?i)\b(does|has|is) {name}\b", lambda found: f"{_FIRST_PERSON[found[1].lower()]} I", text)
    return re.sub(r"\b(his|her)\b(?= \w)", "my", re.sub(rf"(?i)\b{name}\b", "I", text))
