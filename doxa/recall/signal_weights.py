"""The signals of a hit's score, and their weights in each profile. `signal_values.py` works out their values.

Each signal runs from 0 to 1, and salience from -1.
"""

from collections.abc import Iterable
from enum import Enum
from math import isfinite

from doxa.core.errors import bad_input, shown


class Signal(Enum):
    MEANING = "MEANING"
    KEYWORDS = "KEYWORDS"
    CONTEXT = "CONTEXT"
    GRAPH = "GRAPH"
    SESSION = "SESSION"
    NAMED = "NAMED"
    RELATION = "RELATION"
    TIME = "TIME"
    RECENCY = "RECENCY"
    TAGS = "TAGS"
    AGENT = "AGENT"
    SUBSTANCE = "SUBSTANCE"
    STATUS = "STATUS"
    STRENGTH = "STRENGTH"
    TENSION = "TENSION"
    SALIENCE = "SALIENCE"
    RERANK = "RERANK"
    REPETITION = "REPETITION"
    STALENESS = "STALENESS"

    __hash__ = object.__hash__  # Enum's own runs in Python, and scoring looks signals up thousands of times


class RecallProfile(Enum):
    BALANCED = "BALANCED"
    RECENT = "RECENT"
    TRUSTED = "TRUSTED"
    EXPLORE = "EXPLORE"


Weights = dict[Signal, float]

_BALANCED: Weights = {
    Signal.MEANING: 0.2,
    Signal.KEYWORDS: 0.12,
    Signal.CONTEXT: 0.3,
    Signal.GRAPH: 0.25,
    Signal.SESSION: 0.25,
    Signal.NAMED: 0.25,
    Signal.RELATION: 0.8,
    Signal.TIME: 0.5,
    Signal.RECENCY: 0.01,
    Signal.TAGS: 0.1,
    Signal.AGENT: 0.2,
    Signal.SUBSTANCE: 0.2,
    Signal.STATUS: 0.04,
    Signal.STRENGTH: 0.08,
    Signal.TENSION: -0.03,
    Signal.SALIENCE: 0.04,
    Signal.RERANK: 0.5,
    Signal.REPETITION: -0.1,
}
PROFILES: dict[RecallProfile, Weights] = {
    RecallProfile.BALANCED: _BALANCED,
    RecallProfile.RECENT: _BALANCED | {Signal.RECENCY: 0.4},
    RecallProfile.TRUSTED: _BALANCED | {Signal.STATUS: 0.3, Signal.STRENGTH: 0.5, Signal.TENSION: -0.3},
    RecallProfile.EXPLORE: _BALANCED | {Signal.GRAPH: 0.7, Signal.SALIENCE: 0.15},
}
_HEAVIEST = 100


def checked_weights(changes: Iterable[tuple[Signal, float]]) -> Weights:
    weights: Weights = {}
    for signal, weight in changes:
        if signal is Signal.STALENESS:
            raise bad_input("STALENESS is a rule, and has no weight to set. Leave it out.")
        if not isfinite(weight) or abs(weight) > _HEAVIEST:
            raise bad_input(
                f"The weight of {signal.name} is {shown(weight)}. Give one from -{_HEAVIEST} to {_HEAVIEST}."
            )
        weights[signal] = weight
    return weights
