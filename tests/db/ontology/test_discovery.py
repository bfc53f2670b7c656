"""Discovered behaviours, as proposals in a space."""

from doxa.core import limits
from tests.support.memory import said

PEOPLE = [f"P{n}" for n in range(50)]


def test_a_discovery_waits_for_review_once_unless_the_space_opts_in(memory):
    memory.record(
        *(said(each, name, "Oslo", 2000) for each in PEOPLE for name in ("was born in", "diedIn", "visited")),
        said("P0", "was born in", "Rome", 2000),
        select="revision",
    )
    memory.mutate("discoverOntology")
    died, born = memory.queue("id summary reason claims { id }")
    assert born["summary"] == "<urn:doxa:discovered:was%20born%20in> a owl:FunctionalProperty ."
    assert "Support 49, against 1" in born["reason"] and len(born["claims"]) == 2 and "diedIn" in died["summary"]
    memory.mutate("reject", item=died["id"])
    assert memory.mutate("accept", item=born["id"])["changedCount"] == 2
    assert {each["status"] for each in memory.claims(subject="P0", predicate="wasBornIn")} == {"DISPUTED"}
    assert memory.mutate("discoverOntology")["revision"] == 4

    memory.ontology("doxa:space doxa:autoApply 0.9 .")
    memory.record(*(said(each, "drives", "Fiat", 2000) for each in PEOPLE), select="revision")
    assert memory.mutate("discoverOntology")["warnings"][0].startswith("Applied <urn:doxa:discovered:drives>")
    memory.add("P1", "drives", "Saab", 2010)
    assert memory.timeline(None, subject="P1", predicate="drives") == [("Saab", 2010, None)]
    assert [each["kind"] for each in memory.queue()] == ["CONFLICT"]


def test_a_sample_neither_starves_a_property_nor_makes_it_look_functional(memory, monkeypatch):
    prizes = (said(each, "won", f"{each} prize {year}", year) for each in PEOPLE for year in (1990, 2000, 2010))
    cars = (said(each, "drives", "Fiat", 2020, subjectType="Person") for each in PEOPLE)
    memory.record(*prizes, *cars, select="revision")
    monkeypatch.setattr(limits, "VISITED_CLAIMS", 80)
    found = memory.read("discoveries", "nodes { predicate behaviour } truncated")
    behaviours = {(each["predicate"], each["behaviour"]) for each in found["nodes"]}
    assert behaviours == {("drives", "FUNCTIONAL"), ("won", "INVERSE_FUNCTIONAL")} and found["truncated"]


def test_a_proposal_follows_a_property_that_was_declared_while_it_waited(memory):
    memory.record(*(said(each, "rides on", "Vespa", 2000) for each in PEOPLE), select="revision")
    memory.mutate("discoverOntology")
    memory.ontology(":ridesOn rdfs:domain :Person .")
    memory.mutate("accept", item=memory.queue()[0]["id"])
    memory.add("P1", "ridesOn", "Tram", 2010)
    assert memory.timeline(None, subject="P1", predicate="ridesOn") == [("Tram", 2010, None)]
