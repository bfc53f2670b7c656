"""Doxa as a shared service, and the life of the Neo4j that it runs.

Keys belong to a whole store, so these tests have a Neo4j of their own. A start is slow, so they share it, and those
that kill or stop it come last.
"""

import gzip
import json
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import count

import psutil
import pytest
from playwright.sync_api import expect
from starlette.routing import Mount, WebSocketRoute
from websockets.exceptions import ConnectionClosed

from doxa.server.app import create_app
from doxa.server.endpoint import Endpoint
from doxa.store.database import Database
from doxa.store.migration import prepare
from doxa.store.settings import Address
from tests.support.browser import chromium, page_of
from tests.support.console import button, run_in_graphiql
from tests.support.listening import TRANSPORTS, Socket, commits, ending, revisions
from tests.support.memory import Memory, Refused, locked, refused, said
from tests.support.processes import Served, doxa, ended, eventually

ASK = {"query": "{ spaces { name } }"}
SECRET = "zqxprivate"


def bearing(secret):
    return {"Authorization": f"Bearer {secret}"}


def using(server, secret, space):
    def send(query, variables):
        return server.http.post(
            "/graphql", json={"query": query, "variables": variables}, headers=bearing(secret)
        ).json()

    return Memory(None, space, send)


def run(server, *arguments, status=0, **options):
    done = server.invoke(*arguments, "--json", **options)
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout)


def issue(server, name, scope, **more):
    query = f"""mutation($name: String!, $spaces: [String!], $rate: Int, $expires: Time) {{
      createKey(name: $name, scope: {scope}, spaces: $spaces, requestsPerMinute: $rate, expiresAt: $expires)
      {{ secret }} }}"""
    return using(server, server.admin, None).run(query, name=name, **more)["secret"]


def neo4j_of(server):
    settings = (server.home / "neo4j/conf/neo4j.conf").read_text().partition("server.bolt.listen_address=")[2]
    return Address(
        f"bolt://{settings.split()[0]}", "neo4j", (server.home / "neo4j/password").read_text().strip(), "neo4j"
    )


@pytest.fixture(scope="module")
def service(tmp_path_factory, jars):
    folder = tmp_path_factory.mktemp("service")
    home, log = folder / "a home with spaces, é and 京", folder / "log"
    with log.open("w") as stderr, Served(home, {}, "--log-requests", stderr=stderr) as server:
        server.log = log
        assert server.http.post("/graphql", json=ASK).status_code == 200
        server.admin = run(server, "key", "create", "root", "--scope", "admin")["secret"]
        using(server, server.admin, SECRET).record(said(SECRET, "likes", "tea", 2020))
        yield server


def sign_in(page, secret):
    page.get_by_label("API key").fill(secret)
    page.keyboard.press("Enter")


def stored_by(page):
    return page.evaluate("JSON.stringify({ ...sessionStorage, ...localStorage })")


