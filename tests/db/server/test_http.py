"""What a caller is told of an unexpected error."""

import json

import pytest

from doxa.queries import snapshot
from doxa.server import logs
from tests.support.memory import Refused


def test_an_unexpected_error_tells_the_caller_nothing(memory, monkeypatch, caplog):
    monkeypatch.setattr(snapshot, "read_head", lambda *_: {}["a secret"])
    with pytest.raises(Refused) as caught:
        memory.claims()
    assert caught.value.code == "INTERNAL" and "secret" not in str(caught.value)
    logged = json.loads(logs.JsonLines().format(caplog.records[-1]))
    assert logged["exception"] == "KeyError" and "snapshot.py" in str(logged["trace"]) and "secret" not in str(logged)
