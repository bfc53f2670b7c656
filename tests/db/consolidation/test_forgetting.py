"""Fading, tiers, pins and the archive."""

import time
from datetime import UTC, datetime, timedelta
from itertools import count

from doxa.consolidation.worker import Worker
from tests.support.agents import Agent
from tests.support.consolidating import consolidate, observe
from tests.support.memory import refused, said


def forget(memory, days):
    return consolidate(memory, "FORGET", at=(datetime.now(UTC) + timedelta(days)).isoformat())


def tiers(memory, *ids):
    return [memory.read("usage", "tier", id=id)["tier"] for id in ids]


def stated(memory, text, *claim):
    commit = memory.record(observations=[{"text": text, "claims": [said(*claim)]}])
    return commit["claims"][0]["id"], commit["observations"][0]["id"]


def test_what_is_unused_sinks_and_still_answers_exact_and_historical_queries(memory):
    tea, note = stated(memory, "Ada likes tea.", "Ada", "likes", "tea", 2020)
    (used,) = observe(memory, "The kiln is hot.")
    for question in ("kiln", "hot kiln", "the kiln"):
        memory.recall(question)
    assert not forget(memory, 1)["revision"] and forget(memory, 2)["steps"][0]["read"] == 0
    forget(memory, 40)
    assert tiers(memory, tea, note, used) == ["WARM", "WARM", "HOT"] and memory.hits("Ada tea", trace=False)
    run = forget(memory, 110)
    assert tiers(memory, tea, note, used) == ["COLD", "COLD", "HOT"]
    assert memory.timeline(None) == [("tea", 2020, None)] and memory.read("expand", "", id=note)
    assert "tea" in memory.hits("What does Ada like?", trace=False) and len(memory.read("memos", "id")) == 2
    aside = "Is the studio kiln hot, or is it only tea?"
    assert "Ada likes tea." not in memory.hits(aside, trace=False)
    for asked in ({"includeCold": True}, {"when": {"anytime": True}}, {"snapshot": {"revision": run["watermark"]}}):
        assert "Ada likes tea." in memory.hits(aside, trace=False, **asked)
    assert "Ada likes tea." in memory.hits("Give me an overview of the hot studio kiln, and tea", trace=False)
    moves = memory.read("moves", "tier author", about=tea)
    assert moves == [{"tier": each, "author": "consolidation"} for each in ("COLD", "WARM")]
    memory.mutate("rollBackRun", run=run["id"])
    assert tiers(memory, tea, note) == ["WARM", "WARM"] and not memory.verify()


def test_pinned_protected_and_canonical_claims_and_their_evidence_never_fade(memory):
    lasting = [stated(memory, f"Ada {verb} {name}.", "Ada", verb, name, 2020) for verb, name in
               (("likes", "tea"), ("allergicTo", "nuts"), ("livesIn", "Oslo"))]  # fmt: skip
    late, evidence = stated(memory, "Bo lives in Rome.", "Bo", "livesIn", "Rome", 2020)
    memory.record(said("Ada", "livesIn", "Oslo", 2020, source="b"), said("Bo", "livesIn", "Rome", 2020, source="b"))
    memory.mutate("pin", ids=[lasting[0][0]]), memory.mutate("canonize", claim=lasting[2][0])
    forget(memory, 1000)
    ids = [id for pair in lasting for id in pair]
    assert tiers(memory, *ids, late, evidence) == ["HOT"] * 6 + ["COLD"] * 2
    for id in ids:
        with refused("CONFLICT", "pinned|protected|canonical"):
            memory.mutate("archive", ids=[id])
    memory.mutate("canonize", claim=late), memory.mutate("unpin", ids=[ids[0]])
    forget(memory, 2000)
    assert tiers(memory, late, evidence, *ids[:2]) == ["HOT", "HOT", "COLD", "COLD"] and not memory.verify()


def test_use_a_new_statement_and_restore_bring_a_memory_back(memory):
    tea, note = stated(memory, "Ada likes tea.", "Ada", "likes", "tea", 2020)
    jam, figs = memory.add("Bo", "likes", "jam", 2020), memory.add("Cy", "likes", "figs", 2020)
    forget(memory, 200)
    memory.add("Bo", "likes", "jam", 2020, source="b")
    memory.mutate("restore", ids=[tea]), memory.mutate("archive", ids=[note])
    assert tiers(memory, tea, jam, figs) == ["HOT", "HOT", "COLD"]
    memory.recall("figs", includeCold=True), memory.recall("tea", includeCold=True)
    forget(memory, 1)
    assert tiers(memory, figs, note) == ["HOT", "COLD"]


def test_an_idle_space_gets_a_run_when_something_is_due_to_fade_and_not_before(memory, monkeypatch):
    monkeypatch.setenv("DOXA_CONSOLIDATION_STEPS", "forget")
    (note,), start = observe(memory, "The kiln is hot."), time.time_ns()

    def runs_after(days):
        monkeypatch.setattr(time, "time_ns", count(start + days * 86_400 * 10**9, 1000).__next__)
        return len(Worker(memory.service.run_resources, [memory.space]).round())

    assert [runs_after(days) for days in (1, 20, 40, 60)] == [1, 0, 1, 0] and tiers(memory, note) == ["WARM"]
    assert [runs_after(days) for days in (110, 900)] == [1, 0] and tiers(memory, note) == ["COLD"]


def test_archived_memories_do_not_starve_a_recall(memory):
    memory.mutate("archive", "revision", ids=observe(memory, *(f"kiln kiln {n}" for n in range(100))))
    observe(memory, "A long note in which a kiln comes up once among many other words.")
    assert len(memory.hits("kiln")) == 1


def test_moves_by_mcp_and_bad_ones(memory):
    agent, (id,) = Agent(memory), observe(memory, "The kiln is hot.")
    agent.keep(ids=[id], action="archive")
    assert (
        "observations" not in agent.recall(query="kiln")
        and agent.recall(query="kiln", includeCold=True)["observations"]
    )
    agent.keep(ids=id, action="pin")
    revision = memory.revision
    memory.mutate("pin", ids=[id]), memory.mutate("restore", ids=[id])
    assert memory.read("usage", "tier pinned", id=id) == {"tier": "HOT", "pinned": True} and memory.revision == revision
    for ids, code in (([], "BAD_INPUT"), ([id, "obs_"], "NOT_FOUND"), (["clm_" + "0" * 18], "NOT_FOUND")):
        with refused(code):
            memory.mutate("unpin", ids=ids)
    memory.mutate("erase", target={"observation": id})
    assert not memory.read("moves", "id") and not memory.verify()


def test_a_pin_follows_a_claim_into_a_join(memory):
    older, younger = memory.add("Ada", "likes", "tea", 2010, 2012), memory.add("Ada", "likes", "tea", 2020)
    memory.mutate("restore", ids=[older]), memory.mutate("pin", ids=[younger])
    memory.add("Ada", "likes", "tea", 2011, 2021)
    assert memory.read("usage", "pinned", id=older) == {"pinned": True}
    memory.mutate("unpin", ids=[older])
    assert memory.read("usage", "pinned", id=older) == {"pinned": False}