def test_the_console_keeps_to_the_scope_and_leaves_nothing_for_the_next_key(service):
    viewer, writer = issue(service, "viewer", "READ", spaces=["seen"]), issue(service, "writer", "WRITE")
    memory = using(service, service.admin, "seen")
    claim = memory.add("user", "likes", "tea")
    memory.add("Ada", "likes", "tea", epistemicType="HYPOTHESIZED")
    with chromium() as browser, page_of(browser, service.url) as page:
        page.goto("/#/seen/review")
        for wrong, words in (("clé 🔑", "not an API key"), (viewer[:-1], "Unauthenticated")):
            sign_in(page, wrong)
            expect(page.get_by_role("alert")).to_contain_text(words)
        sign_in(page, viewer)
        expect(page.get_by_role("button", name="Accept")).to_be_disabled()
        page.reload()
        expect(page.get_by_text("Live", exact=True)).to_be_visible()
        memory.add("Ada", "likes", "jam", epistemicType="HYPOTHESIZED")
        expect(page.locator(".item")).to_have_count(2)
        for view, control in ((f"claim/{claim}", "Retract"), ("profile", "Forget"), ("add", "Add")):
            page.goto(f"/#/seen/{view}")
            expect(button(page, control)).to_be_disabled()
        page.get_by_label("What was said").fill("The viewer's draft")
        page.goto(f"/#/{SECRET}/ask")
        expect(page.get_by_role("alert")).to_contain_text("Forbidden")
        page.goto("/#/seen/add")
        expect(page.get_by_text("Live", exact=True)).to_be_visible()
        memory.run('mutation { revokeKey(key: "viewer") { name } }')
        expect(page.get_by_role("alert")).to_contain_text("revoked")
        assert viewer not in stored_by(page)

        sign_in(page, writer)
        expect(button(page, "Add")).to_be_enabled()
        expect(page.get_by_label("What was said")).to_be_empty()

        other, asleep = page.context.new_page(), page.context.new_page()
        asleep.goto("/#/seen/add")
        sign_in(asleep, writer)
        asleep.get_by_label("What was said").fill("The writer's draft")
        asleep.goto("/healthz")  # it keeps its storage, and hears of nothing
        other.goto("/graphql")
        query = 'subscription { commits(space: "seen", afterRevision: 2) { revision } }'
        expect(run_in_graphiql(other, query, bearing(writer))).to_contain_text('"revision": 3')
        with other.expect_event("load"):
            button(page, "Sign out").click()
        asleep.go_back()
        for tab in (page, asleep):
            expect(tab.get_by_label("API key")).to_be_visible()
            assert "doxa." not in stored_by(tab).replace("doxa.stamp", "") and "seen" not in tab.url
        assert writer not in stored_by(other) and "seen" not in stored_by(other)


def test_every_route_needs_a_key_and_tells_nothing_of_another_space(service):
    """For no key, and for an admin of another space: the status of each route. A new route must be added."""
    expected = {
        "/graphql": (401, 200), "/backup": (401, 403), "/restore": (401, 403), "/doctor": (401, 403),
        "/metrics": (401, 200), "/healthz": (200, 200), "/": (200, 200), "/static": (200, 200),
        "/mcp": (401, 400), "/import": (401, 403), "/export": (401, 403), "/sparql": (401, 403),
    }  # fmt: skip
    other = issue(service, "other", "ADMIN", spaces=["other"])
    for route in create_app(Endpoint(), service.home).routes:
        if isinstance(route, WebSocketRoute):
            assert route.path == "/graphql"  # the next test has it
            continue
        path = route.path + "/graphiql.js" * isinstance(route, Mount)
        for method in sorted(getattr(route, "methods", {"GET"}) - {"HEAD"}):
            asked = {"params": ASK | {"space": SECRET}, **({"json": ASK} if method == "POST" else {})}
            answers = [
                service.http.request(method, path, headers=headers, **asked)
                for headers in ({}, bearing("x"), bearing(other))
            ]
            assert (answers[0].status_code, answers[2].status_code) == expected[route.path], route.path
            assert answers[0].status_code == answers[1].status_code
            assert all(SECRET not in each.text or each.status_code == 403 for each in answers)
    assert service.http.get("/healthz").json() == {"status": "ok"}
    assert SECRET.encode() not in gzip.decompress(service.http.get("/backup", headers=bearing(other)).content)


def test_a_subscription_needs_a_key_for_its_space_and_ends_with_it(service):
    with pytest.raises(ConnectionClosed, match="4403"):
        Socket(service.url)
    for listen in TRANSPORTS:
        secret, admin = (
            issue(service, listen.__name__, "READ", spaces=["heard"]),
            using(service, service.admin, "heard"),
        )
        revision = admin.record(observations=[{"text": "Before"}])["revision"]
        with listen(service.url, commits(SECRET, afterRevision=0), secret) as answers:
            problem = f"The key '{listen.__name__}' is not for the space '{SECRET}'."
            assert ending(answers) == ([], {"code": "FORBIDDEN", "problem": problem, "advice": "LIST_OWN_SPACES"})
        with (
            listen(service.url, commits("heard"), secret) as answers,
            listen(service.url, commits("heard", where={"subject": "Nobody"}), secret) as idle,
        ):
            admin.observe("During", "me")
            assert revisions(answers, 1) == [revision + 1]
            admin.run(f'mutation {{ revokeKey(key: "{listen.__name__}") {{ name }} }}')
            admin.observe("After", "me")
            assert ending(answers) == ([], {"code": "UNAUTHENTICATED", "afterRevision": revision + 1})
            assert ending(idle) == ([], {"code": "UNAUTHENTICATED", "afterRevision": revision})


