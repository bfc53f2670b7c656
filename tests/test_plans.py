"""Neo4j's query plans are renewed in the background, so that no request waits for that."""

import uuid

import pytest

from doxa.store import plans
from doxa.store.database import Database
from tests.memory import Memory, said

READ = "CYPHER 25 RETURN $p.word"
SKIPPING = "CYPHER 25 replan=skip RETURN $p.word"


class Watched:
    """The plans of a real database, on a clock that the test moves."""

    def __init__(self, database):
        self.database, self.now, self.sent = database, 0, []
        self.plans = database.plans = plans.Plans(self._send, lambda: self.now)

    def _send(self, statement):
        self.sent.append((statement, worked := self.database.attempt(statement)))
        return worked

    def renew(self, after=0):
        self.now, self.sent = self.now + after, []
        self.plans.renew(lambda _: False)
        return self.sent


@pytest.fixture
def watched(database, monkeypatch):
    monkeypatch.setattr(plans, "ROUND_SECONDS", 3600)
    with Database(database.address) as own:
        watched = Watched(own)
        with watched.plans.renewed():
            yield watched


def test_a_request_takes_the_plan_as_it_is_only_while_that_is_being_checked(watched, database):
    wording = watched.plans.wording
    assert [wording(READ), wording(READ)] == [READ, SKIPPING]
    assert watched.renew(2 * plans.TRUSTED_SECONDS) == [("CYPHER 25 EXPLAIN RETURN $p.word", True)]
    assert wording(READ) == SKIPPING
    assert watched.renew(plans.FOLLOWED_SECONDS + 1) == []
    assert [wording(READ), wording(READ)] == [READ, SKIPPING]
    assert [database.plans.wording(READ), database.plans.wording(READ)] == [READ, READ]


def test_a_check_that_fails_does_not_count(watched):
    watched.plans.wording(broken := "CYPHER 25 RETURN nothing")
    assert [worked for _, worked in watched.renew(2 * plans.TRUSTED_SECONDS)] == [False]
    assert watched.plans.wording(broken) == broken


def test_the_statements_of_real_work_can_be_checked_and_that_stores_nothing(watched):
    memory = Memory(watched.database)
    for town, year in (("Oslo", 2020), ("Rome", 2023), ("Bern", 2024)):
        memory.record(said("Ada", "livesIn", town, year), observations=[{"text": f"Ada moved to {town}."}])
        assert town in str(memory.recall("Where does Ada live?", trace=False))
    before = memory.stored()
    assert len(sent := watched.renew()) > 8 and all(worked for _, worked in sent)
    assert memory.stored() == before


def test_neo4j_gives_requests_the_plan_that_explain_has_made(database):
    """The tests' Neo4j never finds a plan due, so this forces it."""
    label = f"Counted{uuid.uuid4().hex}"
    statement = f"MATCH (n:{label}) RETURN n"

    def estimate(options):
        with database.session() as session:
            return session.run(f"CYPHER 25 {options} EXPLAIN {statement}").consume().plan["args"]["EstimatedRows"]

    def create(count):
        database.driver.execute_query(f"UNWIND range(1, {count}) AS _ CREATE (:{label})")

    try:
        create(20)
        assert estimate("") == 20
        create(480)
        assert [estimate(each) for each in ("replan=skip", "replan=force", "replan=skip")] == [20, 500, 500]
    finally:
        database.driver.execute_query(f"MATCH (n:{label}) DELETE n")
