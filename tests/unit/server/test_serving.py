"""A start that has to wait for Neo4j."""

import logging

from doxa.store.database import TimedOut
from doxa.store.retries import retry_timeouts


def test_a_start_waits_for_a_slow_neo4j_and_says_for_what(caplog):
    answers = [TimedOut(), TimedOut(), "done"]

    def step():
        if isinstance(answer := answers.pop(0), Exception):
            raise answer
        return answer

    with caplog.at_level(logging.WARNING):
        assert retry_timeouts("read the keys", step) == "done"
    assert [each.startswith("Still waiting for Neo4j to read the keys") for each in caplog.messages] == [True] * 2
