"""Canonization, its rules, and drift."""

import pytest

from tests.support.memory import Word, refused, said


def unmet(memory, id, snapshot=None):
    rules = memory.claim(id, "rules { rule required actual met }", snapshot)["rules"]
    return {each["rule"]: (each["required"], each["actual"]) for each in rules if not each["met"]}


def drift(memory, snapshot=None):
    found = memory.read("drift", "claims { claim { id } unmet { rule } }", snapshot)["claims"]
    return {each["claim"]["id"]: [check["rule"] for check in each["unmet"]] for each in found}


def test_the_default_asks_for_two_sources_and_is_never_automatic(memory):
    id = memory.record(*[said("Ada", "livesIn", "Oslo")] * 50)["claims"][0]["id"]
    with refused("RULES_NOT_MET", r"MIN_SOURCES \(required 2, actual 1\)") as caught:
        memory.mutate("canonize", claim=id)
    assert caught.value.extensions["unmet"] == [{"rule": "MIN_SOURCES", "required": 2, "actual": 1}]
    memory.add("Ada", "livesIn", "Oslo", source="registry")
    assert (memory.status(id), unmet(memory, id)) == ("SUPPORTED", {})
    assert memory.mutate("canonize", claim=id, dryRun=True)["claims"][0]["status"] == "CANONICAL" != memory.status(id)
    commit = memory.mutate("canonize", claim=id)
    assert memory.mutate("canonize", claim=id)["revision"] == commit["revision"] == 3
    assert [each["id"] for each in memory.claims(status=[Word("CANONICAL")], predicate="livesIn")] == [id]
    memory.mutate("revert", target={"revision": 3})
    assert (memory.status(id), memory.status(id, {"revision": 3})) == ("SUPPORTED", "CANONICAL")


def test_a_claim_that_is_disputed_retracted_or_in_quarantine_is_refused(memory):
    def twice(object, **more):
        return min(memory.add("Ada", "livesIn", object, 2020, source=source, **more) for source in "ab")

    oslo, rome, guess = twice("Oslo"), twice("Rome"), twice("Bern", epistemicType="HYPOTHESIZED")
    with refused("RULES_NOT_MET", "NO_DISPUTE"):
        memory.mutate("canonize", claim=oslo)
    memory.mutate("retract", claim=rome)
    for id in (rome, guess):
        with refused("RULES_NOT_MET", "BELIEVED"):
            memory.mutate("canonize", claim=id)
    with refused("NOT_FOUND"):
        memory.mutate("canonize", claim="nothing")


def test_rules_are_turtle_for_a_space_and_for_a_property(memory):
    memory.ontology("""
        doxa:space doxa:minSources 1 ; doxa:minStrength 0.55 .
        :owes doxa:minStrength 0.1 ; doxa:maxTension 0.01 ; doxa:minAge "P1D" ;
            doxa:allowedType "OBSERVED", "PROCEDURAL" .
    """)
    tea, debt = memory.add("Ada", "likes", "Tea"), memory.add("Ada", "owes", "Ben")
    memory.mutate("rebut", claim=debt, by=tea, weight=0.1)
    assert unmet(memory, tea) == {"MIN_STRENGTH": (0.55, 0.5)}
    found = unmet(memory, debt)
    assert found.pop("MIN_AGE")[0] == "P1D"
    assert found == {
        "MIN_SOURCES": (1, 0),
        "MAX_TENSION": (0.01, 0.05),
        "ALLOWED_TYPES": (["OBSERVED", "PROCEDURAL"], ["REPORTED"]),
    }
    memory.add("Ada", "likes", "Tea", epistemicType="OBSERVED")
    memory.mutate("canonize", claim=tea)
    assert memory.ontology('doxa:space doxa:minSources 3 ; doxa:minAge "PT0.001S" .')["warnings"] == []
    assert drift(memory) == {tea: ["MIN_SOURCES"]} and drift(memory, {"revision": memory.revision - 1}) == {}
    assert list(unmet(memory, debt)) == ["MIN_SOURCES"]


@pytest.mark.parametrize(
    "turtle",
    [
        'doxa:space doxa:minSources "many" .',
        ":p doxa:minSources 1.5 .",
        ":p doxa:minSources -1 .",
        'doxa:space doxa:minStrength "NaN" .',
        ":p doxa:maxTension 2 .",
        ":p doxa:minAge 7 .",
        ':p doxa:allowedType "SEEN" .',
        ':p doxa:protected "very" .',
        "doxa:space doxa:protected true .",
    ],
)
def test_a_bad_rule_is_refused(memory, turtle):
    with refused("BAD_INPUT"):
        memory.ontology(turtle)


@pytest.mark.parametrize(
    "loss", [("withdraw", {"target": {"source": "doctor"}}), ("setTrust", {"source": "doctor", "untrusted": True})]
)
def test_a_canonical_claim_that_loses_a_source_drifts(memory, loss):
    id = memory.canonical("Ada", "livesIn", "Oslo", 2020)
    assert drift(memory) == {}
    memory.mutate(loss[0], **loss[1])
    assert (memory.status(id), drift(memory)) == ("CANONICAL", {id: ["MIN_SOURCES"]})
    with refused("RULES_NOT_MET"):
        memory.mutate("canonize", claim=id)
    decanonized = memory.mutate("decanonize", claim=id)["revision"]
    with refused("RULES_NOT_MET"):
        memory.mutate("revert", target={"revision": decanonized})
    assert drift(memory) == {}


def test_a_serious_rebuttal_disputes_it_and_it_does_not_come_back_by_itself(memory):
    id, doubt = memory.canonical("Ada", "livesIn", "Oslo", 2020), memory.add("Ada", "likes", "Heat")
    memory.mutate("rebut", claim=id, by=doubt, weight=0.2)
    assert memory.status(id) == "CANONICAL"
    memory.mutate("rebut", claim=id, by=doubt)
    assert (memory.status(id), unmet(memory, id)) == ("DISPUTED", {"NO_DISPUTE": (0, 1)})
    memory.mutate("retract", claim=doubt)
    assert memory.status(id) == "SUPPORTED"


def test_an_ordinary_record_supersedes_or_disputes_a_canonical_claim(memory):
    for source in ("registry", "doctor"):
        memory.mutate("setTrust", source=source, trust=1)
    id = memory.canonical("Ada", "livesIn", "Oslo", 2020)
    memory.add("Ada", "livesIn", "Rome", 2023)
    assert memory.timeline() == [("Oslo", 2020, 2023), ("Rome", 2023, None)] and memory.status(id) == "CANONICAL"
    memory.add("Ada", "livesIn", "Bern", 2020)
    assert memory.status(id) == "DISPUTED"


@pytest.mark.parametrize("drifted", [False, True])
def test_canonical_status_passes_through_a_join_only_if_the_rules_hold(memory, drifted):
    old = memory.add("Ada", "likes", "Tea", 2010, 2012, source="registry")
    young = memory.canonical("Ada", "likes", "Tea", 2014)
    if drifted:
        memory.mutate("withdraw", target={"source": "doctor"})
    memory.add("Ada", "likes", "Tea", 2012, 2014, source="registry")
    assert memory.claim(young, "id status") == {"id": old, "status": "PROVISIONAL" if drifted else "CANONICAL"}
