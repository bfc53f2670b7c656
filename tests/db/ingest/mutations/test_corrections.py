"""end, retract, correct, withdraw and revert."""

import pytest

from tests.support.memory import Memory, brief, refused, said


def test_end_is_now_by_default_and_may_lie_in_the_future(memory):
    home, job = memory.add("Ada", "livesIn", "Oslo", 2020, source="hr"), memory.add("Ada", "worksAt", "Acme", 2020)
    commit = memory.mutate("end", claim=home, reason="moved")
    assert (commit["claims"][0]["validUntil"], commit["claims"][0]["status"]) == (commit["recordedAt"], "PROVISIONAL")
    assert not memory.mutate("end", claim=job, at="2999")["warnings"]
    assert memory.timeline(None) == [("Acme", 2020, 2999)]
    assert memory.mutate("end", claim=job, at="2999")["revision"] == 4


def test_end_corrects_a_stated_period_and_keeps_the_id_and_source(memory):
    id = memory.add("Ada", "livesIn", "Oslo", 2020, 2030, source="lease")
    for year in (2026, 2024):
        assert not memory.mutate("end", claim=id, at=str(year))["warnings"]
    assert [brief(memory.claim(id, snapshot={"revision": n}))[2] for n in (1, 2, 3)] == [2030, 2026, 2024]
    first = memory.claim(id, "evidence { source validUntil }")["evidence"][0]
    assert first == {"source": "lease", "validUntil": "2024-01-01T00:00:00Z"}
    memory.mutate("revert", target={"revision": 1})
    assert [each for each in memory.timeline() if each[1]] == []


def test_end_withdraws_what_starts_after_it_and_says_so(memory):
    id = memory.record(said("Ada", "livesIn", "Oslo", 2020), said("Ada", "livesIn", "Oslo", 2023))["claims"][0]["id"]
    assert "withdrawn" in memory.mutate("end", claim=id, at="2022")["warnings"][0]
    assert memory.timeline() == [("Oslo", 2020, 2022)]


def test_an_end_that_ends_nothing_warns(memory):
    id = memory.add("Ada", "livesIn", "Oslo", 2020, 2022)
    assert "ended nothing" in memory.mutate("end", claim=id)["warnings"][0]
    assert memory.timeline() == [("Oslo", 2020, 2022)]


def test_what_cannot_be_ended(memory):
    with refused("BAD_INPUT", "2020-01-01"):
        memory.mutate("end", claim=memory.add("Ada", "livesIn", "Oslo", 2020), at="2019")
    with refused("BAD_INPUT", "timeless"):
        memory.mutate("end", claim=memory.add("Ada", "bornIn", "Oslo"))
    with refused("BAD_INPUT", "append-only"):
        memory.mutate("end", claim=memory.add("Ada", "paid", value=1))
    memory.mutate("retract", claim=(gone := memory.add("Ada", "likes", "tea")))
    with refused("CONFLICT", "retracted"):
        memory.mutate("end", claim=gone)
    assert memory.mutate("retract", claim=gone)["changedCount"] == 0


def test_an_end_date_corrected_twice_gives_three_answers_and_keeps_the_links(memory):
    ids, times = [], []
    commit = memory.record(said("Ada", "livesIn", "Oslo", 2020, 2022))
    for year in (2024, 2023, None):
        ids.append(commit["claims"][0]["id"])
        times.append(commit["recordedAt"])
        if year:
            commit = memory.mutate("correct", claim=ids[-1], replacement=said("Ada", "livesIn", "Oslo", 2020, year))
    assert [memory.timeline(snapshot={"knownAt": time})[0][2] for time in times] == [2022, 2024, 2023]
    links = memory.claim(ids[1], "status corrects { id } correctedBy { id }")
    assert links == {"status": "DEPRECATED", "corrects": {"id": ids[0]}, "correctedBy": {"id": ids[2]}}

    memory.mutate("revert", target={"revision": 3})
    assert memory.claim(ids[1], "status correctedBy { id }") == {"status": "PROVISIONAL", "correctedBy": None}
    memory.mutate("revert", target={"revision": 4})
    assert memory.claim(ids[1], "correctedBy { id }") == {"correctedBy": {"id": ids[2]}}


def test_a_correction_may_equal_what_is_already_known(memory):
    right, wrong = memory.add("Ada", "likes", "tea", 2020), memory.add("Ada", "likes", "tee", 2020)
    assert (
        memory.mutate("correct", claim=wrong, replacement=said("Ada", "likes", "tea", 2020))["claims"][0]["id"] == right
    )
    assert memory.claim(wrong, "correctedBy { id }") == {"correctedBy": {"id": right}}


def test_a_failed_correction_retracts_nothing(memory):
    id = memory.add("Ada", "livesIn", "Oslo", 2020, key="k")
    with refused("BAD_INPUT"):
        memory.mutate("correct", claim=id, replacement=said("Ada", "marriedTo", value=1))
    with refused("CONFLICT", "'k'"):
        memory.mutate("correct", claim=id, replacement=said("Ada", "livesIn", "Oslo", 2020, key="k"))
    assert memory.timeline() == [("Oslo", 2020, None)]


def test_withdrawing_one_statement_leaves_the_claim_with_the_others(memory):
    id = memory.add("Ada", "livesIn", "Oslo", 2020, source="a")
    memory.add("Ada", "livesIn", "Oslo", 2021, source="b")
    memory.mutate("withdraw", target={"evidence": memory.claim(id, "evidence { id }")["evidence"][0]["id"]})
    claim = memory.claim(id)
    assert (claim["id"], brief(claim), claim["status"], claim["evidenceCount"]) == (
        id,
        ("Oslo", 2021, None),
        "PROVISIONAL",
        1,
    )


