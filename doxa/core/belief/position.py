"""What is held at one instant, among the claims that hold then."""

from collections.abc import Collection, Mapping
from enum import Enum
from math import fsum

from doxa.core.belief.strength import influence
from doxa.core.belief.trust import DIGITS


class Verdict(Enum):
    HELD = "HELD"
    CONTESTED = "CONTESTED"
    KNOWN_FALSE = "KNOWN_FALSE"
    ENDED = "ENDED"
    NEVER_RECORDED = "NEVER_RECORDED"
    STATED = "STATED"
    """Only for the answer of a recall that rests on text, and on no claim."""


def strengths_then(merits: Mapping[str, float], rivals: Mapping[str, Collection[str]]) -> dict[str, float]:
    """As a claim's strength, but against only these rivals: one at another time has no say."""
    return {
        id: round(influence(merits[id], -fsum(merits[other] for other in others)), DIGITS)
        for id, others in rivals.items()
    }


def verdict_of(contested: bool, affirmed: bool, denied: bool, ended: bool) -> Verdict:
    reasons = {Verdict.CONTESTED: contested, Verdict.HELD: affirmed, Verdict.KNOWN_FALSE: denied, Verdict.ENDED: ended}
    return next((verdict for verdict, holds in reasons.items() if holds), Verdict.NEVER_RECORDED)
