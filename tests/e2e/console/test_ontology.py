"""Editing an ontology in the console."""

import codecs

from playwright.sync_api import expect

from doxa.core import limits
from tests.support.console import button, region
from tests.support.memory import PREFIXES, said

RDF_XML = """<?xml version="1.0" encoding="ISO-8859-1"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#">
  <owl:FunctionalProperty rdf:about="http://example.org/kører"/>
</rdf:RDF>"""


def editor(page):
    return page.get_by_role("textbox", name="Turtle")


def append(page, text):
    editor(page).press("Control+End")
    page.keyboard.insert_text(text)


def texts(memory):
    return {each["name"]: each["turtle"].removeprefix(PREFIXES) for each in memory.read("ontologies", "name turtle")}


def test_an_ontology_is_checked_previewed_applied_and_restored(page, visit, memory):
    memory.record(said("Ada", "drives", "Van", 2010), said("Ada", "drives", "Bus", 2020))
    memory.ontology("")
    visit("ontology")
    append(page, ":drives a nope:FunctionalProperty .")
    line = PREFIXES.count("\n") + 1
    expect(button(page, f"Line {line}")).to_be_visible()
    expect(page.locator(".cm-lintRange-error").first).to_contain_text(":drives")
    expect(button(page, "Apply")).to_be_disabled()
    page.reload()
    button(page, f"Line {line}").click()
    page.keyboard.press("Shift+End")
    page.keyboard.insert_text(":drives a owl:FunctionalProperty .")
    expect(region(page, "Behaviours")).to_contain_text("+drives: functional")
    button(page, "Preview").click()
    expect(region(page, "Preview")).to_contain_text("Ended: 1 claimAda drives Van2010 – 2020")
    assert memory.timeline()[0] == ("Van", 2010, None)

    append(page, " ")
    expect(region(page, "Preview")).to_contain_text("outdatedIt would have changed 1 claim. The text has changed")
    button(page, "Preview").click()
    expect(region(page, "Preview")).to_contain_text("It would change 1 claim")
    memory.ontology("", name="other")
    expect(region(page, "Preview")).to_contain_text("The space has changed")
    page.get_by_role("combobox", name="Document").select_option("other")
    expect(page.get_by_text("As applied at revision 3")).to_be_visible()
    page.get_by_role("combobox", name="Document").select_option(label="test (draft)")
    expect(region(page, "Preview")).to_contain_text("before you left")
    button(page, "Apply").click()
    expect(page.get_by_text("As applied at revision 4")).to_be_visible()
    assert memory.timeline()[0] == ("Van", 2010, 2020)

    page.get_by_role("link", name="Properties").click()
    page.get_by_label("Filter").fill("drives")
    expect(page.get_by_role("cell")).to_have_text(["drives", "functional"])
    page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="Revision 2").click()
    button(page, "Restore").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".cm-deletedChunk")).to_contain_text(":drives")
    memory.ontology(":drives a owl:FunctionalProperty . # meanwhile")
    button(dialog, "Restore").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Nothing was done, since it changed at revision 5")
    expect(dialog.get_by_label("Their change")).to_contain_text("# meanwhile")
    button(dialog, "Restore").click()
    expect(page.get_by_role("link", name="Revision 6")).to_contain_text("in force")
    assert memory.timeline()[0] == ("Van", 2010, None)


