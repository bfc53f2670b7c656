"""A backup comes back whole, or not at all."""

import gzip
import io
import json
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doxa.core.errors import DoxaError
from doxa.operations.backup import space_copy
from doxa.operations.backup.file_format import read_records, write_records
from doxa.operations.spaces.contents import PARTS
from doxa.operations.spaces.retention import Retention, expire
from doxa.queries.snapshot import clock
from doxa.store.database import Database
from tests.support import walker
from tests.support.backups import restored, rewritten, saved
from tests.support.comparison import SELECT, everything
from tests.support.memory import Memory, refused, said
from tests.support.paths import FIXTURES

UNSTEADY = ("Space.recall",)
"""Its ranking counts from the present."""


def answers(memory, world, revisions):
    """Every field at the latest revision, and all about the claims at each."""
    requests = walker.reads(world, memory.space, UNSTEADY, calls=1, revision=revisions[-1])
    return [memory.send(*request) for _, request in requests] + [everything(memory, SELECT, each) for each in revisions]


def test_answers_are_identical_at_every_revision_and_writing_goes_on(memory):
    world = walker.populate(memory, "word")
    memory.mutate("erase", target={"entity": "figs word"})
    memory.record(
        said("Zoë", "hasNote", value="\u2028\n😀", start="0001", end="9999"), said("Zoë", "hasSalary", value=0.1)
    )
    revisions, head = range(1, memory.revision + 1), memory.read("commits", "revision hash", first=1)[0]
    data, before, hits = saved(memory), answers(memory, world, revisions), memory.hits("Ada word", trace=False)
    with pytest.raises(DoxaError, match="already"):
        restored(memory, data)
    memory.mutate("dropSpace", "name")
    restored(memory, data)
    assert answers(memory, world, revisions) == before and memory.hits("Ada word", trace=False) == hits
    memory.add("Ada word", "livesIn", "Paris", 2025)
    assert ("Rome word", 2023, 2025) in memory.timeline(subject="Ada word") and not memory.verify(head=head)


def test_a_backup_taken_during_writes_is_of_one_revision(memory, database):
    def write():
        for number in range(30):
            Memory(database, memory.space).add("Ada", "livesIn", f"Town {number % 4}", 2001 + number)

    memory.add("Ada", "livesIn", "Oslo", 2000)
    (writer := threading.Thread(target=write)).start()
    copies = [saved(memory) for _ in range(3)]
    writer.join()
    for data in copies:
        memory.mutate("dropSpace", "name")
        restored(memory, data)
        assert len(memory.claims()) == memory.revision and not memory.verify()


def contents_of(data):
    """Its nodes and edges, in any order."""
    records = (each for each in read_records(io.BytesIO(data)) if "node" in each or "edge" in each or "space" in each)
    return sorted(json.dumps(each, sort_keys=True) for each in records)


def saved_around(memory, monkeypatch, meanwhile):
    """`meanwhile` runs once the nodes have been copied. Also says whether all was then read again, under the lock."""
    read, parts = [], space_copy._parts

    def interrupted(connection, space, wanted):
        read.append(wanted)
        copy = parts(connection, space, wanted)

        def edges():
            meanwhile()  # on this thread, so it would wait for ever if the backup held the lock
            yield from copy.edges

        return copy._replace(edges=edges()) if len(read) == 1 else copy

    with monkeypatch.context() as patch:
        patch.setattr(space_copy, "_parts", interrupted)
        return saved(memory), PARTS in read


def test_writes_of_every_kind_go_on_during_a_backup_and_it_catches_up(memory, monkeypatch):
    world = walker.populate(memory, "word")

    def write():
        memory.add("Ada word", "livesIn", "Paris", 2025)
        memory.record(said("Bo", "likes", "tea"), dryRun=True)
        for name, is_of_a_space, request in walker.roots(world, memory.space, seen=set()):
            if is_of_a_space and name not in ("erase", "rescreen", "dropSpace", "recall"):
                memory.send(*request)

    before = memory.revision
    data, read_again = saved_around(memory, monkeypatch, write)
    assert memory.revision > before + 10 and not read_again
    assert contents_of(data) == contents_of(saved(memory))


