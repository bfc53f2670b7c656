"""The review queue in the console."""

from playwright.sync_api import expect

from tests.support.console import button
from tests.support.memory import said
from tests.support.processes import eventually


def test_review_is_decided_by_keyboard_and_never_unseen(page, visit, memory):
    ids = [memory.add("Ada", "likes", thing, epistemicType="HYPOTHESIZED") for thing in ("tea", "jam", "figs", "rye")]
    memory.record(said("Bo", "livesIn", "Oslo", 2020, source="a"), said("Bo", "livesIn", "Rome", 2020, source="b"))
    visit("review")
    chosen, items = page.locator(".item[aria-current=true]"), page.locator(".item")

    def press(key, left):
        expect(page.get_by_role("list", name="Queue")).not_to_have_attribute("aria-busy", "true")
        page.keyboard.press(key)
        expect(items).to_have_count(left)

    expect(chosen).to_contain_text("tea")
    press("j", 5)
    press("a", 4)
    expect(chosen).to_contain_text("figs")
    press("r", 3)
    assert [memory.status(id) for id in ids] == ["QUARANTINED", "PROVISIONAL", "DEPRECATED", "QUARANTINED"]
    press("u", 4)
    assert memory.status(ids[2]) == "QUARANTINED"

    expect(chosen).to_contain_text("figs")
    press("j", 4)
    expect(chosen).to_contain_text("rye")
    memory.mutate("reject", item=ids[3])
    expect(items).to_have_count(3)
    expect(chosen).to_have_count(0)
    before = memory.revision
    press("a", 3)
    page.locator(".party", has=page.get_by_role("link", name="Rome")).get_by_role("button", name="Keep this").click()
    expect(items).to_have_count(2)
    assert (memory.timeline(subject="Bo"), memory.revision) == ([("Rome", 2020, None)], before + 1)


def test_undo_is_for_the_last_decision_even_while_that_is_under_way_or_fails(page, visit, memory):
    ids = [memory.add("Ada", "likes", thing, epistemicType="HYPOTHESIZED") for thing in ("tea", "jam", "figs")]
    visit("review")
    chosen, notice, held = page.locator(".item[aria-current=true]"), page.locator(".notice"), []

    def hold_rejections(route):
        asked = route.request.post_data_json
        if "reject(" in asked["query"] and not asked["variables"].get("dryRun"):
            held.append(route)
        else:
            route.continue_()

    def decide(thing, keys):
        expect(chosen).to_contain_text(thing)
        expect(page.get_by_role("list", name="Queue")).not_to_have_attribute("aria-busy", "true")
        page.keyboard.type(keys)

    def held_request():
        eventually(lambda: page.title() and held, 60)  # routes are handled only during a call to the page
        return held.pop()

    page.route("**/graphql", hold_rejections)
    decide("tea", "a")
    expect(notice).to_contain_text("Accepted: Ada likes tea")
    decide("jam", "ru")
    held_request().abort()
    expect(notice).to_contain_text("does not answer")
    decide("jam", "uru")
    held_request().continue_()
    expect(notice).to_contain_text("Undone: “Rejected: Ada likes jam”")
    expect(chosen).to_contain_text("jam")
    assert [memory.status(id) for id in ids] == ["PROVISIONAL", "QUARANTINED", "QUARANTINED"]
    assert [each["operation"] for each in memory.read("commits", "operation", first=3)] == [
        "REVERT",
        "REJECT",
        "ACCEPT",
    ]


def test_a_card_shows_why_and_what_would_end_and_a_conflict_is_settled_for_its_overlap(page, visit, memory):
    memory.record(*(said("Cy", "likes", f"thing {n}", epistemicType="HYPOTHESIZED") for n in range(10)))
    rebutted = memory.add("Bo", "likes", "jam", source="gossip")
    memory.mutate("rebut", claim=rebutted, by=memory.canonical("Bo", "avoids", "sugar"), weight=1)
    oslo = said("Ada", "livesIn", "Oslo", 2010, 2025, quote="in Oslo")
    memory.record(observations=[{"text": "Ada was in Oslo for years.", "source": "chat", "claims": [oslo]}])
    memory.add("Ada", "livesIn", "Rome", 2015, 2018, source="registry")
    conflict = memory.queue()[-1]["id"]
    visit(f"review?item={conflict}")
    chosen, notice = page.locator(".item[aria-current=true]"), page.locator(".notice")
    expect(chosen.get_by_role("list", name="Sources")).to_have_text(
        ["chat says 2010 – 2025Ada was in Oslo for years.", "registry says 2015 – 2018"]
    )
    rome = chosen.locator(".party").last
    expect(rome.get_by_role("group", name="Keep this")).to_contain_text(
        "Ends Ada lives in Oslo, 2010 – 2025 → 2010 – 2015"
    )
    expect(rome.get_by_role("group", name="Retract the other")).to_contain_text(
        "Retracts Ada lives in Oslo, 2010 – 2025"
    )

    rebuttal = page.locator(".item").first
    expect(rebuttal.get_by_role("list", name="Rebuttals")).to_contain_text("Bo avoids sugar")
    button(rebuttal, "Reject the rebuttal").click()
    expect(notice).to_contain_text("Kept, and its rebuttals withdrawn: Bo likes jam")
    assert memory.status(rebutted) == "PROVISIONAL"

    expect(page.locator(".item")).to_have_count(1)
    button(chosen, "Dismiss").click()
    expect(chosen).to_contain_text("thing")
    visit(f"review?item={conflict}")
    button(chosen, "Reopen").click()
    expect(page.get_by_text("No conflict has been dismissed")).to_be_visible()
    visit(f"review?item={conflict}")
    button(rome, "Keep this").click()
    expect(notice).to_contain_text("Kept for the overlap: Ada lives in Rome, 2015 – 2018")
    assert memory.timeline(subject="Ada") == [("Oslo", 2010, 2015), ("Rome", 2015, 2018), ("Oslo", 2018, 2025)]
    page.goto("about:blank")
    visit(f"review?item={conflict}")
    expect(page.get_by_text("no longer waits")).to_be_visible()
