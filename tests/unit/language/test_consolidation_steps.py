"""The gist of a text."""

from hypothesis import given
from hypothesis import strategies as st

from doxa.language.key_sentences import gist, rarities
from tests.support.consolidating import KILN


@given(st.lists(st.sampled_from([*KILN, "Why?", "\n", "杭州很美。", "3.5", "..."]) | st.text(max_size=9)).map(" ".join))
def test_a_gist_is_a_few_parts_of_its_text_in_order(text):
    ends = [end for span in gist(text, rarities([text])) for end in span]
    assert ends == sorted(ends) and len(ends) <= 6 and all(0 <= each <= len(text) for each in ends)
