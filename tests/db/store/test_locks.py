"""Taking a lock changes nothing, and a space that has gone wrong or gone away says so. See also test_overlap.py."""

import time

import pytest

from doxa.ingest.commit import transaction
from doxa.operations.doctor.store_checks import store_checks
from doxa.operations.spaces.upgrade import upgrade_spaces
from doxa.store.database import Database, Interrupted
from tests.support.memory import Memory, refused, said


def heads_check(memory):
    return next(each for each in store_checks(memory.service.database, memory.service.recaller) if each.name == "heads")


@pytest.mark.parametrize("healer", ["start", "write"])
def test_a_head_that_is_behind_its_log_is_noticed_and_healed(memory, healer):
    for year in (2020, 2021):
        memory.add("Ada", "livesIn", f"Town {year}", year)
    memory.tamper("MATCH (s:Space {name: $space}) SET s.revision = 1")
    assert memory.verify() == [("HEAD_BEHIND", 2)] and heads_check(memory).state.name == "FAILED"
    if healer == "start":
        (notice,) = upgrade_spaces(memory.database, memory.space)
        assert "nothing was lost" in notice.message and not memory.verify()
    memory.add("Ada", "livesIn", "Lima", 2022)
    assert len(memory.timeline()) == memory.revision == 3 and not memory.verify()


def test_nothing_is_written_after_a_commit_that_is_missing(memory):
    memory.add("Ada", "livesIn", "Oslo", 2020)
    memory.tamper("MATCH (s:Space {name: $space}) SET s.revision = 2")
    assert not list(upgrade_spaces(memory.database, memory.space)) and memory.verify()
    with refused("CONFLICT", "restore the space from a backup"):
        memory.add("Ada", "livesIn", "Lima", 2022)
    memory.mutate("dropSpace", "name")


@pytest.mark.parametrize("dropped_by", ["this server", "another"])
def test_a_dropped_space_leaves_nothing_behind_in_a_server(memory, database, dropped_by):
    with Database(database.address) as second:
        dropper = memory if dropped_by == "this server" else Memory(second, memory.space)
        for next_use in ("read", "write"):
            memory.add("Ada", "drives", "a van", 2020)
            memory.ontology(":drives a owl:FunctionalProperty .")
            dropper.mutate("dropSpace", "name")
            if next_use == "read":
                with refused("NOT_FOUND"):
                    memory.claims()
    memory.record(said("Ada", "drives", "a van", 2020), said("Ada", "drives", "a bus", 2021))
    assert memory.timeline() == [("a van", 2020, None), ("a bus", 2021, None)] and not memory.verify()


def test_an_interrupted_write_is_tried_again_after_growing_pauses(memory, monkeypatch):
    pauses, attempt = [], transaction._attempt

    def interrupted_three_times(*arguments):
        if len(pauses) < 3:
            raise Interrupted("DeadlockDetected", None)
        return attempt(*arguments)

    monkeypatch.setattr(transaction, "_attempt", interrupted_three_times)
    monkeypatch.setattr(transaction, "time", type("Time", (), {"sleep": pauses.append, "monotonic": time.monotonic}))
    memory.add("Ada", "likes", "tea")
    assert memory.revision == 1 and 0 < pauses[0] < pauses[1] < pauses[2]
