"""The console's main flows, in Chromium."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium, page_of
from tests.support.memory import PREFIXES, said
from tests.support.processes import eventually

HOSTILE = '<img src=x onerror="alert(1)"> & </b>"#?/%'


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, served):
    with page_of(browser, served.url) as page:
        yield page


@pytest.fixture
def visit(page, memory):
    return lambda path: page.goto(f"/#/{memory.space}/{path}")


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


def test_ask_gives_status_staleness_and_signals_and_leaves_no_trace(page, visit, memory):
    moved(memory)
    visit("ask")
    expect(page.get_by_label("Question")).to_be_focused()
    page.keyboard.type("Where does Ada live?\n")
    expect(region(page, "Answer")).to_contain_text("Rome")
    button(page, "Any time").click()
    old = page.locator(".hit", has_text="Oslo")
    expect(old).to_contain_text(re.compile("provisional.*stale.*Now: Ada lives in Rome"))
    old.locator("summary").click()
    expect(old.get_by_text("Keywords", exact=True)).to_be_visible()
    page.reload()
    expect(old).to_be_visible()
    page.get_by_label("Question").fill("zebra crossings")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing found")).to_be_visible()
    assert memory.read("recallStatistics", "recalls") == {"recalls": 0}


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
    page.keyboard.type("Checked\n")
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
    page.keyboard.press("Enter")
    expect(page.locator(".facts .tag")).to_have_text("retracted")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".facts .tag")).to_have_text("provisional")
    assert memory.timeline(predicate="livesIn") == corrected


def test_a_correction_keeps_the_namesake_the_value_and_the_open_end(page, visit, memory):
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


def test_an_ontology_is_checked_previewed_applied_and_restored(page, visit, memory):
    memory.record(said("Ada", "drives", "Van", 2010), said("Ada", "drives", "Bus", 2020))
    memory.ontology("")
    visit("ontology")
    page.get_by_role("textbox", name="Turtle").press("Control+End")
    page.keyboard.insert_text(":drives a nope:FunctionalProperty .")
    line = PREFIXES.count("\n") + 1
    expect(button(page, f"Line {line}")).to_be_visible()
    expect(page.locator(".cm-lintRange-error").first).to_contain_text(":drives")
    expect(button(page, "Apply")).to_be_disabled()
    page.reload()
    button(page, f"Line {line}").click()
    page.keyboard.press("Shift+End")
    page.keyboard.insert_text(":drives a owl:FunctionalProperty .")
    expect(region(page, "Behaviours")).to_contain_text("+drives: functional")
    button(page, "Preview").click()
    expect(region(page, "Preview")).to_contain_text("Ended: 1 claimAda drives Van2010 – 2020")
    assert memory.timeline()[0] == ("Van", 2010, None)
    button(page, "Apply").click()
    expect(page.get_by_text("As applied at revision 3")).to_be_visible()
    assert memory.timeline()[0] == ("Van", 2010, 2020)

    page.get_by_role("link", name="Properties").click()
    page.get_by_label("Filter").fill("drives")
    expect(page.get_by_role("cell")).to_have_text(["drives", "functional"])
    page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="Revision 2").click()
    button(page, "Restore").click()
    expect(page.get_by_role("link", name="Revision 4")).to_contain_text("in force")
    assert memory.timeline()[0] == ("Van", 2010, None)


def test_an_operator_drops_a_file_and_inspects_verifies_and_consolidates(page, visit, memory):
    visit("ask")
    page.get_by_role("link", name="Import a file").click()
    rows = "subject,predicate,object,valid_from\nAda,livesIn,Oslo,2020\nBo,livesIn,Rome,soon\n"
    script = "rows => { const held = new DataTransfer(); held.items.add(new File([rows], 'a.csv')); return held }"
    page.get_by_label("Dry run").check()
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": page.evaluate_handle(script, rows)})
    expect(region(page, "a.csv")).to_contain_text(re.compile("1 would be added1 refused.*Line 3.*'soon'"))
    button(page, "Import it").click()
    expect(region(page, "a.csv")).to_contain_text(re.compile("1 added.*read as utf-8"))
    assert memory.timeline() == [("Oslo", 2020, None)]

    def tool(name):
        page.get_by_role("link", name=name, exact=True).click()

    tool("Cypher")
    button(page, "beliefs").click()
    expect(region(page, "Rows")).to_contain_text("Oslo")
    page.get_by_role("textbox", name="Cypher").press("Control+a")
    page.keyboard.insert_text("CREATE (n)")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("Forbidden")
    tool("Log")
    button(page, "Verify").click()
    expect(region(page, "Verification")).to_contain_text("intact1 commit")
    button(page, "1 claim").click()
    expect(region(page, "Commit")).to_contain_text("Ada lives in Oslo")
    tool("Consolidation")
    button(page, "Consolidate now").click()
    expect(region(page, "Run")).to_contain_text(re.compile("done.*Duplicates"))
    tool("Health")
    expect(page.get_by_role("row", name="Neo4j ok")).to_contain_text("ok")
    tool("GraphiQL")
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Execute query").click()
    expect(frame.get_by_label("Result Window")).to_contain_text("Northwick")


def test_stored_text_is_only_text_and_every_view_fits_a_narrow_dark_window(browser, served, memory):
    long = HOSTILE + "w" * 300
    claim = said(HOSTILE, "livesIn", long, 2020, context=HOSTILE, quote=HOSTILE)
    observation = {"text": f"{HOSTILE} {long}", "source": HOSTILE, "speaker": HOSTILE, "claims": [claim]}
    rival = said(HOSTILE, "livesIn", "Rome", 2020, context=HOSTILE)
    id = memory.record(rival, observations=[observation], reason=HOSTILE)["claims"][1]["id"]
    memory.ontology(f"# {HOSTILE}", name=HOSTILE)
    name = quote(HOSTILE, safe="")
    views = [
        "ask", f"ask?q={name}", f"entity/{name}", f"graph/{name}", f"claim/{id}", "review", "ontology",
        "ontology?tab=history", "operate/log?commit=1", "operate/cypher?named=beliefs",
    ]  # fmt: skip
    with page_of(browser, served.url, viewport={"width": 360, "height": 700}, color_scheme="dark") as page:
        for view in views:
            page.goto("about:blank")
            page.goto(f"/#/{memory.space}/{view}")
            expect(page.locator("main").get_by_text(HOSTILE).locator("visible=true").first).to_be_visible()
            expect(page.locator(".loading, main img, [role=alert]")).to_have_count(0)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, view
        expect(page.locator("html")).to_have_css("background-color", "rgb(16, 18, 25)")
        page.get_by_label("Switch to the light theme").click()
        page.reload()
        expect(page.locator("html")).to_have_css("background-color", "rgb(246, 246, 244)")


def test_the_policy_allows_no_markup_from_text_and_no_inline_script(browser, served):
    assert "unsafe" not in served.http.get("/").headers["content-security-policy"]
    with browser.new_page() as page:
        page.goto(served.url)
        assert "TrustedHTML" in page.evaluate("try { document.body.innerHTML = '<b>' } catch (error) { error.message }")


def test_what_is_missing_or_out_of_reach_is_said_and_recovered_from(page, visit, memory):
    sockets = []
    page.route_web_socket("**/graphql", lambda socket: sockets.append((socket, socket.connect_to_server())))
    visit("entity/Ada?at=never&revision=x")
    expect(page.get_by_text("There is no space")).to_be_visible()
    memory.add("Bo", "livesIn", "Oslo", 2010)
    expect(page.get_by_text("There is no such entity")).to_be_visible()
    memory.add("Ada", "livesIn", "Oslo", 2010)
    expect_spans(page, "Oslo, since 2010, provisional")

    page.route("**/graphql", lambda route: route.abort())
    for end in sockets[-1]:
        end.close()
    expect(page.get_by_text("Not up to date")).to_be_visible()
    memory.add("Ada", "livesIn", "Rome", 2020)
    page.unroute("**/graphql")
    expect_spans(page, "Oslo, 2010 – 2020, provisional", "Rome, since 2020, provisional")
    expect(page.get_by_text("Live", exact=True)).to_be_visible()
    for path, words in (
        ("claim/nothing", "no such claim"),
        ("nowhere", "no such page"),
        ("entity/Ada?revision=99", "99"),
    ):
        visit(path)
        expect(page.locator("main")).to_contain_text(words)
