"""The operator's tools in the console."""

import re

from playwright.sync_api import expect

from tests.support.console import button, region


def test_an_operator_drops_a_file_and_inspects_verifies_and_consolidates(page, visit, memory):
    visit("ask")
    page.get_by_role("link", name="Import a file").click()
    rows = "subject,predicate,object,valid_from\nAda,livesIn,Oslo,2020\nBo,livesIn,Rome,soon\n"
    script = "rows => { const held = new DataTransfer(); held.items.add(new File([rows], 'a.csv')); return held }"
    page.get_by_label("Dry run").check()
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": page.evaluate_handle(script, rows)})
    expect(region(page, "a.csv")).to_contain_text(re.compile("1 would be added1 refused.*Line 3.*'soon'"))
    button(page, "Import it").click()
    expect(region(page, "a.csv")).to_contain_text(re.compile("1 added.*read as utf-8"))
    assert memory.timeline() == [("Oslo", 2020, None)]

    def tool(name):
        page.get_by_role("link", name=name, exact=True).click()

    tool("Cypher")
    button(page, "beliefs").click()
    expect(region(page, "Rows")).to_contain_text("Oslo")
    page.get_by_role("textbox", name="Cypher").press("Control+a")
    page.keyboard.insert_text("CREATE (n)")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("Forbidden")
    tool("Log")
    button(page, "Verify").click()
    expect(region(page, "Verification")).to_contain_text("intact1 commit")
    button(page, "1 claim").click()
    expect(region(page, "Commit")).to_contain_text("Ada lives in Oslo")
    tool("Consolidation")
    button(page, "Consolidate now").click()
    expect(region(page, "Run")).to_contain_text(re.compile("done.*Duplicates"))
    tool("Health")
    expect(page.get_by_role("row", name="Neo4j ok")).to_contain_text("ok")
    tool("GraphiQL")
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Execute query").click()
    expect(frame.get_by_label("Result Window")).to_contain_text("Northwick")
