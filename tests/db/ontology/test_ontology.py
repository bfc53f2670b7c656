from doxa.ingest.mutations.ontology_folder import load_folder
from tests.support.memory import PREFIXES, Word, refused, said, triple


def test_an_edit_takes_effect_at_once_and_earlier_revisions_keep_their_ontology(memory):
    memory.record(said("Ada", "drives", "Fiat", 2010), said("Ada", "Drives", "Saab", 2015), said("Ada", "likes", "tea"))
    edit = ":drives a owl:FunctionalProperty . :drivenBy owl:inverseOf :drives ."
    assert memory.ontology(edit, dryRun=True)["changedCount"] == 1
    assert memory.revision == 1
    commit = memory.ontology(edit)
    assert (commit["revision"], commit["changedCount"]) == (2, 1)
    assert memory.timeline(predicate="drives") == [("Fiat", 2010, 2015), ("Saab", 2015, None)]
    assert [triple(each) for each in memory.claims(subject="Saab")] == [("Saab", "drivenBy", "Ada")]
    assert memory.timeline(snapshot={"revision": 1}, predicate="drives") == [("Fiat", 2010, None), ("Saab", 2015, None)]
    assert memory.claims(snapshot={"revision": 1}, predicate="drivenBy") == []
    assert memory.ontology(edit)["revision"] == 2

    memory.ontology(":drives a owl:ObjectProperty .")
    assert len(memory.claims(None, predicate="drives")) == 2
    with refused("CONFLICT", "has changed since"):
        memory.mutate("revert", target={"revision": 2})
    memory.mutate("revert", target={"revision": 3})
    assert len(memory.claims(None, predicate="drives")) == 1
    assert memory.read("ontologies", "name turtle") == [{"name": "test", "turtle": PREFIXES + edit}]
    memory.mutate("revert", target={"revision": 2})
    assert memory.read("ontologies", "name") == [] and len(memory.claims(None, predicate="drives")) == 2


def test_declaring_inverses_joins_their_claims_and_undoing_it_parts_them(memory):
    ids = [memory.add("Ada", "owns", "Rex", 2010), memory.add("Rex", "ownedBy", "Ada", 2012)]
    memory.ontology(":ownedBy owl:inverseOf :owns .")
    assert [(each["id"], each["evidenceCount"]) for each in memory.claims()] == [(ids[0], 2)]
    memory.ontology("")
    assert [(each["id"], each["predicate"]) for each in memory.claims()] == [(ids[0], "owns"), (ids[1], "ownedBy")]


def test_a_retracted_claim_is_found_under_the_ontology_of_the_snapshot(memory):
    memory.mutate("retract", claim=memory.add("Rex", "ownedBy", "Ada", 2012))
    memory.ontology(":ownedBy owl:inverseOf :owns .")
    for predicate, expected in (("ownedBy", ("Rex", "ownedBy", "Ada")), ("owns", ("Ada", "owns", "Rex"))):
        assert [triple(each) for each in memory.claims(predicate=predicate, status=[Word("DEPRECATED")])] == [expected]


def test_an_edit_that_stored_values_cannot_follow_changes_nothing(memory):
    memory.add("Ada", "knows", value="French")
    with refused("BAD_INPUT", "'knows' is symmetric"):
        memory.ontology(":knows a owl:SymmetricProperty .")
    assert memory.revision == 1


def test_a_misspelt_annotation_warns(memory):
    assert "doxa:expireAfter" in memory.ontology(':a a owl:ObjectProperty ; doxa:expireAfter "P1D" .')["warnings"][0]
    assert (
        "another spelling" in memory.ontology(":a_b a owl:ObjectProperty . :aB a owl:ObjectProperty .")["warnings"][0]
    )


def test_a_preview_counts_what_would_end_merge_or_become_disputed(memory):
    rows = [("Ada", "drives", "Fiat", 2010), ("Ada", "drives", "Saab", 2015), ("Ada", "steers", "Saab", 2016)]
    memory.record(*(said(*row) for row in rows), *(said("Bo", "drives", car, 2020) for car in ("Kia", "Seat")))
    select = "effects(examples: 1) { kind count examples { before { summary } after { summary } } }"
    edit = ":drives a owl:FunctionalProperty ; owl:equivalentProperty :steers ."
    found = {each.pop("kind"): each for each in memory.ontology(edit, dryRun=True, select=select)["effects"]}
    assert {kind: each["count"] for kind, each in found.items()} == {"ENDED": 1, "MERGED": 1, "DISPUTED": 2, "OTHER": 1}
    assert found["ENDED"]["examples"][0]["after"]["summary"].endswith("Fiat from 2010-01-01 until 2015-01-01")
    assert memory.revision == 1


