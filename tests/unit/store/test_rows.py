"""Rows as named tuples."""

from typing import NamedTuple

import neo4j
import pytest

from doxa.store.rows import rows_as


class Home(NamedTuple):
    town: str
    valid_from: int


def test_records_whose_columns_match_become_values():
    assert rows_as(Home, [neo4j.Record([("town", "Oslo"), ("validFrom", 2020)])]) == [Home("Oslo", 2020)]


@pytest.mark.parametrize(
    "row", [neo4j.Record([("validFrom", 2020), ("town", "Oslo")]), {"town": "Oslo", "validFrom": 2020}]
)
def test_columns_in_another_order_and_maps_are_refused(row):
    with pytest.raises(TypeError):
        rows_as(Home, [row])
