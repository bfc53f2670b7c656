"""What a year is scored by, and how two arms compare."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import NamedTuple

import numpy
from scipy.stats import bootstrap

from benchmarks.year.simulation import Life

Scores = dict[str, list[float]]
"""For each measure, a value for each question. Every arm has the same questions in the same order."""


class Story(NamedTuple):
    """What happens to one space in a year. `play` lives through it, and then scores the space."""

    kind: str
    name: str
    play: Callable[[Life], Scores]
    has_reviewer: bool = False
    """Someone decides its review items. Otherwise they are only counted."""


def together(all_scores: Iterable[Scores]) -> Scores:
    joined: Scores = defaultdict(list)
    for scores in all_scores:
        for measure, values in scores.items():
            joined[measure] += values
    return dict(joined)


def gain(values: list[float], baseline: list[float]) -> tuple[float, float, float]:
    """The mean difference, with its 95% interval from resampling the questions."""
    differences = numpy.subtract(values, baseline)
    mean = fmean(differences)
    if numpy.ptp(differences) == 0:
        return mean, mean, mean
    low, high = bootstrap([differences], numpy.mean, method="percentile", rng=1).confidence_interval
    return mean, float(low), float(high)
