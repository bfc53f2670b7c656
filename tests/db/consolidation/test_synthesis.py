"""SYNTHESIZE: what it settles, what it asks about, and what it leaves alone. The people are fiction."""

import pytest

from doxa.consolidation import steps, synthesis
from doxa.core.proposals import Step
from tests.support.consolidating import consolidate, fates, summaries
from tests.support.memory import Word, refused, said

LATER = "2200"
SETTLED = [("Oslo", 2018, 2022), ("Rome", 2022, None)]


def synthesize(memory):
    return consolidate(memory, "SYNTHESIZE", at=LATER)


def changes(memory):
    return memory.queue("id summary", kinds=[Word("CHANGE")])


def decide(memory, decision="accept"):
    return [memory.mutate(decision, item=each["id"]) for each in changes(memory)]


def move(memory, *people, told_by=("landlord", "bank")):
    """The landlord gave a lease until 2024. These sources say later that it was left in 2022."""
    memory.record(*(said(each, "livesIn", "Oslo", 2018, 2024, source="landlord") for each in people))
    memory.record(*(said(each, "livesIn", "Rome", 2022, source=source) for each in people for source in told_by))


def two_jobs(memory, day):
    jobs = {"weekdays": "Acme", "weekends": "Globex"}
    notes = [
        {
            "text": f"{tag}, {day}",
            "source": "Bo",
            "tags": [tag],
            "observedAt": day,
            "claims": [said("Bo", "worksAt", job)],
        }
        for tag, job in jobs.items()
    ]
    memory.record(observations=notes)


def test_a_standing_dispute_gets_a_synthesis_that_cites_both_sides(memory):
    times = [memory.add("Ada", "livesIn", "Oslo", 2018, 2024), memory.add("Ada", "livesIn", "Rome", 2022)]
    memory.record(*(said("Bo", "worksAt", name, 2020) for name in ("Acme", "Globex")))
    contexts = sorted(each["id"] for each in memory.claims(subject="Bo"))
    assert not consolidate(memory, "SYNTHESIZE")["items"]
    assert fates(synthesize(memory)) == {"QUEUED": 2}
    decide(memory)
    assert memory.timeline(subject="Ada") == SETTLED and not memory.queue()
    found = {each["text"].split(".")[0]: [claim["id"] for claim in each["claims"]] for each in summaries(memory)}
    assert found == {"Both may be true, at different times": times, "Both may be true, in different contexts": contexts}
    assert not memory.verify()


def test_a_change_at_the_first_instant_of_1970_gets_a_synthesis_too(memory):
    memory.record(said("Ada", "livesIn", "Oslo", 1960, 1975), said("Ada", "livesIn", "Rome", 1970))
    assert fates(synthesize(memory)) == {"QUEUED": 1}


def test_a_change_that_the_old_source_confirms_is_settled_and_stays_undone_after_a_rollback(memory):
    move(memory, "Ada")
    run = synthesize(memory)
    assert fates(run) == {"APPLIED": 1} and memory.timeline() == SETTLED and not memory.queue()
    memory.mutate("rollBackRun", run=run["id"])
    memory.add("Ada", "livesIn", "Rome", 2022, source="doctor")
    assert not synthesize(memory)["items"] and memory.timeline()[0] == ("Oslo", 2018, 2024) and not memory.verify()


def test_a_settlement_leaves_nothing_of_a_claim_whose_text_is_erased(memory):
    lease = {
        "text": "Ada rents in Zqxton.",
        "source": "landlord",
        "claims": [said("Ada", "livesIn", "Zqxton", 2018, 2024)],
    }
    (note,) = memory.record(observations=[lease])["observations"]
    memory.record(*(said("Ada", "livesIn", "Rome", 2022, source=each) for each in ("landlord", "bank")))
    assert fates(synthesize(memory)) == {"APPLIED": 1}
    memory.mutate("erase", target={"observation": note["id"]})
    assert memory.timeline() == SETTLED[1:] and not memory.verify()
    assert "Zqxton" not in str(memory.tamper("MATCH (n:Remark|Run {space: $space}) RETURN properties(n)"))


