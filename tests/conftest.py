"""The tests in db/ and e2e/ share one real Neo4j, started here, and each works in a space of its own."""

import faulthandler
import os
import re
import tempfile
import threading
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import doxa
from doxa.queries.files import cypher
from doxa.store.database import Connection, Database
from doxa.store.jars import ensure_jars, pinned_jars
from doxa.store.managed import ManagedNeo4j
from doxa.store.migration import prepare
from doxa.store.settings import Address, cache_folder
from tests.support.memory import Memory, said

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

for name in [name for name in os.environ if name.startswith("DOXA_")]:
    if name not in ("DOXA_CACHE", "DOXA_MAVEN_MIRROR"):
        del os.environ[name]  # a developer's own settings must never point a test at real data
os.environ["DOXA_EMBEDDING_MODEL"] = "none"  # a store has one model at a time, and the tests of recall choose it
os.environ["DOXA_WORKER"] = "off"  # else a server would consolidate the spaces of other tests


# No JVM here lives long enough to repay the optimising compiler, which would take a core to itself.
# The jars are checked by their hashes, so their bytecode need not be verified at each start too.
os.environ["JAVA_TOOL_OPTIONS"] = (
    "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmn256m -XX:ReservedCodeCacheSize=256m -XX:MetaspaceSize=512m "
    "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)


@cache
def started(config):
    stack = ExitStack()
    config.add_cleanup(stack.close)
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    neo4j = ManagedNeo4j(folder, ensure_jars(cache_folder(), pinned_jars()))
    (folder / "neo4j/conf/extra.conf").write_text("dbms.cypher.min_replan_interval=24h")
    address = stack.enter_context(neo4j).address
    with Database(address) as database:
        prepare(database, 120)
        settle_plans(database)
    return address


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


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    """With several workers, the process that runs them starts Neo4j for all."""
    if node.config.args != ["tests/unit"]:
        address = started(node.config)
        node.workerinput["neo4j"] = [address.uri, address.user, address.password, address.database]


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that the workers finish together."""
    slow = ("managed", "service", "belief_machine", "state_machine", "recall", "operator")
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in slow)


@pytest.fixture(scope="session")
def database(pytestconfig):
    given = getattr(pytestconfig, "workerinput", {}).get("neo4j")
    with Database(Address(*given) if given else started(pytestconfig)) as database:
        yield database


@pytest.fixture
def memory(database):
    return Memory(database)


@pytest.fixture
def statements(monkeypatch):
    """The statements that the test sends, without those that depend on timing.

    Those are background work, and the check that a slow request makes for a drop of its space.
    """
    sent, run, own = [], Connection.run, threading.current_thread()

    def noted(connection, statement, /, **parameters):
        if threading.current_thread() is own and statement != cypher("space_state"):
            sent.append(statement)
        return run(connection, statement, **parameters)

    monkeypatch.setattr(Connection, "run", noted)
    return sent


@pytest.fixture
def watchdog(capfd):
    """Ends the run, showing where each thread stands, if the test hangs."""
    with capfd.disabled():
        terminal = os.dup(2)
    faulthandler.dump_traceback_later(3 * settings().max_examples, exit=True, file=terminal)
    yield
    faulthandler.cancel_dump_traceback_later()
    os.close(terminal)
