"""The tests in this folder need no Neo4j, browser or torch. `python3 run.py test --fast` runs them."""

import pytest


@pytest.fixture(scope="session")
def database():
    pytest.fail("A test that needs Neo4j belongs in tests/db or tests/e2e.", pytrace=False)
