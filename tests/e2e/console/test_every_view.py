"""What holds for every view of the console."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.support.browser import page_of
from tests.support.console import HOSTILE, expect_spans
from tests.support.memory import said


def test_stored_text_is_only_text_and_every_view_fits_a_narrow_dark_window(browser, served, memory):
    long = HOSTILE + "w" * 300
    claim = said(HOSTILE, "livesIn", long, 2020, context=HOSTILE, quote=HOSTILE)
    observation = {
        "text": f"{HOSTILE} {long}",
        "source": HOSTILE,
        "speaker": HOSTILE,
        "session": HOSTILE,
        "claims": [claim],
    }
    rival = said(HOSTILE, "livesIn", "Rome", 2020, context=HOSTILE)
    id = memory.record(rival, observations=[observation], reason=HOSTILE)["claims"][1]["id"]
    memory.ontology(f"# {HOSTILE}", name=HOSTILE)
    name = quote(HOSTILE, safe="")
    views = [
        "ask", f"ask?q={name}", f"entity/{name}", f"graph/{name}", f"claim/{id}", "review", "ontology",
        f"profile/{name}", "sessions", f"sessions/{name}", "ontology?tab=history",
        "operate/log?commit=1", "operate/cypher?named=beliefs",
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
