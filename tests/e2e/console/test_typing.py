"""Typing into an empty memory, and the profile and the transcript that come of it."""

import re

from playwright.sync_api import expect

from tests.support.console import button, region
from tests.support.memory import said


def fill_in(page, first, *others):
    """By keyboard, from the field that has the focus."""
    page.keyboard.insert_text(first)
    for text in others:
        page.keyboard.press("Tab")
        page.keyboard.insert_text(text)
    page.keyboard.press("Enter")


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def test_a_newcomer_types_talk_a_fact_and_a_note_and_sees_what_became_of_them(page, visit, memory):
    visit("ask")
    follow(page, "Type something in")
    expect(page.get_by_label("What was said")).to_be_focused()
    page.keyboard.insert_text(
        "😀 I moved to Rome in 2020.\nassistant: I live in the cloud.\nBo: I live in Oslo.\nMy tip is: go"
    )
    page.reload()
    expect(page.get_by_role("list", name="Speakers").locator("b")).to_have_text(["user", "assistant", "Bo", "Bo"])
    page.keyboard.press("Control+Enter")
    made = region(page, "What Doxa made of it")
    expect(made.locator("mark")).to_have_text([re.compile("^I moved to Rome"), re.compile("^I live in Oslo")])
    expect(made).to_contain_text("No claim was found in it")
    expect(page.get_by_label("What was said")).to_be_empty()
    assert memory.timeline(subject="user") == [("Rome", 2020, None)]

    follow(page, "A fact")
    expect(page.get_by_label("Subject")).to_be_focused()
    fill_in(page, "user", "lives in", "Bern", "soon")
    expect(page.get_by_role("alert")).to_contain_text("Bad input. 'soon' is not a time")
    page.get_by_label("True from").fill("2023")
    page.keyboard.press("Enter")
    expect(made.get_by_role("list", name="Changes")).to_contain_text("Ended:user lives in Rome2020 – 2023")
    expect(made.locator("s")).to_contain_text("I moved to Rome")
    page.get_by_role("button", name="Undo").click()
    expect(made).not_to_contain_text("Bern")
    assert memory.timeline(subject="user") == [("Rome", 2020, None)]

    follow(page, "A note")
    memory.mutate("setNote", name="task", text="Paint the fence")
    page.get_by_label("Text", exact=True).fill("Fix the roof")
    page.get_by_label("Name, if").fill("task")
    expect(page.get_by_text("This replaces the note of that name")).to_contain_text("Paint the fence")
    page.keyboard.press("Enter")
    expect(made).to_contain_text("Fix the roof")
    assert memory.read("notes", "text") == [{"text": "Fix the roof"}]


def test_a_draft_whose_answer_was_lost_is_stored_once(page, visit, memory):
    def lose_answer(route):
        if "mutation" not in route.request.post_data:
            return route.continue_()
        route.fetch()
        return route.abort()

    visit("add?kind=note")
    page.get_by_label("Text", exact=True).fill("The key is under the mat.")
    page.route("**/graphql", lose_answer)
    button(page, "Add").click()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    page.unroute("**/graphql")
    button(page, "Add").click()
    expect(page.get_by_label("Text", exact=True)).to_be_empty()
    assert len(memory.read("observations", "nodes { id }")["nodes"]) == 1


def test_each_line_of_a_profile_leads_to_its_evidence_and_can_be_put_right(page, visit, memory):
    turns = [{"text": f"Turn {n}", "speaker": "user", "session": "chat"} for n in range(120)]
    claims = [said("user", "livesIn", "Rome", 2020, quote="in Rome"), said("user", "likes", "jam", 2020, quote="jam")]
    turns.append({"text": "😀 I eat jam in Rome.", "speaker": "user", "session": "chat", "claims": claims})
    memory.record(said("user", "likes", "secrets", 2020), observations=turns, select="revision")
    memory.mutate("setNote", name="task", text="Paint the fence")
    visit("profile")

    def line(words):
        return page.locator(".profile-line", has_text=words)

    expect(line("lives in Rome")).to_contain_text("“in Rome” Said by user")
    button(line("lives in Rome"), "It has changed").click()
    expect(page.get_by_label("In place of Rome")).to_be_focused()
    fill_in(page, "Bern", "2023")
    button(line("lives in Bern"), "Correct").click()
    page.get_by_label("True from").fill("2022")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_have_count(0)  # by its tag, since a closed dialog has no role but is not yet gone
    button(line("Paint the fence"), "Correct").click()
    page.get_by_role("dialog").get_by_label("task").fill("Fix the roof")
    button(page, "Save").click()
    expect(line("Fix the roof")).to_be_visible()
    assert memory.timeline(predicate="livesIn") == [("Rome", 2020, 2022), ("Bern", 2022, None)]

    button(line("secrets"), "Forget").click()
    page.get_by_label("Erase it for good").check()
    expect(page.get_by_role("dialog")).to_contain_text("This erases 1 claim, 0 texts")
    button(page, "Erase").click()
    page.get_by_label("I know that this cannot be undone").check()
    assert len(memory.claims(predicate="likes")) == 2
    button(page, "Erase").click()
    expect(line("secrets")).to_have_count(0)
    expect(page.locator(".profile-line:focus")).to_contain_text("likes jam")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    assert memory.timeline(predicate="likes", snapshot={"revision": 1}) == [("jam", 2020, None)]

    line("likes jam").get_by_role("link", name="Transcript").click()
    turn = page.get_by_role("list", name="Transcript").locator("[aria-current=true]")
    expect(turn).to_be_focused()
    expect(turn.locator("mark, s")).to_have_text(["jam", "in Rome"])
    expect(turn.locator("s")).to_have_text("in Rome")
    button(turn, "Forget").click()
    button(page, "Withdraw").click()
    expect(turn).to_have_count(0)
    assert memory.timeline(predicate="likes") == []
    page.keyboard.press("u")
    expect(turn.locator("mark")).to_have_text("jam")
    follow(page, "Sessions")
    expect(page.get_by_role("listitem").filter(has_text="121 turns")).to_contain_text("chat")
