"""What a phrasing says in the tense in which it was used."""

from enum import Enum, auto

from doxa.language.extraction.clauses import ClauseEnd
from doxa.language.extraction.dates import Timing
from doxa.language.extraction.matcher import Match
from doxa.language.extraction.phrasebook import Rule
from doxa.language.extraction.verbs import Tense


class Aspect(Enum):
    HOLDS = auto()
    BEGAN = auto()
    UNDER_WAY = auto()
    ENDED = auto()
    FORMERLY = auto()


def aspect_of(rule: Rule, match: Match, closing: ClauseEnd) -> Aspect | None:
    aspect, property = _aspect(rule.phrasing.says, match, closing), rule.property
    if aspect in (Aspect.ENDED, Aspect.FORMERLY):
        away = aspect is Aspect.ENDED and (closing.passing or (match.event and closing.timing.lasting))
        return None if property.timeless or property.append_only or away else aspect
    if property.functional and not property.timeless and (closing.passing or _beside(match, closing.timing)):
        return None  # it would displace what holds now
    return aspect


def _beside(match: Match, timing: Timing) -> bool:
    """It is said to hold for a while, or as well as something else."""
    adverbs = match.verb.adverbs if match.verb else frozenset[str]()
    if match.event:
        return bool(timing.lasting)
    return "also" in adverbs or (timing.brief and "been" not in adverbs)


def _aspect(says: str, match: Match, closing: ClauseEnd) -> Aspect | None:
    timing = closing.timing
    tense, adverbs = (match.verb.tense, match.verb.adverbs) if match.verb else (Tense.PRESENT, frozenset[str]())
    if "longer" in adverbs or "not" in adverbs:
        over = ("longer" in adverbs) != ("not" in adverbs and closing.anymore)
        both = {"longer", "not"} <= adverbs
        return Aspect.ENDED if over and not both and says == "holds" and tense is Tense.PRESENT else None
    if match.event or not match.verb:
        return {"holds": Aspect.HOLDS, "began": Aspect.BEGAN, "ended": Aspect.ENDED}[says]
    if says != "holds":
        if tense is not Tense.PRESENT or timing != Timing():
            return None
        return Aspect.UNDER_WAY if says == "began" else Aspect.ENDED
    match tense:
        case Tense.PRESENT if not (timing.at or timing.until or timing.start):
            return Aspect.HOLDS
        case Tense.PERFECT if timing.since or timing.lasting or closing.lately or "always" in adverbs:
            return Aspect.HOLDS
        case Tense.PAST if (
            timing.until or (timing.lasting and not timing.brief) or adverbs & {"previously", "formerly"}
        ):
            return Aspect.FORMERLY
    return {Tense.BEGAN: Aspect.BEGAN, Tense.STOPPED: Aspect.ENDED, Tense.FORMER: Aspect.FORMERLY}.get(tense)
