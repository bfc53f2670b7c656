"""Asking in the console."""

import re

from playwright.sync_api import expect

from tests.support.console import button, moved, region


def test_ask_gives_status_staleness_and_signals_and_leaves_no_trace(page, visit, memory):
    moved(memory)
    memory.add("Ada", "likes", "figs")
    visit("ask")
    expect(page.get_by_label("Question")).to_be_focused()
    page.keyboard.type("Where does Ada live?\n")
    expect(page.get_by_role("list", name="It rests on")).to_contain_text(re.compile("Rome.*“moved to Rome” From chat"))
    expect(region(page, "Answer")).not_to_contain_text("figs")
    button(page, "Any time").click()
    old = page.locator(".hit", has_text="Oslo")
    expect(old).to_contain_text(re.compile("provisional.*stale.*Now: Ada lives in Rome"))
    old.locator("summary").click()
    expect(old.get_by_text("Keywords", exact=True)).to_be_visible()
    page.reload()
    expect(old).to_be_visible()
    memory.add("Ada", "livesIn", "Bern", 2023)
    visit("ask?q=moved to Rome")
    expect(page.locator(".hit", has_text="Big news")).to_contain_text(
        re.compile("Outdated: .*moved to Rome.*Now: Ada lives in Bern")
    )
    visit("ask?q=Why does Ada paint?")
    expect(region(page, "Answer")).to_contain_text("Doxa does not know")
    expect(page.locator(".hit").first).to_be_visible()
    page.get_by_label("Question").fill("zebra crossings")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing found")).to_be_visible()
    assert memory.read("recallStatistics", "recalls") == {"recalls": 0}
