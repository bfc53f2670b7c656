"""Estimates how reliable each source is from how the sources agree: truth discovery in the family of CRH.

It alternates between a weighted vote in each contest and a weight for each source from its losses. Unlike plain CRH:

- A loss is a rate, so a source is not punished for saying more.
- A number that is near the winner's loses only in part.
- A source is judged almost wholly by the others' votes, so a lead that it has by chance does not feed on itself.
- A source that also states the winner does not lose. It may know of two homes where the others know of one.
- A contest teaches in proportion to how clearly it was won.
- Weights level off, so no source can vote itself into being the truth.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, partial
from heapq import nlargest
from math import fsum
from statistics import median
from typing import NamedTuple

from doxa.core.belief.trust import DIGITS, UNRATED, SourceWeights, Trust

ROUNDS = 10
_PRIOR_CONTESTS = 30
"""Each source starts as if it had been average in this many, so that a few unlucky ones do not ruin it."""
_OWN_WEIGHT = 0.1
"""Of a source in the vote that judges it. With none, two who agree against one would get no credit."""
_SLACK = 0.2
"""Added to every loss before comparing, so that 1% against 2% is not taken for twice as bad."""
_STEEPNESS = 14
_LEAST_ODDS, _MOST_ODDS = 0.01, 2


class VotedClaim(NamedTuple):
    source_weights: SourceWeights
    rivals: frozenset[str]
    number: float | None


def learn_trust(claims: Mapping[str, VotedClaim], trusts: Mapping[str, Trust]) -> dict[str, float]:
    """For each source that has agreed or disagreed with another. What an operator has set counts as set."""
    contests = defaultdict(list)
    for id, claim in sorted(claims.items()):
        if claim.rivals or len(claim.source_weights) > 1:
            contests[claim.rivals | {id}].append(id)
    odds = {source: 1.0 for ids in contests.values() for id in ids for source in claims[id].source_weights}
    set_by_hand = {source: trusts.get(source, UNRATED) for source in odds}
    fixed = {
        source: 0 if each.untrusted else each.odds
        for source, each in set_by_hand.items()
        if each.untrusted or each.assigned is not None
    }
    for _ in range(ROUNDS):
        odds = dict.fromkeys(odds, 1.0) | _odds(claims, contests, odds | fixed)
    return {source: round(each / (1 + each), 4) for source, each in odds.items()}


def _odds(
    claims: Mapping[str, VotedClaim], contests: Mapping[frozenset[str], list[str]], weights: Mapping[str, float]
) -> dict[str, float]:
    votes = {
        id: fsum(weights[source] * weight for source, weight in claims[id].source_weights.items())
        for ids in contests.values()
        for id in ids
    }
    lost: dict[str, list[float]] = defaultdict(list)
    staked: dict[str, list[float]] = defaultdict(list)
    for contest, judged in contests.items():
        ranked = sorted(contest, key=lambda id: (-votes[id], id))
        losses = cache(partial(_losses, claims, ranked))
        for id in judged:
            for source in claims[id].source_weights:
                winner, margin = _outcome_for(source, weights[source], claims, ranked, votes)
                if margin and (id == winner or source not in claims[winner].source_weights):
                    lost[source].append(margin * losses(winner).get(id, 0))
                    staked[source].append(margin)
    stakes = [each for own in staked.values() for each in own]
    if not stakes:
        return {}
    mean = fsum(each for own in lost.values() for each in own) / fsum(stakes)
    rates = {
        source: mean + (fsum(lost[source]) / fsum(own) - mean) * len(own) / (len(own) + _PRIOR_CONTESTS)
        for source, own in staked.items()
    }
    return {
        source: max(_LEAST_ODDS, _MOST_ODDS / (1 + ((rate + _SLACK) / (mean + _SLACK)) ** _STEEPNESS))
        for source, rate in rates.items()
    }


def _outcome_for(
    source: str, weight: float, claims: Mapping[str, VotedClaim], ranked: list[str], votes: Mapping[str, float]
) -> tuple[str, float]:
    """The winner and its margin, if this source's own weight were next to nothing."""
    left, unstated = list[tuple[float, str]](), 0
    for id in ranked:
        own = claims[id].source_weights.get(source, 0)
        left.append((votes[id] - max(weight - _OWN_WEIGHT, 0) * own, id))
        unstated += not own
        if unstated == 2:
            break  # none further down can come first or second
    (most, winner), *others = nlargest(2, left)
    return winner, round(most - (others[0][0] if others else 0), DIGITS)


def _losses(claims: Mapping[str, VotedClaim], contest: list[str], winner: str) -> dict[str, float]:
    """A number loses in full once it is as far from the winner as the middle one of the losing votes."""
    right, losers = claims[winner].number, [id for id in contest if id != winner]
    distances = {
        id: abs(number - right)
        for id in losers
        if right is not None and (number := claims[id].number) is not None and 0 < abs(number - right) < 1e300
    }
    scale = (
        median(distance for id, distance in distances.items() for _ in claims[id].source_weights) if distances else 0
    )
    return {id: min(1, distances[id] / scale) if id in distances else 1 for id in losers}
