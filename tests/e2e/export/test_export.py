import csv
import json
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
from click.testing import CliRunner
from rdflib import XSD, Graph, Literal

from doxa.cli.main import doxa
from doxa.export import claims as claims_module
from tests.support.memory import said

FORMULA = '=1+1;"x",\n\u2028Zoë'


@pytest.fixture
def export(served, memory, tmp_path, monkeypatch):
    monkeypatch.setenv("DOXA_URL", served.url)
    quoted = said("Ada", "livesIn", "Oslo", 2020, quote="in Oslo")
    memory.record(observations=[{"text": "I am in Oslo", "source": "diary", "claims": [quoted]}])
    memory.record(
        *(said("Ada", "livesIn", "Rome", 2023, source=f"s{n}") for n in range(claims_module._EVIDENCE + 1)),
        said("@Bo", "odd one", value=FORMULA, start=2024),
        said("@Bo", "hasBalance", value=-5, start=2025),
        said("Ada", "likes", "Tea", 2024, negated=True),
    )

    def run(name, *options, status=0):
        done = CliRunner().invoke(doxa, ["export", str(tmp_path / name), "--space", memory.space, *options])
        assert done.exit_code == status, done.output
        return tmp_path / name

    return run


def test_json_lines_at_any_valid_and_system_time(export):
    def claims(*options):
        return [json.loads(line) for line in export("a.jsonl", *options).read_text(encoding="utf-8").splitlines()]

    now = claims()
    assert [each["object"] or each["value"] for each in now] == ["Rome", FORMULA, -5, "Tea"]
    assert len(now[0]["evidence"]) == claims_module._EVIDENCE + 1 and now[-1]["negated"]
    assert [each["validUntil"] for each in claims("--at", "2021")] == ["2023-01-01T00:00:00Z"]
    (first,) = claims("--revision", "1")
    assert first["validUntil"] is None and claims("--known-at", first["recordedAt"]) == [first]
    assert len(claims("--anytime")) == 5
    assert export("a.jsonl", "--revision", "9", status=1).read_text(encoding="utf-8").count("\n") == 5


def test_csv_runs_no_formula(export):
    with export("a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["subject"], row["value"]) for row in rows[1:3]] == [("'@Bo", f"'{FORMULA}"), ("'@Bo", "-5")]
    assert rows[0]["sources"].startswith("s0; s1") and rows[-1]["negated"] == "true"


def test_rdflib_reads_back_intervals_and_evidence(export):
    graph = Graph().parse(export("a.ttl", "--anytime"))
    (row,) = graph.query("""SELECT ?town ?from ?until ?source WHERE {
      ?claim rdf:predicate <urn:doxa:location:livesIn> ; rdf:object/rdfs:label ?town ;
        time:hasTime [ time:hasBeginning/time:inXSDDateTimeStamp ?from ; time:hasEnd/time:inXSDDateTimeStamp ?until ] ;
        prov:wasDerivedFrom [ prov:value "in Oslo" ; prov:wasAttributedTo/rdfs:label ?source ] }""")
    assert list(map(str, row)) == ["Oslo", "2020-01-01T00:00:00Z", "2023-01-01T00:00:00Z", "diary"]
    assert Literal(FORMULA) in set(graph.objects())
    homes = "SELECT ?town WHERE { ?who <urn:doxa:location:livesIn>/rdfs:label ?town }"
    assert not graph.query(homes) and [str(town) for (town,) in Graph().parse(export("b.ttl")).query(homes)] == ["Rome"]


def test_turtle_keeps_every_digit(export, memory):
    numbers = {1234567.891, 0.1 + 0.2, 1.5e-9, -2.5e300}
    memory.record(*(said("Cy", "measured", value=each) for each in numbers))
    objects = Graph().parse(export("a.ttl")).objects()
    assert numbers <= {float(each) for each in objects if isinstance(each, Literal) and each.datatype == XSD.decimal}


def test_a_slow_clock_leaves_nothing_out(export, memory, monkeypatch):
    class Slow(datetime):
        @classmethod
        def now(cls, zone):
            return datetime(2025, 6, 1, tzinfo=zone)

    memory.add("Cy", "likes", "Cocoa")
    monkeypatch.setattr(claims_module, "datetime", Slow)
    assert "Cocoa" in export("a.jsonl").read_text(encoding="utf-8")


@pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")
def test_a_link_a_private_file_and_a_pipe_stay_what_they_are(export, tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (tmp_path / "link.csv").symlink_to(real)
    assert export("link.csv").is_symlink() and b"Rome" in real.read_bytes() and real.stat().st_mode & 0o777 == 0o600
    os.mkfifo(pipe := tmp_path / "pipe.csv")
    with ThreadPoolExecutor() as pool:
        heard = pool.submit(pipe.read_bytes)
        assert export("pipe.csv").is_fifo() and heard.result() == real.read_bytes()


def test_two_of_one_name_stay_apart(export, memory):
    memory.record(*(said("Alex", "likes", "Jam", 2026, subjectKey=key) for key in "ab"))
    with export("a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["subject"] == "Alex"]
    assert [row["subject_key"] for row in rows] == ["a", "b"] and rows[0]["subject_id"] != rows[1]["subject_id"]
