"""An entity's timeline and graph in the console."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.console import button, expect_spans, moved, region
from tests.support.memory import said


def test_the_timeline_is_live_shows_disputes_and_replays_belief(page, visit, memory):
    moved(memory)
    visit("review")
    expect(page.get_by_text("Nothing waits")).to_be_visible()
    page.keyboard.type("/ad\n")
    expect_spans(page, "Oslo, 2010 – 2020, provisional", "Rome, since 2020, provisional")
    memory.add("Ada", "livesIn", "Bern", 2020, 2022, source="gossip")
    latest = "Oslo, 2010 – 2020, provisional", "Rome, since 2020, disputed", "Bern, 2020 – 2022, disputed"
    expect_spans(page, *latest)
    rome, bern = (page.locator(".span", has_text=town) for town in ("Rome", "Bern"))
    assert rome.locator(".clash").bounding_box()["width"] == pytest.approx(bern.bounding_box()["width"], abs=1)

    page.get_by_role("textbox", name="True at").fill("2015")
    page.keyboard.press("Enter")
    expect(page.locator(".span:not(.idle) bdi")).to_have_text(["Oslo"])
    page.get_by_role("slider", name="As known at").press("Home")
    expect_spans(page, "Oslo, since 2010, provisional")
    expect(page).to_have_url(re.compile(r"\?at=2015&revision=1$"))
    page.reload()
    expect_spans(page, "Oslo, since 2010, provisional")
    page.keyboard.press("]")
    expect(region(page, "System time")).to_contain_text(re.compile("Change 2 of 3.*EndedAda lives in Oslo"))
    button(page, "Replay").click()
    expect_spans(page, *latest)
    page.get_by_role("textbox", name="As known at").fill("1999")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing was known of it yet")).to_be_visible()
    expect_spans(page)


def test_a_hub_is_bounded_in_the_graph_and_on_its_timeline(page, visit, memory):
    memory.record(said("Ada", "livesIn", "Oslo", 2010), *(said(f"P{n}", "livesIn", "Oslo", 2011) for n in range(300)))
    sizes = []
    page.on(
        "response", lambda each: each.url.endswith("/graphql") and sizes.append(int(each.headers["content-length"]))
    )
    visit("graph/Ada")
    graph = region(page, "Graph")
    expect(graph.get_by_role("img", name="A graph of 2 nodes")).to_be_visible()
    button(graph, "Oslo").press("Enter")
    button(graph, "Expand").press("Enter")
    expect(graph.get_by_role("img", name="A graph of 9 nodes").locator("canvas").first).to_be_visible()
    expect(page).to_have_url(re.compile("open=ent_"))
    page.reload()
    expect(graph.get_by_role("img", name="A graph of 9 nodes")).to_be_visible()
    assert max(sizes) < 5000
    graph.get_by_role("link", name="295 more").click()
    expect(page.locator(".span")).to_have_count(100)
    page.get_by_role("link", name="Show more").click()
    expect(page.locator(".span")).to_have_count(200)
    visit("graph/Ada?at=2000")
    expect(page.get_by_text("Nothing holds at this time")).to_be_visible()