@pytest.mark.parametrize("change", ["erasure", "another server", "expiry"])
def test_a_change_that_no_journal_tells_of_makes_a_backup_read_all_again(memory, monkeypatch, database, change):
    memory.record(said("Ada", "likes", "zqxfigs"), said("Ada", "livesIn", "Oslo", 2020), idempotencyKey="kept")
    with Database(database.address) as other:

        def through_another_server():
            Memory(other, memory.space).add("Ada", "livesIn", "Rome", 2023)
            memory.record(said("Ada", "livesIn", "Rome", 2023), idempotencyKey="it changes nothing")

        meanwhile = {
            "erasure": lambda: memory.mutate("erase", target={"entity": "zqxfigs"}),
            "another server": through_another_server,
            "expiry": lambda: expire(other, Retention(0, 0), clock(), memory.space),
        }
        data, read_again = saved_around(memory, monkeypatch, meanwhile[change])
    assert read_again and contents_of(data) == contents_of(saved(memory))


@pytest.fixture(scope="module")
def dropped(database):
    memory = Memory(database)
    memory.record(observations=[{"text": "I am in Oslo", "claims": [said("Ada", "livesIn", "Oslo", 2020)]}])
    memory.data = saved(memory)
    memory.mutate("dropSpace", "name")
    return memory


@settings(max_examples=settings().max_examples // 3)
@given(data=st.data(), packed=st.booleans(), cut=st.booleans())
def test_a_cut_or_damaged_file_restores_nothing(dropped, data, packed, cut):
    whole = dropped.data if packed else gzip.decompress(dropped.data)
    at = data.draw(st.integers(10, len(whole) - 2))  # gzip's own header has bytes that mean nothing
    with pytest.raises(DoxaError):
        restored(dropped, whole[:at] if cut else whole[:at] + bytes([whole[at] ^ 0x21]) + whole[at + 1 :])
    assert not dropped.tamper("MATCH (s:Space {name: $space}) RETURN s")


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("I am in Oslo", "I am in Bern", "does not verify"),
        ('"labels": ["Source"]', '"labels": ["ApiKey"]', "does not write"),
        ('"edge": "FOUND_IN", "from": "', '"edge": "FOUND_IN", "from": "x', "does not write"),
        ('"validFrom": "2020', '"validFrom": "never', "does not write"),
    ],
)
def test_one_that_was_edited_and_packed_again_restores_nothing(dropped, old, new, saying):
    with pytest.raises(DoxaError, match=saying):
        restored(dropped, rewritten(dropped.data, lambda text: text.replace(old, new)))
    assert not dropped.stored()


def test_one_from_a_newer_doxa_is_refused(dropped):
    for header in ({"version": 2}, {"storeFormat": 99}):
        write_records(file := io.BytesIO(), header, [])
        with pytest.raises(DoxaError, match="Upgrade Doxa"):
            restored(dropped, file.getvalue())


def test_the_first_format_still_opens(database):
    """Never write these files again. A new format gets fixtures of its own."""
    memory, expected = (
        Memory(database, "backup-1"),
        json.loads((FIXTURES / "backup-1.json").read_text(encoding="utf-8")),
    )
    restored(memory, (FIXTURES / "backup-1.doxa").read_bytes())
    try:
        for revision, answer in enumerate(expected["answers"], 1):
            assert memory.run(expected["query"], revision=revision) == answer
        assert not memory.verify(head=expected["head"])
        with refused("CONFLICT", "other input"):
            memory.record(said("Bo", "likes", "jam"), idempotencyKey="sample")
        memory.add("Ada sample", "livesIn", "Paris", 2025)
        assert ("Rome sample", 2023, 2025) in memory.timeline(subject="Ada sample") and not memory.verify()
    finally:
        memory.mutate("dropSpace", "name")
