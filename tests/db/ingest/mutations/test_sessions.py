"""Imports of observations, extraction as they are written, sessions, and what concerns a path."""

from tests.support.memory import Word, refused, said

BATCH = "added known refused { index code } commit { importId observations { id text undated } claims { id } }"


def imported(memory, *rows, last=True, **more):
    return memory.mutate("importObservations", BATCH, name="chat", fingerprint="f", rows=rows, last=last, **more)


def turn(text, session="s", **more):
    return {"text": text, "speaker": "user", "source": "user", "session": session, **more}


def test_an_import_adds_only_new_turns_and_can_be_reverted(memory):
    turns = [turn("I live in Oslo."), turn("ok"), turn("ok"), turn("Fine", key="k")]
    first = imported(memory, *turns, extract=True)
    assert (first["added"], len(first["commit"]["claims"])) == (4, 1)
    bad = [turn("Other", key="k"), {"txet": "x"}, turn("x", observedAt="soon"), 3, turn("x", tags=[[]])]
    grown = imported(memory, *turns, turn("ok"), *bad, turn("I moved to Rome."), extract=True)
    assert (grown["added"], grown["known"]) == (2, 4)
    assert [each["code"] for each in grown["refused"]] == ["CONFLICT", *["BAD_INPUT"] * 4]
    assert [(each["text"], each["undated"]) for each in grown["commit"]["observations"]] == [
        ("ok", True),
        ("I moved to Rome.", True),
    ]
    assert [each[0] for each in memory.timeline(None, subject="user")] == ["Rome"]
    memory.mutate("revert", target={"importId": grown["commit"]["importId"]})
    assert [each[0] for each in memory.timeline(None, subject="user")] == ["Oslo"]
    assert imported(memory, *turns, turn("I moved to Rome."), extract=True)["added"] == 1
    assert [each[0] for each in memory.timeline(None, subject="user")] == ["Rome"] and not memory.verify()


def test_record_extracts_when_asked_and_only_once(memory):
    seen = {"text": "Hello. I live in Oslo.", "key": "k", "speaker": "Ada", "claims": [said("Ada", "likes", "tea")]}
    assert memory.record(observations=[{"text": "I live in Bern."}])["claims"] == []
    select = "claims { subject { name } evidence { extractor quote } }"
    given, found = memory.record(observations=[seen], extract=True, select=select)["claims"]
    assert given["evidence"] == [{"extractor": None, "quote": None}] and found["subject"] == {"name": "Ada"}
    assert found["evidence"][0]["extractor"] == "rules" and "live in Oslo" in found["evidence"][0]["quote"]
    assert memory.record(observations=[seen], extract=True)["revision"] == 2


def test_an_extracted_claim_that_fails_a_check_costs_no_observation(memory):
    memory.record(*(said("Alex", "likes", "tea", subjectKey=key) for key in "12"))
    commit = memory.record(observations=[{"text": "I live in Oslo.", "speaker": "Alex"}], extract=True)
    assert len(commit["observations"]) == 1 and not commit["claims"] and "is left out" in commit["warnings"][0]


def test_a_session_is_closed_until_more_is_said(memory):
    def states(**snapshot):
        found = memory.read("sessions", "name observationCount closed", snapshot)
        return [tuple(each.values()) for each in found]

    memory.record(observations=[turn("a", observedAt="2020"), turn("b", "t", observedAt="2021"), {"text": "c"}])
    for _ in range(2):
        assert memory.mutate("closeSession", session="s")["revision"] == 2
    assert states() == [("t", 1, False), ("s", 1, True)]
    memory.record(observations=[turn("d", observedAt="2022")])
    assert states() == [("s", 2, False), ("t", 1, False)] and states(revision=2)[1] == ("s", 1, True)
    memory.mutate("revert", target={"revision": memory.mutate("closeSession", session="s")["revision"]})
    span = {"startedAt": "2020-01-01T00:00:00Z", "lastObservedAt": "2022-01-01T00:00:00Z", "closed": False}
    assert memory.read("session", "startedAt lastObservedAt closed", name="s") == span and not memory.verify()
    assert memory.read("session", "name", name="u") is None
    with refused("NOT_FOUND", "no session"):
        memory.mutate("closeSession", session="u")


def test_a_session_can_be_erased(memory):
    secret = turn("I live in Zqoslo.", "zqsession", paths=["zqfolder/a.py"])
    memory.record(observations=[secret, turn("Other talk", "kept")], extract=True)
    memory.mutate("closeSession", session="zqsession")
    erase = {"target": {"session": "zqsession"}, "idempotencyKey": "k", "select": "erasure { observations claims }"}
    for _ in range(2):
        assert memory.mutate("erase", **erase) == {"erasure": {"observations": 1, "claims": 1}}
    assert not [word for word in ("zqsession", "zqoslo", "zqfolder") if word in memory.stored().lower()]
    assert "Closing" not in memory.stored() and memory.read("sessions", "name") == [{"name": "kept"}]
    assert not memory.verify()


def test_recall_finds_what_concerns_a_path_whatever_the_words(memory):
    login = {"text": "Hash with argon2", "paths": ["./src/auth\\login.py"], "claims": [said("app", "uses", "argon2")]}
    notes = [
        login,
        {"text": "Needs a second reader", "paths": ["src/auth/"]},
        {"text": "Hash it", "paths": ["src/authx"]},
    ]
    noise = [{"text": f"What changed in commit {n}", "paths": ["docs/a b (1).md"]} for n in range(150)]
    memory.record(said("src/auth/login.py", "hasNote", value="Fragile"), observations=notes + noise)
    concerned = {"Hash with argon2", "argon2", "Needs a second reader"}
    assert set(memory.hits("What changed?", where={"paths": ["src/auth/login.py"]})) == {*concerned, "Fragile"}
    assert set(memory.hits("anything", where={"paths": ["src/auth"]})) == concerned
    kinds = [Word("OBSERVATION")]
    assert memory.hits("argon2", where={"paths": ["src"]}, kinds=kinds)[0] == "Hash with argon2"
    assert memory.hits("xyzzy", where={"paths": ["docs/a b (1).md"]}, first=1) == ["What changed in commit 149"]
    assert memory.hits("xyzzy", where={"paths": [f"a/{n}/b/c/d" for n in range(500)]}) == []
    assert memory.hits("login.py", kinds=kinds)[0] == "Hash with argon2"
    with refused("LIMIT_EXCEEDED", "Paths"):
        memory.hits("x", where={"paths": ["a"] * 501})