def test_a_property_is_renamed_without_stranding_its_statements(memory):
    old = memory.add("Ada", "drives", "Fiat", 2010)
    memory.ontology(":hasCar a owl:FunctionalProperty ; owl:equivalentProperty :drives .")
    memory.add("Ada", "hasCar", "Saab", 2015)
    for name in ("drives", "hasCar"):
        assert memory.timeline(predicate=name) == [("Fiat", 2010, 2015), ("Saab", 2015, None)]
    assert memory.claims(predicate="hasCar")[0]["id"] == old


def test_a_folder_never_overwrites_an_edit_made_through_the_api(database, memory, tmp_path, caplog):
    (folder := tmp_path / memory.space).mkdir()

    def load(version):
        for name in ("edited", "plain", "removed"):
            (folder / f"{name}.ttl").write_text(f"{PREFIXES}:{name} a owl:ObjectProperty . # {version}")
        load_folder(database, tmp_path)
        return {each["name"]: each["turtle"][-1] for each in memory.read("ontologies", "name turtle")}

    (folder / "broken.ttl").write_text("oops")
    assert load(1) == load(1) == {"edited": "1", "plain": "1", "removed": "1"} and memory.revision == 3
    memory.ontology(":edited a owl:FunctionalProperty . # x", "edited")
    memory.mutate("removeOntology", name="removed")
    assert load(2) == {"edited": "x", "plain": "2"}
    assert all(f"{name}.ttl was not loaded" in caplog.text for name in ("broken", "edited", "removed"))


def test_an_edit_of_a_document_that_has_changed_since_its_base_revision_is_a_conflict(memory):
    first = memory.ontology(":p a owl:FunctionalProperty .", baseRevision=0)["revision"]
    with refused("CONFLICT", f"was put at revision {first}"):
        memory.ontology(":q a owl:FunctionalProperty .", baseRevision=0)
    memory.ontology(":other a owl:Class .", name="other")
    edit = {"baseRevision": first, "idempotencyKey": "once"}
    second = memory.ontology(":p a owl:SymmetricProperty .", **edit)["revision"]
    assert memory.ontology(":p a owl:SymmetricProperty .", **edit)["revision"] == second
    with refused("CONFLICT", f"was put at revision {second}"):
        memory.ontology(":q a owl:FunctionalProperty .", baseRevision=first)
    removed = memory.mutate("removeOntology", name="test")["revision"]
    with refused("CONFLICT", f"was removed at revision {removed}"):
        memory.ontology(":q a owl:FunctionalProperty .", baseRevision=second)
    for wrong in (-1, removed + 1):
        with refused("BAD_INPUT", "baseRevision"):
            memory.ontology(":q a owl:FunctionalProperty .", baseRevision=wrong)
    assert memory.ontology(":q a owl:FunctionalProperty .", baseRevision=removed)["revision"] == removed + 1


def test_removing_or_restoring_a_document_that_has_changed_since_its_base_revision_is_a_conflict(memory):
    first, second = (memory.ontology(f":{name} a owl:FunctionalProperty .")["revision"] for name in "pq")
    memory.add("Ada", "likes", "tea")
    with refused("CONFLICT", f"was put at revision {second}"):
        memory.mutate("removeOntology", name="test", baseRevision=first)
    with refused("CONFLICT", f"was put at revision {second}"):
        memory.mutate("restoreOntology", name="test", revision=first, baseRevision=first)
    removed = memory.mutate("removeOntology", name="test", baseRevision=second)["revision"]
    with refused("CONFLICT", f"was removed at revision {removed}"):
        memory.mutate("restoreOntology", name="test", revision=first, baseRevision=second)
    assert (
        memory.mutate("restoreOntology", name="test", revision=first, baseRevision=removed)["revision"] == removed + 1
    )
