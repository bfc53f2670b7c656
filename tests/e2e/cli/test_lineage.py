"""`doxa explain`, with the other commands that look at one claim."""

import json

from tests.support.memory import said


def test_the_commands(served, memory):
    def doxa(*arguments, status=0):
        done = served.invoke(*arguments, "--space", memory.space)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    quoted = said("Ada", "livesIn", "Oslo", 2020, quote="in Oslo \x1b[31m")
    oslo = memory.record(observations=[{"text": "I live in Oslo \x1b[31m", "source": "chat", "claims": [quoted]}])[
        "claims"
    ][0]["id"]
    memory.mutate("support", claim=oslo, by=memory.add("Ada", "likes", "Snow"), reason="It snows there")
    assert "1 claim changed" in doxa("trust", "chat", "--set", "0.8")
    doxa("trust", "spam", "--untrusted")
    assert [each["trust"] for each in json.loads(doxa("trust", "--json"))["sources"]] == [0.8, 0.5, 0.1]
    assert "nothing to learn" in doxa("trust", "--learn")

    rome = memory.add("Ada", "livesIn", "Rome", 2023, source="spam")
    assert f"{rome}  QUARANTINE\n  Ada livesIn Rome from 2023-01-01\n" in doxa("review")
    assert "would change" in doxa("review", "accept", rome, "--dry-run")
    doxa("review", "accept", rome, "--reason", "She told me")
    assert "Nothing waits" in doxa("review") and "NOT_FOUND" in doxa("review", "reject", rome, status=1)
    doxa("review", "accept", status=2)

    tree = doxa("explain", oslo)
    assert (
        tree.startswith(f"Ada livesIn Oslo from 2020-01-01 until 2023-01-01 [{oslo}] SUPPORTED") and "\x1b" not in tree
    )
    for part in (
        '"in Oslo ',
        "└─ +0.50 Ada likes Snow",
        "It snows there",
        "Superseded by: Ada livesIn Rome",
        "She told me",
        "NOT MET",
    ):
        assert part in tree
    assert json.loads(doxa("explain", oslo, "--revision", "1", "--json"))["claim"]["status"] == "PROVISIONAL"
    assert "NOT_FOUND" in doxa("explain", "nothing", status=1)
