"""What the form of an English question says: the kind of answer that it wants, and the part that each entity plays."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from doxa.language.extraction.verbs import root_and_form
from doxa.language.words import STOP_WORDS, stem
from doxa.recall.names import SOMEONE

PREPOSITIONS = frozenset("about as at by for from in into of on to via with".split())
PARTICLES = frozenset({"out", "up"})
"""They change the sense of a verb, as in "work out"."""
_BE = frozenset("am is are was were".split())
_AUXILIARIES = _BE | frozenset("do does did has have had can could will would".split())
_PASSED_OVER = frozenset("a an the else usually really actually also ever been".split())
_OWNS = "'s"
_TOKEN = re.compile(r"'s\b|\w+")
_CONTRACTED = re.compile(r"\b(who|what|where|when|how)'s\b")
_NOUN_WORDS = 3


class Kind(Enum):
    ANY = auto()
    THING = auto()
    PERSON = auto()
    PLACE = auto()
    TIME = auto()
    """A value must give it, as for "When does Ada get up?"."""
    DATE = auto()
    """The claim's period may give it too, as for "When did Ada move?"."""
    AMOUNT = auto()
    MANNER = auto()
    REASON = auto()


_KINDS = [
    (re.compile(pattern), kind)
    for pattern, kind in (
        (r"(what|which) time\b|(when|(what|which) day( of the \w+)?) (do|does)\b", Kind.TIME),
        (r"(since )?when\b|how long\b|(what|which) (year|month|date|day)\b", Kind.DATE),
        (r"how (many|much|old|tall|big|far|heavy)\b|what (is|was) the (total|average|number of)\b", Kind.AMOUNT),
        (r"why\b|how come\b", Kind.REASON),
        (r"how (do|does|did|can|could|should|will|would|to)\b", Kind.MANNER),
        (r"where\b", Kind.PLACE),
        (r"whom?\b", Kind.PERSON),
        (r"(what|which)\b", Kind.THING),
    )
]


class Part(Enum):
    """What an entity is to a word of the question."""

    DOER = auto()
    """As Ada is in "Who does Ada manage?" and "Who is managed by Ada?"."""
    TARGET = auto()
    """As in "Who manages Ada?"."""
    OWNER = auto()
    """As in "Who is Ada's manager?" and "Who is the manager of Ada?"."""


class Use(NamedTuple):
    """A word that stands next to an entity."""

    term: str
    word: str
    mention: int
    """Which of the question's entities that is, counted from the left."""
    part: Part | None
    preposition: str | None
    """The one that leads from the word to the other end of the claim. Empty if the word takes a direct object."""


class QuestionForm(NamedTuple):
    kind: Kind
    nouns: tuple[str, ...]
    """What "which" or "what" asks for, as in "Which city ...?"."""
    uses: tuple[Use, ...]
    terms: frozenset[str]
    """Of all its words, stop words too."""
    mentions: int
    stranded: str | None
    """The preposition that it ends in."""


def form_of_question(asking: str, dated: bool = False) -> QuestionForm:
    """`asking` is folded, and has "someone" for each entity. What follows no common pattern is left open.

    `dated` says that a date was taken out of it, which may have left its preposition behind.
    """
    tokens = _TOKEN.findall(_CONTRACTED.sub(r"\1 is", asking.replace("\u2019", "'")))
    if dated and tokens and tokens[-1] in ("in", "on", "at", "from"):
        tokens.pop()
    fronted = tokens[0] if tokens and tokens[0] in PREPOSITIONS else None
    opening = " ".join(tokens[bool(fronted) :])
    kind = next((kind for pattern, kind in _KINDS if pattern.match(opening)), Kind.ANY)
    said = [each for each in tokens if each not in _PASSED_OVER]
    mentions = [at for at, each in enumerate(said) if each == SOMEONE]
    uses = (use for mention, at in enumerate(mentions) for use in _uses(said[:at], said[at + 1 :], mention))
    stranded = tokens[-1] if tokens and tokens[-1] in PREPOSITIONS else None
    return QuestionForm(kind, _nouns(tokens), tuple(uses), frozenset(map(stem, tokens)), len(mentions), stranded)


def is_past(word: str) -> bool:
    return root_and_form(word)[1] == "past"


def _has_content(word: str) -> bool:
    return word not in STOP_WORDS and word not in (SOMEONE, _OWNS)


def _nouns(tokens: list[str]) -> tuple[str, ...]:
    """The word after "which", or for "which country's capital" the thing that is owned."""
    for at, token in enumerate(tokens):
        after = tokens[at + 1 : at + 1 + _NOUN_WORDS]
        relative = token == "which" and at > 1 and tokens[at - 1] in PREPOSITIONS and SOMEONE not in tokens[:at]
        if token in ("which", "what") and after and _has_content(after[0]) and not relative:
            return tuple(each for each in after[:: 2 if _OWNS in after[1:2] else _NOUN_WORDS] if _has_content(each))
    return ()


def _uses(before: list[str], after: list[str], mention: int) -> Iterator[Use]:
    """Reads the words on each side of one entity."""

    def use(word: str, part: Part | None, preposition: str | None = None) -> Iterator[Use]:
        if _has_content(word):
            yield Use(stem(word), word, mention, part, preposition)

    third, second, last = ["", "", "", *before][-3:]
    first, following, beyond = [*after, "", "", ""][:3]
    if first == _OWNS:
        yield from use(following, Part.OWNER) if following else ()
        yield from use(beyond, Part.OWNER) if beyond and _has_content(following) and len(after) == 3 else ()
    elif last in _AUXILIARIES and first:
        passive = last in _BE and is_past(first)
        part = (Part.TARGET if following == "by" else None) if passive else Part.DOER
        if following in PARTICLES or (following in PREPOSITIONS and beyond in ("", SOMEONE)):
            yield from use(first, part, following)
        else:
            direct = not following and before[:-1] in (["what"], ["who"], ["whom"]) and last not in _BE
            yield from use(first, part, "" if direct else None)
    elif last == "of" and second:
        yield from use(second, Part.OWNER)
    elif last == "by" and second and is_past(second):
        yield from use(second, Part.DOER)
    elif last in PREPOSITIONS and second:
        yield from use(second, None if third in _BE and is_past(second) else Part.TARGET, last)
    elif last and (second in ("who", "what", SOMEONE) or third == "which" or second in _BE):
        yield from use(last, Part.TARGET)
