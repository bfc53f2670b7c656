"""What a quote shows about a word such as "mother"."""

import pytest

from doxa.language.narrow_words import bears_out, said_of


@pytest.mark.parametrize(
    ("quote", "name", "word", "shown"),
    [
        ("My mum is Eve", "Eve Berg", "mother", True),
        ("Eve is my mother and Tom is my father", "Tom", "mother", False),
        ("Eve is my mother", "Eve", "daughter", None),
        ("My mother is Eve, my father Tom", "Eve", "mother", None),
        ("Ada's sister is Kim", "Kim", "sisters", True),
        ("Ada's sister is Kim", "Ada", "sister", None),
        ("Ada has a sister called Kim", "Ada", "brother", None),
        ("my kitten Rex", "Rex", "dog", False),
    ],
)
def test_a_quote_shows_the_word_only_for_the_one_that_it_describes(quote, name, word, shown):
    assert bears_out(said_of(name, quote), word) is shown
