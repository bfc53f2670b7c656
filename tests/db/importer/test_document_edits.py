"""Importing a document again after an edit. All samples are fiction."""

import pytest

from doxa.core.text import hash_of
from doxa.importer.files import Importer
from doxa.importer.options import Options
from doxa.importer.readers.conversations.documents import document_parts
from tests.support.documents import InProcess
from tests.support.erasure import gone
from tests.support.memory import said

NOTES = "# Guests\n\n## Ada\n\nRows on Sundays.\n\nAllergic to {}.\n\n## Bo\n\nKeeps bees."
WALNUTS, PEANUTS = (f"# Guests\n## Ada\n\nAllergic to {each}." for each in ("walnuts", "peanuts"))


@pytest.fixture
def send(memory, tmp_path):
    def send(text, name="notes.md", by=memory, **options):
        path, importer = tmp_path / name, Importer(Options(**options))
        if text is not None:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
        report = importer.send(InProcess(by), memory.space, importer.open(path), None)
        assert not (report.error or report.refused)
        return report

    return send


def counts(report):
    return report.added, report.known, report.stale


def stale(memory, snapshot=None):
    nodes = memory.read("observations", "nodes { text staleSince }", snapshot)["nodes"]
    return [each["text"] for each in nodes if each["staleSince"]]


def recalled(memory, query):
    hits = memory.recall(query, "hits { stale observation { text } }")["hits"]
    return [(each["observation"]["text"], each["stale"]) for each in hits if "Allergic" in each["observation"]["text"]]


def test_what_an_edit_took_out_is_stale_until_it_comes_back_or_the_edit_is_reverted(send, memory):
    send(NOTES.format("walnuts"))
    assert (counts(send(NOTES.format("walnuts"))), memory.revision) == ((0, 3, 0), 1)
    edit = send(NOTES.format("peanuts"))
    assert (counts(edit), stale(memory), stale(memory, {"revision": 1})) == ((1, 2, 1), [WALNUTS], [])
    assert recalled(memory, "walnuts") == [(PEANUTS, False), (WALNUTS, True)]
    prompt = memory.recall("Ada", "prompt { text }")["prompt"]["text"]
    assert "notes.md: # Guests ## Ada Allergic to peanuts." in prompt and prompt.count("[outdated]") == 1

    back = send(NOTES.format("walnuts"))
    assert recalled(memory, "allergic") == [(WALNUTS, False), (PEANUTS, True)]
    for each in (back, edit):
        memory.mutate("revert", target={"importId": each.import_id})
    assert recalled(memory, "allergic") == [(WALNUTS, False)]
    assert counts(send(NOTES.format("peanuts"))) == (1, 2, 1)


def test_claims_follow_their_sentences_through_an_edit(send, memory):
    text = "I live in {}.\n\nI work at Acme. It is {}.\n\nI was born in {}."
    send(text.format("Oslo", "dull", "Cork"), user="Ada", extract="rules")
    before = memory.timeline()
    edit = send(text.format("Oslo", "fun", "Cork"), user="Ada")
    assert memory.timeline() == before
    assert "fun" in str(memory.claims(predicate="worksAt", select="evidence { observation { text } }"))

    moved = send(text.format("Rome", "fun", "Lyon").replace("I work at Acme. ", ""), user="Ada", extract="rules")
    now = {town: (start, end) for town, start, end in memory.timeline()}
    assert now.keys() == {"Oslo", "Rome", "Acme", "Lyon"} and now["Oslo"][1] == now["Rome"][0] == now["Acme"][1]
    assert {each["status"] for each in memory.claims()} == {"PROVISIONAL"} and memory.verify() == []
    for each in (moved, edit):
        memory.mutate("revert", target={"importId": each.import_id})
    assert memory.timeline() == before


def test_a_dated_note_has_its_date_and_an_edit_of_it_is_a_correction(send, memory):
    for town in ("Oslo", "Rome"):
        send(f"---\ndate: 2024-03-15\n---\nI live in {town}.", user="Ada", extract="rules")
    assert memory.timeline() == [("Rome", "2024-03-15", None)]


def test_files_of_one_name_do_not_outdate_each_other_but_a_moved_one_goes_on(send, memory, tmp_path):
    for folder, nuts in (("a", "walnuts"), ("b", "peanuts"), ("c", "walnuts"), ("a", "walnuts")):
        assert send(NOTES.format(nuts), f"{folder}/notes.md").stale == 0
    (tmp_path / "b").rename(tmp_path / "d")
    assert counts(send(NOTES.format("figs"), "d/notes.md")) == (1, 2, 1) and stale(memory) == [PEANUTS]
    (tmp_path / "d/notes.md").unlink()
    assert counts(send(NOTES.format("plums"), "d/next.md")) == (1, 2, 0)


