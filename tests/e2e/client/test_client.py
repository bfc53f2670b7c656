"""The Python client against a real server, and against a scripted one for the faults that are hard to cause."""

import asyncio
import json
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from itertools import islice

import pytest

from doxa import AsyncDoxa, ClaimInput, Doxa, ObservationInput, Step
from doxa.store.ownership import Owner, Ownership
from doxa_client import requester, watch
from doxa_client.operations import reads
from tests.support.client_errors import raising
from tests.support.memory import PREFIXES
from tests.support.processes import eventually, free_port
from tests.support.proxy import LosingProxy

pytestmark = pytest.mark.usefixtures("watchdog")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    for module in (requester, watch):
        monkeypatch.setattr(module, "RETRY_PAUSES", (0.01, 0.01, 0.01))


@pytest.fixture
def client(served, memory):
    with Doxa(served.url, space=memory.space, agent="Zoë") as client:
        yield client


def home(town, since=None, **more):
    return ClaimInput("Ada", "livesIn", town, valid_from=since, **more)


def names(claims):
    return [claim.object.name for claim in claims]


def test_both_time_axes(client):
    first = client.record(home("Oslo", date(2020, 1, 1)))
    second = client.record([home("Rome", datetime(2023, 5, 1, 9, tzinfo=UTC))], reason="Moved")
    assert (second.revision, second.agent, second.reason, second.changed_count) == (2, "Zoë", "Moved", 2)
    oslo, rome = client.timeline("Ada", "livesIn")
    assert oslo.valid_until == rome.valid_from == datetime(2023, 5, 1, 9, tzinfo=UTC) and rome.valid_until is None
    assert names(client.claims("Ada")) == ["Rome"]
    assert names(client.claims(during=("2021", None), order="NEWEST_FIRST")) == ["Rome", "Oslo"]
    assert names(client.claims(at="2021")) == names(client.claims(known_at=first.recorded_at)) == ["Oslo"]
    assert names(client.position("Ada", "livesIn", revision=1).held) == ["Oslo"]
    assert client.explain(oslo).superseded_by == rome
    found = client.recall("Where does Ada live?")
    assert names(found.answer.facts) == ["Rome"] and "Rome" in found.prompt.text
    assert not client.recall("Where does Ada live?", max_tokens=1).prompt.text
    assert not client.recall("Where does Ada live?", subject_type="Organization").hits
    assert client.feedback(found.hits[0], True, recall=found).operation == "FEEDBACK"
    paths = client.traverse("Oslo", [Step(["livesIn"], direction="IN"), "livesIn"], anytime=True).paths
    assert "Rome" in [path.end.name for path in paths]


def test_corrections(client):
    oslo, job = client.record([home("Olso", "2020"), ClaimInput("Ada", "worksAt", "Acme", valid_from="2020")]).claims
    assert client.retract(oslo, dry_run=True).revision == 1
    (oslo,) = client.correct(oslo, home("Oslo", "2020")).claims
    assert client.end(oslo.id, at="2022").claims[0].valid_until.year == 2022
    assert client.withdraw(evidence=client.explain(job).evidence[0]).changed[0].status == "DEPRECATED"
    assert client.retract(oslo).claims[0].status == "DEPRECATED"
    assert client.erase(entity="Ada").erasure.entities and not client.timeline("Ada", revision=1)
    with raising("NOT_FOUND", "has no claim"):
        client.explain(oslo)
    with raising("BAD_INPUT", "yesterday"):
        client.record(home("Oslo", "yesterday"))
    with raising("BAD_INPUT"):
        client.record(home("\ud83d"))


def test_amending_and_what_an_erasure_shows(client):
    (tea,) = client.record(ClaimInput("Ada", "likes", "tea", valid_from="2020", valid_until="2021")).claims
    (same,) = client.amend(tea, "MISTAKEN", valid_from="2019", remove="valid_until").claims
    assert (same.id, same.valid_from.year, same.valid_until) == (tea.id, 2019, None)
    assert names(client.amend(tea, "CHANGED", object="jam", at="2022").claims) == ["jam"]
    client.record(observations=[ObservationInput("Ada is here. So am I.", speaker="Ada")])
    erasure = client.erase(entity="Ada", dry_run=True).erasure
    assert [each.text for each in erasure.erased_sentences] == ["Ada is here."]
    assert [each.field for each in erasure.residue.nodes] == ["speaker"]


