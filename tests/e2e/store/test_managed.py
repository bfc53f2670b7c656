"""The life of the Neo4j that Doxa runs, and the stores that it refuses."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from doxa.core.errors import DoxaError
from doxa.store.database import Database
from doxa.store.managed import ManagedNeo4j
from doxa.store.migration import migrations, prepare
from tests.support.memory import Memory, Refused, said
from tests.support.processes import Served, eventually


def java_of(server):
    (java,) = (each for each in psutil.Process(server.process.pid).children(recursive=True) if "java" in each.name())
    return java


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_it_is_private_survives_kills_and_stops_with_doxa(tmp_path, jars):
    home = tmp_path / "a home with spaces, é and 京"
    with Served(home, {}) as server:
        memory, java = Memory(None, send=server.send), java_of(server)
        memory.add("Ada", "livesIn", "Oslo", 2020)

        listeners = [each.laddr.ip for each in java.net_connections() if each.status == psutil.CONN_LISTEN]
        assert listeners in (["127.0.0.1"], ["::ffff:127.0.0.1"])
        password = home / "neo4j" / "password"
        assert os.name == "nt" or stat.S_IMODE(password.stat().st_mode) == 0o600
        assert len(password.read_text()) > 32 and password.read_text().strip() not in " ".join(java.cmdline())
        assert "dbms.usage_report.enabled=false" in (home / "neo4j" / "conf" / "neo4j.conf").read_text()

        done = server.doxa("query", f'{{ space(name: "{memory.space}") {{ revision }} }}', "--json")
        assert (done.stdout.strip(), done.stderr) == ('{"data": {"space": {"revision": 1}}}', "")
        done = server.doxa("serve", "--port", "0")
        assert done.returncode == 1 and f"at {server.url}" in done.stderr

        # Neo4j dies while writes are under way. Retried with their keys, each is stored once.
        codes = []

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

        java = java_of(server)
        server.process.kill()
        eventually(lambda: ended(java))

    with Served(home, {}) as server:
        memory.send, java = server.send, java_of(server)
        assert len(memory.claims()) == 101
    assert server.process.returncode == 0 and ended(java)


def schema_of(database):
    with database.session() as session:
        return sorted(session.run("SHOW INDEXES YIELD createStatement").value())


def test_foreign_and_newer_stores_are_refused_and_migrations_can_be_repeated(tmp_path, jars, database):
    with ManagedNeo4j(tmp_path, jars) as orphan, Database(orphan.address) as fresh:
        run = fresh.driver.execute_query
        run("CREATE (:Movie)")
        untouched = schema_of(fresh)
        with pytest.raises(DoxaError, match="not Doxa's"):
            prepare(fresh, 60)
        assert schema_of(fresh) == untouched
        run("MATCH (n) DELETE n")

        first = migrations()[0]
        for statement in first[: len(first) // 2]:  # as a start that was interrupted leaves it
            run(statement)
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda _: prepare(fresh, 60), range(2)))
        assert schema_of(fresh) == schema_of(database)
        Memory(fresh).add("Ada", "livesIn", "Oslo")

        prepare(fresh, 60, [*migrations(), ["CREATE INDEX later IF NOT EXISTS FOR (n:Later) ON (n.id)"]])
        assert len(schema_of(fresh)) == len(schema_of(database)) + 1
        with pytest.raises(DoxaError, match=f"format {len(migrations()) + 1}, from a newer Doxa"):
            prepare(fresh, 60)

        # A Neo4j left over from an earlier Doxa is stopped before the next one starts.
        orphan._stopping.set()
        left_over = orphan.processes()
        ManagedNeo4j(tmp_path, jars)._stop_leftovers()
        assert len(left_over) == 2 and all(map(ended, left_over))


def test_settings_that_would_hide_neo4j_from_doxa_are_refused(tmp_path, jars):
    neo4j = ManagedNeo4j(tmp_path, jars)
    (tmp_path / "neo4j/conf/extra.conf").write_text("server.bolt.listen_address = 127.0.0.1:7687")
    with pytest.raises(DoxaError, match="Take that line out"), neo4j:
        pass
