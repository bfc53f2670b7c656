"""Consolidation asks for little of a reviewer's time, and takes back what no longer applies."""

from doxa.consolidation.steps import STEPS
from doxa.core import review_budget
from doxa.core.proposals import Proposal, Quote, Rebut, Step
from tests.support.consolidating import consolidate, observe
from tests.support.memory import Word, said


def doubting(memory, monkeypatch, count):
    """From now on a default run doubts this many claims, the last the most. Gives their ids and the doubting text."""
    claims = [each["id"] for each in memory.record(*(said("Ada", "likes", f"tea {n}") for n in range(count)))["claims"]]
    (text,) = observe(memory, "No more tea.")
    found = [
        Proposal(Step.DOUBTS, Rebut(id, text), str(n), 0.6 + n / 100, (Quote(text, 0, "No more"),), ((id, 1),))
        for n, id in enumerate(claims)
    ]
    monkeypatch.setenv("DOXA_CONSOLIDATION_STEPS", "doubts")
    monkeypatch.setitem(STEPS, Step.DOUBTS, lambda _: iter(found))
    return claims, text


def listed(memory, **arguments):
    queue = memory.read("reviewQueue", "deferredCount items { summary }", **arguments)
    return [int(each["summary"]) for each in queue["items"]], queue["deferredCount"]


def test_the_most_important_suggestions_are_listed_and_more_follow_as_turns_come(memory, monkeypatch):
    monkeypatch.setattr(review_budget, "TURNS", 20)
    doubting(memory, monkeypatch, 13)
    consolidate(memory)
    assert listed(memory) == (list(range(12, 2, -1)), 3)
    assert listed(memory, kinds=[Word("CHANGE")]) == (list(range(12, -1, -1)), 0)
    for item in memory.queue()[:2]:
        memory.mutate("reject", item=item["id"])
    decided = memory.revision
    assert listed(memory) == (list(range(10, 2, -1)), 3)
    observe(memory, *(f"Turn {n}" for n in range(21)))
    assert listed(memory) == (list(range(10, 0, -1)), 1)
    assert listed(memory, snapshot={"revision": decided})[1] == 3


def test_what_was_asked_for_by_name_is_all_listed(memory, monkeypatch):
    doubting(memory, monkeypatch, 11)
    consolidate(memory, "DOUBTS")
    assert listed(memory) == (list(range(11)), 0)


def test_an_item_that_no_longer_applies_leaves_and_may_come_again(memory, monkeypatch):
    claims, text = doubting(memory, monkeypatch, 2)
    consolidate(memory)
    memory.mutate("retract", claim=claims[0])
    consolidate(memory)
    assert listed(memory) == ([1], 0) and not consolidate(memory)["revision"]
    withdrawal = memory.mutate("withdraw", "revision", target={"observation": text})
    consolidate(memory)
    assert listed(memory) == ([], 0)
    memory.mutate("revert", target=withdrawal)
    consolidate(memory)
    assert listed(memory) == ([1], 0) and not memory.verify()


def test_a_proposal_to_canonize_leaves_when_its_claim_stops_meeting_the_rules(memory):
    memory.record(*(said("Ada", "livesIn", "Oslo", 2020, source=each) for each in "ab"))
    consolidate(memory, "CANONIZE")
    assert len(memory.queue()) == 1
    memory.ontology("doxa:space doxa:minSources 3 .")
    consolidate(memory, "TRUST")
    assert not memory.queue()


def test_a_doubt_outlasts_a_new_version_of_its_claim_but_not_its_end(memory, monkeypatch):
    (ended, _), _ = doubting(memory, monkeypatch, 2)
    consolidate(memory)
    memory.mutate("end", claim=ended)
    memory.add("Ada", "likes", "tea 1", 2000, source="Bo")
    consolidate(memory)
    assert listed(memory) == ([1], 0)
