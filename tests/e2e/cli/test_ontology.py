"""`doxa ontology`."""

import json
import re

from click.testing import CliRunner

from doxa.cli.main import doxa
from tests.support.memory import PREFIXES, said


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
    assert "CONFLICT" in run("apply", file, "--base-revision", 2, status=1)
    assert json.loads(run("show", "cars", "--json"))["revision"] == 3
    assert "Car" in run("show", "--classes") and "rdfs:range :Car ." in run("export")
    assert "CONFLICT" in run("remove", "cars", "--base-revision", 2, status=1)
    assert "CONFLICT" in run("restore", "cars", 2, "--base-revision", 2, status=1)
    run("remove", "cars")
    versions = json.loads(run("history", "cars", "--json"))["ontologyHistory"]
    assert [list(each.values()) for each in versions] == [[3, 4], [2, 3]]
    assert "no ontology" in run("remove", "cars", status=1) + run("restore", "cars", 4, status=1)
    assert "Ended sooner: 1" in run("restore", "cars", 2) and run("show", "cars") == first
