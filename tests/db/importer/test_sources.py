"""A source's next file: its mapping, a new name, and rows that have changed. All names are fiction."""

import json

import pytest

from doxa.core import limits
from doxa.core.errors import DoxaError, unavailable
from doxa.importer import batches
from doxa.ingest.mutations.imports import import_notes
from tests.support.backups import restored, saved
from tests.support.documents import InProcess
from tests.support.imports import attempt
from tests.support.memory import Memory, refused
from tests.support.rdf import EX, HEAD
from tests.support.uploads import Inside, imported

TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3
LONG, WIDE = "subject,predicate,object", "ID,Name,Town,Code"
OSLO, ROME, TEA, JAM = "Ada,livesIn,Oslo", "Ada,livesIn,Rome", "Ben,likes,tea", "Cy,likes,jam"
MAPPING = {"column": ["subject=Name", "subject_key=ID"], "object": ["livesIn=Town"], "value": ["code=Code"]}


@pytest.fixture
def load(memory, tmp_path):
    """Gives the report, or raises what stopped the import."""

    def load(*lines, name="hr.csv", into=memory, **options):
        (path := tmp_path / name).write_text("\n".join(lines) + "\n")
        if (report := attempt(into, path, **options)).error:
            raise report.error
        return report

    return load


@pytest.fixture
def stops(memory, load):
    """Gives the error's details."""

    def stops(reason, *lines, **options):
        revision = memory.revision
        with pytest.raises(DoxaError) as caught:
            load(*lines, **options)
        assert (caught.value.details.get("reason"), memory.revision) == (reason, revision), caught.value
        return caught.value.details

    return stops


def counts(report):
    return report.snapshot.starts, report.snapshot.ends, report.snapshot.changes, report.snapshot.stays


def columns(memory):
    return [each["columns"] for each in memory.read("mappings", "columns")]


def test_next_month_needs_only_the_file_and_its_date(memory, load, stops):
    first = load(WIDE, "1,Ada,Oslo,0420", "2,Ben,Rome,77", snapshot="2021", **MAPPING)
    second = load(f"{WIDE},Desk", "2,Ben,Rome,77,4", snapshot="2022")
    assert not first.mapping and second.as_json()["mapping"]["object"] == ["livesIn=Town"]
    assert counts(second) == (0, 2, 0, 2) and "skipped: the column 'Desk'" in " ".join(second.warnings)
    assert counts(load(f"{WIDE},Desk", "2,Ben,Rome,77,4", snapshot="2022", value=["desk=Desk"])) == (1, 0, 0, 2)
    assert stops("LACKING_COLUMNS", WIDE, "2,Ben,Rome,77", snapshot="2023")["columns"] == ["Desk"]

    load(WIDE, "2,Ben,Rome,77", snapshot="2020", ignore_column=["Desk"])  # an older export changes no mapping
    memory.mutate("revert", target={"importId": first.import_id})
    assert counts(load("ID,Name,City,Code,Desk", "2,Ben,Rome,77,04", snapshot="2023", object=["livesIn=City"])) == (
        0, 0, 1, 2,
    )  # fmt: skip
    assert not memory.verify()


def test_a_change_of_the_mapping_alone_is_kept_and_can_be_reverted(memory, load):
    lines = f"{WIDE},Desk", "1,Ada,Oslo,7,"
    load(*lines, **MAPPING)
    assert load(*lines).revision == 1
    changed = load(*lines, value=["desk=Desk"])
    assert (changed.added, load(*lines).mapping.value) == (0, ["code=Code", "desk=Desk"])
    memory.mutate("revert", target={"importId": changed.import_id})
    grown = load(*lines, "2,Ben,Rome,0420,4")
    assert (grown.added, grown.known) == (2, 2)


def test_a_mapping_is_screened_found_erased_and_set_only_by_who_may(memory, load, monkeypatch):
    load(WIDE, "1,Ada,Oslo,7", **MAPPING)
    load(f"{WIDE},Zqxton,{TOKEN}", "1,Ada,Oslo,7,,")
    assert TOKEN not in memory.stored() and memory.read("residue", "totalCount", phrase="Zqxton")["totalCount"] == 1
    memory.mutate("erase", target={"phrase": "Zqxton"})
    assert "Zqxton" not in memory.stored() and columns(memory) == []

    with monkeypatch.context() as earlier_rules:
        earlier_rules.setattr(import_notes, "without_credentials", str)
        load(f"{WIDE},{TOKEN}", "1,Ada,Oslo,7,", **MAPPING)
    memory.mutate("rescreen", "redacted")
    assert TOKEN not in memory.stored()

    limited = load(WIDE, "1,Ada,Oslo,7", into=memory.acting_as("app", "WRITE", max_trust=0), **MAPPING)
    assert "is not remembered" in " ".join(limited.warnings) and columns(memory) == []
    load(WIDE, "1,Ada,Oslo,7", **MAPPING)
    memory.mutate("erase", target={"source": "hr.csv"})
    assert "Town" not in memory.stored() and not memory.verify()
    with refused("BAD_INPUT", "packed"):
        notes = {"source": "a", "edition": {"kept": "Ada"}}
        memory.mutate("importClaims", "added", name="a", fingerprint="a", rows=[], last=True, notes=notes)


