import json
import re

import pytest
from click.testing import CliRunner

from doxa.cli.main import doxa
from doxa.core.errors import DoxaError
from doxa.ingest.mutations.ontology_folder import load_folder
from doxa.ontology.checking import check
from doxa.ontology.compiler import compile_ontology
from doxa.ontology.documents import Document, builtin_documents
from doxa.ontology.encoding import decode_ontology, encode_ontology
from tests.support import model
from tests.support.memory import PREFIXES, Word, refused, said, triple


def compiled(*turtles):
    return compile_ontology([Document(str(n), PREFIXES + each) for n, each in enumerate(turtles)])


def test_each_domain_has_a_built_in_file_and_no_two_share_a_name():
    names = "canon education financial general health location preference relationship routine software work"
    assert [each.name for each in builtin_documents()] == names.split()
    assert check([], builtin_documents()) == ([], [])
    assert not [name for name in compile_ontology([]).properties if ":" in name]


def test_behaviours_survive_being_stored():
    ontology = compiled(model.turtle(model.AXIOMS))
    again = decode_ontology(encode_ontology(ontology))
    assert (again.properties, again.spellings) == (ontology.properties, ontology.spellings)


def test_behaviours_pass_to_inverses_and_annotations_not_to_sub_properties():
    ontology = compiled("""
        :owns a owl:ObjectProperty . :ownedBy owl:inverseOf :owns ; a owl:FunctionalProperty ; doxa:timeless true .
        :leases rdfs:subPropertyOf :holds . :holds rdfs:subPropertyOf :owns .""")
    assert ontology["owns"].inverse_functional and not ontology["owns"].functional and ontology["owns"].timeless
    assert not ontology["leases"].timeless
    assert {role.property for role in ontology["leases"].supers} == {"holds", "owns"}


def test_all_disjoint_properties_means_each_pair():
    ontology = compiled("[] a owl:AllDisjointProperties ; owl:members (:a :b :c) .")
    assert {role.property for role in ontology["b"].disjoint} == {"a", "c"}


def test_the_first_namespace_keeps_the_bare_name_and_own_outranks_built_in():
    ontology = compiled(
        "@prefix z: <http://z/> . @prefix a: <http://a/> . z:knows rdfs:range :x . a:knows rdfs:range :x .",
        ":knows a owl:ObjectProperty . :livesIn a owl:ObjectProperty .",
    )
    spellings = ("knows", "z:knows", "a:knows", "<http://example.org/test#knows>", "lives_in", "location:livesIn")
    names = [ontology.predicate(each).name for each in spellings]
    assert names == ["knows", "knows", "a:knows", ":knows", "livesIn", "location:livesIn"]
    assert not ontology["livesIn"].functional and ontology["location:livesIn"].functional


@pytest.mark.parametrize(
    ("turtle", "saying"),
    [
        (":a a owl:ObjectProperty .\n:b a oops:Thing .", "line 7"),
        (':a rdfs:label "open', "not valid Turtle"),
        (":a :b " + "[ :c " * 5000, "not valid Turtle"),
        (r"<http://e/\U00110000> a owl:FunctionalProperty .", "not valid Turtle"),
        (r":p owl:inverseOf <http://e/\ud800> .", "surrogate"),
        (":a doxa:dependsOn :b . :b doxa:dependsOn :a .", "cycle"),
        (":a doxa:dependsOn :b . :b owl:inverseOf :a .", "cycle"),
        (':a doxa:dependsOn "b" .', "needs a property"),
        (':a doxa:expiresAfter "two weeks" .', "a: 'two weeks'"),
        (':a doxa:expiresAfter "P0D" .', "no time"),
        (':a doxa:timeless "maybe" .', "true or false"),
        (" ".join(f":p{n} rdfs:subPropertyOf :p{n + 1} ." for n in range(500)), "over the limit"),
    ],
    ids=lambda each: each[:30],
)
def test_a_bad_document_is_refused_with_its_cause(turtle, saying):
    with pytest.raises(DoxaError, match=saying):
        compiled(turtle)


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_byte_order_mark_and_other_line_ends_change_nothing(ending):
    text = "\ufeff" + (PREFIXES + "# comment\n:a a owl:FunctionalProperty .").replace("\n", ending)
    assert compile_ontology([Document("d", text)])["a"].functional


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


def test_an_editor_s_loop_at_the_command_line(served, memory, tmp_path, monkeypatch):
    monkeypatch.setenv("DOXA_URL", served.url)

    def run(*arguments, status=0):
        done = CliRunner().invoke(doxa, ["ontology", *map(str, arguments), "--space", memory.space])
        assert done.exit_code == status, done.output
        return done.output

    (file := tmp_path / "cars.ttl").write_text(PREFIXES + ":drives a owl:FunctionalProperty, owl:TransitiveProperty .")
    assert run("check", file, status=1).startswith("contradiction: drives is functional and is transitive")
    memory.record(said("Ada", "drives", "Fiat", 2010), said("Ada", "drives", "Saab", 2015))
    file.write_text(first := PREFIXES + ":drives a owl:FunctionalProperty .")
    assert "Ended sooner: 1" in run("preview", file) and memory.revision == 1
    assert "At revision 2: 1 claim changed" in run("apply", file) and run("check") == "No faults.\n"
    assert run("show", "cars") == first and re.search(r"drives +functional", run("show")) and "cars" in run("list")
    file.write_text(PREFIXES + ":drives rdfs:range :Car .")
    assert "- :drives a owl:FunctionalProperty\n+ :drives rdfs:range :Car\n" in (difference := run("diff", file))
    assert "Extended: 1" in run("apply", file) and run("diff", "--since", 2) == difference
    assert "Car" in run("show", "--classes") and "rdfs:range :Car ." in run("export")
    run("remove", "cars")
    versions = json.loads(run("history", "cars", "--json"))["ontologyHistory"]
    assert [list(each.values()) for each in versions] == [[3, 4], [2, 3]]
    assert "no ontology" in run("remove", "cars", status=1) + run("restore", "cars", 4, status=1)
    assert "Ended sooner: 1" in run("restore", "cars", 2) and run("show", "cars") == first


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
