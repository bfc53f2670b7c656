"""Aliases, keys, renaming, merging, splitting and near matches."""

import pytest

from doxa.core import limits
from tests.support.memory import Word, refused, said, triple

ENTITY = "id name aliases keys merged { name }"


def entity(memory, name=None, snapshot=None, **arguments):
    return memory.read("entity", ENTITY, snapshot, **({"name": name} if name else arguments))


def change(memory, field, **arguments):
    return memory.mutate(field, "revision madeId warnings changedCount claims { id }", **arguments)


def revert(memory, commit):
    return change(memory, "revert", target={"revision": commit["revision"]})


def two_alexes(memory):
    return memory.record(
        said("Alex Kim", "livesIn", "Oslo", 2020, subjectKey="e1"),
        said("Alex Kim", "livesIn", "Rome", 2022, subjectKey="e2"),
    )


def test_an_alias_works_wherever_the_name_does_from_its_revision_on(memory):
    memory.add("Robert", "livesIn", "Oslo", 2020)
    added = change(memory, "addAlias", entity="robert", alias="Bob")
    assert change(memory, "addAlias", entity="Robert", alias="BOB")["revision"] == added["revision"]
    memory.add("bob", "livesIn", "Rome", 2023)
    assert memory.timeline(subject="Bob") == [("Oslo", 2020, 2023), ("Rome", 2023, None)]
    assert memory.read("traverse", "paths { end { name } }", steps=[{}], **{"from": "Bob"})["paths"]
    assert memory.hits("Where does Bob live?") == ["Rome"]
    assert entity(memory, "Bob")["aliases"] == ["Bob"] and not entity(memory, "Bob", {"revision": 1})
    with refused("CONFLICT", "already names ent_"):
        change(memory, "addAlias", entity="Oslo", alias="bob")
    with refused("BAD_INPUT", "renameEntity"):
        change(memory, "removeAlias", entity="Bob", alias="Robert")
    removed = change(memory, "removeAlias", entity="Robert", alias="Bob")
    assert not entity(memory, "Bob") and len(memory.claims(subject="Robert")) == 2
    revert(memory, removed)
    assert entity(memory, "Bob")["name"] == "Robert"


def test_a_rename_shows_from_its_revision_on_in_every_read(memory):
    id = memory.add("Ada", "worksAt", "Initech", 2020)
    renamed = change(memory, "renameEntity", entity="Initech", name="Globex")
    change(memory, "renameEntity", entity="Initech", name="Hooli", keepAlias=False)
    for revision, name in enumerate(("Initech", "Globex", "Hooli"), 1):
        then = {"revision": revision}
        assert memory.claim(id, "object { name } versionCount", then) == {"object": {"name": name}, "versionCount": 1}
        assert entity(memory, "Initech", then)["name"] == name
        groups = memory.read("totals", "groups { object { name } }", then, by=[Word("OBJECT")])["groups"]
        paths = memory.read("traverse", "paths { end { name } }", then, steps=[{}], **{"from": "Ada"})["paths"]
        assert groups[0]["object"]["name"] == paths[0]["end"]["name"] == name
    assert not entity(memory, "Globex") and memory.hits("hooli") == ["Hooli"]
    with refused("CONFLICT", "renamed since"):
        revert(memory, renamed)
    revert(memory, {"revision": 3})
    revert(memory, renamed)
    assert (entity(memory, "Initech")["name"], entity(memory, "Initech")["aliases"]) == ("Initech", [])


