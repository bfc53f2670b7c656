"""A space's own phrasings in the API, and the timelines that extraction leaves."""

import pytest

from tests.support.memory import Memory, Word, said
from tests.support.phrasings import CARS


def test_the_api_shows_and_uses_a_spaces_phrasings(memory):
    memory.ontology(CARS)
    shown = {each["name"]: each["phrasings"] for each in memory.read("predicates", "name phrasings { says template }")}
    assert shown["drivenBy"] == [{"says": "HOLDS", "template": "the {subject:car} belongs to {object:name}"}]
    memory.record(observations=[{"text": "I have driven a Volvo since 2019."}], extract=True)
    assert memory.timeline(predicate="drives") == [("Volvo", 2019, None)]


TIMELINES = [
    (["I live in Oslo.", "I moved to Rome last month."], ["Rome"]),
    (["I live in Oslo.", "I used to live in Rome."], ["Oslo"]),
    (["I live in Oslo.", "I moved to Rome in 2015."], ["Oslo"]),
    (["I live in Oslo.", "I moved to Rome, then moved to Bern."], ["Bern"]),
    (["I live in Gion, Kyoto.", "I live in Kyoto."], ["Gion, Kyoto"]),
    (["I live in Gion, Kyoto.", "I left Kyoto."], []),
    (["I live in Gion, Kyoto.", "I moved to Uji, Kyoto."], ["Uji, Kyoto"]),
    (["I live in Paris.", "I live in Paris, France."], ["Paris"]),
    (["I live in Paris, Texas.", "I live in Paris, France."], ["Paris, France"]),
    (["I live in Paris.", "I moved to Paris, Texas."], ["Paris, Texas"]),
    (["I live in Paris.", "I moved to Paris, France."], ["Paris"]),
    (["We use MySQL.", "We switched to Postgres."], ["Postgres"]),
    (["We use MySQL. We use MongoDB.", "We switched to Postgres."], ["MySQL", "MongoDB", "Postgres"]),
    (["We use MongoDB.", "Our main database is Postgres."], ["MongoDB", "Postgres"]),
    (["I prefer aisle seats.", "I prefer short answers."], ["aisle seats", "short answers"]),
    (["My favorite color is blue.", "My favorite color is green."], ["green"]),
    (["I live in Oslo.", "I live in Norway."], ["Oslo"]),
    (["I live in Oslo.", "I moved to Italy."], ["Italy"]),
    (["I work at Acme.", "I left Acme last month."], []),
    (["I like jazz.", "I used to like jazz."], []),
    (["I like jazz.", "I used to like jazz, and I still like jazz."], ["jazz"]),
]


@pytest.mark.parametrize("way", ["dated", "now", "undated"])
def test_a_later_turn_leaves_the_right_claims_current(database, way):
    memory, times = Memory(database), ["2024-01-15", "2024-02-10"]
    rows = [
        {"text": text, "speaker": f"Ada {n}", **({"observedAt": time} if way == "dated" else {})}
        for n, (texts, _) in enumerate(TIMELINES)
        for text, time in zip(texts, times, strict=True)
    ]
    if way == "undated":
        query = """mutation($space: String!, $rows: JSON!) { importObservations(
            space: $space, name: "chat", fingerprint: "1", rows: $rows, last: true, extract: true) { added } }"""
        memory.run(query, space=memory.space, rows=rows)
    else:
        memory.record(observations=rows, extract=True)
    current = [(each["subject"]["name"], each["object"]["name"]) for each in memory.claims(when=None)]
    assert sorted(current) == sorted((f"Ada {n}", name) for n, (_, own) in enumerate(TIMELINES) for name in own)


def test_one_text_can_give_a_triple_several_periods(memory):
    text = "I lived in Oslo from 2001 to 2005. I lived in Oslo from 2010 to 2012."
    memory.record(observations=[{"text": text}], extract=True)
    assert memory.timeline() == [("Oslo", 2001, 2005), ("Oslo", 2010, 2012)]
    assert memory.mutate("extract", "added known", by=Word("RULES")) == {"added": 0, "known": 2}


def test_part_of_a_stored_homes_name_is_that_home(memory):
    memory.record(said("user", "livesIn", "Portland, Oregon", 2020), said("user", "goesToGym", "Ironworks", 2021))
    memory.record(observations=[{"text": "I live in Portland."}], extract=True)
    assert memory.timeline() == [("Portland, Oregon", 2020, None), ("Ironworks", 2021, None)]
    assert memory.claims()[0]["evidenceCount"] == 2 and not memory.verify()
