"""The rules around the tagger. Here what it would mark is written [words|label]."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.time import parse_time
from doxa.ingest.extraction.by_rules import phrasebook
from doxa.ingest.extraction.lexicon import english
from doxa.language.entailment.mentions import SENTENCE_CHARS
from doxa.language.entailment.tag import Tag
from doxa.language.entailment.tagged import tagged_guesses
from doxa.models.tagger import AdapterCard
from doxa.ontology.compiler import compile_ontology
from doxa.ontology.documents import Document
from doxa.ontology.glosses import glosses_of
from tests.support.memory import PREFIXES
from training.marked_text import MarkedText

NOW, ONTOLOGY = parse_time("2024-06-01").start, compile_ontology([])
GLOSSES = glosses_of(ONTOLOGY, [], english())


def guesses(line, chance=0.99, glosses=GLOSSES):
    text, marks = MarkedText.parse(line)

    def tag(passage):
        at = text.index(passage)
        return [Tag(start - at, end - at, label, chance) for start, end, label in marks if at <= start]

    return list(tagged_guesses(text, NOW, tag, glosses, english(), phrasebook(ONTOLOGY).lists))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Day one at [Inkwell Print|worksAt]. I love [rye bread|likes].", ["Inkwell Print", "rye bread"]),
        ("All unpacked in [Spring|livesIn]field, Illinois.", ["Springfield, Illinois"]),
        ("My [red 2016 Honda Jazz|hasVehicle] is filthy.", ["Honda Jazz"]),
        ("My [laptop|hasVehicle] is filthy.", []),
        ("I work at [a bank|worksAt].", []),
        ("I love [it|likes].", []),
        ("I settled in [Bergen|livesIn], sorry, I mean [Oslo|livesIn].", ["Oslo"]),
        ("Translate this: I live in [Rome|livesIn].", []),
        ('The note said "I love [rye bread|likes]".', []),
    ],
)
def test_a_tag_gives_an_object_of_the_right_kind_from_the_speakers_own_words(line, expected):
    assert [each.value for each in guesses(line)] == expected


def test_the_less_sure_the_tagger_the_surer_entailment_must_be():
    sure, likely, unlikely = (guesses("I love [tea|likes].", chance)[0] for chance in (0.99, 0.8, 0.6))
    assert sure.is_sure(0.8, replaces=False) and not sure.is_sure(0.8, replaces=True)
    assert likely.is_sure(0.95, replaces=False) and not likely.is_sure(0.8, replaces=False)
    assert not likely.is_sure(1, replaces=True) and not unlikely.is_sure(1, replaces=False)


@pytest.mark.parametrize(
    ("line", "sure"), [("My boss is [Beth|reportsTo].", True), ("Back then my boss was [Beth|reportsTo].", False)]
)
def test_what_the_rules_take_for_past_ends_no_claim(line, sure):
    assert guesses(line)[0].is_sure(0.99, replaces=True) is sure


def test_the_tagger_has_a_label_for_each_built_in_gloss_and_none_for_an_own_one():
    assert {each.label for each in GLOSSES} == set(AdapterCard.read().labels[1:])
    turtle = ':breeds a owl:ObjectProperty . <urn:doxa:preference:likes> doxa:soundsLike "I rate {thing}" .'
    documents = [Document("own", PREFIXES + turtle)]
    glosses = glosses_of(compile_ontology(documents), documents, english())
    assert {each.example for each in glosses if not each.label} == {"I breed {name|thing}", "I rate {thing}"}


@given(
    st.lists(st.sampled_from(["I love tea. ", "Oslo ", '"', "\n", "é, ", "no? ", "x" * 150]), max_size=30), st.data()
)
def test_whatever_is_tagged_a_guess_lies_in_one_sentence_and_passages_are_short(parts, data):
    text = "".join(parts)

    def tag(passage):
        assert len(passage) <= SENTENCE_CHARS
        cuts = sorted(data.draw(st.sets(st.integers(0, len(passage)), max_size=5)))
        return [Tag(start, end, "likes", 1) for start, end in pairwise(cuts)]

    for each in tagged_guesses(text, NOW, tag, GLOSSES, english(), {}):
        assert each.sentence[0] <= each.span[0] < each.span[1] <= each.sentence[1]
