"""Excerpts of a text."""

from hypothesis import given
from hypothesis import strategies as st

from doxa.language.excerpts import around


@given(st.text("ab \n😀", max_size=60), st.integers(0, 60), st.integers(0, 10), st.integers(0, 30))
def test_an_excerpt_is_one_piece_of_its_text_and_says_where_it_is_cut(text, start, length, margin):
    start = min(start, len(text))
    end = min(start + length, len(text))
    found = around(text, start, end, margin)
    assert text[:start].endswith(found.before) and text[end:].startswith(found.after) and found.quote == text[start:end]
    assert max(len(found.before), len(found.after)) <= margin
    assert (found.cut_before, found.cut_after) == (found.before != text[:start], found.after != text[end:])
