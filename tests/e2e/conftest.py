"""Server processes and real models. Only the tests in this folder can ask for them."""

from contextlib import ExitStack, closing, suppress

import pytest
from filelock import FileLock, Timeout

from doxa.models.runner import Runner
from doxa.store.jars import ensure_jars, pinned_jars
from doxa.store.settings import cache_folder
from tests.support.processes import Served


@pytest.fixture(scope="session")
def jars():
    """With that lock taken, no server archives Neo4j's classes, which takes longer than it would save here."""
    folder = ensure_jars(cache_folder(), pinned_jars())
    with ExitStack() as stack:
        with suppress(Timeout):  # the other worker has it
            stack.enter_context(FileLock(folder / "classes.lock", blocking=False))
        yield folder


@pytest.fixture(scope="session")
def runner():
    """One process for all tests, which so load each model once."""
    with closing(Runner()) as runner:
        yield runner


@pytest.fixture(scope="session")
def outside(database):
    """The settings that point a Doxa process at the shared Neo4j."""
    return {"DOXA_NEO4J_URI": database.address.uri, "DOXA_NEO4J_PASSWORD": database.address.password}


@pytest.fixture(scope="session")
def served(tmp_path_factory, outside):
    with Served(tmp_path_factory.mktemp("home"), outside, "--demo") as server:
        yield server
