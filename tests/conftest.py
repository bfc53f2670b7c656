"""The tests in db/ and e2e/ share one real Neo4j, started here, and each works in a space of its own."""

import faulthandler
import gc
import json
import os
import sys
import tempfile
import threading
import traceback
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from doxa.queries.cypher_files import cypher
from doxa.store.database import Connection, Database
from doxa.store.settings import Address, write_private
from tests.support.memory import Memory
from tests.support.processes import eventually
from tests.support.schedule import Scheduler, rank
from tests.support.shared_neo4j import shared_neo4j

gc.set_threshold(100_000, 50)  # collecting the tests, and most tests, make many objects and few cycles

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

for name in [name for name in os.environ if name.startswith("DOXA_")]:
    if name not in ("DOXA_CACHE", "DOXA_MAVEN_MIRROR"):
        del os.environ[name]  # a developer's own settings must never point a test at real data
os.environ["DOXA_EMBEDDING_MODEL"] = "none"  # a store has one model at a time, and the tests of recall choose it
os.environ["DOXA_WORKER"] = "off"  # else a server would consolidate the spaces of other tests
os.environ["OMP_NUM_THREADS"] = "1"  # the other cores are busy, and a thread of torch spins while it waits for one

# Neo4j syncs its log at every commit. In memory that costs nothing, and a killed process loses no more than on a disk.
if sys.platform == "linux" and "TMPDIR" not in os.environ and os.access("/dev/shm", os.W_OK):
    shm = os.statvfs("/dev/shm")
    if shm.f_bavail * shm.f_frsize > 8 * 2**30 and not shm.f_flag & os.ST_NOEXEC:
        os.environ["TMPDIR"] = tempfile.tempdir = "/dev/shm"

# Only the shared JVM lives long enough to repay the optimising compiler, and it has flags of its own for that.
# The jars are checked by their hashes, so their bytecode need not be verified at each start too.
os.environ["JAVA_TOOL_OPTIONS"] = (
    "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmn256m -XX:ReservedCodeCacheSize=256m -XX:MetaspaceSize=512m "
    "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
) + (" -XX:+UseTransparentHugePages" if sys.platform == "linux" else "")


@cache
def started(config):
    """Starts the shared Neo4j, for as long as the run lasts, and gives its address."""
    stack = ExitStack()
    config.add_cleanup(stack.close)
    return stack.enter_context(shared_neo4j())


@cache
def starting(config):
    """Starts it on a thread, and gives the file that will hold its address, or else why it did not start."""
    stack = ExitStack()
    config.add_cleanup(stack.close)
    file = Path(stack.enter_context(tempfile.TemporaryDirectory()), "neo4j.json")

    def start():
        try:
            address = stack.enter_context(shared_neo4j())
            outcome = {"address": [address.uri, address.user, address.password, address.database]}
        except Exception:  # noqa: BLE001 - the workers report it
            outcome = {"failure": traceback.format_exc()}
        write_private(file, json.dumps(outcome))

    thread = threading.Thread(target=start)
    thread.start()
    config.add_cleanup(thread.join)  # cleanups run in reverse, so this comes before the stop
    return file


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    """With several workers, the process that runs them starts Neo4j for all, while they collect their tests."""
    if not all(each.startswith("tests/unit") for each in node.config.args):
        node.workerinput["neo4j"] = str(starting(node.config))


@pytest.fixture(scope="session")
def database(pytestconfig):
    announcement = getattr(pytestconfig, "workerinput", {}).get("neo4j")
    with Database(announced(Path(announcement)) if announcement else started(pytestconfig)) as database:
        yield database


def announced(file):
    eventually(file.exists, 1800)  # the first run has to download Neo4j
    outcome = json.loads(file.read_text(encoding="utf-8"))
    if "failure" in outcome:
        pytest.fail(outcome["failure"], pytrace=False)
    return Address(*outcome["address"])


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    return Scheduler(config, log) if config.getoption("dist") == "loadfile" else None


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: rank(item.nodeid))


def pytest_collection_finish():
    """As in Doxa's server. Otherwise the garbage collector scans all that was imported, over and over."""
    gc.freeze()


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
    faulthandler.dump_traceback_later(6 * settings().max_examples, exit=True, file=terminal)
    yield
    faulthandler.cancel_dump_traceback_later()
    os.close(terminal)
