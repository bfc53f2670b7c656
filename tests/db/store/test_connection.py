"""Reads that Neo4j begins ahead of their turn."""

import time
import uuid

import pytest

from doxa.core.access import Caller, Scope
from doxa.core.errors import DoxaError

CLOCK = "RETURN $p.word, datetime.realtime().epochMillis"
HEADS = "MATCH (s:Space {name: $p.space}) RETURN count(s)"


def test_only_the_same_read_gets_the_rows_and_only_once(database):
    with database.connect() as connection, connection.ahead(CLOCK, word="early"):
        time.sleep(0.3)
        (other,), (early,), (again,) = (connection.run(CLOCK, word=word) for word in ("other", "early", "early"))
    assert (other[0], early[0], again[0]) == ("other", "early", "early")
    assert early[1] < other[1] <= again[1]


def test_a_read_that_nobody_takes_is_dropped_with_its_error(database):
    with database.connect() as connection:
        with connection.ahead("UNWIND [1, 0] AS n RETURN 1 / n"):
            pass
        with connection.ahead(CLOCK, word="dropped"):
            ((_, inside),) = connection.run(CLOCK, word="other")
        assert connection.run(CLOCK, word="dropped")[0][1] >= inside


def test_it_sees_the_open_transaction(database):
    space = uuid.uuid4().hex
    with database.connect() as connection:
        connection.begin()
        connection.run("CREATE (:Space {name: $p.space})", space=space)
        with connection.ahead(HEADS, space=space):
            assert connection.run(HEADS, space=space)[0][0] == 1


def test_it_keeps_a_caller_to_its_spaces(database):
    with database.connect(Caller("guest", Scope.READ, ("own",))) as connection, pytest.raises(DoxaError, match="other"):
        connection.ahead(HEADS, space="other").__enter__()
