"""Which names count as near matches."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.proposals import PLAUSIBLE
from doxa.language.duplicate_names import confidence
from doxa.language.phrase_search import PhraseSearch
from doxa.language.similar_names import near_pairs


@pytest.mark.parametrize(
    ("one", "other", "likeness"),
    [
        ("Acme", "ACME, Inc.", "SPELLING"),
        ("Zoë Ødegård", "Odegard, Zoe", "SPELLING"),
        ("Node.js", "NodeJS", "SPELLING"),
        ("Jon Smith", "John Smith", "TYPO"),
        ("Postgres", "Postgers", "TYPO"),
        ("J. Smith", "John Smith", "SHORTENED"),
        ("IBM", "International Business Machines", "SHORTENED"),
        ("Ada", "Ada Example", "PART"),
        ("Alex", "alex", "NAMESAKE"),
        ("Gate 14", "Gate 15", None),
        ("Python 3.11", "Python 31.1", None),
        ("C", "C++", None),
        ("Henry VII", "Henry VIII", None),
        ("Vitamin A", "Vitamin B", None),
        ("京都", "大阪", None),
        ("?", "!", None),
    ],
)
def test_what_counts_as_near(one, other, likeness):
    assert [pair.likeness.name for pair in near_pairs([one, other])] == [likeness] * bool(likeness)


@given(st.lists(st.from_regex(r"[ab]{1,7}( [ab1]{1,5}){0,2}", fullmatch=True), min_size=1, max_size=12))
def test_the_pairs_of_one_name_are_those_found_for_all(names):
    assert near_pairs(names, {0}) == [pair for pair in near_pairs(names) if pair.a == 0]


@pytest.mark.parametrize("apostrophe", "\u2019\u02bc")
def test_names_that_differ_in_their_apostrophe_are_proposed_for_merging_and_erased_together(apostrophe):
    names = ["Niall O'Keeffe", f"Niall O{apostrophe}Keeffe"]
    (pair,) = near_pairs(names)
    assert confidence(*names, pair.likeness, 0, False) >= PLAUSIBLE
    assert PhraseSearch(names[:1]).within(names[1]) and PhraseSearch(names[1:]).within(names[0])
