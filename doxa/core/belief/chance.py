"""A claim's belief as the chance that it is true. Strength only orders claims: one plain source gives it a half."""

from collections.abc import Iterable

from doxa.core.belief.strength import Belief
from doxa.core.belief.trust import DEFAULT_TRUST, Trust

_TAKEN_AT_ITS_WORD = 0.97
"""The chance for what one unrated source states plainly. It is an assumption, since no data set says."""


def chance_unopposed(belief: Belief) -> float:
    """It falls to 0 with a weaker case than one unrated source makes, and rises to 1 with a stronger."""
    if belief.case <= DEFAULT_TRUST:
        return _TAKEN_AT_ITS_WORD * belief.case / DEFAULT_TRUST
    return 1 - (1 - _TAKEN_AT_ITS_WORD) * (1 - belief.case) / (1 - DEFAULT_TRUST)


def share_against(belief: Belief, rivals: Iterable[Belief]) -> float:
    """Its share of the odds. Two sources against one have two thirds, and a rebuttal counts as a source does."""
    against = belief.rebuttal / DEFAULT_TRUST + sum(Trust(each.merit).odds for each in rivals)
    own = Trust(belief.case).odds
    return own / (own + against) if against else 1
