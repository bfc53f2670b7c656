"""Entity types, violations and strict spaces."""

import pytest

from doxa.core import limits
from doxa.queries.inference import class_filters
from tests.support.memory import ANYTIME, Word, refused, said, triple

ONTOLOGY = """
:Nurse rdfs:subClassOf :Person . :Person owl:disjointWith :Firm . :Pupil owl:disjointWith :Teacher .
:employs rdfs:domain :Firm ; rdfs:range :Person ; a owl:IrreflexiveProperty . :hires rdfs:subPropertyOf :employs .
:attends rdfs:domain :Pupil . :teaches rdfs:domain :Teacher . :age rdfs:range xsd:nonNegativeInteger .
"""
STRICT = ONTOLOGY + "doxa:space doxa:strict true ."


def names(memory, type, **more):
    return [each["name"] for each in memory.read("entities", "nodes { name }", type=type, **more)["nodes"]]


def test_types_are_stated_once_and_follow_from_sub_classes_domains_and_ranges(memory):
    memory.ontology(ONTOLOGY)
    claims = [said("Ada", "likes", each, subjectType="nurse", objectType="Drink") for each in ("Tea", "Milk")]
    assert [triple(each)[2] for each in memory.record(*claims)["claims"]] == ["Tea", "Milk"]
    memory.record(claims[0], said("Acme", "hires", "Bo", 2010, 2020), said("Acme", "likes", "Bo", 2000))
    (stated,) = memory.claims(subject="Ada", predicate="type")
    assert (stated["value"], stated["evidenceCount"], stated["validFrom"]) == ("nurse", 1, None)
    assert sorted(memory.timeline(subject="Ada", predicate="type", infer=True))[0] == ("Person", None, None)
    assert memory.timeline(subject="Bo", predicate="type", infer=True) == [("Person", 2010, 2020)]
    assert (names(memory, "person"), names(memory, "Person", when=ANYTIME)) == (["Ada"], ["Ada", "Bo"])
    assert names(memory, "drink") == ["Milk", "Tea"] and names(memory, "Nobody") == []
    assert {triple(each)[0] for each in memory.claims(predicate="likes", subjectType="Person")} == {"Ada"}
    assert list(map(triple, memory.claims(predicate="likes", objectType="Person"))) == [("Acme", "likes", "Bo")]
    assert memory.claims(None, predicate="likes", objectType="Person") == []


def totals(memory, **where):
    select = "groups { subject { name } count sum } truncated"
    found = memory.read("totals", select, where=where, when=ANYTIME, by=[Word("SUBJECT")])
    return [(each["subject"]["name"], each["count"], each["sum"]) for each in found["groups"]], found["truncated"]


@pytest.mark.parametrize("apart", [0, 200])
def test_totals_and_pairs_filter_by_class_as_claims_does(memory, monkeypatch, apart):
    monkeypatch.setattr(class_filters, "_FEW_CLAIMS", apart)
    memory.ontology(ONTOLOGY + ":ownedBy owl:inverseOf :owns .")
    memory.record(
        said("Ada", "paid", value=5, start=2000, subjectType="Nurse"),
        said("Acme", "hires", "Bo", 2010, 2020),
        *(said(who, "paid", value=7, start=year) for who in ("Bo", "Acme") for year in (2015, 2021)),
        said("Rex", "ownedBy", "Ada", 2000),
        said("Rex", "friendOf", "Ada", 2000),
    )
    assert totals(memory, predicate="paid", subjectType="person") == ([("Ada", 1, 5), ("Bo", 1, 7)], False)
    assert totals(memory, subjectType="Firm", objectType="Person") == ([("Acme", 1, None)], False)
    assert totals(memory, predicate="owns", subjectType="Person")[0] == [("Ada", 1, None)]
    assert totals(memory, predicate="ownedBy", subjectType="Person")[0] == totals(memory, objectType="Nobody")[0] == []
    for where in ({}, {"subject": "Ada"}, {"object": "Ada"}, {"subject": "Rex"}, {"predicate": "friendOf"}):
        for end, side in enumerate(("subjectType", "objectType")):
            expected = [each for each in map(triple, memory.claims(**where)) if each[2 * end] == "Ada"]
            assert list(map(triple, memory.claims(**where, **{side: "Nurse"}))) == expected
            assert sum(count for _, count, _ in totals(memory, **where, **{side: "Nurse"})[0]) == len(expected)
    sides = {"a": {"predicate": "paid", "subjectType": "Firm"}, "b": {"predicate": "paid", "subjectType": "Nurse"}}
    pairs = memory.read("pairs", "pairs { a { validFrom } }", **sides, relations=[Word("FINISHES")])["pairs"]
    assert [each["a"]["validFrom"][:4] for each in pairs] == ["2015"]