def test_a_key_is_rotated_revoked_and_expires_with_each_change_logged(service):
    def works(secret):
        return service.http.post("/graphql", json=ASK, headers=bearing(secret)).status_code == 200

    def brief_key_that_works(name):
        secret = issue(service, name, "READ", expires=(datetime.now(UTC) + timedelta(seconds=3)).isoformat())
        return works(secret) and secret

    names = (f"brief{n}" for n in count())
    brief = eventually(lambda: brief_key_that_works(next(names)), 30)  # on a busy machine, one may expire unused
    first = issue(service, "bot", "WRITE")
    assert works(first)
    with refused("CONFLICT", "is taken"):
        issue(service, "BOT", "READ")
    second = run(service, "key", "rotate", "bot", "--grace", "PT1H")["secret"]
    assert works(first) and works(second)
    third = run(service, "key", "rotate", "bot")["secret"]
    assert not works(first) and not works(second) and works(third)
    run(service, "key", "revoke", "bot")
    with refused("UNAUTHENTICATED", "was revoked"):
        using(service, third, "s").add("Ada", "likes", "tea")
    eventually(lambda: not works(brief))
    log = run(service, "key", "log", "--first", 4)["auditLog"]
    assert [each["action"] for each in log] == ["REVOKE_KEY", "ROTATE_KEY", "ROTATE_KEY", "CREATE_KEY"]
    stored = json.dumps(using(service, service.admin, "s").cypher("MATCH (n:ApiKey|Audit) RETURN n"))
    assert "bot" in stored and not [each for each in (first, second, third) if each[5:] in stored]


def test_a_key_over_its_rate_waits_and_no_other_does(service):
    slow = issue(service, "slow", "READ", rate=60)
    answers = [service.http.post("/graphql", json=ASK, headers=bearing(slow)) for _ in range(75)]
    assert all(each.is_success for each in answers[:60]) and (over := [each for each in answers if each.is_error])
    assert (over[0].status_code, over[0].headers["Retry-After"]) == (429, "1")
    assert service.http.post("/graphql", json=ASK, headers=bearing(service.admin)).is_success
    assert doxa("space", "list", env={"DOXA_URL": service.url, "DOXA_API_KEY": slow}).returncode == 0
    assert "UNAUTHENTICATED" in doxa("space", "list", env={"DOXA_URL": service.url}).stderr


def test_a_second_server_shares_the_keys_and_may_listen_beyond_loopback(service, tmp_path):
    env = {"DOXA_NEO4J_URI": neo4j_of(service).uri, "DOXA_NEO4J_PASSWORD": neo4j_of(service).password}
    with Served(tmp_path, env, "--host", "0.0.0.0") as second:
        named = bearing(issue(service, "roaming", "READ")) | {"Host": "doxa.example"}
        assert second.http.post("/graphql", json=ASK, headers=named).status_code == 200
        assert second.http.post("/graphql", json=ASK).status_code == 401
        run(service, "key", "revoke", "roaming")
        eventually(lambda: second.http.post("/graphql", json=ASK, headers=named).status_code == 401, 10)


def test_without_a_key_it_does_not_listen_beyond_loopback(outside, tmp_path):
    done = doxa("serve", "--host", "0.0.0.0", "--port", 0, "--home", tmp_path, env=outside)
    assert done.returncode == 1 and "doxa key create" in done.stderr


