"""Where in a sentence a statement may start, and whether what follows lets it stand."""

from typing import NamedTuple

from doxa.core.time import Instant
from doxa.language.extraction.dates import Timing, read_time
from doxa.language.extraction.future_dates import read_future_date
from doxa.language.extraction.tokens import HIDDEN, Phrases

_PAUSES = frozenset(",;-()!.\u2026")
_ANNOUNCES = (("news", ":"), ("update", ":"))
_JOINS = Phrases(
    "and|but|so|because|cause|cuz|since|as|although|though|plus|while|now that|given that|considering|mention that|"
    "remember that|note that|in mind that|tell you that|let you know that|let you know|share that|announce that"
)
_TURNS = frozenset("but because cuz although though tho whereas which btw lol haha tbh fyi".split())
_CLAUSE_OPENERS = frozenset("i we you he she it they that this there my our please".split())
_LEAD_INS = Phrases(
    "hi|hey|hello|oh|ah|ok|okay|well|yes|yeah|yep|yup|no|nope|nah|sure|thanks|thank you|btw|by the way|fyi|anyway|"
    "anyways|also|actually|now|nowadays|these days|currently|recently|lately|right now|at the moment|honestly|tbh|"
    "personally|unfortunately|sadly|luckily|finally|then|lol|haha|wow|ugh|sorry|wait|please|remember|note|update|"
    "correction|edit|ps|news|big news|good news|quick update|guess what|for context|context|background|fun fact|"
    "for the record|for reference|just so you know|heads up|about me|i mean|i meant|as you know|you know|"
    "however|plus|and|but|so"
)
_FILLERS = Phrases(
    "now|too|also|again|anymore|any more|any longer|recently|lately|currently|though|tho|btw|lol|haha|tbh|rn|actually|"
    "already|these days|nowadays|right now|at the moment|as well|a lot|so much|very much|for good|permanently|"
    "full time|full-time|part time|part-time|remotely|myself|personally|instead|together|daily|regularly|fluently|"
    "mostly|in general|before|previously|online|here|all my life|my whole life|ever since|for now|these past years"
)
_HABITS = Phrases(
    "|".join(
        f"{often} {period}"
        for often in ("every", "each", "once a", "twice a", "three times a", "most", "on", "every other")
        for period in "day|days|morning|mornings|evening|night|week|weekend|weekends|weekdays|month".split("|")
    )
)
_ADJUNCTS = frozenset("with for as in at on near to from after during by over without through via into".split())
_COMMENTS = Phrases("which|where|who|especially|including|like|such as|thanks to|due to|rather than|instead of|not")
_ASKS = Phrases(
    "what|where|which|who|how|why|when|any|can you|can i|could you|could i|would you|would it|do you|do i|does|did you|"
    "should i|should we|is there|is it|are there|are you|have you|will you|will it|got any|know any"
)
_DOUBTS = Phrases(
    "if|unless|whether|suppose|supposing|assuming|provided|imagine|pretend|say|says|said|saying|told|tells|claim|"
    "claims|claimed|wrote|writes|asked|asks|heard|according|rumor|rumour|apparently|supposedly|allegedly|reportedly|"
    "dream|dreamt|dreamed|fantasy|novel|story|game|character|example|lie|lied|false|not true|untrue|joke|joked|thinks|"
    "believes|assume|assumes|assumed|in case|in theory|on paper|parallel|alternate|ideal|perfect world|minecraft|sims|"
    "be wrong|not because|not sure if|as though"
)
_HEDGES = Phrases(
    "maybe|perhaps|probably|possibly|hopefully|ideally|someday|one day|think|thought|guess|believe|doubt|hope|wish|"
    "might|when|whenever|once|not sure|either|sometimes"
)
_UNSAYS = Phrases(
    "maybe|perhaps|probably|possibly|hopefully|supposedly|allegedly|apparently|i think|i guess|i believe|i hope|i wish|"
    "not|jk|kidding|joking|not really|or so|or not|in theory|on paper|in my dreams|in my head|in spirit|in the game|"
    "in my novel|in the story|in minecraft|he said|she said|they said|he says|she says|they say|according to|said|"
    "says|if|unless|right|hypothetically|sort of|kind of|kinda"
)
FUTURE = Phrases(
    "next|tomorrow|soon|upcoming|someday|eventually|later|shortly|future|will|going to|gonna|plan|plans|planning|"
    "day|days|week|weeks|month|months|year|years|summer|autumn|fall|winter|spring|once|starting|after|when|before|yet"
)
UNSETTLED = Phrases("but|some point|q1|q2|q3|q4|?")
"""With one of these in its sentence, "I'm moving" is a plan."""
_NOT_YET = Phrases("next week|next month|next year|next spring|next summer|next fall|next autumn|next winter|tomorrow")
_PASSING = Phrases(
    "temporarily|vacation|holiday|holidays|for the weekend|for the summer|for the winter|for the week|for the day|"
    "for the night|for a trip|on a trip|conference|for lunch|for dinner|trip|to visit|for a visit|semester|"
    "and drove|and flew|and headed|internship"
)
_LONG_AGO = Phrases(
    "as a kid|as a child|as a teenager|as a student|childhood|at age|at the age|in college|back then|grew up|"
    "for college|for university|after college|after university|after school|after high school|after graduation|"
    "after graduating|my teens|my twenties|my thirties|my 20s|my 30s|seventies|eighties|nineties|"
    + "|".join(f"{century}{decade}0s" for century in ("the ", "the 19", "the 20") for decade in range(10))
)
_UNDONE = Phrases(
    "there anymore|there any more|no longer live there|no longer work there|then to|and then to|moved back|moved away|"
    "moved out|moved on|came back"
)
PENDING = Phrases("i start|we start|starting|starts|start date|first day is|effective|last day|my notice")
"""Beside these, a job or a home that was taken or given up has yet to change."""