def test_other_classes_and_their_claims_do_not_starve_a_filter(memory, monkeypatch):
    crowd = (said(f"Ant {n}", "likes", "Sugar", 2000, subjectType="Ant") for n in range(80))
    memory.record(*crowd, select="revision")
    memory.record(said("Bo", "likes", "Tea", 2020, subjectType="Bee"))
    monkeypatch.setattr(class_filters, "_FEW_CLAIMS", 5)
    monkeypatch.setattr(limits, "VISITED_CLAIMS", 10)
    assert list(map(triple, memory.claims(predicate="likes", subjectType="Bee"))) == [("Bo", "likes", "Tea")]
    assert totals(memory, predicate="likes", subjectType="Bee") == ([("Bo", 1, None)], False)
    assert names(memory, "Bee") == ["Bo"] and totals(memory, subjectType="Ant")[1]
    assert memory.hits("likes sugar", where={"subjectType": "Bee"}, floor=False)[0] == "Tea"
    assert memory.recall("sugar", "truncated", where={"subjectType": "Ant"})["truncated"]


def test_recall_filters_claims_and_their_observations_by_class(memory):
    memory.ontology(ONTOLOGY)
    heard = [
        {"text": "Ada likes tea", "claims": [said("Ada", "likes", "Tea", subjectType="Nurse")]},
        {"text": "Rex likes Ada", "claims": [said("Rex", "likes", "Ada")]},
        {"text": "Everyone likes tea"},
    ]
    memory.record(observations=heard)
    assert set(memory.hits("likes", where={"subjectType": "Person"})) - {"Nurse"} == {"Tea", "Ada likes tea"}
    assert set(memory.hits("likes", where={"objectType": "Person"})) == {"Ada", "Rex likes Ada"}
    assert memory.hits("likes", where={"objectType": "Firm"}) == []
    with refused("BAD_INPUT", "objectType"):
        memory.hits("likes", where={"objectType": " "})


def test_violations_are_stored_with_a_warning_and_listed(memory):
    memory.ontology(ONTOLOGY)
    wrong = said("Ada", "age", value="ten"), said("Zed", "hires", "zed"), said("Bo", "employ", "Cy", subjectType="Nurs")
    warnings = " ".join(memory.record(*wrong)["warnings"])
    assert all(each in warnings for each in ("has 'ten'", "to itself", "Did you mean employs?", "Did you mean Nurse?"))
    memory.record(said("Cy", "attends", "Eton", 2000, 2010), said("Cy", "teaches", "Latin", 2010))
    found = memory.read("violations", "nodes { message claims { predicate } }")["nodes"]
    assert [(each["message"][:24], [claim["predicate"] for claim in each["claims"]]) for each in found] == [
        ("'Zed' is both Firm and P", ["hires"]),
        ("age needs a value of the", ["age"]),
        ("employs is irreflexive, ", ["hires"]),
    ]