def test_metrics_and_logs_hold_no_text_of_a_caller(service):
    memory = using(service, issue(service, "logged", "WRITE", spaces=[SECRET]), SECRET)
    memory.run(f'mutation {SECRET} {{ {SECRET}: record(space: "{SECRET}", reason: "{SECRET}") {{ revision }} }}')
    memory.send(f"{{ {SECRET} }}", {})
    memory.send(f'{{ space(name: "{SECRET}2") {{ name }} }}', {})
    service.http.get(f"/{SECRET}", headers=bearing(SECRET))
    metrics = service.http.get("/metrics", headers=bearing(service.admin)).text
    assert 'doxa_graphql_seconds_count{field="record"}' in metrics and "doxa_neo4j_up 1.0" in metrics
    assert 'doxa_graphql_errors_total{code="FORBIDDEN"}' in metrics and SECRET not in metrics
    text = service.log.read_text(encoding="utf-8")
    lines = [json.loads(line) for line in text.splitlines() if not line.startswith("Picked up")]
    assert any(line.get("errors") == ["FORBIDDEN"] and line["key"].startswith("key_") for line in lines)
    assert SECRET not in text and service.admin not in text


def test_the_doctor_says_what_is_degraded_and_what_to_do(service, tmp_path):
    checks = {each["name"]: each for each in run(service, "doctor")["checks"]}
    assert [checks[name]["state"] for name in ("java", "jars", "neo4j", "indexes", "spaces")] == ["ok"] * 5
    assert checks["version"]["state"] == checks["words"]["state"] == "ok" and "vectors" not in checks
    assert checks["bolt"]["state"] == "ok" and neo4j_of(service).uri in checks["bolt"]["found"]
    assert checks["models"]["state"] == "degraded" and "DOXA_EMBEDDING_MODEL" in checks["models"]["advice"]
    with Database(neo4j_of(service)) as database:
        Memory(database).tamper("DROP INDEX reply_space")
        assert "Missing: reply_space" in str(run(service, "doctor", status=1))
        prepare(database, 10)
        run(service, "doctor")
    (tmp_path / "file").touch()
    done = doxa("doctor", "--home", tmp_path / "file", env={})
    assert done.returncode == 1 and "failed   disk" in done.stdout


def test_the_commands_for_a_space_its_log_and_its_backup(service, tmp_path):
    run(service, "space", "create", "shop")
    memory = using(service, service.admin, "shop")
    memory.add("Ada", "likes", "tea")
    run(service, "backup", tmp_path / "old", "--space", "shop")
    memory.add("Bo", "likes", "jam")
    assert service.invoke("erase", "entity", "Bo", "--space", "shop", input="n\n").returncode == 1
    assert "Receipt: revision 4" in service.invoke("erase", "entity", "Bo", "--space", "shop", input="y\n").stdout
    assert run(service, "rescreen", "--space", "shop")["screened"] == 1
    (tmp_path / "heads").write_text(json.dumps(run(service, "verify")))
    run(service, "space", "drop", "shop", "--yes")
    assert "whole space is gone" in service.invoke("verify", "--heads", tmp_path / "heads").stdout
    (tmp_path / "cut").write_bytes((tmp_path / "old").read_bytes()[:-20])
    assert "cut off" in run(service, "restore", tmp_path / "cut", status=1)["errors"][0]["message"]
    assert run(service, "restore", tmp_path / "old")["spaces"][0]["revision"] == 2
    found = run(service, "verify", "--space", "shop", "--heads", tmp_path / "heads", status=1)
    assert [(each["fault"], each["revision"]) for each in found["spaces"][0]["problems"]] == [("DROPPED", 3)]


def test_its_neo4j_is_private_and_its_home_has_one_server(service):
    java, password = service.java(), service.home / "neo4j" / "password"
    listeners = [each.laddr.ip for each in java.net_connections() if each.status == psutil.CONN_LISTEN]
    assert listeners in (["127.0.0.1"], ["::ffff:127.0.0.1"])
    assert os.name == "nt" or stat.S_IMODE(password.stat().st_mode) == 0o600
    assert len(password.read_text()) > 32 and password.read_text().strip() not in " ".join(java.cmdline())
    assert "dbms.usage_report.enabled=false" in (service.home / "neo4j" / "conf" / "neo4j.conf").read_text()

    using(service, service.admin, "private").add("Ada", "livesIn", "Oslo", 2020)
    done = service.doxa("query", '{ space(name: "private") { revision } }', "--json")
    assert (done.stdout.strip(), done.stderr) == ('{"data": {"space": {"revision": 1}}}', "")
    done = service.doxa("serve", "--port", "0")
    assert done.returncode == 1 and f"at {service.url}" in done.stderr


