"""The operator's tools in the console."""

import re

from playwright.sync_api import expect

from tests.support.console import button, region
from tests.support.consolidating import KILN, observe


def test_an_operator_inspects_verifies_and_consolidates(page, visit, memory):
    memory.add("Ada", "livesIn", "Oslo", 2020)
    visit("operate")

    def tool(name):
        page.get_by_role("link", name=name, exact=True).click()

    tool("Cypher")
    button(page, "beliefs").click()
    expect(region(page, "Rows")).to_contain_text("Oslo")
    page.get_by_role("textbox", name="Cypher").press("Control+a")
    page.keyboard.insert_text("RETURN valueType($a) AS type, $a AS value")
    expect(page.get_by_text("has changed since this ran")).to_be_visible()
    for typed, kind, value in (
        ("9007199254740993", "INTEGER", "9007199254740993"),
        ("1.0", "FLOAT", "1"),
        ("true", "BOOLEAN", "true"),
        ('["a"]', "LIST", '["a"]'),
        ("null", "NULL", "null"),
        ('"7"', "STRING", "7"),
        ("Ada L", "STRING", "Ada L"),
    ):
        page.get_by_label("$a").fill(typed)
        page.keyboard.press("Enter")
        expect(region(page, "Rows").get_by_role("cell")).to_have_text([re.compile(f"^{kind}"), value])
    page.get_by_role("textbox", name="Cypher").press("Control+a")
    page.keyboard.insert_text("CREATE (n)")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("Forbidden")
    expect(region(page, "Rows")).to_have_count(0)
    tool("Log")
    button(page, "Verify").click()
    expect(region(page, "Verification")).to_contain_text("intact1 commit")
    button(page, "1 claim").click()
    expect(region(page, "Commit")).to_contain_text("Ada lives in Oslo")
    observe(memory, *KILN)
    tool("Consolidation")
    button(page, "Consolidate now").click()
    expect(region(page, "Run")).to_contain_text(re.compile("done.*Duplicates"))
    button(page, "Roll back").click()
    expect(region(page, "Run")).to_contain_text("rolled back")
    page.keyboard.press("u")
    expect(region(page, "Run").locator(".tag").first).to_have_text("done")
    expect(button(page, "Roll back")).to_be_enabled()
    tool("Health")
    expect(page.get_by_role("row", name="Neo4j ok")).to_contain_text("ok")
    tool("GraphiQL")
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Execute query").click()
    expect(frame.get_by_label("Result Window")).to_contain_text("Northwick")


def test_what_a_key_may_not_use_is_off_and_says_why(page, visit, memory):
    """The server that the tests share has no keys, so the page is only told that it has one."""
    key = {"name": "viewer", "scope": "READ", "spaces": None}

    def answer(route):
        if "ownKey" in route.request.post_data:
            route.fulfill(json={"data": {"ownKey": key}})
        else:
            route.continue_()

    def expect_off(name, scope):
        expect(button(page, name)).to_be_disabled()
        expect(button(page, name)).to_have_attribute("title", f"This needs a key with the scope {scope}.")

    memory.ontology(""), memory.ontology("# again")
    page.route("**/graphql", answer)
    visit("ontology")
    expect_off("Remove", "REVIEW"), expect_off("Preview", "REVIEW"), expect_off("Apply", "REVIEW")
    expect(region(page, "Editor")).to_contain_text("you need a key with the scope REVIEW")
    visit("ontology?tab=history&version=1")
    expect_off("Restore", "REVIEW")
    visit("operate/log")
    expect_off("Verify", "ADMIN")
    visit("operate/runs")
    expect_off("Dry run", "REVIEW"), expect_off("Consolidate now", "REVIEW")
    visit("operate/health")
    expect(page.locator("main")).to_contain_text(
        "doctor needs an ADMIN key for all spacesThe key “viewer” has the scope"
    )
    key.update(scope="ADMIN", spaces=[memory.space])
    visit("operate/cypher")
    expect(page.locator("main")).to_contain_text("Cypher needs an ADMIN key for all spacesThe key “viewer” is only for")
    expect(button(page, "Run")).to_have_count(0)
