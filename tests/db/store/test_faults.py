"""Lost replies, a clock that steps back, and a disk that is nearly full. benchmarks/faults.py kills, and fills one."""

import shutil
import time
from dataclasses import replace
from datetime import datetime
from types import SimpleNamespace

import pytest

from doxa.store.database import Database
from doxa.store.disk import RESERVE_BYTES
from tests.support.memory import Memory, refused, said, target
from tests.support.processes import free_port
from tests.support.proxy import LosingProxy

BOLT_COMMIT = b"\x00\x02\xb0\x12\x00\x00"
PAYMENTS = [said("Ada", "paid", value=n) for n in range(3)]
"""They are append-only, so a write that was doubled shows as six claims."""


@pytest.fixture(autouse=True)
def verified_afterwards(memory):
    memory.add("Bo", "likes", "tea", 2020)
    yield
    assert not memory.verify()


def paid(memory):
    return sorted(map(target, memory.claims(predicate="paid")))


@pytest.fixture
def bolt(memory):
    """A proxy before Neo4j, with the same space behind it."""
    address = memory.database.address
    with LosingProxy(int(address.uri.rpartition(":")[2])) as proxy:  # noqa: SIM117 - it needs the port
        with Database(replace(address, uri=f"bolt://127.0.0.1:{proxy.port}")) as database:
            proxy.memory = Memory(database, memory.space)
            yield proxy


@pytest.mark.parametrize("keyed", ["write", "claims"])
@pytest.mark.parametrize(("lose", "stored"), [("lose_reply_to", [0, 1, 2]), ("lose_request", [])])
def test_a_commit_in_doubt_says_so_and_its_retry_is_stored_once(memory, bolt, lose, stored, keyed):
    claims = PAYMENTS if keyed == "write" else [each | {"key": str(each["value"])} for each in PAYMENTS]
    key = {"idempotencyKey": "rent"} if keyed == "write" else {}
    assert bolt.memory.revision == 1
    getattr(bolt, lose)(BOLT_COMMIT)
    with refused("UNAVAILABLE", "may or may not have been stored"):
        bolt.memory.record(*claims, **key)
    assert paid(bolt.memory) == stored
    assert bolt.memory.record(*claims, **key)["revision"] == 2
    assert paid(memory) == [0, 1, 2]


def test_a_line_cut_before_the_commit_is_mended_unseen(memory, bolt):
    bolt.lose_reply_to(b"Statement")
    assert bolt.memory.record(*PAYMENTS)["revision"] == 2
    assert (bolt.lost, paid(memory)) == (1, [0, 1, 2])


@pytest.mark.parametrize("seconds", [1, 3600, 20 * 365 * 86_400])
def test_a_clock_that_steps_back(memory, monkeypatch, seconds):
    start, towns, commits = time.time_ns(), [], []
    for step, behind in enumerate([0, 1, 1, 2, 0]):  # it steps back, stands still, steps back again, and is set right
        now = start - behind * seconds * 10**9
        monkeypatch.undo()
        if behind:
            monkeypatch.setattr("time.time_ns", lambda now=now: now)
        towns.append(f"Town {step}")
        commits.append(memory.record(said("Ada", "livesIn", towns[-1]), select="revision recordedAt"))
        assert [*map(target, memory.claims(None, subject="Ada"))] == towns[-1:]
        moves = [{"text": town, "claims": [said("Cy", "livesIn", town)]} for town in (f"Inn {step}", towns[-1])]
        commits.append(memory.record(observations=moves, select="revision recordedAt"))
        assert [*map(target, memory.claims(None, subject="Cy"))] == towns[-1:]
        for commit in commits:
            assert memory.read("revision", "", {"knownAt": commit["recordedAt"]}) == commit["revision"]
    times = [datetime.fromisoformat(each["recordedAt"]) for each in commits]
    assert times == sorted(set(times))
    assert [*map(target, memory.claims(subject="Ada"))] == towns
    assert len(claims := memory.claims(subject="Cy")) == 10 and "DISPUTED" not in {each["status"] for each in claims}


@pytest.fixture
def disk(monkeypatch):
    disk = SimpleNamespace(free=RESERVE_BYTES)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    return disk


def test_writes_wait_for_room_on_the_disk_and_reads_go_on(memory, disk, tmp_path):
    with Database(replace(memory.database.address, folder=tmp_path)) as database:
        managed = Memory(database, memory.space)
        first = managed.record(*PAYMENTS, idempotencyKey="rent")
        disk.free -= 1
        with refused("UNAVAILABLE", "Nothing was written. The disk .* is full: 199 MB are free"):
            managed.record(*PAYMENTS)
        assert managed.record(*PAYMENTS, idempotencyKey="rent") == first
        assert managed.record(*PAYMENTS, dryRun=True)["changedCount"] == 3
        assert paid(managed) == [0, 1, 2] and managed.hits("What does Bo like?") == ["tea"]
        disk.free += 1
        assert managed.record(*PAYMENTS)["revision"] == 3
        managed.service.recall_log.flush()


def test_a_neo4j_that_is_away_on_a_full_disk_is_explained(memory, disk, tmp_path):
    disk.free = 0
    with Database(replace(memory.database.address, uri=f"bolt://127.0.0.1:{free_port()}", folder=tmp_path)) as database:
        with refused("UNAVAILABLE", "Neo4j is not available .* The disk .* is full"):
            Memory(database).claims()
        with refused("UNAVAILABLE", "Neo4j is not available .* The disk .* is full"):
            Memory(database).record(*PAYMENTS)
