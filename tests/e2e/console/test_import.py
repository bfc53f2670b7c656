"""Importing files in the console."""

import json
import re
from dataclasses import fields

from playwright.sync_api import expect

from doxa.importer.options import Options, parameter_of
from tests.support.console import HOSTILE, button, region

LONG = "subject,predicate,object,valid_from\n"


def as_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def drop(page, name, text):
    """Gives the file's card."""
    page.locator(".drop input").set_input_files(as_file(name, text))
    return region(page, name).first


def stated(memory):
    claims = memory.read("claims", "nodes { subject { name } object { name } value }")["nodes"]
    return {(each["subject"]["name"], each["object"]["name"] if each["object"] else each["value"]) for each in claims}


def test_revert_takes_back_all_the_attempts_at_a_file_also_in_another_tab(page, visit, memory):
    rows = [{"subject": name, "predicate": "likes", "object": "tea"} for name in ("Ada", "Ben", "Cy", "Di")]
    visit("operate/import")
    expect(drop(page, "a.json", json.dumps(rows[:1]))).to_contain_text("1 added")
    before = stated(memory)
    memory.mutate("importClaims", "added", name="a.json", fingerprint="interrupted", rows=rows[:2], last=False)
    card = drop(page, "a.json", json.dumps([*rows[:3], {"subject": "Di"}]))
    expect(card).to_contain_text("1 added2 already known1 refused")
    with page.expect_file_chooser() as chooser:
        button(card, "Choose a corrected file").click()
    chooser.value.set_files(as_file("a (fixed).json", json.dumps(rows)))
    expect(card).to_contain_text("1 added3 already known")

    other = page.context.new_page()
    other.goto(page.url)
    button(region(other, "Imports").get_by_role("listitem").filter(has_text="in 3 attempts"), "Revert").press("Enter")
    expect(other.get_by_role("dialog")).to_contain_text(re.compile("1 refused.*not finished.*1 earlier import stays"))
    button(other.get_by_role("dialog"), "Revert").press("Enter")
    expect(region(other, "Imports")).to_be_focused()
    assert stated(memory) == before == {("Ada", "tea")}
    expect(card).to_contain_text("reverted")
    page.reload()
    expect(region(page, "Imports")).to_contain_text("in 3 attemptsreverted")
    expect(button(page, "Revert")).to_have_count(1)


def test_a_refusal_names_fields_and_each_file_has_its_own_options(page, visit, memory):
    visit("operate/import")
    page.get_by_label("Dry run").check()
    card = drop(page, "a.csv", LONG + "Ada,livesIn,Oslo,03/04/2019\nBen,livesIn,Rome,--source\n")
    expect(card).to_contain_text(re.compile("Give “Order of dates” dmy or mdy.*'--source'"))
    button(card, "“Order of dates”").press("Enter")
    expect(card.get_by_label("Order of dates")).to_be_focused()
    page.keyboard.press("ArrowDown")
    button(card, "Import it").click()
    expect(card).to_contain_text("1 added")
    second = drop(page, "b.csv", LONG + "Cy,livesIn,Bern,05/06/2019\nDi,livesIn,Bern,2019\n")
    expect(second).to_contain_text("1 added1 refused")

    changed = drop(page, "b.csv", LONG + "Di,livesIn,Graz,2020\n")
    expect(changed.get_by_role("alert")).to_contain_text("changed or gone")
    expect(changed).not_to_contain_text("--")
    button(changed, "Append").click()
    expect(changed).to_contain_text("1 added")
    assert stated(memory) == {("Ada", "Oslo"), ("Di", "Graz")}
    names = page.evaluate(
        "import('/static/console/views/operate/import/options.js').then(it => Object.keys(it.OPTIONS))"
    )
    assert set(names) == {parameter_of(each.name) for each in fields(Options)}


def test_a_wide_table_is_mapped_over_its_rows_and_a_snapshot_is_previewed(page, visit, memory):
    header, hostile = "Name;Town;Hobbies;Desk\n", HOSTILE.replace('"', "")
    visit("operate/import")
    card = drop(page, "crew-2024-01-31.csv", f"{header}Ada;Oslo;go|polo;{hostile}\nBen;Rome;;2\nCy;Bern;;3\n")
    expect(region(card, "Columns")).to_contain_text(hostile)
    card.get_by_label("Use of Town").select_option("An entity")
    card.get_by_label("Predicate of Town").fill("livesIn")
    card.get_by_label("Separator of Hobbies").select_option("|")
    button(card, "Preview the snapshot").click()
    expect(card).to_contain_text("8 would start")
    card.get_by_label("Use of Desk").select_option("Skipped")
    expect(card).to_contain_text("outdated")
    button(card, "Preview the snapshot").click()
    button(card, "Apply the snapshot").click()
    expect(card).to_contain_text("5 started")
    before = stated(memory)
    assert before == {("Ada", "Oslo"), ("Ada", "go"), ("Ada", "polo"), ("Ben", "Rome"), ("Cy", "Bern")}

    card = drop(page, "june.csv", f"{header}Ada;Graz;go|polo;1\nBen;Rome;;2\nDi;Linz;;4\n")
    button(card, "Source: crew-2024-01-31.csv").click()
    button(card, "Snapshot date…").click()
    page.keyboard.type("2024-06-30")
    button(card, "Preview the snapshot").click()
    expect(region(card, "What starts")).to_contain_text("Dilives inLinz")
    expect(region(card, "What ends")).to_contain_text("Cylives inBern")
    expect(region(card, "What changes")).to_contain_text("Adalives inOsloGraz")
    assert stated(memory) == before
    button(card, "Apply the snapshot").click()
    expect(card).to_contain_text("1 started1 ended1 changed3 stayed")
    button(card, "Choose columns").click()
    expect(card.get_by_label("Predicate of Town")).to_have_value("livesIn")
    button(region(page, "Imports"), "Revert").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Of the same source, 1 earlier import stays")
    button(page.get_by_role("dialog"), "Revert").click()
    expect(card).to_contain_text("reverted")
    assert stated(memory) == before
