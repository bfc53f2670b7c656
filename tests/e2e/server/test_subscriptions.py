"""A subscription to a server in another process."""

import pytest

from tests.support.listening import TRANSPORTS, commits
from tests.support.memory import Memory, said


@pytest.fixture
def ada(memory):
    memory.record(said("Ada", "livesIn", "Oslo", 2020), said("Ada", "goesToGym", "Pump", 2021))
    return memory


@pytest.mark.parametrize("listen", TRANSPORTS)
def test_a_commit_from_another_process_is_one_message_with_its_cascade(served, ada, listen):
    with listen(served.url, commits(ada.space, "revision agent changed { object { name } validUntil }")) as answers:
        ada.record(said("Ada", "livesIn", "Rome", 2023), agent="mover")
        ada.record(said("Ada", "livesIn", "Bern", 2024), dryRun=True)
        Memory(None, ada.space, served.send).observe("Hello", "me")
        moved, hello = next(answers)["data"]["commits"], next(answers)["data"]["commits"]
    ended = {each["object"]["name"]: each["validUntil"] for each in moved["changed"]}
    assert ended == {"Oslo": "2023-01-01T00:00:00Z", "Pump": "2023-01-01T00:00:00Z", "Rome": None}
    assert (moved["revision"], moved["agent"], hello) == (2, "mover", {"revision": 3, "agent": "local", "changed": []})
