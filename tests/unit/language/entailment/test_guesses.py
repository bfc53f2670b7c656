"""The rules around the small models that extract claims."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.errors import DoxaError
from doxa.core.time import parse_time
from doxa.ingest.extraction.lexicon import english
from doxa.language.entailment.glosses import Gloss, filled
from doxa.language.entailment.guesses import OF_ONE_SENTENCE, kept
from doxa.language.entailment.likeness import likeliest
from doxa.language.entailment.mentions import mentions_in
from doxa.language.extraction.tokens import Phrases
from doxa.ontology.compiler import compile_ontology
from doxa.ontology.documents import Document
from doxa.ontology.glosses import glosses_of
from tests.support.memory import PREFIXES

NOW = parse_time("2024-06-01").start
LIKES = Gloss("likes", False, "I like {thing}", "I love {thing}")
LIVES = Gloss("livesIn", False, "My home is in {place}", "I live in {place}")


def mentions(text, kinds=("thing", "place")):
    return list(mentions_in(text, NOW, kinds, english(), {}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I really love chocolate cake.", ["chocolate cake"]),
        ("I don't like tofu.", ["tofu"]),
        ("I bought a new kettle last month.", ["kettle"]),
        ("I am all unpacked in Tucson.", ["Tucson"]),
        ("I settled in Bergen, sorry, I mean Oslo.", ["Oslo"]),
        ("I went to Best Buy.", ["Best Buy"]),
        ("I was in Oslo in March.", ["Oslo"]),
        ("I flew to London, Atlanta and Rome.", ["London", "Atlanta", "Rome"]),
        ("I hope to live in Rome.", []),
        ("I used to live in Rome.", []),
        ("Rome is lovely.", []),
        ("I hear that she lives in Rome.", []),
        ("Translate this: I live in Rome.", []),
        ('The note said "I live in Rome".', []),
    ],
)
def test_only_what_a_speaker_says_of_their_present_is_mentioned(text, expected):
    assert [each.value for each in mentions(text) if each.value != "unpacked"] == expected


@given(st.lists(st.sampled_from('I my love tea Oslo in new not . , ? " \n to 3 é'.split(" ")), max_size=30))
def test_a_mention_is_the_texts_own_words_and_the_guesses_are_few(words):
    text = " ".join(words)
    found = mentions(text)
    for each in found:
        assert text[slice(*each.span)] == each.value
        assert each.sentence[0] <= each.span[0] < each.span[1] <= each.sentence[1]
    guesses = likeliest(found, [LIKES, LIVES], lambda *_: 1)
    assert len(guesses) <= OF_ONE_SENTENCE * len({each.sentence for each in found})


def test_the_same_words_give_one_claim_and_an_open_kind_must_be_surer():
    text = "I live in Oslo."
    home, liking = guesses = likeliest(mentions(text), [LIKES, LIVES], lambda *_: 0.4)
    assert home.pair(text) == (text, "My home is in Oslo.")
    assert list(kept(guesses, [0.98, 0.99])) == [(home, 0.98)] and not list(kept(guesses, [0.5, 0.1]))
    assert home.is_sure(0.96, replaces=False) and not home.is_sure(0.96, replaces=True)
    assert not liking.is_sure(0.99, replaces=False)
    assert not likeliest(mentions(text), [LIKES], lambda *_: 0.1)


@pytest.mark.parametrize(("text", "sure"), [("I love the market.", True), ("I love it at the market.", False)])
def test_what_follows_a_preposition_is_not_surely_the_object(text, sure):
    (guess,) = likeliest(mentions(text), [LIKES], lambda *_: 0.9)
    assert guess.is_sure(0.999, replaces=False) is sure


def test_plain_words_up_to_a_mention_make_it_sure_whatever_follows():
    def likeness(words, _):
        return 0.9 if words == "I love something." else 0.4

    plain, loose = (
        likeliest(mentions(text), [LIKES], likeness)[0]
        for text in ("Well, I love tea because it is warm.", "Well, I need tea because it is warm.")
    )
    assert plain.is_sure(0.99, replaces=False) and not loose.is_sure(0.99, replaces=False)


def test_what_someone_is_off_is_never_sure():
    (guess,) = likeliest(mentions("I have gone off Oslo."), [LIVES], lambda *_: 0.9)
    assert not guess.is_sure(0.999, replaces=False)


def test_an_own_property_takes_part_by_its_name_its_label_or_what_it_means():
    turtle = """:breeds a owl:ObjectProperty . :hasDentist a owl:ObjectProperty . :afraidOf a owl:ObjectProperty .
        :p1 a owl:DatatypeProperty ; rdfs:label "Schuhgröße"@de, "shoe size"@en ; rdfs:comment "The size of a shoe." .
        :p2 doxa:means "I sail a {name}" ."""
    documents = [Document("own", PREFIXES + turtle)]
    glosses = glosses_of(compile_ontology(documents), documents, english())
    found = {each.predicate: filled(each.hypothesis, "X") for each in glosses}
    assert list(found.items())[:5] == [
        ("breeds", "I breed X."),
        ("hasDentist", "My dentist is X."),
        ("afraidOf", "I am afraid of X."),
        ("shoe size", "My shoe size is X."),
        ("p2", "I sail a X."),
    ]
    assert "livesIn" in found and "hasNote" not in found
    assert [each.takes_value for each in glosses if each.predicate == "shoe size"] == [True, True]


@pytest.mark.parametrize(("gloss", "why"), [("I sail", "exactly one slot"), ("I sail a {boat}", "no kind of slot")])
def test_a_bad_gloss_is_refused(gloss, why):
    with pytest.raises(DoxaError, match=why):
        compile_ontology([Document("own", f'{PREFIXES}:sails doxa:means "{gloss}" .')])


def test_a_verb_is_not_taken_for_a_listed_name_that_is_spelt_like_it():
    def found(text):
        return [
            each.value for each in mentions_in(text, NOW, ["software"], english(), {"software": Phrases("Express")})
        ]

    assert found("I use Express.") == ["Express"] and found("I use art to express myself.") == []