def test_real_disagreements_are_left_alone(memory):
    memory.record(*(said("Bo", "worksAt", name, 2020, source=name) for name in ("Acme", "Globex")))
    move(memory, "Ada")
    memory.add("Ada", "livesIn", "Oslo", 2019, 2024, source="doctor")
    memory.add("Cy", "livesIn", "Oslo", 2018, 2024), memory.add("Cy", "livesIn", "Rome", 2020, 2021)
    assert not synthesize(memory)["items"] and len(memory.queue()) == 3


def test_what_waits_is_settled_once_it_is_sure_unless_a_reviewer_has_said_no(memory):
    people = "Ada", "Bo", "Cy"
    move(memory, *people, told_by=["landlord"])
    assert fates(synthesize(memory)) == {"QUEUED": 3}
    waiting = {name: each["id"] for each in changes(memory) for name in people if f"{name} " in each["summary"]}
    (conflict,) = (each for each in memory.queue("id summary", kinds=[Word("CONFLICT")]) if "Cy" in each["summary"])
    memory.mutate("reject", item=waiting["Bo"]), memory.mutate("reject", item=conflict["id"])
    memory.record(*(said(each, "livesIn", "Rome", 2022, source="bank") for each in people))
    assert fates(synthesize(memory)) == {"APPLIED": 1} and memory.timeline(subject="Ada") == SETTLED
    with refused("CONFLICT", "no longer"):
        memory.mutate("accept", item=waiting["Ada"])


@pytest.mark.parametrize("guard", ["protected", "canonical"])
def test_a_reviewer_decides_what_bears_on_a_protected_property_or_a_canonical_claim(memory, guard):
    move(memory, "Ada")
    if guard == "protected":
        memory.ontology("<urn:doxa:location:livesIn> doxa:protected true .")
    else:
        memory.canonical("Ada", "goesToGym", "Fjord Fitness", 2019)
    assert fates(synthesize(memory)) == {"QUEUED": 1} and len(memory.queue()) == 2
    decide(memory)
    assert memory.timeline(predicate="livesIn") == SETTLED


def test_tags_that_are_known_to_be_contexts_settle_later_disputes(memory):
    two_jobs(memory, "2021-01-01")
    assert fates(synthesize(memory)) == {"QUEUED": 1}
    decide(memory)
    two_jobs(memory, "2021-06-01")
    assert fates(synthesize(memory)) == {"APPLIED": 1} and not memory.queue() and not memory.verify()
    found = {(each["object"]["name"], each["context"]) for each in memory.claims(select="object { name } context")}
    assert found == {("Acme", "weekdays"), ("Globex", "weekends")}


@pytest.mark.parametrize(("limit", "told_by"), [("DISPUTES", ["landlord"]), ("SETTLEMENTS", ["bank", "landlord"])])
def test_it_gets_through_more_disputes_than_one_run_takes(memory, monkeypatch, limit, told_by):
    monkeypatch.setattr(synthesis, limit, 2)
    move(memory, *"ABCDE", told_by=told_by)
    runs = [synthesize(memory)]
    move(memory, "F", told_by=told_by)
    while runs[-1]["more"]:
        runs.append(synthesize(memory))
    assert max(len(run["items"]) for run in runs) == 2
    assert sorted(each["summary"].split("\u201c")[1][0] for run in runs for each in run["items"]) == [*"ABCDEF"]


def test_a_settlement_is_dropped_if_the_earlier_claim_is_restated_during_the_run(memory, monkeypatch):
    def restating(context):
        yield from synthesis.synthesize(context)
        memory.add("Ada", "livesIn", "Oslo", 2019, 2024, source="landlord")

    monkeypatch.setitem(steps.STEPS, Step.SYNTHESIZE, restating)
    move(memory, "Ada")
    assert fates(synthesize(memory)) == {"DROPPED": 1} and memory.timeline()[0] == ("Oslo", 2018, 2024)
