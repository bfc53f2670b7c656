"""What it costs a memory to have faded: it is a hit only for a question that asks for it."""

from doxa.recall.candidates import Candidate
from doxa.recall.recalled import Recalled
from doxa.recall.signal_weights import Signal

ASKED_FOR = 0.4
"""The share of the best hit's score that a faded memory needs."""


def without_faded(recalled: Recalled, hits: list[Candidate]) -> list[Candidate]:
    """No weaker hit takes the place of one that goes. What the answer quotes, or has replaced a stale hit, stays."""
    best = max((each.score for each in hits), default=0)
    least = min(best, ASKED_FOR * best)  # a share of a negative score would be above it
    return [
        each
        for each in hits
        if not each.faded
        or each.score >= least
        or each.id in recalled.quoted
        or each.signals.get(Signal.STALENESS, 0) > 0
    ]