def test_a_known_table_under_a_new_name_asks_for_its_source_and_a_plain_long_one_does_not(database, load, stops):
    load(WIDE, "1,Ada,Oslo,7", name="jan.csv", **MAPPING)
    for name, options in (("feb.csv", {}), ("feb.csv", MAPPING), ("stdin", {})):
        assert stops("KNOWN_COLUMNS", f"{WIDE},Desk", "1,Ada,Oslo,7,", name=name, **options)["sources"] == ["jan.csv"]
    assert load(WIDE, "1,Ada,Oslo,7", name="stdin", source="jan.csv").known == 2
    assert load(WIDE, "1,Ada,Oslo,7", name="feb.csv", source="feb.csv", **MAPPING).added == 2
    assert load(WIDE, "1,Ada,Oslo,7", name="feb.csv", into=Memory(database), **MAPPING).added == 2

    load(LONG, TEA, name="a.csv", snapshot="2021")
    stops("KNOWN_COLUMNS", LONG, TEA, name="b.csv", snapshot="2022")
    assert load(LONG, TEA, name="b.csv", default=["context=home"]).added == 1
    assert not load(LONG, JAM, name="c.csv", source="b.csv").mapping
    renamed = {"column": ["subject=Who"], "default": ["predicate=likes"]}
    assert [load("Who,object", "Di,gin", name=name, **renamed).added for name in ("d.csv", "e.csv")] == [1, 1]
    assert load("Who,object", "Di,gin", "Di,rum", name="d.csv").added == 1


def test_a_changed_file_stops_and_one_that_only_grew_never_does(memory, load, stops):
    load(LONG, OSLO, TEA)
    grown = load(LONG, OSLO, TEA, JAM)
    assert stops("CHANGED_FILE", LONG, ROME, TEA, JAM, dry_run=True)["sample"] == ["'Ada livesIn Oslo'"]
    assert stops("CHANGED_FILE", LONG, TEA, OSLO, name="new.csv", source="hr.csv")["count"] == 1
    assert "imported before" in " ".join(load(LONG, OSLO, TEA).warnings) and memory.revision == 2
    memory.mutate("revert", target={"importId": grown.import_id})
    assert load(LONG, TEA, OSLO).added == 0

    appended = load(LONG, ROME, TEA, append=True)
    memory.mutate("revert", target={"importId": appended.import_id})
    stops("CHANGED_FILE", LONG, ROME, TEA)
    load(LONG, ROME, TEA, append=True)
    assert load(LONG, ROME, TEA, JAM).added == 1
    assert stops("CHANGED_FILE", LONG, ROME, JAM)["sample"] == ["'Ben likes tea'"]
    memory.mutate("erase", target={"entity": "Ben"})
    memory.mutate("retract", claim=memory.claims(subject="Cy")[0]["id"])
    assert load(LONG, ROME).added == 0 and load(LONG, "Ada,livesIn,Bern", name="stdin", source="hr.csv").added == 1
    assert not memory.verify()


def test_the_tables_of_one_source_are_told_apart(load, stops):
    tables = [[OSLO, TEA, *["Ben,paid,fee"] * 6], ["Di,livesIn,Bern"], ["Ada,worksAt,Acme"]]
    for rows in tables:
        load(LONG, *rows)
    load(LONG, ROME, name="moves.csv", source="hr.csv", append=True)
    grown = [load(LONG, *rows, f"Eve,likes,{n}") for n, rows in enumerate(tables)]
    assert [(each.added, each.known) for each in grown] == [(1, 8), (1, 1), (1, 1)]
    assert load(LONG, *tables[0], "Ben,paid,fee", "Eve,likes,0").added == 1
    assert stops("CHANGED_FILE", LONG, "Di,livesIn,Bonn", "Eve,likes,1")["sample"] == ["'Di livesIn Bern'"]
    assert load(LONG, ROME, TEA, source="other").added == 2


def test_an_interrupted_append_resumes_with_no_flag(memory, load, monkeypatch):
    class Breaking(InProcess):
        def submit(self, query, variables):
            if variables.get("last"):
                raise unavailable("The line is down.")
            return super().submit(query, variables)

    load(LONG, OSLO)
    monkeypatch.setattr(batches, "BATCH_ROWS", 1)
    with pytest.raises(DoxaError, match="down"):
        load(LONG, ROME, TEA, append=True, channel=Breaking(memory))
    assert [load(LONG, ROME, TEA, *more).added for more in ([], [JAM])] == [1, 1]


