"""How the index finds paths that hold one another."""

from hypothesis import given
from hypothesis import strategies as st

from doxa.core.paths import checked_paths, filed_under, sought_under

PATHS = st.lists(st.sampled_from(["a", "b", "ab", "."]), min_size=1, max_size=4).map("/".join)


@given(PATHS, PATHS)
def test_paths_meet_in_the_index_just_when_one_holds_the_other(stored, asked):
    one, other = ([part for part in each.split("/") if part != "."] for each in (stored, asked))
    words = set(filed_under("s", checked_paths([stored], 1))) & set(sought_under("s", checked_paths([asked], 1)))
    assert bool(words) == (one[: len(other)] == other[: len(one)])
