"""`doxa import` of conversations, documents and histories, and `doxa session`, against a server."""

import json

import pytest
from click.testing import CliRunner

from doxa.cli.agents.session import session
from doxa.cli.transfer.import_files import import_files
from doxa.core.errors import DoxaError
from doxa.home.connection import ServerConnection
from doxa.importer import batches
from doxa.importer.conversations import import_conversation
from tests.support.conversations import SAMPLES, TURNS, Repository, chat, column


@pytest.fixture
def run(served, memory):
    def run(command, *arguments, stdin=None, status=0):
        arguments = [*map(str, arguments), "--space", memory.space]
        done = CliRunner().invoke(command, arguments, stdin, {"DOXA_URL": served.url}, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return json.loads(done.stdout) if "--json" in arguments else done.output

    return run


@pytest.fixture
def imported(run):
    return lambda *arguments, **more: run(import_files, *arguments, "--json", **more)["files"][0]


def stored(memory, *fields, **arguments):
    return column(memory.read("observations", f"nodes {{ {' '.join(fields)} }}", **arguments)["nodes"], *fields)


def test_a_transcript_is_stored_word_for_word_with_its_claims_and_reverts(imported, memory):
    report = imported(SAMPLES / "claude.jsonl", "--user", "Zoë")
    assert (report["format"], report["added"], report["extracted"]) == ("claude-code", 3, 1)
    assert stored(memory, "text", "observedAt", session=report["sessions"][0]) == [turn[1:] for turn in TURNS]
    assert stored(memory, "source", "paths") == [("Zoë", []), ("assistant", ["src/home.py"]), ("Zoë", [])]
    assert memory.timeline(subject="Zoë") == [("Northwick", "2024-03-15T09:00:00Z", None)]
    assert (imported(SAMPLES / "claude.jsonl")["known"], memory.revision) == (3, 1)
    memory.mutate("revert", target={"importId": report["importId"]})
    assert memory.timeline() == []


def test_undated_turns_keep_their_order_over_batches_and_as_the_file_grows(served, memory, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_ROWS", 2)
    first, second = ["I live in Oslo.", "ok", "ok", "ok", "I live in Rome."], ["I keep bees.", "ok", "ok"]

    def send(name, *conversations):
        (tmp_path / name).write_text(json.dumps([chat(*texts) for texts in conversations]))
        with ServerConnection(served.url) as connection:
            return import_conversation(connection, memory.space, tmp_path / name, close=True)

    assert send("a.json", first[:3], second[:1]).added == 4
    report = send("b.json", first, second)
    assert (report.added, report.known, report.error) == (4, 4, None)
    assert [stored(memory, "text", session=name) for name in report.sessions] == [first, second]
    assert [town for town, *_ in memory.timeline(predicate="livesIn")] == ["Oslo", "Rome"]
    assert memory.read("sessions", "closed") == [{"closed": True}] * 2


def test_a_dry_run_shows_turns_and_stores_nothing(run, memory):
    memory.observe("The mill is old.", "guide")
    shown = run(import_files, SAMPLES / "conversations.json", "--dry-run", "--close")
    assert "I live in Northwick." in shown and "3 to add" in shown and "1 marked not to be remembered" in shown
    assert memory.revision == 1


def test_sessions_are_named_listed_and_closed(run, imported, memory):
    imported("-", "--session", "desk", "--extract", "none", stdin="User: I live in Oslo.\nAssistant: Noted.")
    (found,) = run(session, "list", "--json")["sessions"]
    assert (found["name"], found["observationCount"], found["closed"], memory.timeline()) == ("desk", 2, False, [])
    assert "desk is closed" in run(session, "close", "desk") and "closed" in run(session, "list")
    with pytest.raises(DoxaError, match="shed"):
        run(session, "close", "shed")


def test_an_untrusted_conversation_speaks_for_its_file_alone(imported, memory):
    imported(SAMPLES / "chat.txt", "--untrusted")
    assert set(stored(memory, "source")) == {"chat.txt"}
    assert memory.timeline() == [] and len(memory.queue()) == 1


def test_a_document_is_extracted_from_only_when_asked_and_beside_claims(run, memory, tmp_path):
    for name, text in (
        ("a.md", "I live in Oslo."),
        ("b.md", "I work at Acme."),
        ("c.csv", "subject,predicate,value\nBo,age,3"),
    ):
        (tmp_path / name).write_text(text)
    run(import_files, tmp_path / "a.md", "--user", "Ada")
    run(
        import_files, tmp_path / "b.md", tmp_path / "c.csv", "--user", "Ada", "--extract", "rules", "--decimal", "point"
    )
    assert {target for target, *_ in memory.timeline()} == {"Acme", 3}


def test_recall_finds_the_commits_that_touched_a_path(imported, memory, tmp_path):
    repository = Repository(tmp_path / "mill")
    repository.commit("Oil the wheel", "src/wheel.py", "\n:a", "back\\slash", " ", "C:")
    repository.commit("Describe the mill", "README")
    assert imported(repository.path)["added"] == 2
    assert memory.hits("xylophone", where={"paths": ["src"]}, trace=False) == ["Oil the wheel"]


def test_what_comes_before_a_fault_goes_in_and_the_status_tells(imported, memory):
    report = imported("-", stdin=json.dumps(chat("a", "b", "c"), indent=1)[:-9], status=1)
    assert "ends in the middle" in report["error"]["message"] and stored(memory, "text") == ["a", "b"]


def test_with_no_model_the_turns_are_kept(imported, memory):
    report = imported(SAMPLES / "codex.jsonl", "--extract", "model", status=1)
    assert "doxa extract" in report["error"]["message"] and (report["added"], report["extracted"]) == (3, 1)


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        ([SAMPLES / "chat.txt", "--sheet=a"], "--sheet does not apply to the format chat"),
        (["-", "--user=Ada"], "--user does not apply to the format claims"),
        ([SAMPLES / "notes.md", "--format=claims"], "no header"),
        ([SAMPLES / "notes.md", "--format=git"], "not a git repository"),
        ([SAMPLES, "--format=chat"], "It is a folder"),
        ([SAMPLES / "chat.txt", "--session= "], "--session is blank"),
    ],
)
def test_options_that_do_not_fit_are_refused(imported, arguments, saying):
    with pytest.raises(DoxaError, match=saying):
        imported(*arguments, stdin="subject,predicate,object\n")