def test_blocks_that_were_stored_without_their_headings_are_not_stored_again(send, memory):
    blocks = list(document_parts(NOTES.format("walnuts").split("\n")))
    marks = [hash_of(hash_of(None, None, each.text, None, None), 1) for each in blocks]
    session = f"notes-{marks[0][:4]}"
    rows = [
        {"text": each.text, "metadata": each.metadata, "key": f"turn:{hash_of(session, 1)[:12]}:{mark}"}
        for each, mark in zip(blocks, marks, strict=True)
    ]
    stored = memory.record(observations=[row | {"session": session, "source": "notes.md"} for row in rows])
    memory.mutate("withdraw", target={"observation": stored["observations"][2]["id"]})
    assert counts(send(NOTES.format("walnuts"))) == (0, 3, 0)
    assert "(Ada) Allergic to walnuts." in memory.recall("walnuts", "prompt { text }")["prompt"]["text"]
    assert counts(send(NOTES.format("peanuts"))) == (1, 2, 1) and stale(memory) == ["Allergic to walnuts."]


def live(memory):
    return {
        it["text"]: it["id"]
        for it in memory.read("observations", "nodes { id text staleSince }")["nodes"]
        if not it["staleSince"]
    }


def test_an_erased_name_goes_from_headings_and_an_edit_of_the_title_does_not_bring_it_back(send, memory):
    text = "# {}\n\n## Tavi Ormund\n\nAllergic to walnuts.\n\n## Bo\n\nKeeps bees. Knows Tavi Ormund."
    send(text.format("Guests"))
    bare = {"text": "Dislikes walnuts.", "metadata": {"heading": "Tavi Ormund"}}
    memory.record(said("Tavi Ormund", "likes", "tea"), observations=[bare])
    memory.mutate("erase", "revision", target={"entity": "Tavi Ormund"})
    prompt = memory.recall("walnuts", "prompt { text }")["prompt"]["text"]
    assert prompt.count("walnuts") == 2 and "Ormund" not in prompt and memory.verify() == []
    assert counts(send(text.format("Visitors"))) == (0, 2, 0) and gone(memory, "Ormund")


def test_a_withdrawn_part_stays_out_under_other_headings_and_its_like_does_not(send, memory):
    ada, bo, cy = (f"## {name}\n\nAllergic to figs.\n\n" for name in ("Ada", "Bo", "Cy"))
    send(f"# Guests\n\n{ada}{bo}")
    memory.mutate("withdraw", target={"observation": next(id for text, id in live(memory).items() if "Bo" in text)})
    assert counts(send(f"# Guests\n\n{ada}{cy}{bo}")) == (1, 2, 0)
    assert counts(send(f"# Visitors\n\n{bo}{ada}{cy}")) == (2, 1, 2) and "Bo" not in str(list(live(memory)))
    for id in live(memory).values():
        memory.mutate("withdraw", target={"observation": id})
    assert send(f"# Callers\n\n{bo}{ada}{cy}").added == 0


def test_a_folder_is_one_import_and_its_files_are_those_imported_alone(send, memory, tmp_path):
    send(NOTES.format("walnuts"), "vault/notes.md")
    (tmp_path / "vault/notes.md").write_text(NOTES.format("peanuts"))
    (tmp_path / "vault/chat.txt").write_text("User: Hi\nAssistant: Hello")
    (tmp_path / "vault/unclear.md").write_text("---\ndate: 03/04/2024\n---\nSoup.")
    report = send(None, "vault")
    assert (counts(report), report.files) == ((3, 2, 1), 2) and "Skipped unclear.md" in str(report.warnings)
    memory.mutate("revert", target={"importId": report.import_id})
    assert (stale(memory), len(memory.read("sessions", "name"))) == ([], 1)


def test_only_its_source_can_outdate_a_part_and_erasure_takes_the_mark_too(send, memory):
    send(NOTES.format("walnuts"))
    limited = memory.acting_as("guest", "WRITE", max_trust=0)
    report = send(NOTES.format("figs"), by=limited, source="guest")
    assert report.stale == 0 and "not marked stale" in str(report.warnings)
    assert send(NOTES.format("peanuts")).stale == 2 and "Removal" in memory.stored()
    for source in ("notes.md", "guest"):
        memory.mutate("erase", "revision", target={"source": source})
    assert "Removal" not in memory.stored() and "notes.md" not in memory.stored()


def test_an_untrusted_folder_speaks_for_itself_alone(send, memory):
    send("I live in Oslo.", "inbox/a.md", dry_run=True)
    assert send(None, "inbox", untrusted=True, user="Ada", extract="rules").added == 1
    assert memory.timeline() == [] and memory.read("observations", "nodes { source }")["nodes"] == [{"source": "inbox"}]
