"""What is read from the form of a question and from the phrasings of a property, and which claims can answer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.planner.status import Status
from doxa.core.time import BEGINNING, FOREVER, Period, parse_time
from doxa.ontology.compiler import compile_ontology
from doxa.queries.views import ClaimView, EntityView
from doxa.recall.answering.answer_kinds import gives_kind, of_another_time
from doxa.recall.answering.question_form import Kind, Part, form_of_question
from doxa.recall.answering.wordings import WordLists, phrasings_of


@pytest.fixture(scope="module")
def ontology():
    return compile_ontology([])


def year(number):
    return parse_time(str(number)).start


def claim(property, object=None, value=None, start=None, end=None, successor=None):
    period = Period(year(start) if start else BEGINNING, year(end) if end else FOREVER)
    ends = EntityView("a", "Ada"), property, object and EntityView("b", object), value
    return ClaimView("c", 1, *ends, None, period, Status.PROVISIONAL, successor, property, False, 0, 1, 1)


@pytest.mark.parametrize(
    ("asking", "word", "part", "preposition"),
    [
        ("who manages someone?", "manages", Part.TARGET, None),
        ("who does someone manage?", "manage", Part.DOER, ""),
        ("who is managed by someone?", "managed", Part.DOER, None),
        ("who is someone managed by?", "managed", Part.TARGET, "by"),
        ("who's someone\u2019s manager?", "manager", Part.OWNER, None),
        ("who is the manager of someone?", "manager", Part.OWNER, None),
        ("who works with someone?", "works", Part.TARGET, "with"),
        ("where does someone work out?", "work", Part.DOER, "out"),
        ("where is someone employed?", "employed", None, None),
    ],
)
def test_the_part_that_an_entity_plays(asking, word, part, preposition):
    assert [(use.word, use.part, use.preposition) for use in form_of_question(asking).uses] == [
        (word, part, preposition)
    ]


def test_the_preposition_of_a_date_is_not_the_verbs():
    form = form_of_question("which team did someone play for in ?", dated=True)
    assert (form.kind, form.nouns, form.stranded, form.uses[0].preposition) == (Kind.THING, ("team",), "for", "for")


@given(st.lists(st.sampled_from("who which is did someone 's of by in out the managed city ? ,".split()), max_size=8))
def test_any_words_have_a_form(said):
    form = form_of_question(" ".join(said))
    assert form.mentions == said.count("someone")
    assert all(use.word in said and use.mention < form.mentions for use in form.uses)


@pytest.mark.parametrize(
    ("asking", "properties"),
    [
        ("who is someone's boss?", {"reportsTo"}),
        ("who employs someone?", {"worksAt"}),
        ("what is someone's dog called?", {"hasPet"}),
        ("what did someone take?", set()),
    ],
)
def test_phrasings_are_further_wordings(ontology, asking, properties):
    terms, lists = form_of_question(asking).terms, WordLists(ontology.word_lists)
    said = {
        name for name, own in ontology.properties.items() for each in phrasings_of(own) if each.said_in(terms, lists)
    }
    assert said == properties


@pytest.mark.parametrize(
    ("asking", "fitting", "unfitting"),
    [
        ("how does someone get to work?", claim("commutesBy", "tram"), claim("worksAt", "Acme")),
        ("how does someone take coffee?", claim("takesCoffee", value="black"), claim("hasJobTitle", value="chef")),
        ("where does someone live?", claim("livesIn", "Oslo"), claim("hasName", value="Ada")),
        ("where is someone's doctor?", claim("hasAddress", value="4 Elm St"), claim("hasDoctor", "Kim")),
        ("who is someone's dentist?", claim("dentist", value="Dr Wu"), claim("hasSalary", value=52000)),
        ("how many pets has someone?", claim("petCount", value="two"), claim("hasPet", "Rex")),
        ("when does someone get up?", claim("wakesAt", value="dawn"), claim("worksAt", "Acme", start=2020)),
        ("when did someone move?", claim("livesIn", "Oslo", start=2020), claim("livesIn", "Oslo")),
        ("why did someone move?", claim("movedBecause", value="rent"), claim("livesIn", "Oslo")),
        ("which city is someone from?", claim("bornIn", "Lima"), claim("countryOfOrigin", "Peru")),
    ],
)
def test_a_claim_must_give_the_kind_of_answer_wanted(ontology, asking, fitting, unfitting):
    form = form_of_question(asking)
    assert [gives_kind(form, each, False, ontology) for each in (fitting, unfitting)] == [True, False]


@pytest.mark.parametrize(
    ("known", "other"),
    [
        (claim("won", "gold medal", start=1948), True),
        (claim("wonBy", "Bo", start=1948, end=1952, successor="d"), True),
        (claim("winnerOf", "1936 Fields Medal"), True),
        (claim("won", "gold medal"), True),
        (claim("won", "gold medal", start=1950), False),
        (claim("won", "1950 Fields Medal"), False),
        (claim("marriedTo", "Bo", start=1940), False),
        (claim("playsFor", "Como 1907", start=1945), False),
        (claim("captained", "Como", start=1945, end=1955), False),
    ],
)
def test_what_happened_once_does_not_answer_for_1950(ontology, known, other):
    assert of_another_time(known, Period(year(1950), year(1951)), ontology) == other