def test_rows_with_their_own_keys_and_sources_and_the_memory_servers_file(load, stops):
    header = f"{LONG},key,source,subject_type"
    load(header, f"{OSLO},1,post,Person", f"{TEA},2,diary,")
    assert load(header, f"{ROME},3,post,", name="other.csv").added == 1
    assert load(header, f"{OSLO},1,post,Person", f"{TEA},2,diary,", f"{JAM},4,,").added == 1
    assert stops("CHANGED_FILE", header, f"{ROME},1,post,", f"{JAM},4,,")["count"] == 2

    def entity(*notes):
        return json.dumps({"type": "entity", "name": "Di", "entityType": "person", "observations": notes})

    assert [load(entity(*notes), name="memory.jsonl").added for notes in (["Hums"], ["Hums", "Rows"])] == [2, 1]
    stops("CHANGED_FILE", entity("Rows"), name="memory.jsonl")


def test_a_count_of_days_is_refused_where_the_ontology_or_an_earlier_file_shows_dates(memory, load):
    turtle = HEAD + ":left a owl:DatatypeProperty ; rdfs:range xsd:date ."
    memory.mutate("putOntology", "revision", name="own", turtle=turtle)
    mapping = {"column": ["subject=Name"], "value": ["joined=In", "left=Out", "paid=Pay"]}
    load("Name,In,Out,Pay", "Ada,15/03/2019,,43539", **mapping)
    assert {each["value"] for each in memory.read("claims", "nodes { value }")["nodes"]} == {"2019-03-15", 43539}
    joined, left = (each.message for each in load("Name,In,Out,Pay", "Ben,43539,43540,43541").refused)
    assert "earlier files. '43539' may be" in joined and "the ontology says so of left" in left


def test_rdf_may_grow_and_keep_its_blank_nodes_though_the_release_read_it_otherwise(memory, load, stops):
    ada = {"subject": "ada", "subject_key": f"{EX}ada"}
    rows = [ada | {"predicate": "motto", "value": "Gift"}, ada | {"predicate": "hasSalary", "value": 5}]
    memory.mutate("importClaims", "added", name="a.ttl", fingerprint="old", rows=rows, last=True)
    text = HEAD + ':ada :motto "Gift"@de ; :hasSalary 5 ; :owns [ :wheels 2 ] .'
    assert load(text, name="a.ttl").added == 2
    assert load(text, ":ada :owns [ :wheels 3 ] .", name="a.ttl").added == 2
    assert load(text, ":ada :age 5 ; :owns [ :wheels 3 ] .", name="a.ttl").added == 1
    changed = (text, ":ada :owns [ :wheels 4 ] ; :age 5 .")
    wheels, owns = sorted(stops("CHANGED_FILE", *changed, name="a.ttl")["sample"], reverse=True)
    assert "wheels 3" in wheels and f"ada {EX}owns" in owns
    stops("CHANGED_FILE", text, ":ada :owns [ :wheels 3 ; :seats 1 ] ; :age 5 .", name="a.ttl")
    assert len(memory.claims(predicate=f"{EX}owns")) == 2


def test_a_file_of_nothing_but_blank_nodes_stops_when_they_have_changed(load, stops):
    load(HEAD, "[] :age 36 .", name="a.ttl")
    assert stops("CHANGED_FILE", HEAD, "[] :age 37 .", name="a.ttl")["count"] == 1
    assert load(HEAD, "[] :age 37 .", name="a.ttl", source="other").added == 1


def test_the_blank_nodes_that_the_release_imported_are_not_doubled(memory, load, stops):
    text, key = HEAD + ":ada :owns [ :wheels 2 ] .", "_:8367b477e5ea21bea2d98acfa55c3001-1"
    rows = [
        {"subject": "unnamed", "subject_key": key, "predicate": "wheels", "value": 2},
        {"subject": "ada", "subject_key": f"{EX}ada", "predicate": "owns", "object": "unnamed", "object_key": key},
    ]
    memory.mutate("importClaims", "added", name="a.ttl", fingerprint="old", rows=rows, last=True)
    again = load(text, name="a.ttl")
    assert (again.added, again.known) == (0, 2)
    assert stops("CHANGED_FILE", text, ":ada :age 5 .", name="a.ttl")["count"] == 2


