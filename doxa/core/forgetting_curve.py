"""The forgetting curve, and the tiers that follow from it."""

from enum import Enum
from math import log2

from doxa.core.time import DAY, Instant

HALF_LIFE = 30 * DAY
"""Of a memory that was never used."""
_HALF_SALIENCE = 3.0
"""This many different questions give a memory half of full salience."""
_FEEDBACK = 2
"""One piece of feedback counts as this many questions, for or against."""
_CENTRALITY = 0.25


class Tier(Enum):
    HOT = "HOT"
    WARM = "WARM"
    COLD = "COLD"


_FLOORS = {Tier.HOT: 0.5, Tier.WARM: 0.1}


def uses(questions: int, feedback: list[bool]) -> int:
    return questions + _FEEDBACK * (2 * sum(feedback) - len(feedback))


def half_life(used: int, centrality: float) -> float:
    """Each use lengthens it by as much as it first was, and being central doubles it."""
    return HALF_LIFE * (1 + centrality) * (1 + used if used >= 0 else 1 / (1 - used))


def retention(age: int, life: float) -> float:
    """From 1 to 0. It moves once a day, so that asking twice gives the same ranking."""
    return float(0.5 ** (max(age, 0) // DAY * DAY / life))


def tier_at(kept: float) -> Tier:
    return next((tier for tier, floor in _FLOORS.items() if kept >= floor), Tier.COLD)


def next_move(renewed: Instant, life: float, tier: Tier) -> Instant | None:
    """When it will have sunk below that tier, if nothing renews it."""
    return renewed + int(-log2(_FLOORS[tier]) * life) + 2 * DAY if tier in _FLOORS else None


def salience(used: int, age: int, centrality: float) -> float:
    """From -1 to 1. What use has earned decays with the time since the last; a bad name stays."""
    earned = used / (abs(used) + _HALF_SALIENCE)
    earned *= retention(age, half_life(used, centrality)) if used > 0 else 1
    return earned + _CENTRALITY * centrality * (1 - abs(earned))
