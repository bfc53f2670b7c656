"""`amend`: a claim has changed, or a detail of it was wrong."""

import pytest

from tests.support.memory import Word, brief, refused, said

EVIDENCE = "status evidence { source quote withdrawn quarantineReason }"


def amend(memory, claim, kind="MISTAKEN", options=None, **to):
    return memory.mutate("amend", claim=claim, kind=Word(kind), to=to, **options or {})


def changed(memory, claim, object, **options):
    return amend(memory, claim, "CHANGED", options, object=object)


def standing(memory, id):
    found = memory.claim(id, EVIDENCE)
    return found["status"], sorted(str(each) for each in found["evidence"] if not each["withdrawn"])


def test_a_change_is_one_commit_whether_or_not_the_new_value_is_a_rival(memory):
    redis, oslo = memory.add("Shop", "uses", "Redis", "2020-03-10"), memory.add("Ada", "livesIn", "Oslo", 2020, 2999)
    with refused("LIMIT_EXCEEDED"):
        changed(memory, redis, "x" * 600)
    with refused("BAD_INPUT", "says already"):
        changed(memory, redis, "REDIS")
    assert brief(changed(memory, redis, "Valkey", at="2020-03")["claims"][0]) == ("Valkey", "2020-04-01", None)
    assert changed(memory, oslo, "Rome", at="2024")["revision"] == 4
    assert memory.timeline(subject="Shop")[0] == ("Redis", "2020-03-10", "2020-04-01")
    assert memory.timeline(subject="Ada") == [("Oslo", 2020, 2024), ("Rome", 2024, None)]
    with refused("CONFLICT", "ended at 2024"):
        changed(memory, oslo, "Lima")
    memory.mutate("revert", target={"revision": 3})
    assert memory.timeline(subject="Shop") == [("Redis", "2020-03-10", None)] and not memory.verify()


def test_a_change_is_no_dispute_with_what_another_source_has_just_said(memory):
    changed(memory, memory.add("Ada", "livesIn", "Paris", source="a friend"), "Lyon")
    assert [name for name, _, end in memory.timeline() if not end] == ["Lyon"]


def test_a_wrong_date_keeps_the_id_the_evidence_and_the_canon(memory):
    text = {"text": "Ada lives in Oslo.", "claims": [said("Ada", "livesIn", "Oslo", 2020, quote="in Oslo")]}
    memory.record(observations=[text])
    id = memory.canonical("Ada", "livesIn", "Oslo", 2021)
    before = standing(memory, id)
    steps = [
        ({"validFrom": "2018"}, (2018, None)),
        ({"validUntil": "2025"}, (2018, 2025)),
        ({"validFrom": "2022", "validUntil": "2026", "object": "oslo"}, (2022, 2026)),
        ({"validUntil": None}, (2022, None)),
    ]
    for to, period in steps:
        (claim,) = amend(memory, id, **to)["claims"]
        assert (claim["id"], brief(claim)[1:], standing(memory, id)) == (id, period, before)
    with refused("BAD_INPUT", "not after the start"):
        amend(memory, id, validUntil="2010")
    assert amend(memory, id, validFrom="2022")["changedCount"] == 0 and not memory.verify()


def test_an_end_that_was_given_too_early_moves(memory):
    id = memory.add("Ada", "likes", "tea", 2020)
    for year in ("2023", "2022"):
        memory.mutate("end", claim=id, at=year)
    with refused("BAD_INPUT", "Give both"):
        amend(memory, id, validFrom="2023")
    assert brief(amend(memory, id, validUntil="2024")["claims"][0]) == ("tea", 2020, 2024)
    assert brief(amend(memory, id, validUntil=None)["claims"][0]) == ("tea", 2020, None) and not memory.verify()


@pytest.mark.parametrize("to", [{"validFrom": "2019"}, {"object": "jam"}])
def test_a_claim_stays_in_quarantine(memory, to):
    memory.mutate("setTrust", source="rumour", untrusted=True)
    (claim,) = amend(memory, memory.add("Ada", "likes", "tea", 2020, source="rumour"), **to)["claims"]
    assert claim["status"] == "QUARANTINED" and not memory.timeline() and not memory.verify()


def test_another_triple_keeps_the_period_but_not_the_evidence_of_those_who_never_said_it(memory):
    id, _ = (memory.add("Ada", "livesIn", "Olso", 2010, source=source) for source in ("a", "b"))
    rome = memory.add("Ada", "livesIn", "Rome", 2020)
    (claim,) = amend(memory, id, object="Oslo")["claims"]
    found = memory.claim(claim["id"], "corrects { id } evidence { source }")
    assert found == {"corrects": {"id": id}, "evidence": [{"source": "local"}]}
    memory.mutate("retract", claim=rome)
    assert memory.timeline() == [("Oslo", 2010, None)]


def test_a_key_cannot_make_a_trusted_source_say_more(memory):
    memory.mutate("setTrust", source="registry", trust=0.99)
    id, key = memory.add("Ada", "livesIn", "Oslo", 2020, source="registry"), memory.acting_as("bot", "WRITE")
    for year, source in (("2021", "registry"), ("2010", "bot")):
        amend(key, id, validFrom=year)
        (statement,) = standing(memory, id)[1]
        assert source in statement


@pytest.mark.parametrize(
    ("kind", "to", "after"),
    [("CHANGED", {"object": "jam"}, ["tea", "jam"]), ("MISTAKEN", {"validFrom": "2019", "context": None}, ["tea"])],
)
def test_an_untrusted_caller_waits_for_review_with_all_of_it(memory, kind, to, after):
    memory.mutate("setTrust", source="bot", untrusted=True)
    id = memory.add("Ada", "likes", "tea", 2020)
    assert "Nothing has changed yet" in amend(memory.acting_as("bot", "WRITE"), id, kind, **to)["warnings"][0]
    before = memory.timeline()
    memory.mutate("accept", item=memory.queue()[0]["id"])
    assert before == [("tea", 2020, None)] != memory.timeline() and [name for name, *_ in memory.timeline()] == after
