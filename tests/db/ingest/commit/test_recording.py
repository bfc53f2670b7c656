"""What `record` accepts, what counts as the same, and what it refuses."""

import pytest

from doxa.core import limits
from tests.support.memory import Memory, brief, refused, said


def test_evidence_has_its_exact_span_and_its_observation(memory):
    text = "🙂 Zoë said: I moved to Rome.\r\n"
    metadata = {"a": [1, {"b": None}], "space": "x", "status": "CANONICAL"}
    observation = {"text": text, "key": "k", "source": "Chat", "speaker": "Zoë", "session": "s", "tags": ["b", "a"]}
    claim = said("Zoë", "lives_in", "Rome", quote="moved to Rome", epistemicType="OBSERVED", confidence=0.5)
    commit = memory.record(
        said("x", "likes", "y"), observations=[observation | {"metadata": metadata, "claims": [claim]}]
    )
    assert [each["predicate"] for each in commit["claims"]] == ["likes", "livesIn"]
    assert commit["claims"][1]["status"] == "PROVISIONAL"

    select = """evidence { source predicate epistemicType confidence quote span { start end }
        observation { text key source speaker session tags metadata } }"""
    (evidence,) = memory.claim(commit["claims"][1]["id"], select)["evidence"]
    assert evidence.pop("observation") == observation | {"metadata": metadata}
    assert text[slice(*evidence.pop("span").values())] == evidence.pop("quote") == "moved to Rome"
    assert evidence == {"source": "Chat", "predicate": "lives_in", "epistemicType": "OBSERVED", "confidence": 0.5}
    assert memory.claim(commit["claims"][0]["id"], "evidence { source }") == {"evidence": [{"source": "local"}]}


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Zoë", "zoe\u0308", True),
        ("Ada  Byron", " ADA\tbyron\u00a0", True),
        ("Straße", "STRASSE", True),
        ("京都", "大阪", False),
        ("Gate 14", "Gate 15", False),
        ("C", "C++", False),
        ("Zoë", "Zoe", False),
        ("a'b\"c`d$e\\", "a'b\"c`d$e\\", True),
    ],
)
def test_when_names_match(memory, one, other, same):
    memory.record(said(one, "likes", "x"))
    memory.record(said(other, "likes", "y"))
    first, second = (memory.read("entity", "id name", name=name) for name in (one, other))
    assert (first == second) == same
    assert first["name"] == " ".join(one.split())


def test_an_id_works_wherever_a_name_does(memory, database):
    memory.add("Ada", "livesIn", "Oslo", 2020)
    id = memory.read("entity", "id", name="Ada")["id"]
    memory.add(id, "livesIn", "Rome", 2023)
    assert memory.timeline(subject=id) == [("Oslo", 2020, 2023), ("Rome", 2023, None)]
    assert memory.read("entity", "name", name=id) == {"name": "Ada"}
    with refused("NOT_FOUND", id):
        Memory(database).add(id, "livesIn", "Rome")


def test_values_keep_their_kind(memory):
    values = [1, True, "1", 1.5, "a", "A", "", 0, False, 2**62]
    memory.record(*(said("x", "tag", value=value) for value in values), said("x", "tag", "1"))
    memory.record(said("x", "tag", value=1.0), said("x", "tag", value="e\u0301"), said("x", "tag", value="é"))
    found = [claim["value"] for claim in memory.claims()]
    assert [(each, type(each)) for each in found] == [(each, type(each)) for each in [*values, None, "e\u0301"]]


def test_spellings_of_a_predicate_and_a_context_are_one(memory):
    for year, spelling in enumerate(["worksAt", "works_at", "Works At", "work:worksAt", "urn:doxa:work:worksAt"], 2000):
        assert not memory.record(said("Ada", spelling, f"firm {year}", year, context="Main  job"))["warnings"]
    current = memory.claims(None, predicate="WORKS-AT", context="main job")
    assert [(each["predicate"], each["context"], brief(each)[0]) for each in current] == [
        ("worksAt", "Main job", "firm 2004")
    ]


def test_an_unknown_predicate_warns_and_has_many_values(memory):
    assert "'plays_for'" in memory.record(said("Ada", "plays_for", "A", 2000))["warnings"][0]
    memory.add("Ada", "playsFor", "B", 2001)
    assert [each["predicate"] for each in memory.claims(None, predicate="Plays For")] == ["plays_for"] * 2