def test_the_second_of_two_editors_is_told_sees_the_difference_and_loses_nothing(page, visit, memory):
    memory.ontology(":a a owl:Class .\r\n:b a owl:Class .\r\n:c a owl:Class .")
    visit("ontology")
    append(page, " # mine")
    other = page.context.new_page()
    other.route_web_socket("**/graphql", lambda socket: None)  # it hears of no commit, so only the server can tell it
    other.goto(page.url)
    append(other, " # theirs")
    memory.add("Ada", "likes", "tea")
    button(page, "Apply").click()
    expect(page.get_by_text("As applied at revision 3")).to_be_visible()
    append(page, "\n:d a owl:Class .")

    button(other, "Apply").click()
    expect(other.get_by_role("alert")).to_contain_text(["changed at revision 3"])
    expect(other.get_by_label("Their change")).to_contain_text("# mine")
    assert texts(memory)["test"].endswith(":c a owl:Class . # mine")
    button(other, "Merge it into my draft").click()
    expect(region(other, "Findings")).to_contain_text("You both changed these lines")
    expect(editor(other)).to_contain_text("yours:c a owl:Class . # theirs=======:c a owl:Class . # mine>>>")
    expect(button(other, "Apply")).to_be_disabled()
    editor(other).press("Control+a")
    other.keyboard.insert_text(PREFIXES + ":first a owl:Class .\n:b a owl:Class .\n:c a owl:Class . # mine")
    button(other, "Apply").click()

    expect(page.get_by_role("alert")).to_contain_text("changed at revision 4")
    page.reload()
    expect(page.get_by_label("Their change")).to_contain_text(":first")
    expect(button(page, "Apply")).to_be_disabled()
    button(page, "Merge it into my draft").click()
    button(page, "Apply").click()
    expect(page.get_by_text("As applied at revision 5")).to_be_visible()
    assert texts(memory) == {
        "test": ":first a owl:Class .\n:b a owl:Class .\n:c a owl:Class . # mine\n:d a owl:Class ."
    }

    button(other, "Remove").click()
    button(other.get_by_role("dialog"), "Remove").click()
    expect(other.get_by_role("alert")).to_contain_text("Nothing was done")
    expect(other.get_by_label("Their change")).to_contain_text(":d a owl:Class")
    assert "test" in texts(memory)


def test_files_are_opened_as_they_were_saved_or_refused_with_the_cause_and_searched(page, visit, memory, tmp_path):
    memory.ontology("")
    visit("ontology")

    def choose(name, content):
        (tmp_path / name).write_bytes(content)
        with page.expect_file_chooser() as chooser:
            button(page, "Open a file").click()
        chooser.value.set_files(tmp_path / name)

    for content, cause in (
        (b" \r\n", "is empty"),
        (b"PK\x03\x04\x14\x00\x00\x00", "is not text"),
        ("# a\n# blåbær".encode("latin-1"), "not valid UTF-8 at line 2"),
        (b"#" * (limits.TURTLE_CHARS + 1), f"over {limits.TURTLE_CHARS:,} characters"),
    ):
        choose("bad.ttl", content)
        expect(page.locator(".notice")).to_contain_text(cause)
    choose("table.csv", b"name,town\nAda,Oslo\n")
    button(page, "Open as a draft").click()
    expect(region(page, "Findings")).to_contain_text("no statement can start with")

    saved = (PREFIXES + ":kører a owl:FunctionalProperty .\n").replace("\n", "\r\n")
    for name, content in (
        ("latin.rdf", RDF_XML.encode("latin-1")),
        ("wide.ttl", saved.encode("utf-16")),
        ("unmarked.ttl", saved.encode("utf-16-be")),
        ("long.ttl", codecs.BOM_UTF8 + (saved + "# filler\r\n" * 3000 + "# needle").encode()),
    ):
        choose(name, content)
        button(page, "Open as a draft").click()
        expect(page.get_by_role("combobox", name="Document")).to_have_value(name.partition(".")[0])
        expect(region(page, "Behaviours")).to_contain_text("+kører: functional")
    button(page, "Search").click()
    page.keyboard.type("needle\n")
    expect(page.locator(".cm-searchMatch-selected")).to_be_in_viewport()
    button(page, "Apply").click()
    expect(page.get_by_text("As applied at revision 2")).to_be_visible()
    assert texts(memory)["long"] == ":kører a owl:FunctionalProperty .\n" + "# filler\n" * 3000 + "# needle"
    choose("wide.ttl", saved.encode())
    expect(page.get_by_role("dialog")).to_contain_text("It replaces your draft")
