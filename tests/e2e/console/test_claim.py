"""A claim in the console, and changing it."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.support.console import button, moved, region
from tests.support.memory import said


def test_a_claim_shows_its_grounds_and_is_canonized_corrected_and_retracted(page, visit, memory):
    claim = moved(memory)
    memory.mutate("support", claim=claim, by=memory.add("Ada", "speaks", "Italian"))
    memory.mutate("rebut", claim=claim, by=memory.observe("Her post comes back.", "postman"), weight=0.1)
    visit(f"claim/{claim}")
    expect(page.locator("blockquote")).to_have_text("😀 Big news: I moved to Rome in 2020, at last.")
    expect(page.locator("mark")).to_have_text("moved to Rome")
    expect(page.get_by_role("list", name="For")).to_contain_text("Ada speaks Italian")
    expect(page.get_by_role("list", name="Against")).to_contain_text("Her post comes back")
    expect(page.locator(".unmet")).to_have_text(["At least 2 sourcesHas 1"])
    expect(button(page, "Canonize")).to_be_disabled()

    memory.add("Ada", "livesIn", "Rome", 2020, source="registry")
    button(page, "Canonize").click()
    page.get_by_label("Reason").press_sequentially("Checked\n")
    expect(region(page, "Versions").locator(".span.CANONICAL")).to_be_visible()
    assert memory.read("commits", "agent reason", first=1) == [{"agent": "console", "reason": "Checked"}]

    button(page, "Correct").click()
    page.get_by_label("Object").fill("Milan")
    page.get_by_label("True from").fill("soon")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("'soon' is not a time")
    page.get_by_label("True from").fill("2021")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ada lives in Milan")
    corrected = [("Oslo", 2010, 2021), ("Milan", 2021, None)]
    assert memory.timeline(predicate="livesIn") == corrected

    button(page, "Retract").click()
    expect(page.get_by_role("dialog")).to_contain_text("Ada lives in Milan since 2021")
    page.keyboard.press("Enter")
    expect(page.locator(".facts .tag")).to_have_text("retracted")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".facts .tag")).to_have_text("provisional")
    assert memory.timeline(predicate="livesIn") == corrected


def test_a_correction_keeps_the_namesake_the_value_the_open_end_the_evidence_and_the_quarantine(page, visit, memory):
    memory.add("Al", "hasBalance", value=1, subjectKey="first")
    claim = memory.add("Al", "hasBalance", None, 2010, value=2**53 + 1, subjectKey="second")
    later = memory.add("Al", "hasBalance", None, 2020, value=5, subjectKey="second")
    visit(f"claim/{claim}")
    button(page, "Correct").click()
    page.get_by_label("True from").fill("2011")
    page.keyboard.press("Enter")
    expect(page.locator(".facts")).to_contain_text("2011 – 2020")
    memory.mutate("retract", claim=later)
    assert memory.timeline(subject="second") == [(2**53 + 1, 2011, None)]

    guess = said("Bo", "livesIn", "Rome", 2020, quote="in Rome", epistemicType="HYPOTHESIZED")
    held = memory.record(observations=[{"text": "Bo may be in Rome.", "source": "chat", "claims": [guess]}])
    visit(f"claim/{held['claims'][0]['id']}")
    expect(page.locator("mark")).to_have_text("in Rome")
    button(page, "Correct").click()
    page.get_by_label("True from").fill("2019")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_contain_text("Corrected: Bo lives in Rome")
    expect(page.locator(".facts")).to_contain_text("quarantinedsince 2019")
    expect(region(page, "Evidence").locator("li:not(.withdrawn)")).to_contain_text(["chat says since 2019"])
    expect(region(page, "Evidence").locator("li:not(.withdrawn) mark")).to_have_text("in Rome")


def test_the_graph_of_support_goes_some_levels_deep_and_stops_at_a_circle(page, visit, memory):
    chain = [memory.add("Ada", "likes", f"thing {n}", source=f"source {n}") for n in range(6)]
    for claim, by in (*pairwise(chain), (chain[1], chain[0])):
        memory.mutate("support", claim=claim, by=by)
    memory.mutate("rebut", claim=chain[2], by=memory.observe("She never did.", "postman"), weight=0.1)
    visit(f"claim/{chain[0]}")
    side = page.get_by_role("list", name="For")
    expect(side.locator("li")).to_have_count(7)
    expect(side.locator("li", has_text="She never did")).to_contain_text("Rebuts “Ada likes thing 2”")
    expect(side.locator("li", has_text="Closes a circle").get_by_role("link")).to_have_text("Ada likes thing 0")
    expect(side.locator("li", has_text="Open it for more").get_by_role("link")).to_have_text("Ada likes thing 4")