def test_a_repeat_adds_nothing_unless_it_is_undated_or_append_only(memory):
    dated = said("Ada", "livesIn", "Oslo", 2020)
    first = memory.record(dated, dated)
    again = memory.record(said("ADA", "lives in", "oslo", "2020-01-01T01:00+01:00"))
    assert (again["revision"], again["changedCount"], again["recordedAt"]) == (1, 0, first["recordedAt"])
    assert again["claims"] == first["claims"][:1] and again["claims"][0]["evidenceCount"] == 1
    assert [memory.record(said("Ada", "likes", "tea"))["revision"] for _ in range(2)] == [2, 3]
    assert [memory.record(said("Ada", "paid", None, 2020, value=1))["revision"] for _ in range(2)] == [4, 5]


def test_a_key_adds_nothing_twice_even_after_a_retraction(memory):
    keyed = said("Ada", "paid", value=5, key="receipt 1")
    id = memory.record(keyed, keyed)["claims"][0]["id"]
    assert memory.record(keyed)["revision"] == 1
    with refused("CONFLICT", "receipt 1"):
        memory.record(keyed | {"value": 6})
    memory.mutate("retract", claim=id)
    again = memory.record(keyed)
    assert (again["revision"], again["claims"][0]["status"]) == (2, "DEPRECATED")
    memory.mutate("revert", target={"revision": 1})
    assert memory.record(keyed | {"value": 6})["claims"][0]["status"] == "PROVISIONAL"


def test_a_key_on_a_repeat_is_remembered_too(memory):
    id = memory.add("Ada", "livesIn", "Oslo", 2020)
    assert memory.record(said("Ada", "livesIn", "Oslo", 2020, key="k"))["revision"] == 1
    memory.mutate("retract", claim=id)
    memory.record(said("Ada", "livesIn", "Oslo", 2020, key="k"))
    assert memory.timeline() == []


def test_an_observation_with_a_key_is_stored_once_with_its_claims(memory):
    observation = {"text": "two teas", "key": "m1", "claims": [said("Ada", "paid", value=2)] * 2}
    first, again = (memory.record(observations=[observation]) for _ in range(2))
    assert (again["revision"], again["observations"], again["claims"]) == (1, first["observations"], first["claims"])
    assert len(memory.claims()) == 2
    more = memory.record(observations=[observation | {"claims": [said("Ada", "likes", "tea", quote="tea")]}])
    assert (more["revision"], more["observations"]) == (2, first["observations"])
    with refused("CONFLICT", "m1"):
        memory.record(observations=[observation | {"text": "three teas"}])


def test_a_retry_gets_the_first_reply(memory):
    first = memory.record(said("Ada", "lives", "Oslo"), said("Ada", "livesIn", "Oslo"), idempotencyKey="r")
    memory.add("Ada", "livesIn", "Rome")
    assert memory.record(said("Ada", "lives", "Oslo"), said("Ada", "livesIn", "Oslo"), idempotencyKey="r") == first
    assert memory.revision == 2
    with refused("CONFLICT", "'r'"):
        memory.record(said("Ada", "livesIn", "Bonn"), idempotencyKey="r")


def test_a_dry_run_shows_everything_and_stores_nothing(memory):
    assert memory.record(said("Ada", "livesIn", "Oslo", 2020), dryRun=True)["revision"] == 0
    with refused("NOT_FOUND"):
        memory.claims()
    memory.add("Ada", "livesIn", "Oslo", 2020)
    select = "revision changed { object { name } validUntil supersededBy { object { name } } evidenceCount }"
    dry = memory.record(said("Ada", "livesIn", "Rome", 2023, key="k"), dryRun=True, idempotencyKey="i", select=select)
    assert memory.timeline() == [("Oslo", 2020, None)] and memory.read("entity", "id", name="Rome") is None
    real = memory.record(said("Ada", "livesIn", "Rome", 2023, key="k"), idempotencyKey="i", select=select)
    assert (dry["revision"], real["revision"]) == (1, 2)
    assert dry["changed"] == real["changed"] and len(dry["changed"]) == 2


