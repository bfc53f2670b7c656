"""The claims that were found in observations."""

from tests.support.memory import Word, refused, said

TEXT = "😀 I like jam. I moved to Rome."


def found(memory, *ids, snapshot=None):
    select = "observationId span { start end } withdrawn claim { status validFrom object { name } }"
    return [
        (each["observationId"], each["claim"]["object"]["name"], each["span"], each["withdrawn"])
        for each in memory.read("findings", select, snapshot, observations=list(ids))
    ]


def test_findings_come_in_reading_order_and_follow_what_becomes_of_their_claims(memory):
    claims = [said("Ada", "livesIn", "Rome", 2020, quote="moved to Rome"), said("Ada", "likes", "jam", quote="jam")]
    made = memory.record(
        observations=[{"text": TEXT, "claims": claims}, {"text": "Tea", "claims": [said("Ada", "likes", "tea")]}]
    )
    (first, second), (rome, jam, _) = ([each["id"] for each in made[name]] for name in ("observations", "claims"))
    at_first = [
        (second, "tea", None, False),
        (first, "jam", {"start": 9, "end": 12}, False),
        (first, "Rome", {"start": 16, "end": 29}, False),
    ]
    assert found(memory, second, first, second, "nothing") == at_first

    memory.mutate("amend", claim=rome, kind=Word("MISTAKEN"), to={"validFrom": "2019"})
    memory.mutate("retract", claim=jam)
    assert found(memory, first) == [(*at_first[1][:3], True), at_first[2]]
    assert found(memory, second, first, snapshot={"revision": 1}) == at_first
    with refused("LIMIT_EXCEEDED"):
        found(memory, *[first] * 10_001)
