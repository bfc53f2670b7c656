"""Editing an ontology in the console."""

from playwright.sync_api import expect

from tests.support.console import button, region
from tests.support.memory import PREFIXES, said


def test_an_ontology_is_checked_previewed_applied_and_restored(page, visit, memory):
    memory.record(said("Ada", "drives", "Van", 2010), said("Ada", "drives", "Bus", 2020))
    memory.ontology("")
    visit("ontology")
    page.get_by_role("textbox", name="Turtle").press("Control+End")
    page.keyboard.insert_text(":drives a nope:FunctionalProperty .")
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
    button(page, "Apply").click()
    expect(page.get_by_text("As applied at revision 3")).to_be_visible()
    assert memory.timeline()[0] == ("Van", 2010, 2020)

    page.get_by_role("link", name="Properties").click()
    page.get_by_label("Filter").fill("drives")
    expect(page.get_by_role("cell")).to_have_text(["drives", "functional"])
    page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="Revision 2").click()
    button(page, "Restore").click()
    expect(page.get_by_role("link", name="Revision 4")).to_contain_text("in force")
    assert memory.timeline()[0] == ("Van", 2010, None)
