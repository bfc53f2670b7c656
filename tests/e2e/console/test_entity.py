"""An entity's timeline and graph in the console."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.console import button, expect_spans, moved, region
from tests.support.memory import Word, said
from tests.support.processes import eventually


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


def test_the_caption_says_what_is_drawn_at_every_kind_of_change(page, visit, memory):
    steps = []

    def step(*caption):
        steps.append((memory.revision, caption))

    def revert():
        memory.mutate("revert", target={"revision": memory.revision})

    oslo = memory.add("Ada", "livesIn", "Oslo", 2010)
    rome = memory.add("Ada", "livesIn", "Rome", 2020)
    step("Ended Oslo", "Learned Rome")
    memory.mutate("retract", claim=rome)
    step("Reopened Oslo", "Retracted Rome")
    revert()
    step("Ended Oslo", "Restored Rome")
    bern = memory.add("Ada", "livesIn", "Bern", 2020, 2022, source="gossip")
    step("Disputed Rome", "Learned Bern", "New successor Oslo")
    memory.mutate("retract", claim=bern)
    step("Settled Rome", "Retracted Bern", "New successor Oslo")
    memory.add("Ada", "livesIn", "Rome", 2020, source="registry")
    memory.add("Ada", "livesIn", "Rome", 2020, source="doctor")  # more evidence alone is no step
    step("Confirmed Rome")
    memory.mutate("canonize", claim=rome)
    step("Canonized Rome")
    revert()
    step("Decanonized Rome")
    memory.mutate("amend", claim=oslo, kind=Word("MISTAKEN"), to={"validFrom": "2012"})
    step("Redated Oslo")
    tea = memory.add("Ada", "likes", "tea", 2001, epistemicType="HYPOTHESIZED")
    step("Quarantined tea")
    memory.mutate("accept", item=tea)
    step("Released tea")
    memory.record(said("Ada", "plays", "harp", 2001, 2003), said("Ada", "plays", "harp", 2005))
    memory.add("Ada", "plays", "harp", 2002, 2006)
    step("Extended harp", "Joined harp")
    revert()
    step("Ended harp", "Split off harp")
    memory.add("Addy", "plays", "oboe", 2010)
    memory.mutate("mergeEntities", entity="Addy", into="Ada")
    step("Moved oboe")
    memory.ontology(":plays a owl:FunctionalProperty .")
    step("Ended harp")
    memory.add("Ada", "speaks", "Urdu")

    for revision, caption in steps:
        visit(f"entity/Ada?revision={revision}")
        expect(page.locator(".caption .did")).to_have_text([each.rpartition(" ")[0] for each in caption])
        expect(page.locator(".caption li b:last-of-type")).to_have_text([each.split()[-1] for each in caption])
        drawn = sorted(each.split()[-1] for each in caption if "Joined" not in each)
        eventually(lambda drawn=drawn: sorted(page.locator(".span.fresh bdi").all_text_contents()) == drawn, 60)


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
