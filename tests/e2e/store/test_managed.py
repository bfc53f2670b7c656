"""The stores and settings that Doxa refuses. server/test_service.py has the life of the Neo4j that it runs."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from doxa.core.errors import DoxaError
from doxa.store.class_archive import ClassArchive
from doxa.store.database import Database
from doxa.store.managed import ManagedNeo4j
from doxa.store.migration import migrations, prepare
from tests.support.memory import Memory
from tests.support.processes import ended


def schema_of(database):
    """Without the vector index, which no migration makes. The shared store gets it when a test loads a model."""
    query = "SHOW INDEXES YIELD type, createStatement WHERE type <> 'VECTOR' RETURN createStatement"
    with database.session() as session:
        return sorted(session.run(query).value())


def classes_are_archived_for_the_next_start(neo4j, folder):
    """In a folder of its own, and only the first classes, since all would take half a minute."""
    (jars := folder / "jars").mkdir()
    archive, listed = ClassArchive(jars, folder), neo4j._archive._list
    assert archive.flags() == ["-XX:DumpLoadedClassList=logs/classes.txt"]
    (folder / "logs").mkdir()
    (folder / "logs/classes.txt").write_bytes(listed.read_bytes()[:60_000])
    (outdated := jars / "classes-earlier.jsa").touch()
    archive.make(neo4j._java)
    assert not outdated.exists() and archive.path.exists()
    assert subprocess.run([*neo4j._java, *archive.flags(), "-Xshare:on", "-version"], check=False).returncode == 0
    archive.path.chmod(0o600)
    archive.path.write_bytes(archive.path.read_bytes()[:-100_000])  # Java then goes without
    assert subprocess.run([*neo4j._java, *archive.flags(), "-version"], check=False).returncode == 0


def test_foreign_and_newer_stores_are_refused_and_migrations_can_be_repeated(tmp_path, jars, database):
    orphan = ManagedNeo4j(tmp_path, jars)
    orphan._archive.path = tmp_path / "none.jsa"  # so that it lists its classes
    with orphan, Database(orphan.address) as fresh:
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

        classes_are_archived_for_the_next_start(orphan, tmp_path)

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
