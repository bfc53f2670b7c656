"""How long each view of the console takes to show in Chromium, with YAGO11k, against the same view of a tiny space."""

import csv
import sys
from statistics import median
from urllib.parse import quote

from benchmarks.harness import Results, data_folder, running_doxa
from tests.support.browser import chromium

PERSON, HUB, ROUNDS = "Albert Einstein", "Fellow of the Royal Society", 15
CLAIM = """query($s: String!, $name: String!) { space(name: $s) {
  claims(where: {subject: $name, predicate: "worksAt"}, when: {anytime: true}, first: 1) { nodes { id } } } }"""
# From the change of address to the frame after the one that holds the view's content.
SHOW = """async ([address, selector]) => {
  const frame = () => new Promise(requestAnimationFrame);
  performance.clearResourceTimings();
  const start = performance.now();
  location.hash = address;
  while (!document.querySelector(selector)) await frame();
  await frame();
  const fetched = performance.getEntriesByType("resource").filter((each) => each.initiatorType === "fetch");
  return [performance.now() - start, fetched.reduce((sum, each) => sum + each.decodedBodySize, 0)];
}"""


def views(claim: str) -> dict[str, tuple[str, str]]:
    return {
        "Ask, before a question": ("ask", ".list li"),
        "Ask": (f"ask?q={quote(f'Which prizes has {PERSON} won?')}", ".hit"),
        "A person's timeline": (f"entity/{quote(PERSON)}", "main:has(.caption li) .span"),
        "The largest hub's timeline": (f"entity/{quote(HUB)}", "main:has(.caption li) .span"),
        "Its graph": (f"graph/{quote(HUB)}", ".graph:has(canvas) aside li"),
        "A claim": (f"claim/{claim}", ".versions .span"),
        "Review": ("review", ".item"),
        "Ontology": ("ontology", "main:has(.editor):not(:has(.loading))"),
        "The log": ("operate/log", "tbody tr"),
    }


def main() -> None:
    facts, results = data_folder(__doc__) / "yago11k" / "facts.csv", Results()
    with running_doxa() as doxa, chromium() as browser:
        with facts.open(encoding="utf-8", newline="") as file:
            header, *rows = csv.reader(file)
        few = [row for row in rows if row[0] == PERSON] + [row for row in rows if row[2] == HUB][:3]
        with (doxa.home / "few.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *few])
        pages = {}
        for space, path in (("yago", facts), ("few", doxa.home / "few.csv")):
            print(f"{space}: {doxa.import_file(path, space)['added']:,} facts")
            pages[space] = (
                browser.new_page(bypass_csp=True),
                views(doxa.ask(CLAIM, s=space, name=PERSON)["claims"]["nodes"][0]["id"]),
            )
            pages[space][0].goto(f"{doxa.url}/#/{space}/nowhere")
        doxa.wait_until_embedded()
        for view in pages["yago"][1]:
            taken = {space: [] for space in pages}
            for _ in range(ROUNDS):
                for space, (page, shown) in pages.items():
                    page.evaluate(SHOW, [f"/{space}/nowhere", ".empty"])
                    taken[space].append(page.evaluate(SHOW, [f"/{space}/{shown[view][0]}", shown[view][1]]))
            large, small = (median(time for time, _ in each) for each in taken.values())
            first, size = taken["yago"][0][0], taken["yago"][-1][1]
            figure = (
                f"{large:.0f} / {small:.0f} ms = {large / small:.2f}x; at first {first:.0f} ms; {size / 1000:.1f} kB"
            )
            results.check(view, figure, large <= 2 * small)
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
