"""Neo4j's query plans are renewed in the background, so that requests do not wait for that."""

import uuid

import pytest

from doxa.store import plans
from doxa.store.database import Database
from doxa.store.plans import Plan
from tests.support.memory import Memory, said

READ = "CYPHER 25 RETURN $p.word"
SKIPPING = "CYPHER 25 replan=skip RETURN $p.word"


class Watched:
    """The plans of a real database, on a clock that the test moves."""

    def __init__(self, database, newly_started=False):
        self.database, self.now, self.sent = database, 0, []
        self.plans = database.plans = plans.Plans(self._check, newly_started, lambda: self.now)
        self.plans.renewing = True

    def _check(self, plan):
        self.sent.append((plan, worked := self.database.check_plan(plan)))
        return worked

    def renew(self, after=plans.ROUND_SECONDS):
        self.now, self.sent = self.now + after, []
        self.plans.renew(lambda _: False)
        return self.sent


@pytest.fixture
def watched(database):
    with Database(database.address) as own:
        yield Watched(own)


def test_a_request_takes_the_plan_as_it_is_only_while_that_is_being_checked(watched, database):
    wording = watched.plans.wording
    assert [wording(READ), wording(READ)] == [READ, SKIPPING]
    assert watched.renew(2 * plans.TRUSTED_SECONDS) == [(Plan(READ), True)]
    assert watched.renew() == [] and len(watched.renew(plans.TRUSTED_SECONDS / 2)) == 1
    assert wording(READ) == SKIPPING
    assert watched.renew(plans.FOLLOWED_SECONDS + 1) == []
    assert [wording(READ), wording(READ)] == [READ, SKIPPING]
    assert [database.plans.wording(READ), database.plans.wording(READ)] == [READ, READ]


def test_a_neo4j_that_has_just_started_has_no_old_plan_to_check(watched):
    assert Watched(watched.database, newly_started=True).plans.wording(READ) == SKIPPING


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
    assert len(sent := watched.renew(plans.TRUSTED_SECONDS)) > 5 and all(worked for _, worked in sent)
    assert {plan.after_changes for plan, _ in sent} == {True, False}
    assert memory.stored() == before


@pytest.mark.parametrize("after_changes", [False, True])
def test_the_plan_that_is_renewed_is_the_one_that_a_request_runs(watched, monkeypatch, after_changes):
    """The tests' Neo4j never finds a plan due, so this forces it. A plan shows its age by the rows that it expects."""
    database, label = watched.database, f"Counted{uuid.uuid4().hex}"
    body = f"MATCH (n:{label}) RETURN n, $p.words"
    monkeypatch.setattr("doxa.store.database.explained", lambda each: each.replace("25", "25 replan=force EXPLAIN", 1))

    def expected():
        with session.begin_transaction() as transaction:
            if after_changes:
                transaction.run("CREATE ()").consume()
            plan = transaction.run(f"CYPHER 25 replan=skip EXPLAIN {body}", p={"words": ["any"]}).consume().plan
            transaction.rollback()
        return plan["args"]["EstimatedRows"]

    with database.session() as session, database.connect() as connection:
        try:
            session.run(f"UNWIND range(1, 20) AS _ CREATE (:{label})").consume()
            with connection.transaction():
                if after_changes:
                    connection.run("CREATE ()")
                connection.run(f"CYPHER 25 {body}", words=["some"])
            session.run(f"UNWIND range(1, 480) AS _ CREATE (:{label})").consume()
            assert expected() == 20
            watched.renew(plans.TRUSTED_SECONDS)
            assert expected() == 500
        finally:
            session.run(f"MATCH (n:{label}) DELETE n").consume()
