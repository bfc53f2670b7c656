"""The review queue in the console."""

from playwright.sync_api import expect

from tests.support.memory import said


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

    expect(chosen).to_contain_text("rye")
    memory.mutate("reject", item=ids[3])
    expect(items).to_have_count(3)
    expect(chosen).to_have_count(0)
    before = memory.revision
    press("a", 3)
    page.locator(".item .row.side", has_text="Rome").get_by_role("button", name="Keep this").click()
    expect(items).to_have_count(2)
    assert (memory.timeline(subject="Bo"), memory.revision) == ([("Rome", 2020, None)], before + 1)
