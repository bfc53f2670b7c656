"""All tests share one real Neo4j, started here, and each works in a space of its own."""

import os

import pytest
from hypothesis import HealthCheck, settings

from doxa.store.database import Database
from doxa.store.jars import ensure_jars, pinned_jars
from doxa.store.managed import ManagedNeo4j
from doxa.store.migration import prepare
from doxa.store.settings import cache_folder
from tests.memory import Memory
from tests.processes import Served

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

for name in [name for name in os.environ if name.startswith("DOXA_")]:
    if name not in ("DOXA_CACHE", "DOXA_MAVEN_MIRROR"):
        del os.environ[name]  # a developer's own settings must never point a test at real data


@pytest.fixture(scope="session")
def jars():
    return ensure_jars(cache_folder(), pinned_jars())


@pytest.fixture(scope="session")
def neo4j(tmp_path_factory, jars):
    with ManagedNeo4j(tmp_path_factory.mktemp("neo4j"), jars) as managed:
        yield managed


@pytest.fixture(scope="session")
def database(neo4j):
    with Database(neo4j.address) as database:
        prepare(database, 120)
        yield database


@pytest.fixture
def memory(database):
    return Memory(database)


@pytest.fixture(scope="session")
def outside(database):
    """The settings that point a Doxa process at the shared Neo4j."""
    return {"DOXA_NEO4J_URI": database.address.uri, "DOXA_NEO4J_PASSWORD": database.address.password}


@pytest.fixture(scope="session")
def served(tmp_path_factory, outside):
    with Served(tmp_path_factory.mktemp("home"), outside, "--demo") as server:
        yield server
