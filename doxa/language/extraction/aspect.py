"""What a phrasing says in the tense in which it was used."""

from enum import Enum, auto

from doxa.language.extraction.clauses import Closing
from doxa.language.extraction.dates import Timing
from doxa.language.extraction.matcher import Match
from doxa.language.extraction.phrasebook import Rule
from doxa.language.extraction.verbs import Tense


class Sense(Enum):
    HOLDS = auto()
    BEGAN = auto()
    UNDER_WAY = auto()
    ENDED = auto()
    FORMERLY = auto()


def sense_of(rule: Rule, match: Match, closing: Closing) -> Sense | None:
    sense, property = _sense(rule.phrasing.says, match, closing), rule.property
    if sense in (Sense.ENDED, Sense.FORMERLY):
        away = sense is Sense.ENDED and (closing.passing or (match.event and closing.timing.lasting))
        return None if property.timeless or property.append_only or away else sense
    if property.functional and not property.timeless and (closing.passing or _beside(match, closing.timing)):
        return None  # it would displace what holds now
    return sense


def _beside(match: Match, timing: Timing) -> bool:
    """It is said to hold for a while, or as well as something else."""
    adverbs = match.verb.adverbs if match.verb else frozenset[str]()
    if match.event:
        return bool(timing.lasting)
    return "also" in adverbs or (timing.brief and "been" not in adverbs)


def _sense(says: str, match: Match, closing: Closing) -> Sense | None:
    timing = closing.timing
    tense, adverbs = (match.verb.tense, match.verb.adverbs) if match.verb else (Tense.PRESENT, frozenset[str]())
    if "longer" in adverbs or "not" in adverbs:
        over = ("longer" in adverbs) != ("not" in adverbs and closing.anymore)
        both = {"longer", "not"} <= adverbs
        return Sense.ENDED if over and not both and says == "holds" and tense is Tense.PRESENT else None
    if match.event or not match.verb:
        return {"holds": Sense.HOLDS, "began": Sense.BEGAN, "ended": Sense.ENDED}[says]
    if says != "holds":
        if tense is not Tense.PRESENT or timing != Timing():
            return None
        return Sense.UNDER_WAY if says == "began" else Sense.ENDED
    match tense:
        case Tense.PRESENT if not (timing.at or timing.until or timing.start):
            return Sense.HOLDS
        case Tense.PERFECT if timing.since or timing.lasting or closing.lately or "always" in adverbs:
            return Sense.HOLDS
        case Tense.PAST if (
            timing.until or (timing.lasting and not timing.brief) or adverbs & {"previously", "formerly"}
        ):
            return Sense.FORMERLY
    return {Tense.BEGAN: Sense.BEGAN, Tense.STOPPED: Sense.ENDED, Tense.FORMER: Sense.FORMERLY}.get(tense)
