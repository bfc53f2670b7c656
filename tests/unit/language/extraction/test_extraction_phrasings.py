"""Phrasings in a space's own ontology."""

import pytest

from doxa.core.errors import DoxaError
from doxa.ingest.extraction.by_rules import extracted_claims
from doxa.language.extraction.templates import PHRASINGS
from doxa.ontology.checks import check
from doxa.ontology.combined_document import whole_turtle
from doxa.ontology.compiler import compile_ontology
from doxa.ontology.documents import Document
from doxa.ontology.stored_form import decode_ontology, encode_ontology
from tests.support.memory import PREFIXES
from tests.support.phrasings import CARS


def documents(turtle):
    return [Document("own", PREFIXES + turtle)]


def found(text, ontology):
    claims = extracted_claims(text, "Ada", None, ontology)
    return [(each.subject, "not " * each.negated + each.predicate, each.object or each.value) for each in claims]


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("I drive a Volvo.", [("Ada", "drives", "Volvo")]),
        ("Bob has been driving a Land Rover.", [("Bob", "drives", "Land Rover")]),
        ("I no longer drive a Volvo.", [("Ada", "not drives", "Volvo")]),
        ("I've sold my Volvo.", [("Ada", "not drives", "Volvo")]),
        ("I traded the Tonka for a Volvo.", [("Ada", "not drives", "Tonka"), ("Ada", "drives", "Volvo")]),
        ("The Volvo belongs to Bob.", [("Volvo", "drivenBy", "Bob")]),
        ("The Volvo has done 120,000 km.", [("Volvo", "hasMileage", 120_000)]),
        ("I hang my hat in Oslo.", [("Ada", "livesIn", "Oslo")]),
        ("I moved to Hobbiton.", [("Ada", "livesIn", "Hobbiton")]),
        ("I drive a Tonka.", []),
        ("I drive a bargain.", []),
        ("I would drive a Volvo. Do I drive a Volvo? I don't drive a Volvo.", []),
    ],
)
def test_a_new_domain_needs_no_code(text, claims):
    assert found(text, compile_ontology(documents(CARS))) == claims


def test_phrasings_survive_storing_and_export_and_change_no_behaviour():
    ontology = compile_ontology(documents(CARS))
    exported = compile_ontology([Document("all", whole_turtle(documents(CARS), builtin=False))])
    for other in (decode_ontology(encode_ontology(ontology)), exported):
        assert other.word_lists == ontology.word_lists
        assert all(other[name].phrasings == own.phrasings for name, own in ontology.properties.items())
    assert ontology["livesIn"] == compile_ontology([])["livesIn"]
    assert check(documents(CARS), documents(CARS)) == ([], [])


@pytest.mark.parametrize(
    ("turtle", "saying"),
    [
        (':p doxa:says "drives {object}" .', "p: doxa:says 'drives {object}': It has no {subject}"),
        (':p doxa:says "{subject} drives" .', "exactly one of"),
        (':p doxa:says "{subject} {object}" .', "no word"),
        (':p doxa:says "{subject} drives {object} {object}" .', "twice"),
        (':p doxa:says "{subject} (drives {object}" .', "out of place"),
        (':p doxa:says "{subject} (drives|) {object}" .', "empty choice"),
        (':p doxa:says "{subject} drives {object:plase}" .', "Did you mean place"),
        (':p doxa:says "{subject} drives {objet:place}" .', "not a slot"),
        (':p a owl:SymmetricProperty ; doxa:says "{subject} met {value}" .', "cannot have a {value}"),
        (":p doxa:says :q .", "not text"),
        (':p doxa:says "{subject} ' + "very " * 30 + '{object}" .', "over the limit"),
        (":p doxa:says " + ",".join(f'"{n}"' for n in range(PHRASINGS)) + " .", "over the limit"),
        ('[] doxa:words "a" .', "needs a name"),
        (':car doxa:words "a b c d e f g h i" .', "between entries"),
    ],
    ids=lambda each: each[:40],
)
def test_a_bad_phrasing_is_refused_with_its_cause(turtle, saying):
    with pytest.raises(DoxaError) as caught:
        compile_ontology(documents(turtle))
    assert saying in caught.value.message


def test_a_phrasing_that_fits_in_very_many_ways_still_ends(watchdog):
    hostile = ':p doxa:says "... {subject} likes ' + "[red] " * 16 + '{value:money}" .'
    text = "I live in Oslo. " + ("I like " + "red " * 30 + "wine. ") * 20
    assert found(text, compile_ontology(documents(hostile))) == [("Ada", "livesIn", "Oslo")]
