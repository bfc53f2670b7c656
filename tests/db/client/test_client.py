"""The client's documents, sent with a key that is not an admin's."""

import pytest

from doxa import Commit
from doxa.client import retries
from doxa.client.shapes import read, selection

pytestmark = pytest.mark.usefixtures("watchdog")


def test_a_key_that_is_no_admins_can_read_an_erasure(memory):
    memory.mutate("erase", target={"claim": memory.add("Ada", "livesIn", "Oslo")})
    query = f'{{ space(name: "{memory.space}") {{ commits(first: 1) {selection(Commit)} }} }}'
    (commit,) = retries.data_of(memory.acting_as("reader", "READ").send(query, {}))["space"]["commits"]
    assert (read(Commit, commit).erasure.claims, read(Commit, commit).erasure.copies) == (1, None)