class ClauseStart(NamedTuple):
    """Where a clause has its subject, or would have."""

    timing: Timing
    start: int
    """Of the claim's quote, which takes in a date that comes first."""
    joined: bool
    """It goes on from an earlier clause, whose subject it may share."""


class ClauseEnd(NamedTuple):
    end: int
    """After the last word that bears on the claim."""
    timing: Timing
    anymore: bool
    passing: bool
    """It is said of a short stay, or of long ago."""
    lately: bool = False


def asserted(words: tuple[str, ...]) -> int:
    """How many of the first words are stated as fact: those before a question, a condition or a report."""
    end = len(words)
    if "?" in words or _ASKS.end(words, 0):
        asks = (at for at in range(end) if _ASKS.end(words, at) and (not at or _divides(words, at - 1)))
        end = next(asks, 0)
    doubts = (at for at in range(end) if _DOUBTS.end(words, at) and words[at : at + 2] != ("if", "you"))
    return next(doubts, end)


def _divides(words: tuple[str, ...], at: int) -> bool:
    return words[at] in _PAUSES or words[at] in ("and", "but", "so")


def hedged(words: tuple[str, ...]) -> set[int]:
    """The words that follow a hedge or a later time, with no "but" between."""
    found, hedging = set[int](), False
    for at, word in enumerate(words):
        if hedging:
            found.add(at)
        hedging = word not in ("but", ";") and bool(hedging or _HEDGES.end(words, at) or _NOT_YET.end(words, at))
    return found


def undone(words: tuple[str, ...], at: int, now: Instant | None) -> bool:
    """Whether the rest of the sentence ends, without naming it again, what has just been said to begin."""
    leaves = (n for n in range(at, len(words)) if words[n] in ("left", "quit", "resigned"))
    return _UNDONE.within(words, at, len(words)) or any(
        stops(words, n + 1, now) or words[n + 1] in ("there", "it", "after", "soon", "shortly") for n in leaves
    )