@pytest.mark.parametrize(
    ("claims", "saying"),
    [
        ([said("Ada", "liveIn", "Oslo")], "Did you mean livesIn"),
        ([said("Ada", "likes", "Tea", subjectType="Nurs")], "Did you mean Nurse"),
        ([said("Ada", "age", value=-1)], "nonNegativeInteger"),
        ([said("Acme", "hires", "ACME")], "irreflexive"),
        ([said("Ada", "hires", "Cy")], "'Ada' is both Firm and Person"),
        ([said("Acme", "type", value="Nurse")], "'Acme' is both Firm and Person"),
        ([said("Bo", "teaches", "Latin", 2005)], "'Bo' is both Pupil and Teacher"),
        ([said("New", "hires", "Cy"), said("Acme", "hires", "New")], r"claims\[1\]: 'New' is both"),
    ],
)
def test_a_strict_space_refuses_unknown_names_and_violations(memory, claims, saying):
    memory.ontology(STRICT, select="revision")
    fine = said("Acme", "hires", "Bo"), said("Ada", "age", value=3, subjectType="Nurse")
    memory.record(*fine, said("Bo", "attends", "Eton", 2000, 2010), select="revision")
    with refused("BAD_INPUT", saying):
        memory.record(*claims)
    assert memory.record(said("Bo", "teaches", "Latin", 2010), select="revision")["revision"] == 3


def test_an_import_gives_types_and_a_strict_space_refuses_only_the_bad_rows(memory):
    memory.ontology(STRICT, select="revision")
    rows = [said("Ada", "age", value=age, subject_type="Nurse") for age in (30, "old", 31)]
    query = """mutation($s: String!, $rows: JSON!) {
      importClaims(space: $s, name: "f", fingerprint: "1", rows: $rows, last: true) {
        added known refused { index } } }"""
    assert memory.run(query, s=memory.space, rows=rows) == {"added": 2, "known": 0, "refused": [{"index": 1}]}
    assert names(memory, "Person") == ["Ada"]


def test_a_strict_space_takes_a_change_that_leaves_no_violation(memory):
    roles = ":role a owl:FunctionalProperty . :attends rdfs:subPropertyOf :role . :teaches rdfs:subPropertyOf :role ."
    memory.ontology(f"{STRICT} {roles} :cribs rdfs:domain :Pupil . :due rdfs:range xsd:date .", select="revision")
    stated = said("Al", "type", value="Pupil"), said("Bo", "attends", "Eton", 2000), said("Cy", "cribs", "Latin", 2000)
    wrong = memory.record(*stated, said("Al", "due", value="2020-01-01Z"))["claims"][0]["id"]
    memory.mutate("correct", claim=wrong, replacement=said("Al", "type", value="Teacher"))
    memory.record(said("Bo", "teaches", "Greek", 2010))
    memory.record(said("Cy", "teaches", "Greek", 2015), said("Cy", "cribs", "Latin", end=2010))
    assert names(memory, "Teacher") == ["Al", "Bo", "Cy"] and memory.read("violations", "totalCount")["totalCount"] == 0


def test_an_edit_that_takes_a_name_away_says_so(memory):
    labelled = ":Q5 a owl:Class ; rdfs:label {} . :P31 a owl:ObjectProperty ; rdfs:label {} .".format
    memory.ontology(labelled('"Persn"', '"ownz"'))
    memory.record(said("Ada", "ownz", "Rex", subjectType="Persn"))
    warnings = memory.ontology(labelled('"Person"', '"owns"'), dryRun=True)["warnings"]
    assert [each.partition(",")[0] for each in warnings] == [
        "'ownz' no longer names 'owns'",
        "'Persn' no longer names 'Person'",
    ]
    assert memory.ontology(labelled('"Person", "Persn"', '"owns", "ownz"'))["warnings"] == []
    assert names(memory, "Q5") == ["Ada"] and memory.timeline(predicate="P31")[0][0] == "Rex"