def test_conversations(client, tmp_path):
    turn = [{"role": "user", "content": "I live in Oslo."}, {"role": "assistant", "content": "I live in Rome."}]
    assert names(client.record(messages=turn, session="one").claims) == ["Oslo"]
    note = ObservationInput("I moved to Bergen.", metadata={"snake_case": [None]}, paths=["src/a.py"], session="own")
    commit = client.record(observations=note, session="other")
    assert not commit.claims and commit.observations[0].metadata == note.metadata
    assert [hit.id for hit in client.recall("What changed?", paths=["src"]).hits] == [commit.observations[0].id]
    client.close_session("one")
    assert [(each.name, each.closed) for each in client.sessions()] == [("own", False), ("one", True)]
    (tmp_path / "chat.json").write_text(json.dumps([{"role": "user", "content": "I work at Acme."}]))
    first, again = (client.import_conversation(tmp_path / "chat.json", session="file") for _ in range(2))
    assert (first.added, first.extracted, again.added, again.known) == (1, 1, 0, 1)
    assert [each.agent for each in client.observations(session="file")] == ["Zoë"]
    assert client.erase(session="one").erasure.observations == 2


def test_attempts_ontologies_and_copies(client):
    client.record_attempt("Build the docs", "Use make", "FAILED", conditions={"os": "linux"}, lesson="No make")
    assert client.attempts("build docs", conditions={"os": "linux"}).failed[0].lesson == "No make"
    assert not client.attempts("build docs", conditions={"os": "mac"}).failed
    client.declare_predicate("desk")
    client.put_ontology("own", PREFIXES + ":chair a owl:FunctionalProperty .")
    (own,) = (each for each in client.ontologies() if each.name == "own")
    client.put_ontology("own", own.turtle + "\n", base_revision=own.revision)
    with raising("CONFLICT", "after your base revision"):
        client.put_ontology("own", own.turtle, base_revision=own.revision)
    client.record(ClaimInput("Ada", name, value=n, valid_from=f"202{n}") for name in ("desk", "chair") for n in (0, 1))
    held = list(client.claims())
    assert [claim.value for claim in held] == [1, 1]
    with client.using(space=uuid.uuid4().hex, agent="other") as other:
        copied = other.copy_claims(client.space, held)
        assert (copied.agent, copied.claims[0].status) == ("other", "QUARANTINED")
        assert other.explain(copied.claims[0]).evidence[0].origin.space == client.space
    assert client.graphql("query($space: String!) { space(name: $space) { name } }") == {
        "space": {"name": client.space}
    }


def test_a_space_that_does_not_exist_reads_as_empty(client):
    found = client.recall("Who am I?")
    assert client.space in found.notice and not (found.hits or found.prompt.text or found.answer.verdict)
    assert not [*client.claims(), *client.timeline("Ada"), *client.sessions(), *client.observations()]
    assert not client.attempts("build").worked and not client.traverse("Ada", ["knows"]).paths
    assert client.position("Ada", "livesIn").verdict == "NEVER_RECORDED"
    with raising("NOT_FOUND"):
        client.timeline("Ada", revision=3)


def test_a_profile_notes_and_recall_from_messages_and_over_spaces(client):
    def user(text):
        return {"role": "user", "content": text}

    assert not (client.profile().text or client.notes() or client.note("task") or client.note_history("task"))
    client.record([ClaimInput("user", "livesIn", "Oslo", valid_from="2020"), home("Lima", "2020")])
    client.record(ClaimInput("user", "livesIn", "Rome", valid_from="2023"))
    assert names(line.claim for line in client.profile().lines) == ["Rome"] and "Lima" in client.profile("Ada").text
    assert "Oslo" in client.profile(at="2021").text and "Oslo" in client.profile(revision=1).text

    first = client.set_note("task", "Book the flights")
    client.set_note("Task", "Find a hotel")
    assert [each.text for each in client.note_history("task")] == ["Find a hotel", "Book the flights"]
    assert client.notes() == (client.note("task"),) and "Find a hotel" in client.profile().text
    client.remove_note("task")
    assert client.note("task") is None and client.note("task", revision=first.revision).text == "Book the flights"

    named = client.recall(messages=[user("Where do I live?") | {"name": "Ada"}])
    assert named.answer.verdict == "HELD" and "Ada lives in" in named.answer.text
    found = client.recall(messages=[user("Ada called me."), user("Where does she live?")])
    assert found.query == "Where does Ada live?" and found.answer.text.startswith("Lima.")
    new, newer = f"{client.space}-new", f"{client.space}-newer"
    found = client.using(space=new).recall(messages=[user("Where does Ada live?")], spaces=[new, client.space, newer])
    assert {hit.space for hit in found.hits} == {client.space} and found.answer.text.startswith("Lima.")
    nothing = client.recall("Where does Ada live?", spaces=[new, newer])
    assert not nothing.hits and "Nothing has been recorded" in nothing.notice


