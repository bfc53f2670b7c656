"""A server stays answerable while one space is busy, and starts and stops calmly."""

from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx
import pytest

from doxa.core import limits
from doxa.core.errors import Code, DoxaError
from doxa.core.limits import Share
from doxa.server import demo, warm_up
from doxa.store.database import Database
from tests.support import walker
from tests.support.listening import Socket, commits, serving
from tests.support.memory import Memory, locked, said, without_models


def write_to(space):
    return f'mutation {{ record(space: "{space}", observations: {{text: "A subscription"}}) {{ revision }} }}'


def test_writers_behind_one_lock_hold_up_no_other_space_and_no_read(memory, database, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WRITES", Share(4, 2, 4, space_queue=36), raising=False)
    memory.observe("Hello", "me")
    with serving(database, tmp_path) as server, httpx.Client(trust_env=False) as http, ThreadPoolExecutor(40) as pool:

        def send(query, seconds=120):
            return http.post(f"{server.url}/graphql", json={"query": query}, timeout=seconds).json()

        with locked(memory):
            writers = [pool.submit(send, write_to(memory.space)) for _ in range(39)]
            assert walker.codes(next(as_completed(writers, 30)).result()) == {"UNAVAILABLE"}
            assert send(write_to(Memory(database).space), 30) == {"data": {"record": {"revision": 1}}}
            assert send(f'{{ space(name: "{memory.space}") {{ revision }} }}', 30)["data"]["space"]["revision"] == 1
        assert sum("data" in each.result() for each in writers) == 38 == memory.revision - 1


def test_a_socket_answers_pings_during_a_slow_operation_and_keeps_its_order(memory, database, tmp_path):
    memory.observe("Hello", "me")
    with serving(database, tmp_path) as server, Socket(server.url) as socket:
        with locked(memory):
            socket.subscribe(write_to(memory.space), "slow")
            socket.subscribe(f'{{ space(name: "{memory.space}") {{ revision }} }}', "next")
            assert socket.socket.ping().wait(10) and socket.settle() == []
            socket.subscribe(commits(memory.space), "live")
            socket.send(type="ping")
        told = [each for each in iter(socket.take, {"type": "pong"}) if each["type"] == "next"]
        assert [each["payload"]["data"] for each in told] == [{"record": {"revision": 2}}, {"space": {"revision": 2}}]
        memory.observe("Again", "me")
        assert socket.take()["payload"] == {"data": {"commits": {"revision": 3}}}


def test_a_write_with_a_line_that_looks_like_a_subscription_holds_up_no_pong(memory, database, tmp_path):
    memory.observe("Hello", "me")
    write = write_to(memory.space).replace('"A subscription"', '"""My\nsubscription {}"""')
    with serving(database, tmp_path) as server, Socket(server.url) as socket:
        with locked(memory):
            socket.subscribe(write)
            assert socket.settle() == []
        assert socket.take()["payload"] == {"data": {"record": {"revision": 2}}}


def test_threads_that_outlive_a_stop_get_unavailable(database):
    with Database(database.address) as closed:
        service = without_models(closed)
    with pytest.raises(DoxaError) as refusal:
        closed.connect()
    assert refusal.value.code is Code.UNAVAILABLE
    warm_up.WarmUp(service).finish()


def test_warming_up_changes_nothing_and_has_planned_the_everyday_calls(memory, statements, monkeypatch):
    memory.add("Ada", "livesIn", "Oslo", 2020)
    before, spaces = memory.stored(), "MATCH (s:Space) WHERE s.name STARTS WITH 'warm-up' RETURN s"
    monkeypatch.setattr(warm_up, "_first_space", lambda _: memory.space)
    warm_up.WarmUp(memory.service).finish()
    assert memory.stored() == before and not memory.tamper(spaces)

    memory.database.caches.forget(memory.space)
    statements.clear()
    told = {"text": "I work at Tarn Mill.", "speaker": "user", "session": "a"}
    memory.record(said("Ada", "livesIn", "Rome", 2023), observations=[told], select="revision")
    memory.claims(when=None, select="object { name }", subject="Ada", predicate="livesIn")
    memory.read("traverse", "paths { end { name } }", steps=[{"predicates": ["livesIn"]}], **{"from": "Ada"})
    memory.recall("Where do I work?", "hits { summary }", trace=False)
    assert set(statements) <= {plan.statement for plan in warm_up.everyday_plans()}


def test_the_sample_data_is_completed_but_never_brought_back(memory, monkeypatch):
    mutations = [each.replace('"demo"', f'"{memory.space}"') for each in demo._mutations()]
    monkeypatch.setattr(demo, "_SPACE", memory.space)
    for known in (mutations[:2], mutations, mutations):
        monkeypatch.setattr(demo, "_mutations", known.copy)
        demo.load_demo(memory.service)
        assert memory.revision == len(known)
    memory.mutate("retract", claim=memory.claims(predicate="colleagueOf")[0]["id"])
    demo.load_demo(memory.service)
    assert not memory.claims(predicate="colleagueOf")