def types(memory, snapshot=None, **where):
    found = memory.claims(snapshot=snapshot, predicate="type", **where)
    return sorted((each["value"], each["status"], each["evidenceCount"]) for each in found)


def test_all_spellings_of_a_class_make_one_claim(memory):
    memory.ontology(":Dog a owl:Class . :breed rdfs:subPropertyOf <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> .")
    for source, spelling in enumerate(("dog", "Dog", "http://example.org/test#Dog", "Good Boy", "goodBoy")):
        memory.add("Rex", "type", value=spelling, source=f"s{source}")
    assert types(memory) == [("Good Boy", "SUPPORTED", 2), ("dog", "SUPPORTED", 3)]
    memory.add("Tom", "breed", value="Dog")
    denials = memory.record(*(said(each, "type", value="DOG", negated=True) for each in ("Rex", "Tom")))["claims"]
    assert [each["status"] for each in denials] == ["DISPUTED", "DISPUTED"]
    memory.mutate("retract", claim=denials[0]["id"])
    assert types(memory)[1] == ("dog", "SUPPORTED", 3)
    memory.record(*(said("Rex", "hasNote", value=each) for each in ("Dog", "dog")))
    assert len(memory.claims(predicate="hasNote")) == 2


def test_an_edit_joins_and_parts_the_spellings_of_a_class(memory, monkeypatch):
    spelt = ("Rex", "Q144", "a"), ("Rex", "Dog", "b"), ("Fido", "Q144", "a")
    for subject, spelling, source in spelt:
        memory.add(subject, "type", value=spelling, source=source)
    memory.add("Fido", "type", value="Dog", negated=True)
    apart, before = types(memory), memory.revision
    memory.add("Bo", "type", value="Q144", source="a")
    memory.ontology(':Q144 a owl:Class ; rdfs:label "Dog" .')
    memory.add("Bo", "type", value="dog", source="b")
    assert types(memory) == [("Q144", "DISPUTED", 1), ("Q144", "SUPPORTED", 2), ("Q144", "SUPPORTED", 2)]
    with monkeypatch.context() as patch:
        patch.setattr(limits, "COMMIT_STATEMENTS", 1)
        assert memory.ontology(":Cat a owl:Class .", name="more")["changedCount"] == 0
    memory.mutate("removeOntology", name="test")
    assert (
        types(memory, {"revision": before})
        == apart
        == sorted(types(memory, subject="Rex") + types(memory, subject="Fido"))
    )
    memory.add("Rex", "type", value="q144", source="c")
    assert types(memory, subject="Rex") == [("Dog", "PROVISIONAL", 1), ("Q144", "SUPPORTED", 2)]


def test_a_ring_that_makes_an_irreflexive_property_loop_is_one_violation(memory, monkeypatch):
    memory.ontology(""":above a owl:TransitiveProperty, owl:IrreflexiveProperty . :on rdfs:subPropertyOf :above .
      :coworker a owl:IrreflexiveProperty ; owl:propertyChainAxiom ( :serves [ owl:inverseOf :serves ] ) .""")
    memory.record(
        *(said(one, "on", other, 2000) for one, other in ("AB", "BC", "CA", "CD")),
        said("X", "above", "Y", 2000, 2010),
        said("Y", "above", "X", 2010),
        said("Ada", "serves", "Acme"),
        *(said(f"N{n}", "above", f"N{n + 1}") for n in range(40)),
    )
    monkeypatch.setattr(limits, "VISITED_CLAIMS", 200)
    found = memory.read("violations", "nodes { message claims { subject { name } } } truncated")
    assert [(each["message"], [claim["subject"]["name"] for claim in each["claims"]]) for each in found["nodes"]] == [
        ("above is irreflexive, yet it follows that it relates 'A' to itself.", ["A", "B", "C"]),
        ("coworker is irreflexive, yet it follows that it relates 'Ada' to itself.", ["Ada"]),
    ]
    assert not found["truncated"]