def test_keys_keep_two_of_one_name_apart(memory):
    one, other = (claim["subject"] for claim in two_alexes(memory)["claims"])
    assert one == other and memory.timeline(subject="e1") == [("Oslo", 2020, None)]
    assert [each["keys"] for each in memory.read("entitiesNamed", "keys", name="alex kim")] == [["e1"], ["e2"]]
    assert entity(memory, key="e2")["name"] == "Alex Kim" and not entity(memory, key="E2")
    assert two_alexes(memory)["revision"] == 1
    for ambiguous in (
        lambda: memory.claims(subject="Alex Kim"),
        lambda: memory.claims(object="Alex Kim", infer=True),
        lambda: entity(memory, "Alex Kim"),
        lambda: memory.add("Alex Kim", "likes", "tea"),
        lambda: memory.read("traverse", "truncated", steps=[{}], **{"from": "Alex Kim"}),
    ):
        with refused("CONFLICT", "Several entities are called 'Alex Kim'"):
            ambiguous()
    found = memory.recall("Where does Alex Kim live?", "hits { summary } answer { text }")
    assert len(found["hits"]) == 2 and "Several entities are called Alex Kim" in found["answer"]["text"]


def test_the_exact_spelling_settles_names_that_differ_in_case(memory):
    memory.record(
        said("Config", "definedIn", "types.py", subjectKey="class:Config", subjectType="Class"),
        said("config", "definedIn", "main.py", subjectKey="var:config", subjectType="Variable"),
    )
    assert memory.timeline(subject="Config", predicate="definedIn")[0][0] == "types.py"
    assert memory.timeline(subject="config", predicate="type")[0][0] == "Variable"
    with refused("CONFLICT"):
        entity(memory, "CONFIG")


def test_a_new_key_never_takes_over_an_entity(memory):
    memory.add("Alex", "livesIn", "Oslo", 2020)
    commit = memory.record(said("Alex", "livesIn", "Rome", 2022, subjectKey="7"))
    assert "is a new entity" in commit["warnings"][0] and memory.timeline(subject="Alex") == [("Oslo", 2020, None)]
    assert "read as the key" in memory.record(said("Bo", "likes", "7"))["warnings"][0]
    change(memory, "addAlias", entity="Alex", key="8")
    memory.add("Alexandra", "livesIn", "Bern", 2024, subjectKey="8")
    assert memory.timeline(subject="Alexandra") == [("Oslo", 2020, 2024), ("Bern", 2024, None)]
    with refused("CONFLICT", "is the key of"):
        change(memory, "addAlias", entity="Bo", key="8")
    with refused("BAD_INPUT", "does not have the key"):
        memory.add(entity(memory, "Bo")["id"], "likes", "tea", subjectKey="8")


@pytest.mark.parametrize("order", [1, -1])
def test_a_name_alone_means_the_one_keyed_entity_in_any_order_of_a_batch(memory, order):
    memory.record(*[said("Ada", "likes", "tea"), said("Ada", "livesIn", "Oslo", subjectKey="a")][::order])
    memory.add("ada", "likes", "jam")
    assert len(memory.claims(subject="a")) == 3


def test_an_import_refuses_only_the_ambiguous_row(memory):
    rows = [
        {"subject": "Alex", "subject_key": "1", "predicate": "likes", "object": "tea"},
        {"subject": "Alex", "subject_key": "2", "predicate": "likes", "object": "tea"},
        {"subject": "Alex", "predicate": "likes", "object": "jam"},
        {"subject_key": "2", "predicate": "knows", "object_key": "1"},
    ]
    for added in (3, 0):
        batch = memory.mutate(
            "importClaims", "added refused { index }", name="f", fingerprint="f", rows=rows, last=True
        )
        assert batch == {"added": added, "refused": [{"index": 2}]}
    assert triple(memory.claims(predicate="knows")[0]) == ("Alex", "knows", "Alex")


