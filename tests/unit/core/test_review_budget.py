"""How many suggestions reach the review queue, and which."""

from hypothesis import given
from hypothesis import strategies as st

from doxa.core.review_budget import ITEMS, deferred


@given(st.dictionaries(st.text("abcdef", min_size=1, max_size=3), st.floats(0, 6)), st.integers(0, 15))
def test_the_budget_is_kept_and_nothing_deferred_matters_more_than_what_is_shown(waiting, decided):
    left_out = deferred(waiting, decided)
    shown = waiting.keys() - left_out
    assert len(shown) <= max(0, ITEMS - decided)
    assert all(waiting[one] <= waiting[other] for one in left_out for other in shown)
    if any(waiting[each] >= 1 for each in left_out):
        assert len(shown) + decided >= ITEMS


def test_what_is_optional_leaves_room_for_a_later_doubt():
    assert deferred({"canonize": 0.5}, 4) == [] and deferred({"canonize": 0.5, "doubt": 4.4}, 5) == ["canonize"]