def test_a_plain_import_after_snapshots_doubles_nothing_and_stops_for_a_change(memory, load, stops):
    fee, tip = "Di,paid,fee", "Di,paid,tip"
    load(LONG, ROME, "Eve,paid,fee")
    load(LONG, OSLO, fee, tip, snapshot="2021", yes=True)
    load(LONG, OSLO, fee, snapshot="2022")
    stops("CHANGED_FILE", LONG, ROME, fee)
    grown = load(LONG, OSLO, fee, fee, tip)
    assert (grown.added, grown.known, load(LONG, tip, name="stdin", source="hr.csv").added) == (1, 3, 0)
    assert len(memory.claims(subject="Di")) == 3

    before, backup = memory.stored(), saved(memory)
    memory.mutate("dropSpace", "name")
    restored(memory, backup)
    assert all(memory.stored().count(it) == before.count(it) > 0 for it in ("Snapshot", "Mapping", "Edition"))
    assert stops("CHANGED_FILE", LONG, ROME, fee, fee)["count"] == 1


def test_over_http_a_table_gives_its_sample_and_a_snapshot_its_preview(memory, tmp_path, load, monkeypatch):
    post = Inside(memory, tmp_path)
    table = post("Staff\n\nName;Town\nAda;Oslo\n", "sampleOnly").json()["data"]["table"]
    assert table == {"header": ["Name", "Town"], "sample": [["Ada", "Oslo"]], "mapping": {}}
    load(WIDE, "1,Ada,Oslo,7", source="hr", **MAPPING)
    table = post("ID,Name,City\n1,Ada,Oslo\n", "sampleOnly&source=hr&ignoreColumn=Code").json()["data"]["table"]
    assert table["header"] == ["ID", "Name", "City"]
    assert table["mapping"] == {"column": MAPPING["column"], "object": MAPPING["object"], "ignoreColumn": ["Code"]}
    assert "no columns to choose" in post("<urn:a> <urn:b> <urn:c> .", "sampleOnly").json()["errors"][0]["message"]

    def said(row):
        return row["subject"], row["object"]

    assert load(LONG, OSLO, TEA, name="a.csv", snapshot="2021").preview is None
    revision, text = memory.revision, "\n".join([LONG, JAM, "Di,likes,figs", ROME, ""])
    preview = imported(post(text, "snapshot=2022&dryRun"))["preview"]
    assert list(map(said, preview["starts"])) == [("Cy", "jam"), ("Di", "figs")]
    assert list(map(said, preview["ends"])) == [("Ben", "tea")]
    assert [(said(it["before"]), said(it["after"])) for it in preview["changes"]] == [
        (("Ada", "Oslo"), ("Ada", "Rome"))
    ]
    monkeypatch.setattr(limits, "SNAPSHOT_PREVIEW_CLAIMS", 1)
    assert imported(post(text, "snapshot=2022&dryRun"))["preview"] == preview | {"starts": preview["starts"][:1]}
    assert memory.revision == revision


def test_the_list_of_imports_says_which_had_refusals_and_which_are_reverted(memory, load, monkeypatch):
    def listed():
        return [tuple(each.values()) for each in memory.read("imports", "refusedCount reverted")]

    monkeypatch.setattr(batches, "BATCH_ROWS", 1)
    header, clash = "key," + LONG, "a,Di,likes,figs"
    first = load(header, f"a,{OSLO}", clash, "c,,likes,tea", clash)
    load(LONG, JAM, name="other.csv")
    assert listed() == [(0, False), (3, False)]
    memory.mutate("revert", target={"importId": first.import_id})
    for is_reverted in (True, False, True):
        assert listed() == [(0, False), (3, is_reverted)]
        memory.mutate("revert", target={"revision": memory.revision})
    batch = {"name": "a", "fingerprint": "a", "rows": [{"subject": "Eve", "predicate": "age", "value": 5}]}
    with refused("BAD_INPUT", "refusedCount is -1"):
        memory.mutate("importClaims", "added", **batch, last=True, refusedCount=-1)
    begun = memory.mutate("importClaims", "commit { importId }", **batch, last=False)["commit"]
    memory.mutate("revert", target=begun)
    assert [each["incomplete"] for each in memory.read("imports", "incomplete")] == [True, False, False]


def test_over_http_the_choices_are_data(memory, tmp_path):
    post = Inside(memory, tmp_path)
    imported(post(f"{WIDE}\n1,Ada,Oslo,7\n", "source=hr&column=subject%3DName&object=livesIn%3DTown"))
    answers = [post(f"{WIDE}\n1,Ada,Rome,7\n", query) for query in ("", "source=hr")]
    unnamed, changed = (each.json()["errors"][0]["extensions"]["choices"] for each in answers)
    assert [each.status_code for each in answers] == [409, 409]
    assert [(each["parameter"], each["values"]) for each in unnamed] == [("source", ["hr"]), ("source", ["a.csv"])]
    assert [each["parameter"] for each in changed] == ["snapshot", "append", "source"]
    report = imported(post(f"{WIDE}\n1,Ada,Rome,7\n", "source=hr&append"))
    assert (report["added"], report["mapping"]) == (1, {"column": ["subject=Name"], "object": ["livesIn=Town"]})