def test_a_merge_derives_one_timeline_in_one_commit_and_earlier_revisions_show_two(memory):
    oslo, rome = memory.add("Bob", "livesIn", "Oslo", 2020), memory.add("Robert", "livesIn", "Rome", 2023)
    bob = entity(memory, "Bob")["id"]
    merged = change(memory, "mergeEntities", entity="Bob", into="Robert")
    assert merged["revision"] == 3 and merged["madeId"] == entity(memory, bob)["id"] != bob
    assert memory.timeline(subject=bob) == [("Oslo", 2020, 2023), ("Rome", 2023, None)]
    assert memory.claim(oslo)["supersededBy"] == {"id": rome}
    assert (entity(memory, "Bob")["aliases"], entity(memory, "Bob")["merged"]) == (["Bob"], [{"name": "Bob"}])
    assert memory.timeline(snapshot={"revision": 2}, subject="Bob") == [("Oslo", 2020, None)]
    assert memory.hits("Where does Bob live?") == ["Rome"]
    assert "one entity already" in change(memory, "mergeEntities", entity="Robert", into="Bob")["warnings"][0]
    with refused("NOT_FOUND"):
        change(memory, "mergeEntities", entity="Rob", into="Bob")


@pytest.mark.parametrize("by_revert", [False, True])
def test_undoing_a_merge_takes_back_ids_edges_and_what_was_written_meanwhile(memory, by_revert):
    one, other = memory.add("Robert", "likes", "tea", 2020), memory.add("Bob", "likes", "tea", 2021, source="x")
    home = memory.add("Bob", "livesIn", "Oslo", 2020)
    memory.mutate("support", claim=other, by=home)
    before = memory.strength(one), memory.strength(other)
    merged = change(memory, "mergeEntities", entity="Bob", into="Robert")
    assert memory.claim(other, "id status") == {"id": one, "status": "SUPPORTED"}
    memory.mutate("end", claim=home, at="2022")
    memory.record(said("Bob", "likes", "jam", 2022), said("Robert", "likes", "jam", 2022))
    revert(memory, merged) if by_revert else change(memory, "unmergeEntity", entity="Bob")
    assert sorted(memory.timeline(subject="Bob")) == [("Oslo", 2020, 2022), ("jam", 2022, None), ("tea", 2021, None)]
    assert memory.timeline(subject="Robert") == [("tea", 2020, None), ("jam", 2022, None)]
    assert (memory.strength(one), memory.strength(other)) == before
    with refused("BAD_INPUT", "has not been merged"):
        change(memory, "unmergeEntity", entity="Bob")


def test_both_keep_a_name_when_the_survivor_took_the_others(memory):
    memory.record(said("Bob", "likes", "tea"), said("Robert", "likes", "jam"))
    change(memory, "mergeEntities", entity="Bob", into="Robert")
    change(memory, "renameEntity", entity="Robert", name="Bob", keepAlias=False)
    change(memory, "unmergeEntity", entity="Bob")
    assert [each["name"] for each in memory.read("entitiesNamed", "name", name="Bob")] == ["Bob", "Bob"]


def test_quarantined_and_retracted_statements_move_too(memory):
    guess = memory.record(said("Bob", "likes", "jam", epistemicType="HYPOTHESIZED"))["claims"][0]["id"]
    memory.add("Robert", "livesIn", "Rome", 2023)
    retraction = memory.mutate("retract", claim=memory.add("Bob", "livesIn", "Oslo", 2020))
    change(memory, "mergeEntities", entity="Bob", into="Robert")
    assert memory.claim(guess, "subject { name } status") == {"subject": {"name": "Robert"}, "status": "QUARANTINED"}
    assert memory.timeline(subject="Robert", status=[Word("DEPRECATED")]) == [("Oslo", 2020, None)]
    revert(memory, retraction)
    assert memory.timeline(subject="Robert") == [("Oslo", 2020, 2023), ("Rome", 2023, None)]


def test_a_merge_that_would_move_a_protected_claim_waits_for_review(memory):
    memory.ontology(":bloodGroup a owl:FunctionalProperty ; doxa:protected true .")
    id = memory.canonical("Bob", "bloodGroup", "A", 2020)
    memory.add("Robert", "likes", "tea")
    waiting = change(memory, "mergeEntities", entity="Bob", into="Robert")
    assert entity(memory, "Bob")["name"] == "Bob" and "waits in reviewQueue" in waiting["warnings"][0]
    memory.mutate("accept", item=waiting["madeId"])
    assert memory.claim(id, "subject { name } status") == {"subject": {"name": "Robert"}, "status": "CANONICAL"}