def test_a_space_is_listed_exported_dropped_and_restored(served, client, tmp_path):
    client = client.using(space=f"{client.space} Zoë&space=demo")
    client.record(home("Oslo", "2020"), observations="A secret of mine.")
    last = client.record(home("Rome", "2023"))

    def exported(name, **options):
        client.export_space(tmp_path / name, **options)
        return [town for town in ("Oslo", "Rome") if town in (tmp_path / name).read_text(encoding="utf-8")]

    assert exported("a.jsonl") == exported("a.txt", format="csv") == ["Rome"]
    assert exported("a.CSV", anytime=True) == ["Oslo", "Rome"] and exported("a.ttl", revision=1) == ["Oslo"]
    assert exported("a.jsonl", at=date(2021, 1, 1), known_at=last.recorded_at) == ["Oslo"]

    async def export_and_drop():
        async with AsyncDoxa(served.url, space=client.space) as waiting:
            await asyncio.gather(*(waiting.export_space(tmp_path / "all.doxa") for _ in range(2)))
            assert await waiting.drop_space(client.space, dry_run=True) in await waiting.spaces()
            return await waiting.drop_space(client.space)

    dropped = asyncio.run(export_and_drop())
    assert (dropped.name, dropped.revision, dropped.recorded_at) == (client.space, 2, last.recorded_at)
    assert client.space not in [each.name for each in client.spaces()]
    for call in (lambda: client.drop_space(client.space), lambda: client.export_space(tmp_path / "all.doxa")):
        with raising("NOT_FOUND", "no space"):
            call()
    assert sys.platform == "win32" or (tmp_path / "all.doxa").stat().st_mode & 0o777 == 0o600
    restored = json.loads(served.invoke("restore", tmp_path / "all.doxa", "--json").stdout)
    assert [(each["name"], each["hash"]) for each in restored["spaces"]] == [(client.space, dropped.hash)]
    assert [each.text for each in client.observations()] == ["A secret of mine."]


def test_pages_come_from_one_revision(client, monkeypatch):
    monkeypatch.setattr(reads, "PAGE_SIZE", 2)

    def write(numbers):
        seen = [ObservationInput(str(n), session=str(n)) for n in numbers]
        client.record([ClaimInput("Ada", "knows", str(n)) for n in numbers], observations=seen)

    write(range(5))
    readers = client.claims(), client.observations(), client.sessions()

    async def in_a_loop_that_ends():
        return [[next(each)] for each in readers]

    firsts = asyncio.run(in_a_loop_that_ends())
    write(range(5, 8))
    assert [len({*first, *rest}) for first, rest in zip(firsts, readers, strict=True)] == [5, 5, 5]


def test_threads_tasks_and_loops_share_a_client(served, client):
    def knows(n):
        return ClaimInput("Ada", "knows", str(n))

    with ThreadPoolExecutor(6) as threads:
        assert [names(each.claims) for each in threads.map(client.record, map(knows, "abcdef"))] == [
            *map(list, "abcdef")
        ]
    waiting = AsyncDoxa(served.url, space=client.space)

    async def write(letters):
        commits = await asyncio.gather(*(waiting.record(knows(each)) for each in letters))
        return "".join(names(each.claims)[0] for each in commits), len([each async for each in waiting.claims()])

    assert [asyncio.run(write(letters)) for letters in ("ghi", "jkl")] == [("ghi", 9), ("jkl", 12)]


def test_a_lost_reply_writes_once_and_only_that_needs_a_key(served, memory, monkeypatch):
    for name in ("HTTP_PROXY", "ALL_PROXY", "http_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    with (
        LosingProxy(served.port) as proxy,
        Doxa(f"http://127.0.0.1:{proxy.port}/graphql", space=memory.space) as client,
    ):
        for text, key in (("unkeyed", None), ("own key", "k")):
            proxy.lose_reply_to(text.encode())
            assert client.record(observations=ObservationInput(text, key=key)).observations[0].text == text
        assert (proxy.lost, memory.revision) == (2, 2)
        assert memory.tamper("MATCH (n:Reply {space: $space}) RETURN count(n)") == [[1]]
        proxy.lose_reply_to(b"raw")
        with raising("UNAVAILABLE", "may have been stored"):
            client.graphql('mutation($space: String!) { record(space: $space, observations: {text: "raw"}) { hash } }')
        assert memory.revision == 3


