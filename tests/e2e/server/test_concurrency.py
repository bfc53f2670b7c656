"""Two server processes on one Neo4j behave as one."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from tests.support.memory import Memory, said
from tests.support.processes import Served


@pytest.fixture(scope="module")
def second(served, outside, tmp_path_factory):
    with Served(tmp_path_factory.mktemp("second"), outside) as server:
        yield server


@pytest.fixture
def doors(memory, served, second):
    """One space, through each of the two servers."""
    return [Memory(None, memory.space, server.send) for server in (served, second)]


def together(count, work):
    with ThreadPoolExecutor(20) as pool:
        return list(pool.map(work, range(count)))


def test_no_gap_loss_or_duplicate(doors):
    def write(n):
        claim = said("Ada", "livesIn", f"Town {n // 2}", 1000 + n // 2)
        return doors[n % 2].record(claim, idempotencyKey=str(n // 2), select="revision recordedAt")

    replies = together(240, write)  # each write is sent to both servers at once
    assert replies[::2] == replies[1::2]
    assert sorted(each["revision"] for each in replies[::2]) == list(range(1, 121))
    log = doors[0].read("commits", "revision recordedAt", first=200)
    assert log == sorted(replies[::2], key=lambda each: each["revision"], reverse=True)
    times = [datetime.fromisoformat(each["recordedAt"]) for each in log]
    assert times == sorted(set(times), reverse=True)
    assert doors[1].timeline() == [(f"Town {n}", 1000 + n, 1001 + n if n < 119 else None) for n in range(120)]


def test_the_same_claim_from_20_clients_is_one_claim(doors):
    ids = together(20, lambda n: doors[n % 2].add("Ada", "livesIn", "Oslo", 2020))
    assert len(set(ids)) == 1 and doors[0].revision == 1


def test_batches_in_opposite_orders_all_finish(doors):
    batch = [said("A", "likes", "B"), said("B", "likes", "A")]
    together(100, lambda n: doors[n % 2].record(*batch[:: 1 if n % 4 < 2 else -1], select="revision"))
    assert [each["evidenceCount"] for each in doors[0].claims()] == [100, 100]


def test_a_reader_sees_whole_commits_only_and_its_own_writes(doors):
    people, done = [f"P{n}" for n in range(60)], threading.Event()
    query = """query($s: String!) { space(name: $s) { revision
        claims(where: {predicate: "livesIn"}) { nodes { object { name } evidenceCount } } } }"""

    def move(n):
        doors[0].record(*(said(each, "livesIn", f"Town {n}", 1000 + n) for each in people), select="revision")
        assert doors[1].revision == n

    def watch(door):
        seen = set()
        while not done.is_set():
            answer = door.run(query, s=door.space)
            assert (
                answer["claims"]["nodes"]
                == [{"object": {"name": f"Town {answer['revision']}"}, "evidenceCount": 1}] * 60
            )
            seen.add(answer["revision"])
        return seen

    move(1)
    with ThreadPoolExecutor() as pool:
        watchers = [pool.submit(watch, door) for door in doors]
        try:
            for n in range(2, 21):
                move(n)
        finally:
            done.set()
    assert all(len(each.result()) > 3 for each in watchers)
