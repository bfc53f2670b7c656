"""`doxa extract --model`, against a mock of a model's endpoint."""

import json

import pytest

from tests.support.chat_mock import HOME, TEXT, mock_model, proposing, saying, tell
from tests.support.memory import Memory
from tests.support.processes import Served


@pytest.fixture
def model(monkeypatch):
    with mock_model(monkeypatch) as mock:
        yield mock


def test_the_command_says_what_failed_and_a_second_run_finishes(model, outside, tmp_path):
    with Served(tmp_path, outside) as server:
        memory = Memory(None, send=server.send)
        failing, _ = tell(memory, "Hello.", TEXT, session="s")
        model.answer(saying(None, refusal="No\x1b[2J"), proposing(HOME, HOME | {"object": "Rome"}))
        done = server.invoke("extract", "--model", "--session", "s", "--space", memory.space)
        assert done.returncode == 1 and f"error [REFUSED]: {failing}" in done.stderr and "run the same" in done.stderr
        assert "Read 1 observation, and added 1 statement." in done.stdout and "\x1b" not in done.stderr
        done = server.invoke("extract", "--model", "--json", "--space", memory.space)
        told = json.loads(done.stdout)
        assert (done.returncode, told["read"], told["readBefore"], told["dropped"]) == (0, 1, 1, {"NOT_QUOTED": 2})