def test_a_watch_misses_and_repeats_nothing(served, client):
    with LosingProxy(served.port) as proxy, Doxa(f"http://127.0.0.1:{proxy.port}", space=client.space) as far:
        early = far.watch(predicate="livesIn")
        assert (early.live, early.revision) == (False, 0)
        client.record(home("Oslo\u2028\x85city", "2020"), observations="a\n\nb\u2028c")
        assert next(early).observations[0].text == "a\n\nb\u2028c"
        late = far.watch()
        assert (late.live, late.revision) == (True, 1)
        late._subscription._connection.stream.interrupt()
        client.record(ClaimInput("Ada", "knows", "Ben"))
        client.record(home("Rome", "2023"))
        assert [each.revision for each in islice(late, 2)] == [2, 3]
        assert (next(early).changed_count, early.revision) == (2, 3)
        assert next(far.watch(after_revision=1)).revision == 2
        with ThreadPoolExecutor(1) as threads:
            rest = threads.submit(list, early)
            eventually(rest.running)
            early.close()
            assert rest.result() == []
    assert list(late) == []
    with raising("BAD_INPUT", "afterRevision"):
        client.watch(after_revision=9)


def test_waiting_for_a_commit_can_be_cancelled(served, client):
    client.record(home("Oslo", "2020"))

    async def main():
        async with AsyncDoxa(served.url, space=client.space) as waiting, await waiting.watch() as commits:
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(anext(commits), 0.01)
            await waiting.record(home("Rome", "2023"))
            assert (await anext(commits)).revision == 2
            rest = asyncio.ensure_future(anext(commits, "ended"))
            await asyncio.sleep(0.01)
        assert await rest == "ended"

    asyncio.run(main())


NOTEBOOK = """
import asyncio, sys
from doxa import AsyncDoxa, ClaimInput, Doxa

async def cell():
    await AsyncDoxa(space=sys.argv[1]).record(ClaimInput("Ada", "livesIn", "Oslo"))
    print(Doxa(space=sys.argv[1]).timeline("Ada")[0].object.name, flush=True)

asyncio.run(cell())
input()
"""


@pytest.fixture
def ownership(outside, tmp_path, monkeypatch):
    for name, value in (outside | {"DOXA_HOME": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    return Ownership(tmp_path)


def test_a_doxa_that_it_starts_lasts_as_long_as_its_last_user(ownership, memory):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

    async def main():
        with subprocess.Popen([sys.executable, "-c", NOTEBOOK, memory.space], **pipes) as kernel:
            assert kernel.stdout.readline() == "Oslo\n" and ownership.leased()
            first = ownership.owner()
            async with AsyncDoxa(space=memory.space) as client:
                await client.record(home("Rome"))
                kernel.kill()
                kernel.wait()
                assert ownership.leased() and names(await client.timeline("Ada")) == ["Oslo", "Rome"]
                assert ownership.owner() == first

    asyncio.run(main())
    assert not ownership.leased()
    eventually(lambda: not ownership.owned())


def test_it_follows_a_home_to_its_next_server(ownership, served, memory):
    """The test owns the home, and announces `served` under one address and then another."""
    memory.add("Ada", "livesIn", "Oslo")
    with Doxa(space=memory.space) as client, ThreadPoolExecutor(1) as threads:
        assert ownership.take(1)
        with LosingProxy(served.port) as proxy:
            ownership.announce(Owner(f"http://127.0.0.1:{proxy.port}", served.process.pid, on_demand=False))
            commits = client.watch()
        ownership.release()
        commits._subscription._connection.stream.interrupt()
        heard = threads.submit(next, commits)
        eventually(lambda: not commits.live)
        memory.add("Ada", "livesIn", "Rome")
        assert ownership.take(1) and not (ownership.folder / "server.log").exists()
        ownership.announce(Owner(served.url, served.process.pid, on_demand=False))
        assert heard.result().revision == 2 and names(client.claims()) == ["Rome"]
    ownership.release()
