"""The Neo4j that the tests share. Most of its time goes on planning, so it is set up to plan each statement once."""

import re
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import doxa
from doxa.store.database import Database
from doxa.store.jars import ensure_jars, pinned_jars
from doxa.store.managed import ManagedNeo4j
from doxa.store.migration import prepare
from doxa.store.settings import cache_folder
from tests.support.memory import Memory, said

SETTINGS = """
dbms.cypher.min_replan_interval=24h
server.memory.query_cache.per_db_cache_num_entries=10000
db.checkpoint.interval.time=1h
internal.cypher.expression_engine=INTERPRETED
"""
JAVA_FLAGS = [
    "-Xms2g",
    "-Xmn1g",
    "-XX:TieredStopAtLevel=4",
    "-XX:Tier4InvocationThreshold=50000",
    "-XX:Tier4MinInvocationThreshold=6000",
    "-XX:Tier4CompileThreshold=150000",
    "-XX:Tier4BackEdgeThreshold=400000",
]
"""This JVM lives long enough to repay the optimising compiler, if that waits for ten times the usual calls."""


@contextmanager
def shared_neo4j():
    """Gives its address."""
    with TemporaryDirectory() as folder:
        neo4j = ManagedNeo4j(Path(folder), ensure_jars(cache_folder(), pinned_jars()))
        neo4j._java += JAVA_FLAGS
        Path(folder, "neo4j/conf/extra.conf").write_text(SETTINGS)
        with neo4j:
            with Database(neo4j.address) as database:
                prepare(database, 120)
                settle_plans(database)
            yield neo4j.address


def settle_plans(database):
    """Planning again as the store grows took half of Neo4j's time. So it plans once, on a store that is not empty."""
    create_tokens(database)
    claims = [said(f"P{n % 50}", "livesIn", f"T{n}", 1000 + n) for n in range(300)]
    observations = [{"text": f"Note {n}", "key": str(n), "claims": [each]} for n, each in enumerate(claims)]
    Memory(database).record(observations=observations, select="revision")
    database.driver.execute_query("CALL db.prepareForReplanning()")


def create_tokens(database):
    """Neo4j also plans a statement again whenever a label, type or property in it first comes into use."""
    text = " ".join(path.read_text() for path in Path(doxa.__file__).parent.rglob("*.cypher"))
    for procedure, pattern in {
        "createLabel": r"[:|]([A-Z][a-z]\w*)",
        "createRelationshipType": r"[:|]([A-Z_]{2,})\b",
        "createProperty": r"(?<=\.)[a-z]\w*|\b[a-z]\w*(?=:)",
    }.items():
        names = sorted(set(re.findall(pattern, text)))
        database.driver.execute_query(f"UNWIND $names AS name CALL db.{procedure}(name)", names=names)
