"""Discovery of behaviours, through a server and its command."""

from click.testing import CliRunner

from doxa.cli.main import doxa
from doxa.core.discovery import patterns
from doxa.queries.ontology import discoveries
from tests.support.memory import said

PEOPLE = [f"P{n}" for n in range(50)]


def test_the_mutation_answers_with_the_findings_of_one_look_and_the_command_lists_them(served, memory, monkeypatch):
    monkeypatch.setenv("DOXA_URL", served.url)
    memory.record(*(said(each, "drives", "Fiat", 2000) for each in PEOPLE), said("P0", "drives", "Saab", 2000))
    looks = []
    monkeypatch.setattr(discoveries, "patterns", lambda *given: looks.append(given) or patterns(*given))
    assert len(memory.mutate("discoverOntology", "discoveries { nodes { turtle } }", dryRun=True)) == len(looks) == 1
    done = CliRunner().invoke(doxa, ["ontology", "discover", "--space", memory.space])
    assert "drives> a owl:FunctionalProperty .  # support 49, against 1" in done.output and "# but: P0" in done.output
    assert len(memory.queue()) == 1
