"""Behaviours from the data."""

from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from doxa.cli.main import doxa
from doxa.core import limits
from doxa.core.discovery import Sample, patterns
from doxa.core.time import FOREVER, Period
from doxa.queries.ontology import discoveries
from tests.support.memory import said

PEOPLE = [f"P{n}" for n in range(50)]


def found(**facts):
    def sample(name, n, subject, target, start=0, end=FOREVER):
        return Sample(f"{name}{n}", subject, target, True, None, Period(start, end))

    samples = {name: [sample(name, n, *row) for n, row in enumerate(rows)] for name, rows in facts.items()}
    return {(each.behaviour.name, each.property, each.other): each for each in patterns(samples)}


def test_values_that_take_over_from_each_other_are_functional_and_prizes_are_not():
    jobs = [(each, firm, start, start + 5) for each in PEOPLE for firm, start in (("a", 0), ("b", 6))]
    prizes = [(each, prize, start, start + 1) for each in PEOPLE for prize, start in (("a", 0), ("b", 6))]
    hobbies = [(each, hobby, start) for each in PEOPLE for hobby, start in (("a", 0), ("b", 6))]
    (pattern,) = found(job=[*jobs, ("P0", "c", 7, 9)], prize=prizes, hobby=hobbies).values()
    assert pattern[1:] == ("job", None, 49, 1, ["job1", "job100"]) and 0.89 < pattern.confidence() < 0.9


def test_symmetry_inverses_and_transitivity():
    ring = [(one, PEOPLE[(n + step) % 50]) for n, one in enumerate(PEOPLE) for step in (1, 3)]
    older = [(one, other) for n, one in enumerate(PEOPLE[:9]) for other in PEOPLE[:n]]
    assert set(found(knows=ring + [each[::-1] for each in ring])) == {("SYMMETRIC", "knows", None)}
    assert set(found(leads=ring, led=[each[::-1] for each in ring])) == {("INVERSE", "led", "leads")}
    assert set(found(older=older)) == {("TRANSITIVE", "older", None)}


@given(st.lists(st.tuples(st.sampled_from(PEOPLE), st.sampled_from(PEOPLE)), max_size=9))
def test_a_handful_of_claims_suggests_nothing(rows):
    assert found(p=rows) == {}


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


def test_the_mutation_answers_with_the_findings_of_one_look_and_the_command_lists_them(served, memory, monkeypatch):
    monkeypatch.setenv("DOXA_URL", served.url)
    memory.record(*(said(each, "drives", "Fiat", 2000) for each in PEOPLE), said("P0", "drives", "Saab", 2000))
    looks = []
    monkeypatch.setattr(discoveries, "patterns", lambda *given: looks.append(given) or patterns(*given))
    assert len(memory.mutate("discoverOntology", "discoveries { nodes { turtle } }", dryRun=True)) == len(looks) == 1
    done = CliRunner().invoke(doxa, ["ontology", "discover", "--space", memory.space])
    assert "drives> a owl:FunctionalProperty .  # support 49, against 1" in done.output and "# but: P0" in done.output
    assert len(memory.queue()) == 1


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
