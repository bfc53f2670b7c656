"""From the scores that the reader or the tagger gives each token, to spans of the text."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy

from doxa.language.entailment.tag import Tag
from doxa.models.model import Floats
from doxa.models.runner import ReadSpan

_ANSWER_TOKENS = 20
_TAGGED = 0.3
"""A token is part of a tag if it is this likely to have a label."""


class TokenScores(NamedTuple):
    spans: list[tuple[int, int] | None]
    """Where each token is in the text. None for a special token, and for one of the question."""
    scores: Floats
    """A row for each token, and a column for each label."""


def best_spans(tokens: TokenScores, parts: Sequence[Sequence[int]]) -> list[ReadSpan | None]:
    """The reader's answer within each part of the text. The first token stands for no answer."""
    starts, ends = tokens.scores.T
    margins = starts[:, None] + ends[None, :] - starts[0] - ends[0]

    def best_in(start: int, end: int) -> ReadSpan | None:
        inside = numpy.array([bool(each and start <= each[0] and each[1] <= end) for each in tokens.spans])
        allowed = numpy.tril(numpy.triu(inside[:, None] & inside[None, :]), _ANSWER_TOKENS)
        first, last = divmod(int(numpy.where(allowed, margins, -numpy.inf).argmax()), len(inside))
        if not (inside.any() and (opening := tokens.spans[first]) and (closing := tokens.spans[last])):
            return None
        return ReadSpan(opening[0], closing[1], float(margins[first, last]))

    return [best_in(start, end) for start, end in parts]


def tags(tokens: TokenScores, labels: Sequence[str]) -> list[Tag]:
    """Each run of tokens that have a label. The first label stands for none."""
    odds = numpy.exp(tokens.scores - tokens.scores.max(axis=1, keepdims=True))
    placed = [(span, own / own.sum()) for span, own in zip(tokens.spans, odds, strict=True) if span]
    found = []
    for is_tagged, run in groupby(placed, key=lambda each: 1 - each[1][0] >= _TAGGED):
        if is_tagged:
            spans, chances = zip(*run, strict=True)
            mean = numpy.mean(chances, axis=0)
            best = 1 + int(mean[1:].argmax())
            found.append(Tag(spans[0][0], spans[-1][1], labels[best], float(mean[best])))
    return found