@pytest.mark.parametrize("by", ["observation", "source"])
def test_withdrawing_an_observation_or_a_source_and_reverting_that(memory, by):
    memory.add("Ada", "livesIn", "Oslo", 2020)
    rumour = {"text": "Rome!", "source": "Gossip", "key": "g", "claims": [said("Ada", "livesIn", "Rome", 2023)]}
    id = memory.record(observations=[rumour])["observations"][0]["id"]
    memory.mutate("withdraw", target={by: id if by == "observation" else "GOSSIP"})
    assert memory.timeline() == [("Oslo", 2020, None)]
    assert memory.read("observation", "withdrawn", id=id) == {"withdrawn": True}
    assert (
        memory.read("observation", "id", key="g") is None and memory.read("observations", "nodes { id }")["nodes"] == []
    )
    assert memory.read("observation", "withdrawn", {"revision": 2}, key="g") == {"withdrawn": False}
    assert memory.record(observations=[rumour])["changedCount"] == 0
    with refused("CONFLICT", "withdrawn"):
        memory.record(observations=[rumour | {"claims": [said("Ada", "likes", "Rome")]}])

    memory.mutate("revert", target={"revision": 3})
    assert memory.timeline(None) == [("Rome", 2023, None)]
    assert memory.read("observation", "id", key="g") == {"id": id}


def test_reverting_an_old_commit_leaves_later_ones(memory):
    for place, year in (("Oslo", 2020), ("Rome", 2021), ("Bonn", 2022)):
        memory.add("Ada", "livesIn", place, year, key=place)
    commit = memory.mutate("revert", "revision operation reverts reason", target={"revision": 2}, reason="wrong person")
    assert commit == {"revision": 4, "operation": "REVERT", "reverts": [2], "reason": "wrong person"}
    assert memory.timeline() == [("Oslo", 2020, 2022), ("Bonn", 2022, None)]
    assert memory.mutate("revert", target={"revision": 2})["revision"] == 4

    memory.mutate("revert", target={"revision": 4})
    assert len(memory.timeline()) == 3
    with refused("CONFLICT", "Rome"):
        memory.add("Ada", "likes", "tea", key="Rome")


def test_undoing_an_end_does_not_undo_a_later_retraction(memory):
    id = memory.add("Ada", "livesIn", "Oslo", 2020, 2030)
    memory.mutate("end", claim=id, at="2024")
    memory.mutate("retract", claim=id)
    memory.mutate("revert", target={"revision": 2})
    assert memory.timeline() == []


def test_unknown_targets_and_those_of_another_space_are_not_found(memory, database):
    other = Memory(database)
    commit = other.record(observations=[{"text": "t", "source": "theirs", "claims": [said("a", "likes", "b")]}])
    claim, observation = commit["claims"][0]["id"], commit["observations"][0]["id"]
    evidence = other.claim(claim, "evidence { id }")["evidence"][0]["id"]
    with refused("NOT_FOUND", "no space"):
        memory.mutate("retract", claim=claim)
    memory.add("a", "likes", "b")
    for field, arguments in [
        ("end", {"claim": claim}),
        ("retract", {"claim": "nonsense"}),
        ("correct", {"claim": claim, "replacement": said("a", "likes", "c")}),
        ("withdraw", {"target": {"evidence": evidence}}),
        ("withdraw", {"target": {"observation": observation}}),
        ("withdraw", {"target": {"source": "theirs"}}),
        ("revert", {"target": {"revision": 2}}),
        ("revert", {"target": {"importId": "nonsense"}}),
    ]:
        with refused("NOT_FOUND"):
            memory.mutate(field, **arguments)
    assert (memory.revision, other.revision) == (1, 1)


def test_undoing_an_end_leaves_a_later_end_standing(memory):
    id = memory.add("Ada", "livesIn", "Oslo", 2020, 2025)
    for year in ("2023", "2022"):
        memory.mutate("end", claim=id, at=year)
    memory.mutate("revert", target={"revision": 2})
    assert memory.timeline() == [("Oslo", 2020, 2022)]


def test_an_amended_statement_keeps_its_key_and_answers_to_its_first_id(memory):
    keyed = said("Ada", "livesIn", "Oslo", 2020, 2025, key="k")
    id = memory.record(keyed)["claims"][0]["id"]
    evidence = memory.claim(id, "evidence { id }")["evidence"][0]["id"]
    memory.mutate("end", claim=id, at="2023")
    for revision in (2, 3, 1, 5):  # undo the end, redo it, undo the record, redo it
        memory.mutate("revert", target={"revision": revision})
        if revision != 1:
            assert memory.record(keyed)["changedCount"] == 0
    assert memory.timeline() == [("Oslo", 2020, 2023)]
    memory.mutate("withdraw", target={"evidence": evidence})
    assert memory.timeline() == [("Oslo", None, 2023)]


def test_reverting_frees_a_key_that_came_with_a_repeat(memory):
    memory.add("Ada", "livesIn", "Oslo", 2020)
    memory.record(said("Ada", "livesIn", "Oslo", 2020, key="k"), said("Ada", "likes", "tea"))
    memory.mutate("revert", target={"revision": 2})
    assert memory.record(said("Ada", "likes", "jam", key="k"))["changedCount"] == 1


def test_ending_a_claim_that_is_over_warns_if_it_ends_a_later_one(memory):
    first, _, last = (
        memory.add("Ada", "livesIn", place, year) for year, place in enumerate(["Oslo", "Rome", "Oslo"], 2020)
    )
    assert last in memory.mutate("end", claim=first)["warnings"][0]
