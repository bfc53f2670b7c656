"""CANONIZE and DRIFT. The people are fiction."""

from datetime import UTC, datetime, timedelta

from tests.support.consolidating import consolidate, fates
from tests.support.memory import Word, refused, said


def changes(memory):
    return memory.queue("id summary", kinds=[Word("CHANGE")])


def decide(memory, decision="accept"):
    return [memory.mutate(decision, item=each["id"]) for each in changes(memory)]


def test_canonization_always_goes_to_a_reviewer_and_so_does_drift(memory):
    id, _ = (memory.add("Ada", "livesIn", "Oslo", 2020, source=each) for each in "ab")
    memory.add("Bo", "livesIn", "Oslo", 2020)
    assert fates(consolidate(memory, "CANONIZE")) == {"QUEUED": 1} and memory.status(id) == "SUPPORTED"
    decide(memory)
    memory.ontology("doxa:space doxa:minSources 3 .")
    run = consolidate(memory, "DRIFT")
    assert memory.status(id) == "CANONICAL" and f"1. {id} (MIN_SOURCES)" in run["report"]
    assert fates(run) == {"QUEUED": 1} and not consolidate(memory, "DRIFT")["items"]
    decide(memory)
    memory.add("Ada", "livesIn", "Oslo", 2020, source="c")
    assert memory.status(id) == "SUPPORTED" and not consolidate(memory, "CANONIZE")["items"] and not memory.verify()


def test_unasked_it_proposes_only_the_best_of_what_has_been_confirmed(memory, monkeypatch):
    monkeypatch.setenv("DOXA_CONSOLIDATION_STEPS", "canonize")
    earlier = (datetime.now(UTC) - timedelta(days=10)).isoformat()
    first_word = [said(each, "livesIn", "Oslo") for each in ("Ada", "Bo")]
    memory.record(observations=[{"text": "A list.", "source": "z", "observedAt": earlier, "claims": first_word}])
    sources = {"Ada": "ab", "Bo": "abc", "Cy": "abcdef"}
    memory.record(*(said(name, "livesIn", "Oslo", source=each) for name, own in sources.items() for each in own))
    assert fates(consolidate(memory)) == {"QUEUED": 1} and "Bo" in changes(memory)[0]["summary"]
    memory.add("Ada", "livesIn", "Oslo", source="c")
    assert not consolidate(memory)["items"]


def test_a_claim_that_meets_the_rules_again_is_not_decanonized(memory):
    id = memory.canonical("Ada", "livesIn", "Oslo", 2020)
    memory.mutate("withdraw", target={"source": "doctor"})
    assert fates(consolidate(memory, "DRIFT")) == {"QUEUED": 1}
    memory.add("Ada", "livesIn", "Oslo", 2020, source="bank")
    with refused("CONFLICT", "no longer"):
        decide(memory)
    assert memory.status(id) == "CANONICAL"


def test_newer_word_that_a_canonical_claim_keeps_in_quarantine_is_drift(memory):
    id = memory.canonical("Ada", "livesIn", "Oslo", 2020)
    for source in "ab":
        assert not consolidate(memory, "DRIFT")["items"]
        memory.mutate("setTrust", source=source, trust=0.2)
        memory.add("Ada", "livesIn", "Rome", 2023, source=source)
    assert fates(consolidate(memory, "DRIFT")) == {"QUEUED": 1} and "Rome" in changes(memory)[0]["summary"]
    decide(memory)
    assert memory.status(id) == "SUPPORTED" and not memory.verify()
