"""Spans from the scores of tokens, with no model."""

import numpy
import pytest

from doxa.models.token_scores import TokenScores, best_spans, tags

SPANS = [None, (0, 1), (2, 6), (7, 10), (11, 15), None]


def test_each_part_has_its_own_best_span_measured_against_no_answer():
    starts, ends = [1, 0, 4, 6, 0, 9], [1, 0, 3, 0, 5, 9]
    found = best_spans(TokenScores(SPANS, numpy.array([starts, ends], "float32").T), [(0, 6), (7, 15), (20, 30)])
    assert found == [(2, 6, 5), (7, 15, 9), None]


def test_neighbouring_tokens_make_one_tag_with_their_likeliest_label():
    chances = [[0.1, 0.8, 0.1], [0.1, 0.1, 0.8], [0.9, 0.05, 0.05], [0.1, 0.5, 0.4], [0.1, 0.7, 0.2], [0.1, 0.8, 0.1]]
    found = tags(TokenScores(SPANS, numpy.log(chances)), ["", "livesIn", "visited"])
    assert found == [(0, 1, "visited", pytest.approx(0.8)), (7, 15, "livesIn", pytest.approx(0.6))]
