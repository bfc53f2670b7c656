"""Neo4j's query plans are renewed in the background, so that reads do not wait for that."""

import uuid

import pytest

from doxa.store import plans
from doxa.store.database import Database
from tests.support.memory import Memory, said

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
def watched(database):
    with Database(database.address) as own:
        watched = Watched(own)
        watched.plans.renewing = True
        yield watched


def test_a_request_takes_the_plan_as_it_is_only_while_that_is_being_checked(watched, database):
    wording = watched.plans.wording
    assert [wording(READ), wording(READ)] == [READ, SKIPPING]
    assert watched.renew(2 * plans.TRUSTED_SECONDS) == [("CYPHER 25 EXPLAIN RETURN $p.word", True)]
    assert watched.renew(1) == [] and len(watched.renew(plans.TRUSTED_SECONDS / 2)) == 1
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
    assert len(sent := watched.renew()) > 5 and all(worked for _, worked in sent)
    assert memory.stored() == before


def test_no_plan_that_a_request_runs_is_kept_from_being_renewed(watched):
    """The tests' Neo4j never finds a plan due, so this forces it. A plan shows its age by the rows that it expects."""
    database, label = watched.database, f"Counted{uuid.uuid4().hex}"
    body = f"MATCH (n:{label}) RETURN n, $p.words"

    def expected(runner, options, **given):
        return runner.run(f"CYPHER 25 {options} EXPLAIN {body}", p=given).consume().plan["args"]["EstimatedRows"]

    with database.session() as session, database.connect() as connection:
        try:
            session.run(f"UNWIND range(1, 20) AS _ CREATE (:{label})").consume()
            connection.begin()
            connection.run("CREATE ()")
            connection.run(f"CYPHER 25 {body}", words=["some"])
            connection.rollback()
            assert watched.renew() == []
            connection.run(f"CYPHER 25 {body}", words=["some"])
            session.run(f"UNWIND range(1, 480) AS _ CREATE (:{label})").consume()
            assert (expected(session, "replan=skip"), expected(session, "replan=force")) == (20, 500)
            assert expected(session, "replan=skip", words=["some"]) == 500
            with session.begin_transaction() as transaction:
                transaction.run("CREATE ()").consume()
                assert expected(transaction, "replan=skip") == 20  # which is why transactions are left to Neo4j
                transaction.rollback()
        finally:
            session.run(f"MATCH (n:{label}) DELETE n").consume()
