"""Subscriptions. test_service.py has those that end with their key."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from doxa.core import limits
from doxa.core.planner.status import Status
from doxa.queries.filters import BELIEVED, ClaimFilter
from doxa.queries.log import new_commits
from doxa.queries.log.subscription_filters import SubscriptionFilter, topics_of
from doxa.server import feed
from tests.support.listening import TRANSPORTS, Socket, commits, ending, over_events, over_websocket, revisions, serving
from tests.support.memory import Memory, Word, refused, said
from tests.support.processes import eventually


@pytest.fixture(scope="module")
def server(database, tmp_path_factory):
    with serving(database, tmp_path_factory.mktemp("home")) as endpoint:
        yield endpoint


@pytest.fixture
def ada(memory):
    memory.record(said("Ada", "livesIn", "Oslo", 2020), said("Ada", "goesToGym", "Pump", 2021))
    return memory


@pytest.mark.parametrize("listen", TRANSPORTS)
def test_it_resumes_with_no_gap_or_repeat_while_others_write(server, ada, listen, monkeypatch):
    monkeypatch.setattr(new_commits, "PAGE", 3)
    monkeypatch.setattr(feed, "PAGE", 3)
    writers = [ada, Memory(server.service.database, ada.space)]
    with ThreadPoolExecutor(2) as pool:
        writes = [pool.submit(writers[n % 2].observe, f"Note {n}", "me") for n in range(29)]
        heard = []
        for count in (1, 2, 7, 4, 16):
            with listen(server.url, commits(ada.space, afterRevision=len(heard))) as answers:
                heard += revisions(answers, count)
    assert heard == list(range(1, 31)) and all(each.result() for each in writes)


def test_last_event_id_resumes_and_a_query_is_one_event(server, ada):
    ada.add("Bo", "likes", "tea")
    with over_events(server.url, commits(ada.space, afterRevision=0), **{"Last-Event-ID": "1"}) as answers:
        assert revisions(answers, 1) == [2]
    for listen in TRANSPORTS:
        with listen(server.url, f'{{ space(name: "{ada.space}") {{ revision }} }}') as answers:
            assert list(answers) == [{"data": {"space": {"revision": 2}}}]


def test_a_filter_hears_of_just_the_commits_that_change_what_it_finds(ada, database, monkeypatch):
    """Against `claims` itself, before and after each commit."""
    monkeypatch.setattr(new_commits, "_SLICE", 2)
    rome = ada.add("Ada", "livesIn", "Rome", 2023)
    ada.record(said("Bo", "childOf", "Ada"), said("Cy", "marriedTo", "Bo", 2020), said("Cy", "Made Up", value=1))
    ada.record(said("Bo", "prefers", "Rust", 2020, context="Work"), said("Cy", "livesIn", "Rome", negated=True))
    ada.mutate("retract", claim=rome)
    ada.add("Ada", "livesIn", "Bern", 2020, source="rumour")
    ada.observe("Hello", "me")
    with database.connect() as connection:
        log = new_commits.commits_after(connection, ada.space, new_commits.LogPosition(0))
    changed = [{each["id"] for each in commit["changed"]} for commit in reversed(ada.read("commits", "changed { id }"))]
    filters = [{}, {"context": "WORK"}, {"negated": True}, {"status": [Word("DISPUTED")]}, {"object": "rome"}]
    filters += [{"subject": "ADA", "object": "Bo"}, {"predicate": "made_up"}, {"subject": "Oslo"}]
    filters += [
        {end: "Bo", "predicate": name} for end, name in product(("subject", "object"), ("childOf", "marriedTo"))
    ]
    for where in filters:
        found = [{each["id"] for each in ada.claims(snapshot={"revision": n}, select="id", **where)} for n in range(8)]
        given = {name: value for name, value in where.items() if name != "status"}
        interest = SubscriptionFilter(
            ClaimFilter(**given, statuses=frozenset({Status.DISPUTED}) if "status" in where else BELIEVED)
        )
        heard = [interest.may_want(each) and not topics_of(each).isdisjoint(interest.topics) for each in log]
        assert heard == [bool(ids & (found[n] | found[n + 1])) for n, ids in enumerate(changed)], where


def test_filters_follow_aliases_inference_and_classes(server, ada):
    ada.mutate("addAlias", entity="Ada", alias="The Countess")
    wishes = {
        "alias": {"subject": "the countess"},
        "inferred": {"subject": "Soho", "predicate": "locatedIn", "object": "UK", "infer": True},
        "implied": {"predicate": "affiliatedWith", "infer": True},
        "typed": {"subjectType": "Robot"},
        "unborn": {"subject": "Zed"},
    }
    with Socket(server.url) as listening:
        for id, where in wishes.items():
            listening.subscribe(commits(ada.space, where=where), id)
        assert not listening.settle()
        ada.add("Soho", "locatedIn", "London", 2000)
        ada.add("London", "locatedIn", "UK", 2000)
        ada.add("Ada", "worksAt", "Acme", 2020)
        ada.add("Zed", "likes", "oil", subjectType="Robot")
        ada.mutate("erase", target={"entity": "Pump"})
        heard = {id: [] for id in wishes}
        while not all(7 in own for own in heard.values()):
            message = listening.take()
            heard[message["id"]].append(message["payload"]["data"]["commits"]["revision"])
    assert heard == {"alias": [5, 7], "inferred": [4, 7], "implied": [5, 7], "typed": [6, 7], "unborn": [6, 7]}


def test_idle_filters_are_never_asked(server, ada, monkeypatch):
    asked, may_want = [], SubscriptionFilter.may_want
    monkeypatch.setattr(SubscriptionFilter, "may_want", lambda self, news: asked.append(self) or may_want(self, news))
    with Socket(server.url) as listening:
        for n in range(40):
            where = {("subject", "object", "predicate", "context")[n % 4]: f"idle {n}"}
            listening.subscribe(commits(ada.space, where=where), str(n))
        listening.subscribe(commits(ada.space, where={"subject": "Ada"}), "ada")
        listening.settle()
        eventually(lambda: len(server._subscriptions._feed._spaces[ada.space].listeners) == 41)
        ada.add("Ada", "likes", "tea")
        assert listening.take()["id"] == "ada" and len(asked) == 1


@pytest.mark.parametrize("listen", TRANSPORTS)
def test_a_slow_subscriber_is_dropped_and_can_resume(server, ada, listen, monkeypatch):
    monkeypatch.setattr(limits, "SUBSCRIBER_LAG", 3)
    monkeypatch.setattr("tests.support.listening.OPTIONS", {"max_queue": 1, "max_size": None, "compression": None})
    select = "revision " + " ".join(f"a{n}: observations {{ metadata }}" for n in range(50))
    with listen(server.url, commits(ada.space, select)) as answers:
        live = eventually(lambda: server._subscriptions._feed._spaces.get(ada.space))
        (listener,) = eventually(lambda: list(live.listeners))  # once dropped, it may leave them at any moment
        while not listener.error:
            assert ada.record(observations=[{"text": "x", "metadata": "y " * 30_000}])["revision"] < 60
        told, error = ending(answers)
    last = max(told, default=1)  # on a busy machine it can fall behind before it has been told of any
    assert error == {"code": "LIMIT_EXCEEDED", "afterRevision": last} and told == list(range(2, last + 1))
    with listen(server.url, commits(ada.space, afterRevision=last)) as answers:
        assert revisions(answers, ada.revision - last) == list(range(last + 1, ada.revision + 1))


@pytest.mark.parametrize("listen", TRANSPORTS)
def test_what_cannot_start_or_go_on_says_why(server, ada, listen, monkeypatch):
    for error, query in (
        ({"code": "NOT_FOUND", "missing": "space"}, commits("nowhere")),
        ({"code": "BAD_INPUT"}, commits(ada.space, afterRevision=2)),
        ({"code": "BAD_INPUT"}, commits(ada.space, where={"subject": " "})),
        ({"code": "BAD_INPUT"}, commits(ada.space, "nothing")),
    ):
        with listen(server.url, query) as answers:
            assert ending(answers) == ([], error)
    eventually(server.idle_seconds)
    monkeypatch.setattr(limits, "SUBSCRIPTIONS", 1)
    with listen(server.url, commits(ada.space)) as answers, listen(server.url, commits(ada.space)) as too_many:
        assert ending(too_many)[1]["code"] == "LIMIT_EXCEEDED" and server.idle_seconds() == 0
        ada.mutate("dropSpace", "name")
        assert ending(answers) == ([], {"code": "NOT_FOUND", "afterRevision": 1})
    with refused("BAD_INPUT", "needs a WebSocket"):
        ada.observe("Again", "me")
        ada.run(commits(ada.space))


def test_a_stop_ends_them_with_where_to_resume(database, ada, tmp_path):
    with serving(database, tmp_path) as endpoint, over_websocket(endpoint.url, commits(ada.space)) as answers:
        endpoint.stopping()
        assert ending(answers) == ([], {"code": "UNAVAILABLE", "afterRevision": 1})


def test_the_websocket_keeps_to_its_protocol(server, ada, monkeypatch):
    def closed(*messages, **options):
        with Socket(server.url, **options) as own, pytest.raises(ConnectionClosed) as caught:
            for each in messages:
                own.socket.send(each) if isinstance(each, str | bytes) else own.send(**each)
            own.take()
        return caught.value.rcvd.code

    subscribe = {"type": "subscribe", "id": "1", "payload": {"query": commits(ada.space)}}
    assert closed(subscribe, init=False) == 4401 and closed(subscribe, subscribe) == 4409
    assert closed({"type": "connection_init"}) == 4429 and closed(init=False, subprotocols=["graphql-ws"]) == 4406
    assert closed({"type": "connection_init", "payload": {"authorization": "Bearer no"}}, init=False) == 4403
    assert {closed(each) for each in ("{", "3", b"{}", "[" * 99_999, {"type": []}, subscribe | {"id": 1})} == {4400}
    with pytest.raises(InvalidStatus, match="403"):
        Socket(server.url, origin="https://example.org")
    with Socket(server.url, {"headers": {"Doxa-Agent": "bot"}}) as own:
        own.send(**subscribe)
        own.send(type="complete", id="1")
        own.subscribe(f'mutation {{ closeSession(space: "{ada.space}", session: "") {{ agent }} }}')
        assert own.take()["payload"]["errors"] and own.take() == {"type": "complete", "id": "1"}
        own.subscribe(f'mutation {{ record(space: "{ada.space}", observations: {{text: "x"}}) {{ agent }} }}')
        assert own.take()["payload"] == {"data": {"record": {"agent": "bot"}}} and own.take()["type"] == "complete"
        eventually(server.idle_seconds)
    monkeypatch.setattr(limits, "SOCKET_INIT_SECONDS", 0.05)
    assert closed(init=False) == 4408