def openings(words: tuple[str, ...], end: int, now: Instant | None) -> dict[int, ClauseStart]:
    found: dict[int, ClauseStart] = {}
    reached = -1
    for start in range(end):
        pause = words[start] in _PAUSES or words[start - 1 : start + 1] in _ANNOUNCES
        at = start + 1 if pause else _JOINS.end(words, start) or 0
        if (start > 0 and not at) or at <= reached:  # a clause opens after a pause or a join, or with the sentence
            continue
        timing, dated = Timing(), None
        while at < end:
            found.setdefault(at, ClauseStart(timing, at if dated is None else dated, start > 0))
            if time := read_time(words, at, now, timing):
                dated = at if dated is None else dated
                at, timing = time
            elif further := _LEAD_INS.end(words, at) or (at + 1) * _is_mark(words[at]):
                at = further
            else:
                break
        reached = at
    return found


def _is_mark(word: str) -> bool:
    return not word[-1].isalnum() and word != HIDDEN and len(word) == 1


def stops(words: tuple[str, ...], at: int, now: Instant | None) -> bool:
    """Whether a phrase that has run this far goes no further."""
    return (
        ends_clause(words, at)
        or bool(_FILLERS.end(words, at) or _HABITS.end(words, at) or _COMMENTS.end(words, at))
        or read_time(words, at, now, Timing()) is not None
        or read_future_date(words, at + (words[at] == "for"), now) is not None
    )


def ends_clause(words: tuple[str, ...], at: int) -> bool:
    return at >= len(words) or _is_mark(words[at]) or bool(_JOINS.end(words, at))


def turns_away(words: tuple[str, ...], at: int) -> bool:
    """Whether another clause, or a remark, starts here. "And" may also join two nouns or two verbs."""
    if words[at] in ("and", "so", "as", "since", "while", "plus"):
        return words[at + 1 : at + 2] != () and words[at + 1] in _CLAUSE_OPENERS
    return words[at] in _TURNS


def closing(words: tuple[str, ...], at: int, now: Instant | None, timing: Timing) -> ClauseEnd | None:
    """None if the rest of the clause changes what was said, or takes it back."""
    start, end, anymore, adjunct = at, at, False, False
    while at < len(words):
        word = words[at]
        if time := read_time(words, at, now, timing):
            at, timing = time
            end = at
        elif word == "," and (time := read_time(words, at + 1, now, timing)) and ends_clause(words, time[0]):
            at += 1
        elif further := _FILLERS.end(words, at) or _HABITS.end(words, at):
            if word.startswith("any"):
                anymore, end = True, further
            at = further
        elif word in _ADJUNCTS and words[at + 1 : at + 2] != ("i",):
            at, adjunct = at + 1, True
        elif ends_clause(words, at) or _COMMENTS.end(words, at) or _starts_subclause(word, adjunct):
            break
        elif not adjunct or word in ("when", "until", "or") or _UNSAYS.end(words, at):
            return None
        else:
            at += 1
    after = at + (at < len(words) and _is_mark(words[at]))
    if _unsaid(words, after) or _NOT_YET.within(words, start, at) or words[after : after + 1] == ("or",):
        return None
    if any(_UNSAYS.end(words, n) > n + 1 for n in range(start, at)):
        return None
    passing = _PASSING.within(words, start, at + 2) or _LONG_AGO.within(words, 0, at + 3)
    return ClauseEnd(end, timing, anymore, passing, "lately" in words[start:at])


def _unsaid(words: tuple[str, ...], at: int) -> bool:
    end = _UNSAYS.end(words, at)
    return bool(end) and (words[at] in ("if", "unless", "according", "said", "says") or ends_clause(words, end))


def _starts_subclause(word: str, in_adjunct: bool) -> bool:
    return word == "after" or (in_adjunct and word in ("that", "i"))
