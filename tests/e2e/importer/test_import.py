"""`doxa import`, from a file to a server."""

import json

import pytest
from click.testing import CliRunner

from doxa.cli.transfer.import_files import import_files
from doxa.core.errors import DoxaError, unavailable
from doxa.home.connection import ServerConnection
from doxa.importer import batches
from doxa.importer.readers.claim_formats import open_file, read_rows
from doxa.importer.readers.input_file import ReadOptions
from tests.support.memory import Word, said

HEADER = "subject,predicate,object,value,valid_from,valid_until\n"


@pytest.fixture
def run(served, memory, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_ROWS", 2)

    def run(rows, header=HEADER, progress=lambda _: None):
        path = tmp_path / "facts.csv"
        path.write_text(header + rows)
        with ServerConnection(served.url) as connection:
            file = open_file(path)
            return batches.import_rows(connection, memory.space, file, read_rows(file, ReadOptions()), progress)

    return run


@pytest.fixture
def command(served, memory):
    """In this process, which is quicker. Gives the report on the one file."""

    def command(*arguments, stdin=None):
        arguments = [*map(str, arguments), "--space", memory.space, "--json"]
        done = CliRunner().invoke(import_files, arguments, stdin, {"DOXA_URL": served.url}, catch_exceptions=False)
        return json.loads(done.stdout)["files"][0]

    return command


def counts(report):
    return report.added, report.known, len(report.refused)


def test_twice_adds_nothing_and_a_grown_file_adds_what_is_new(run, memory):
    rows = "Ada,paid,,5,,\nAda,likes,tea,,,\nAda,livesIn,Oslo,,2020,\nAda,paid,,5,,\nAda,livesIn,Oslo,,2020,\n"
    assert counts(run(rows)) == (4, 1, 0)
    revision = memory.revision
    assert counts(run(rows)) == (0, 5, 0) and memory.revision == revision
    assert counts(run("ADA,paid,,5.0,,\n" + rows)) == (1, 5, 0)
    assert len(memory.claims(predicate="paid")) == 3
    assert memory.claims(select="evidence { source }")[0] == {"evidence": [{"source": "facts.csv"}]}

    memory.mutate("retract", claim=memory.claims(predicate="livesIn")[0]["id"])
    assert counts(run(rows)) == (0, 5, 0) and memory.claims(predicate="livesIn") == []


def test_importing_again_does_not_bring_back_what_has_changed_since(run, memory):
    run("Ada,livesIn,Oslo,,,\n")
    memory.record(said("Ada", "livesIn", "Rome", source="facts.csv"))
    run("Ada,livesIn,Oslo,,,\n")
    assert [each[0] for each in memory.timeline(None)] == ["Rome"]


def test_an_interrupted_import_resumes_as_one_with_one_time_and_reverts_as_one(run, memory):
    rows = "".join(f"Ada,livesIn,Town {n},,,\n" for n in range(5))

    def interrupt(_):
        raise unavailable("The line went dead.")

    first = run(rows, progress=interrupt)
    assert counts(first) == (2, 0, 0) and first.error
    assert memory.read("imports", "finished") == [{"finished": False}]
    second = run(rows)
    assert counts(second) == (3, 2, 0) and second.import_id == first.import_id
    (stored,) = memory.read("imports", "name finished revisions observedAt")
    assert (stored["name"], stored["finished"], stored["revisions"]) == ("facts.csv", True, [1, 2, 3])
    assert {(each["validFrom"], each["status"]) for each in memory.claims()} == {(stored["observedAt"], "DISPUTED")}

    memory.add("Ben", "livesIn", "Bonn")
    assert memory.mutate("revert", "revision reverts", target={"importId": first.import_id}) == {
        "revision": 5,
        "reverts": [1, 2, 3],
    }
    assert [each[0] for each in memory.timeline()] == ["Bonn"]
    assert counts(run(rows)) == (5, 0, 0)
    assert memory.read("imports", "finished", {"revision": 1}) == [{"finished": False}]


def test_what_a_reader_had_to_assume_is_reported(run):
    (header, zeros) = run("shop,hasVersion,,3.10,2024,\n", "[Export 2024]\n" + HEADER).warnings
    assert "line 2" in header and "3.10 was read as the number 3.1" in zeros


def test_rows_that_only_the_server_can_refuse_are_reported_by_line(run, memory):
    header = "subject,predicate,object,value,key,quote\n"
    report = run("a,likes,b,,k,\nnew,marriedTo,,1,,\nnew,likes,c,,k,\nc,likes,d,,,c is fond of d\n", header)
    assert [(each.place.line, each.code) for each in report.refused] == [(3, "BAD_INPUT"), (4, "CONFLICT")]
    assert report.added == 2 and memory.read("entity", "id", name="new") is None
    assert memory.claims(select="evidence { quote }", subject="c") == [{"evidence": [{"quote": "c is fond of d"}]}]


def test_the_command_reports_and_sets_its_exit_status(served, memory, tmp_path):
    good, bad = tmp_path / "good.jsonl", tmp_path / "bad.csv"
    good.write_text(json.dumps(said("Ada", "livesIn", "Oslo", 2020)) + "\n")
    bad.write_text(HEADER + "Ada,livesIn,Rome,,2023,\nAda,livesIn,Bonn,,2025,2024\n")

    done = served.doxa("import", good, tmp_path / "missing.csv", "--space", memory.space)
    assert done.returncode == 1 and "missing.csv: There is no such file" in done.stderr
    done = served.doxa("import", good, "--space", memory.space)
    assert done.returncode == 0 and "1 added" in done.stdout
    done = served.doxa("import", bad, "--space", memory.space)
    assert done.returncode == 1 and "bad.csv, line 3: [BAD_INPUT]" in done.stdout
    done = served.doxa("import", good, bad, "--space", memory.space, "--json")
    files = json.loads(done.stdout)["files"]
    assert [(each["known"], [row["line"] for row in each["refused"]]) for each in files] == [(1, []), (1, [3])]
    assert memory.timeline() == [("Oslo", 2020, 2023), ("Rome", 2023, None)]


def test_standard_input_with_a_mapping_a_source_and_inclusive_ends(command, memory):
    text = "Name;Town;From;To\nZoë;Oslo;03.04.2019;Mar 2021\nZoë;Rome;Apr 2021;present\n".encode("utf-16")
    options = [f"--column={each}" for each in ("subject=Name", "object=Town", "validFrom=From", "valid_until=To")]
    options += ["--default=predicate=livesIn", "--source=HR", "--until-inclusive"]
    first = command("-", *options, stdin=text)
    assert (first["file"], first["added"], [each["line"] for each in first["refused"]]) == ("stdin", 1, [2])
    second = command("-", *options, "--date-order=dmy", stdin=text)
    assert (second["added"], second["known"]) == (1, 1)
    assert memory.timeline() == [("Oslo", "2019-04-03", "2021-04-01"), ("Rome", "2021-04-01", None)]
    assert memory.claims(select="evidence { source }") == [{"evidence": [{"source": "HR"}]}] * 2


def test_the_report_names_the_encoding_that_was_found_or_given(command, memory):
    text = "subject,predicate,object\nJiří Dvořák,livesIn,Plzeň\n"
    assert command("-", stdin=text.encode("cp1250"))["encoding"] == "windows-1250"
    again = command("-", "--encoding=cp852", stdin=text.encode("cp852"))
    assert (again["encoding"], again["known"], again["warnings"]) == ("cp852", 1, [])
    assert command("-", stdin="User: ok\nAssistant: ok\n".encode("utf-16"))["encoding"] == "utf-16"


def test_a_dry_run_counts_as_the_import_would_and_stores_nothing(command, memory):
    command("-", "--source=HR", stdin=json.dumps([said("Ada", "likes", "tea")]))
    rows = json.dumps([said("Ada", "likes", "tea"), said("Ada", "likes", "jazz"), said("Ada", "marriedTo", value=1)])
    dry = command("-", "--source=HR", "--dry-run", "--untrusted", stdin=rows)
    assert (dry["added"], dry["known"], dry["importId"], memory.revision) == (1, 1, None, 1)
    assert [(each["line"], each["item"]) for each in dry["refused"]] == [(1, 3)]
    assert dry["sample"][1] == said("Ada", "likes", "jazz", source="HR")
    real = command("-", "--source=HR", stdin=rows)
    assert (real["added"], real["known"], real["refused"]) == (1, 1, dry["refused"]) and len(memory.claims()) == 2


def test_an_untrusted_file_goes_to_quarantine_and_speaks_for_nobody_else(command, memory, tmp_path):
    memory.add("Ada", "livesIn", "Oslo", 2020, source="registry")
    (path := tmp_path / "web.tsv").write_text(
        "subject\tpredicate\tobject\tsource\nAda\tlivesIn\tRome\t\nAda\tlivesIn\tBonn\tregistry\n"
    )
    report = command(path, "--untrusted")
    assert report["added"] == 1 and "cannot speak for the source 'registry'" in report["refused"][0]["message"]
    assert memory.timeline() == [("Oslo", 2020, None)]
    assert [each[0] for each in memory.timeline(status=[Word("QUARANTINED")])] == ["Rome"]
    assert command(path, "--untrusted")["revision"] == report["revision"]


def test_a_memory_file_is_recalled_word_for_word_and_imports_once(command, memory, tmp_path):
    notes = ["Keeps  bees on the roof", "Wrote this: " + "la " * 4000 + "xylophone"]
    records = [
        {"type": "entity", "name": "Ada", "entityType": "person", "observations": notes},
        {"type": "relation", "from": "Ada", "to": "Acme", "relationType": "works_at"},
    ]
    (path := tmp_path / "memory.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert command(path)["added"] == 4
    assert memory.claims(select="value", predicate="type") == [{"value": "person"}]
    assert [each[0] for each in memory.timeline(predicate="worksAt")] == ["Acme"]
    assert memory.hits("bees", where={"near": "Ada"}, trace=False)[0] == notes[0]
    assert notes[1] in memory.hits("xylophone", where={"near": "Ada"}, trace=False)
    again = command(path)
    assert (again["added"], again["known"], memory.revision) == (0, 4, 1)


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        (["--column=Name=subject"], "is not a field"),
        (["--column=subject=a", "--column=object=A"], "two fields"),
        (["--source=a", "--default=source=b"], "source twice"),
        (["--default=key=1"], "cannot fill key"),
        (["--untrusted"], "Name its --source"),
        ([], "stdin: It is empty"),
    ],
)
def test_options_that_cannot_work_are_refused(command, options, saying):
    with pytest.raises(DoxaError, match=saying):
        command("-", *options, stdin="")


