"""The forgetting curve."""

from hypothesis import given
from hypothesis import strategies as st

from doxa.core import forgetting_curve
from doxa.core.forgetting_curve import Tier
from doxa.core.time import DAY


@given(st.integers(-50, 50), st.floats(0, 1), st.integers(0, 10_000 * DAY))
def test_the_curve_falls_with_time_rises_with_use_and_says_when_a_memory_sinks(used, centrality, age):
    life = forgetting_curve.half_life(used, centrality)
    kept = forgetting_curve.retention(age, life)
    assert (
        forgetting_curve.retention(age + DAY, life)
        <= kept
        <= forgetting_curve.retention(age, forgetting_curve.half_life(used + 1, centrality))
    )
    assert (
        -1
        <= forgetting_curve.salience(used, age + DAY, centrality)
        <= forgetting_curve.salience(used, age, centrality)
        <= 1
    )
    if (tier := forgetting_curve.tier_at(kept)) is not Tier.COLD:
        assert (
            forgetting_curve.tier_at(forgetting_curve.retention(forgetting_curve.next_move(0, life, tier), life))
            is not tier
        )
