"""How an erasure finds a phrase."""

import pytest

from doxa.language.phrase_search import PhraseSearch


@pytest.mark.parametrize(
    ("phrase", "text", "left"),
    [
        ("Ada Example", "ada  example's and Ada", "[erased]'s and Ada"),
        ("C", "C++ and C", "C++ and [erased]"),
        ("李明", "李明住在杭州", "[erased]住在杭州"),
        ("ada", "file_ada.txt, Adam", "file_[erased].txt, Adam"),
    ],
)
def test_a_phrase_is_found_as_whole_words(phrase, text, left):
    assert PhraseSearch([phrase]).removed(text) == left
