"""The rules of docs/start/time.md as named cases, each in every order of arrival."""

from itertools import permutations

import pytest

from tests.support.memory import Memory, Word, brief, refused, said, short, triple


def lives(place, start=None, end=None, **more):
    return said("Ada", "livesIn", place, start, end, **more)


def summary(memory, **where):
    claims = memory.claims(**where)
    names = {claim["id"]: brief(claim)[0] for claim in claims}
    described = []
    for claim in claims:
        name, start, end = brief(claim)
        notes = [f"then {names[claim['supersededBy']['id']]}"] if claim["supersededBy"] else []
        notes += [f"{claim['evidenceCount']} statements"] * (claim["evidenceCount"] > 1)
        notes += [
            f"{claim['status']} {short(each['during']['from']) or ''}..{short(each['during']['until']) or ''}"
            for each in claim["conflicts"]
        ]
        described.append(", ".join([f"{name} {start or ''}..{end or ''}", *notes]))
    return sorted(described)


CASES = {
    "a later rival ends it": (
        [lives("Oslo", 2020), lives("Rome", 2023)],
        ["Oslo 2020..2023, then Rome", "Rome 2023.."],
    ),
    "back-dated": ([lives("Oslo", 2020), lives("Rome", 2015)], ["Rome 2015..2020, then Oslo", "Oslo 2020.."]),
    "a period within": ([lives("Oslo", 2020), lives("Oslo", 2021, 2022)], ["Oslo 2020.., 2 statements"]),
    "there and back": (
        [lives("Oslo", 2020), lives("Oslo", 2022), lives("Rome", 2021)],
        ["Oslo 2020..2021, then Rome", "Rome 2021..2022, then Oslo", "Oslo 2022.."],
    ),
    "a gap": ([lives("Oslo", 2010, 2015), lives("Oslo", 2020)], ["Oslo 2010..2015", "Oslo 2020.."]),
    "touching": ([lives("Oslo", 2010, 2015), lives("Oslo", 2015, 2020)], ["Oslo 2010..2020, 2 statements"]),
    "it does not resume": (
        [lives("Oslo", 2020), lives("Rome", 2022, 2023)],
        ["Oslo 2020..2022, then Rome", "Rome 2022..2023"],
    ),
    "an overlap": (
        [lives("Oslo", 2020), lives("Rome", 2018, 2022)],
        ["Oslo 2020.., DISPUTED 2020..2022", "Rome 2018..2022, DISPUTED 2020..2022"],
    ),
    "one start": (
        [lives("Oslo", 2020), lives("Rome", 2020)],
        ["Oslo 2020.., DISPUTED 2020..", "Rome 2020.., DISPUTED 2020.."],
    ),
    "an ending": ([lives("Oslo", 2020), lives("Oslo", end=2024)], ["Oslo 2020..2024, 2 statements"]),
    "a stated end from an earlier start": (
        [lives("Oslo", 2020), lives("Oslo", 2019, 2024)],
        ["Oslo 2019..2024, 2 statements"],
    ),
    "lone endings": (
        [lives("Oslo", end=2010), lives("Oslo", end=2012), lives("Oslo", 2020)],
        ["Oslo ..2010", "Oslo ..2012", "Oslo 2020.."],
    ),
    "contexts never compete": (
        [lives("Oslo", 2020, context="winter"), lives("Rome", 2020, context="summer"), lives("Bonn", 2021)],
        ["Oslo 2020..", "Rome 2020..", "Bonn 2021.."],
    ),
    "other predicates never compete": (
        [said("Ada", "worksAt", "Acme", 2020), said("Ada", "chairs", "Acme's club", 2021)],
        ["Acme 2020..", "Acme's club 2021.."],
    ),
    "symmetric and functional at both ends": (
        [said("Ada", "marriedTo", "Ben", 2010), said("Cy", "marriedTo", "Ben", 2015)],
        ["Ben 2010..2015, then Ben", "Ben 2015.."],
    ),
    "inverse-functional": (
        [said("Ada", "chiefExecutiveOf", "Acme", 2010), said("Ben", "chiefExecutiveOf", "Acme", 2015)],
        ["Acme 2010..2015, then Acme", "Acme 2015.."],
    ),
    "asymmetric": (
        [said("Ada", "reportsTo", "Ben", 2010), said("Ben", "reportsTo", "Ada", 2015)],
        ["Ben 2010..2015, then Ada", "Ada 2015.."],
    ),
    "disjoint": (
        [said("Ada", "likes", "tea", 2010), said("Ada", "dislikes", "tea", 2015), said("Ada", "likes", "jam", 2011)],
        ["tea 2010..2015, then tea", "tea 2015..", "jam 2011.."],
    ),
    "timeless": (
        [said("Ada", "bornIn", "Oslo", 1990), said("Ada", "bornIn", "Rome", 1991, 1992)],
        ["Oslo .., DISPUTED ..", "Rome .., DISPUTED .."],
    ),
    "append-only": (
        [said("Ada", "paid", None, 2020, value=5), said("Ada", "paid", None, 2020, value=5)],
        ["5 2020..", "5 2020.."],
    ),
    "expiry, extended by saying it again": (
        [said("Ada", "hasSymptom", "cough", day) for day in ("2024-03-01", "2024-03-10", "2024-05-01")],
        ["cough 2024-03-01..2024-03-24, 2 statements", "cough 2024-05-01..2024-05-15"],
    ),
    "a dependency": (
        [lives("Oslo", 2020), lives("Rome", 2023), said("Ada", "goesToGym", "Lift", 2021, context="weekdays")],
        ["Oslo 2020..2023, then Rome", "Rome 2023..", "Lift 2021..2023"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_in_any_order_and_as_one_batch(database, case):
    statements, expected = CASES[case]
    for batches in [[statements], *([[each] for each in order] for order in permutations(statements))]:
        memory = Memory(database)
        for batch in batches:
            memory.record(*batch, select="revision")
        assert summary(memory) == sorted(expected)


def heard(place, source, at):
    return {"text": f"Ada lives in {place}", "source": source, "observedAt": at, "claims": [lives(place)]}


def test_one_source_changing_its_word_is_a_change(memory):
    memory.record(observations=[heard("Rome", "a", "2024-03-01T10:05"), heard("Oslo", "a", "2024-03-01T10:00")])
    assert memory.timeline() == [
        ("Oslo", "2024-03-01T10:00:00Z", "2024-03-01T10:05:00Z"),
        ("Rome", "2024-03-01T10:05:00Z", None),
    ]


@pytest.mark.parametrize(("later", "status"), [("2024-03-01T10:05", "DISPUTED"), ("2024-03-02T10:00", "PROVISIONAL")])
def test_another_source_disagrees_until_a_day_has_passed(memory, later, status):
    memory.record(observations=[heard("Oslo", "a", "2024-03-01T10:00"), heard("Rome", "b", later)])
    assert [claim["status"] for claim in memory.claims()] == [status, status]


def test_undated_observations_happen_in_the_order_listed(memory):
    before = memory.record(said("x", "tag", "y"))["recordedAt"]
    places = ["Oslo", "Rome", "Bonn"]
    commit = memory.record(observations=[{"text": each, "claims": [lives(each)]} for each in places])
    assert [each[0] for each in memory.timeline(predicate="livesIn")] == places
    assert [each[0] for each in memory.timeline(None, predicate="livesIn")] == ["Bonn"]
    assert before < commit["claims"][0]["validFrom"] < commit["claims"][2]["validFrom"] <= commit["recordedAt"]


def test_retracting_the_rival_reopens_the_claim_and_the_past_stays(memory):
    memory.add("Ada", "livesIn", "Oslo", 2020)
    rome = memory.add("Ada", "livesIn", "Rome", 2023)
    commit = memory.mutate("retract", claim=rome)
    assert (commit["changedCount"], commit["claims"][0]["status"]) == (2, "DEPRECATED")
    assert summary(memory) == ["Oslo 2020.."]
    assert summary(memory, snapshot={"revision": 2}) == ["Oslo 2020..2023, then Rome", "Rome 2023.."]
    assert memory.timeline(status=[Word("DEPRECATED")]) == [("Rome", 2023, None)]
    assert memory.claim(rome, "evidence { withdrawn }") == {"evidence": [{"withdrawn": True}]}


def test_a_chain_of_dependencies_cascades_in_one_commit_and_heals(memory):
    memory.ontology(":locker doxa:dependsOn <urn:doxa:routine:goesToGym> .")
    memory.record(lives("Oslo", 2020), said("Ada", "goesToGym", "Lift", 2021), said("Ada", "locker", "No. 7", 2022))
    commit = memory.record(lives("Rome", 2023))
    assert commit["changedCount"] == 4
    assert memory.timeline({"at": "2022-06"})[1:] == [("Lift", 2021, 2023), ("No. 7", 2022, 2023)]
    causes = memory.cypher("MATCH (c:Commit {space: $space, revision: 3}) RETURN c.causes")[0][0]
    assert [cause.split()[0] for cause in causes] == ["RIVAL", "CASCADE", "CASCADE", "STATED"]
    memory.mutate("retract", claim=commit["claims"][0]["id"])
    assert memory.timeline(None) == [("Oslo", 2020, None), ("Lift", 2021, None), ("No. 7", 2022, None)]


def test_a_lone_ending_is_found_by_its_last_instant_only(memory):
    assert "ended nothing" in memory.record(lives("Oslo", end=2020))["warnings"][0]
    assert memory.timeline() == [("Oslo", None, 2020)]
    assert memory.timeline({"at": "2019-12-31T23:59:59.999999"}) == []
    assert memory.timeline({"during": {"from": "2019", "until": "2020"}}) == [("Oslo", None, 2020)]
    assert memory.timeline({"during": {"from": "2020"}}) == []
    assert memory.timeline({"during": {"until": "2019"}}) == []


def test_status_counts_sources_and_only_some_changes_make_a_version(memory):
    id = memory.add("Ada", "livesIn", "Oslo", 2020, source="HR")
    memory.add("Ada", "livesIn", "Oslo", 2021, source="hr ")
    memory.add("Ada", "livesIn", "Oslo", 2021, source="bank")
    memory.add("Ada", "livesIn", "Oslo", 2021, source="post")
    memory.add("Ada", "livesIn", "Rome", 2999)
    claim = memory.claim(id, "history { status validUntil evidenceCount revision } evidence { source }")
    assert [tuple(each.values()) for each in claim["history"]] == [
        ("PROVISIONAL", None, 2, 1),
        ("SUPPORTED", None, 4, 3),
        ("SUPPORTED", "2999-01-01T00:00:00Z", 4, 5),
    ]
    assert [each["source"] for each in claim["evidence"]] == ["HR", "HR", "bank", "post"]
    assert memory.claim(id, "evidenceCount", {"revision": 3}) == {"evidenceCount": 3}
    assert memory.timeline(None) == [("Oslo", 2020, 2999)]


def test_ids_stay_through_a_split_and_read_on_after_a_join(memory):
    first, second = memory.add("Ada", "livesIn", "Oslo", 2022), memory.add("Ada", "livesIn", "Oslo", 2020)
    assert first == second
    rome = memory.add("Ada", "livesIn", "Rome", 2021)
    younger, _, kept = (claim["id"] for claim in memory.claims())
    assert kept == first != younger

    memory.mutate("retract", claim=rome)
    assert memory.claim(younger)["id"] == first
    assert brief(memory.claim(younger, snapshot={"revision": 3})) == ("Oslo", 2020, 2021)
    with refused("CONFLICT", first):
        memory.mutate("end", claim=younger)

    memory.mutate("revert", target={"revision": 4})
    assert [claim["id"] for claim in memory.claims()] == [younger, rome, first]


def test_symmetric_and_inverse_claims_read_from_either_side(memory):
    wed = memory.add("Ben", "marriedTo", "Ada", 2010)
    child = memory.add("Cy", "childOf", "Ada")
    assert memory.add("Ada", "marriedTo", "Ben", 2010) == wed
    assert [triple(each) for each in memory.claims(subject="Ada")] == [
        ("Ada", "parentOf", "Cy"),
        ("Ada", "marriedTo", "Ben"),
    ]
    assert [triple(each) for each in memory.claims(object="Ada")] == [
        ("Cy", "childOf", "Ada"),
        ("Ben", "marriedTo", "Ada"),
    ]
    assert [triple(each) for each in memory.claims(predicate="parentOf")] == [("Ada", "parentOf", "Cy")]
    assert [triple(each) for each in memory.claims()] == [("Cy", "childOf", "Ada"), ("Ben", "marriedTo", "Ada")]
    assert triple(memory.claim(child)) == ("Cy", "childOf", "Ada")
    assert memory.claims(subject="Ada", predicate="childOf") == []
    assert len({memory.claims(subject=name, predicate="marriedTo")[0]["viewId"] for name in ("Ada", "Ben")}) == 2

    memory.add("Dee", "marriedTo", "Ada", 2020)
    select = "supersededBy { subject { name } object { name } }"
    successor = memory.claims({"at": "2015"}, select=select, subject="Ada", predicate="marriedTo")[0]["supersededBy"]
    assert successor == {"subject": {"name": "Ada"}, "object": {"name": "Dee"}}
    with refused("BAD_INPUT", "symmetric"):
        memory.add("Ada", "marriedTo", value="Ben")