def test_a_wide_table_is_reported_by_rows_claims_and_columns(served, memory, tmp_path):
    (path := tmp_path / "staff.csv").write_text("Name,Town,Pay,Desk\nAda,Oslo,#REF!,4\n,Rome,7,5\n")
    given = [str(path), "--space", memory.space]
    mapping = ["--column", "subject=Name", "--object", "livesIn=Town", "--value", "paid=Pay"]
    done = CliRunner().invoke(import_files, [*given, *mapping], env={"DOXA_URL": served.url})
    cell, row, summary, skipped, _ = (line.removeprefix(str(path)) for line in done.stdout.splitlines())
    assert cell.startswith(", line 2, column 'Pay': [BAD_INPUT]") and row.startswith(", line 3: [BAD_INPUT] subject")
    assert summary.startswith(": 2 rows, 4 claims: 1 added, 0 already known, 3 refused.")
    assert skipped == "  Skipped columns: 'Desk'" and done.exit_code == 1

    unmapped = CliRunner().invoke(import_files, [*given, "--source=new"], env={"DOXA_URL": served.url}).exception
    assert unmapped.details["proposal"]["command"].startswith(f"doxa import {path} ")
    assert unmapped.details["proposal"]["parameters"]["space"] == [memory.space]


def test_a_snapshot_that_stops_counts_no_rows_and_explain_tells_of_an_absence(served, memory, tmp_path):
    def load(date, rows, *more):
        (path := tmp_path / "club.csv").write_text(HEADER + rows)
        return served.invoke("import", path, "--space", memory.space, "--snapshot", date, *more).stdout

    load("2020", "Ada,memberOf,Chess,,,\n")
    assert load("2021", "").splitlines()[:3] == [
        f"{tmp_path / 'club.csv'}: stopped.",
        "  Snapshot of club.csv at 2021-01-01, compared with that of 2020-01-01:",
        "  0 would start, 1 would end, 0 would change, 0 would stay.",
    ]
    assert "  0 start, 1 end, 0 change, 0 stay." in load("2021", "", "--yes")
    explained = served.invoke("explain", memory.claims()[0]["id"], "--space", memory.space)
    assert "no longer listed from 2021-01-01" in explained.stdout
