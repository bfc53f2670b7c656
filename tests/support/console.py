"""Finding things in the console, and data for it to show."""

import json

from tests.support.memory import said
from tests.support.processes import eventually

HOSTILE = '<img src=x onerror="alert(1)"> & </b>"#?/%'


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def expect_spans(page, *labels):
    spans = region(page, "Timeline").locator(".span")
    eventually(lambda: sorted(spans.evaluate_all("all => all.map(each => each.ariaLabel)")) == sorted(labels), 60)


def moved(memory):
    memory.add("Ada", "livesIn", "Oslo", 2010)
    text = "😀 Big news: I moved to Rome in 2020, at last."
    claim = said("Ada", "livesIn", "Rome", 2020, quote="moved to Rome")
    return memory.record(observations=[{"text": text, "source": "chat", "claims": [claim]}])["claims"][0]["id"]


def run_in_graphiql(page, query, headers=None):
    """`page` may be a frame. Gives the result's window."""
    fill = "(editor, text) => editor.CodeMirror.setValue(text)"
    page.get_by_label("Query Editor").locator(".CodeMirror").evaluate(fill, query)
    eventually(
        lambda: page.locator("body").evaluate("() => sessionStorage['graphiql:query']") == query
    )  # it has parsed it
    if headers:
        page.locator(".graphiql-editor-tool .CodeMirror").last.evaluate(fill, json.dumps(headers))
    page.get_by_role("button", name="Execute query").click()
    return page.get_by_label("Result Window")
