"""Allen's relations between periods, and the boxes by which an index finds them."""

from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.time import BEGINNING, FOREVER, Duration, Period
from doxa.core.timeline.allen import Allen, Reference

PERIODS = [Period(*ends) for ends in combinations([BEGINNING, *range(8), FOREVER], 2)]


@pytest.mark.parametrize("tolerance", [0, 1, 3])
def test_each_relation_is_the_converse_of_the_reverse(tolerance):
    for a, b in product(PERIODS, repeat=2):
        forward, backward = (Reference(y, Duration(0, tolerance)).relation(x) for x, y in ((a, b), (b, a)))
        assert forward is backward.converse


@given(st.sampled_from(PERIODS), st.sets(st.sampled_from(Allen)), st.integers(0, 3))
def test_boxes_hold_exactly_the_related_periods(period, relations, tolerance):
    reference = Reference(period, Duration(0, tolerance))
    boxes = reference.boxes(relations)
    for other in PERIODS:
        assert any(box.holds(other) for box in boxes) == (reference.relation(other) in relations)


@pytest.mark.parametrize(
    ("a", "relation"),
    [((9, 13), "EQUALS"), ((9, 10), "STARTS"), ((12, 13), "FINISHES"), ((0, 9), "MEETS"), ((0, 11), "FINISHED_BY")],
)
def test_with_a_tolerance_shared_ends_win_over_meeting(a, relation):
    assert Reference(Period(10, 12), Duration(0, 1)).relation(Period(*a)).name == relation