@pytest.mark.parametrize(
    ("claim", "code", "saying"),
    [
        (said("\ud83d", "p", "o"), "BAD_INPUT", "surrogate"),
        (said("a\x00b", "p", "o"), "BAD_INPUT", "NUL"),
        (said("s", "p", value="\ud83d"), "BAD_INPUT", "surrogate"),
        (said("x" * 20_000, "p", "o"), "LIMIT_EXCEEDED", "20,000"),
        (said(" ", "p", "o"), "BAD_INPUT", "blank"),
        (said("s", "p"), "BAD_INPUT", "neither"),
        (said("s", "p", "o", value=1), "BAD_INPUT", "both"),
        (said("s", "p", value=[1]), "BAD_INPUT", "not a string"),
        (said("s", "p", value=2**70), "BAD_INPUT", "64 bits"),
        (said("s", "p", "o", 2020, 2019), "BAD_INPUT", "not after"),
        (said("s", "p", "o", "2023-02-30"), "BAD_INPUT", "2023-02-30"),
        (said("s", "p", "o", confidence=1.5), "BAD_INPUT", "1.5"),
        (said("s", "p", "o", quote="words"), "BAD_INPUT", "no observation"),
    ],
)
def test_one_bad_claim_fails_the_whole_write(memory, claim, code, saying):
    memory.add("a", "likes", "b")
    with refused(code, saying):
        memory.record(said("good", "likes", "claim"), claim)
    assert memory.revision == 1 and memory.read("entity", "id", name="good") is None


def test_bad_observations_and_large_batches_are_refused(memory):
    with refused("BAD_INPUT", r"observations\[0\].*'Rome'"):
        memory.record(observations=[{"text": "Oslo", "claims": [said("a", "p", "o", quote="Rome")]}])
    with refused("LIMIT_EXCEEDED", "metadata"):
        memory.record(observations=[{"text": "t", "metadata": "x" * limits.METADATA_CHARS}])
    with refused("LIMIT_EXCEEDED", "10,001"):
        memory.record(*[said("a", "p", "o")] * (limits.BATCH_SIZE + 1))


def test_a_flood_of_disputes_is_refused(memory):
    with refused("LIMIT_EXCEEDED", "livesIn"):
        memory.record(*(said("Ada", "livesIn", f"town {n}") for n in range(1000)))


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        ("0001-01-01T00:00:00Z",) * 2,
        ("1850-06-01T12:00:00.000001Z",) * 2,
        ("1969-12-31T23:59:59.999999Z",) * 2,
        ("1970-01-01T00:00:00Z",) * 2,
        ("2024-10-27T02:30:00+01:00", "2024-10-27T01:30:00Z"),
        ("2150-07-01T00:00:00Z",) * 2,
        ("9999-12-31T23:59:59.999999Z",) * 2,
    ],
)
def test_times_come_back_as_the_same_instant(memory, given, stored):
    memory.add("a", "tag", "b", given)
    (claim,) = memory.claims({"at": stored}, select="validFrom validUntil evidence { validFrom }")
    assert claim == {"validFrom": stored, "validUntil": None, "evidence": [{"validFrom": stored}]}


def test_system_time_rises_even_when_the_clock_steps_back(memory, monkeypatch):
    first = memory.record(said("Ada", "livesIn", "Oslo"))["recordedAt"]
    monkeypatch.setattr("time.time_ns", lambda: 10**18)
    assert memory.record(said("Ada", "livesIn", "Rome"))["recordedAt"] > first
    assert [each[0] for each in memory.timeline(None)] == ["Rome"]


def test_one_failed_mutation_does_not_hide_the_others(memory):
    claim = '{subject: "a", predicate: "likes", object: "b"}'
    query = f"""mutation($s: String!) {{
        dry: record(space: $s, claims: [{claim}], dryRun: true) {{ revision }}
        a: record(space: $s, claims: [{claim}]) {{ revision }}
        b: retract(space: $s, claim: "nothing") {{ revision }}
        c: record(space: $s, claims: [{claim}]) {{ revision }} }}"""
    answer = memory.send(query, {"s": memory.space})
    assert answer["data"] == {"dry": {"revision": 0}, "a": {"revision": 1}, "b": None, "c": {"revision": 2}}
    assert [(each["path"], each["extensions"]["code"]) for each in answer["errors"]] == [(["b"], "NOT_FOUND")]


def test_an_error_in_reading_the_results_says_that_the_write_was_stored(memory):
    query = """mutation($s: String!, $dry: Boolean!) {
        record(space: $s, claims: [{subject: "a", predicate: "paid", value: 5}], dryRun: $dry) {
            changed(first: -1) { id } } }"""
    dry, real = (memory.send(query, {"s": memory.space, "dry": dry})["errors"][0] for dry in (True, False))
    assert (dry["extensions"], real["extensions"]) == ({"code": "BAD_INPUT"}, {"code": "BAD_INPUT", "revision": 1})
    assert "was stored" in real["message"]