def test_it_survives_kills_and_a_stop_and_compacting_leaves_no_byte_of_what_was_erased(service, outside):
    """One story, because each part needs the restart that ends the part before it."""
    admin, bolt = service.admin, neo4j_of(service)
    store_what_compacting_must_drop_and_keep(service)

    kill_neo4j_during_100_payments(service)
    java = service.java()
    assert "Stop it first" in service.invoke("compact").stderr
    head = stop_during_a_write(service, admin) | {"revision": 4}
    assert service.process.wait(120) == 0 and ended(java)

    assert files_with("zqxerased", service.home)
    run(service, "compact")
    assert not files_with("zqxerased", service.home)

    with Served(service.home, {}) as second:
        assert neo4j_of(second) == bolt  # its password too
        assert second.http.post("/graphql", json=ASK).status_code == 401
        assert len(using(second, admin, "payments").claims()) == 101
        assert not using(second, admin, "kept").verify(head=head)
        vectors = "MATCH (p:Passage {space: $space}), (m:Model {id: p.model}) RETURN p.vector2"
        assert using(second, admin, SECRET).cypher(vectors) == [[[0.5, -0.25]]]
        java = second.java()
        second.process.kill()
        eventually(lambda: ended(java))

    with Served(service.home, outside) as third:  # the killed server has left nothing in the home that stops the next
        assert third.invoke("space", "list").returncode == 0


def files_with(word, home):
    return [path for path in home.rglob("*") if path.is_file() and word.encode() in path.read_bytes()]


def store_what_compacting_must_drop_and_keep(server):
    """The first is an erased word, and the second many claims and a vector."""
    memory = using(server, server.admin, "kept")
    memory.mutate("erase", target={"observation": memory.observe("A zqxerased word, and more. " * 20, "diary")})
    memory.record(*(said("Ada", "likes", f"thing {n}") for n in range(1500)), select="revision")
    add_vector = """CREATE (:Model {id: 'm', name: 'm', size: 2, probe: [1.0], adopted: datetime()})
        WITH 1 AS one MATCH (p:Passage {space: $space}) SET p.model = 'm'
        WITH p CALL db.create.setNodeVectorProperty(p, 'vector2', [0.5, -0.25])"""
    with Database(neo4j_of(server)) as database:
        Memory(database, SECRET).tamper(add_vector)


def kill_neo4j_during_100_payments(server):
    """Retried with their keys, each is stored once."""
    memory, java, codes = using(server, server.admin, "payments"), server.java(), []
    memory.add("Ada", "livesIn", "Oslo", 2020)

    def pay(n):
        try:
            return memory.record(said("Ada", "paid", value=n), idempotencyKey=str(n), select="revision")
        except Refused as error:
            codes.append(error.code)

    with ThreadPoolExecutor(4) as pool:
        payments = [pool.submit(eventually, lambda n=n: pay(n)) for n in range(100)]
        payments[10].result()
        java.kill()
        eventually(lambda: server.http.get("/healthz").status_code == 503)
        assert sorted(each.result()["revision"] for each in payments) == list(range(2, 102))
    assert set(codes) == {"UNAVAILABLE"}


def stop_during_a_write(server, admin):
    """Gives the hash of the write's commit. A lock holds the write up until the server has begun to stop."""
    memory = using(server, admin, "kept")
    memory.record(said("Ada", "likes", "tea"), dryRun=True)  # Neo4j plans now, and not in the time that a stop allows
    with Database(neo4j_of(server)) as database, ThreadPoolExecutor() as pool:
        with locked(Memory(database, "kept")):
            writing = pool.submit(memory.record, said("Ada", "likes", "tea"), select="hash")
            eventually(lambda: "doxa_open_requests 2.0" in server.http.get("/metrics", headers=bearing(admin)).text)
            server.process.terminate()
            eventually(lambda: not server.ready())
        return writing.result()