def test_a_split_heals_both_timelines_and_can_be_reverted(memory):
    memory.add("Alex", "livesIn", "Oslo", 2020)
    rome = memory.add("Alex", "livesIn", "Rome", 2022)
    split = change(memory, "splitEntity", entity="Alex", claims=[rome], key="other")
    assert split["claims"] == [{"id": rome}] and entity(memory, key="other")["id"] == split["madeId"]
    assert memory.timeline(subject="Alex") == [("Oslo", 2020, None)]
    assert memory.timeline(subject="other") == [("Rome", 2022, None)]
    undone = revert(memory, split)
    assert memory.timeline(subject="Alex")[0] == ("Oslo", 2020, 2022) and not entity(memory, key="other")
    revert(memory, undone)
    assert memory.timeline(subject="other") == [("Rome", 2022, None)]


def test_one_piece_of_evidence_can_be_split_off(memory):
    id, _ = (memory.add("Alex", "likes", "tea", 2020, source=source) for source in "pq")
    evidence = memory.claim(id, "evidence { id }")["evidence"][1]["id"]
    for arguments, code, saying in (
        ({"evidence": [evidence], "name": "alex"}, "BAD_INPUT", "itself"),
        ({"evidence": [evidence]}, "BAD_INPUT", "its name, or its key"),
        ({"name": "Al"}, "BAD_INPUT", "nothing to move"),
        ({"evidence": ["stm_1"], "name": "Al"}, "NOT_FOUND", "no evidence"),
        ({"claims": [memory.add("Bo", "likes", "jam")], "name": "Al"}, "BAD_INPUT", "is not about"),
    ):
        with refused(code, saying):
            change(memory, "splitEntity", entity="Alex", **arguments)
    change(memory, "splitEntity", entity="Alex", evidence=[evidence], name="Alexis")
    assert [each["evidenceCount"] for each in memory.claims(object="tea")] == [1, 1]


def test_an_entity_has_a_limit_of_names(memory, monkeypatch):
    monkeypatch.setattr(limits, "ENTITY_NAMES", 2)
    memory.record(said("A", "knows", "B"))
    change(memory, "addAlias", entity="A", alias="A2")
    for over in (
        lambda: change(memory, "addAlias", entity="A", alias="A3"),
        lambda: change(memory, "mergeEntities", entity="B", into="A"),
        lambda: memory.record(*(said(name, "likes", "tea", subjectKey="k") for name in "XYZ")),
    ):
        with refused("LIMIT_EXCEEDED"):
            over()


def test_near_matches_are_suggested_until_they_are_merged(memory):
    def near(**arguments):
        found = memory.read("nearMatches", "nodes { a { name } b { name } }", **arguments)["nodes"]
        return [(each["a"] and each["a"]["name"], each["b"]["name"]) for each in found]

    memory.record(said("Jon Smith", "worksAt", "Acme"), said("John Smith", "worksAt", "Acme Inc"))
    assert near() == [("Acme", "Acme Inc"), ("Jon Smith", "John Smith")]
    assert near(name="john smith") == [("John Smith", "Jon Smith")]
    assert near(name="The Acme Company") == [(None, "Acme"), (None, "Acme Inc")]
    change(memory, "mergeEntities", entity="Acme Inc", into="Acme")
    assert near() == [("Jon Smith", "John Smith")]


def test_an_alias_that_comes_with_a_key_goes_with_its_commit_and_never_comes_from_quarantine(memory):
    memory.add("Ada", "likes", "tea", subjectKey="k")
    memory.add("Bob", "likes", "jam", subjectKey="k", epistemicType="HYPOTHESIZED")
    named = memory.record(said("Adeline", "likes", "figs", subjectKey="k"))
    assert entity(memory, "Ada")["aliases"] == ["Adeline"]
    revert(memory, named)
    assert entity(memory, "Ada")["aliases"] == []
