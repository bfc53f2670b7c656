"""What a default run of consolidation does to recall on LoCoMo, how good its duplicates are, and its cost to reads."""

import json
import os
import re
import sys
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import fmean, median, quantiles
from typing import Any

from benchmarks.harness import Doxa, Results, data_folder, running_doxa
from benchmarks.planting import planted
from benchmarks.recall import Question, load_locomo
from doxa.core.text import fold
from doxa.language.words import terms
from doxa.recall.prompt import tokens

HITS, SEED, READS = 30, 2, 400
RECALL = f"""query($s: String!, $q: String!) {{ space(name: $s) {{ recall(query: $q, first: {HITS}, trace: false) {{
    hits {{ gist observation {{ key text }} }} }} }} }}"""
START = "mutation($s: String!, $wait: Boolean!) { consolidate(space: $s, wait: $wait) { id report(examples: 0) } }"
RUNS = "query($s: String!) { space(name: $s) { runs { state } } }"
QUEUE = "query($s: String!) { space(name: $s) { reviewQueue(first: 10000, kinds: [CHANGE]) { items { summary } } } }"
VALUE = """query($s: String!, $name: String!) { space(name: $s) {
    claims(where: {subject: $name}, first: 5) { nodes { predicate object { name } } } } }"""

Hits = list[dict[str, Any]]


def asked(doxa: Doxa, questions: list[Question]) -> list[Hits]:
    return [doxa.ask(RECALL, s=each.space, q=each.text)["recall"]["hits"] for each in questions]


def keys(hits: Hits) -> list[str]:
    return [each["observation"]["key"] for each in hits]


def shown(hit: dict[str, Any]) -> str:
    return hit["gist"] or hit["observation"]["text"]


def cover(question: Question, hits: Hits) -> int:
    """The tokens of all hits down to the last gold one."""
    return sum(tokens(shown(each)) for each in hits[: max(map(keys(hits).index, question.gold)) + 1])


def answer_words(question: Question, hits: Hits, answer: str) -> int:
    return len(set(terms(answer)).intersection(
        term for each in hits if each["observation"]["key"] in question.gold for term in terms(shown(each))
    ))  # fmt: skip


def during_a_run(doxa: Doxa, space: str, read: Callable[[], object], what: str, results: Results) -> None:
    """Reads follow each other with no pause: before the run, while the server's own worker has it, and after."""

    def timed(count: int) -> list[float]:
        found = []
        for _ in range(count):
            started = time.perf_counter()
            read()
            found.append(1000 * (time.perf_counter() - started))
        return found

    quiet, busy, started = timed(READS)[READS // 2 :], list[float](), time.monotonic()
    doxa.ask(START, s=space, wait=False)
    while (states := {each["state"] for each in doxa.ask(RUNS, s=space)["runs"]}) & {"QUEUED", "RUNNING"}:
        batch = timed(10)
        busy += batch * ("RUNNING" in states)
    seconds = time.monotonic() - started
    quiet += timed(READS // 2)
    tails = [quantiles(each, n=20)[-1] for each in (busy, quiet)]
    figure = (
        f"{median(busy):.1f} / {median(quiet):.1f} ms = {median(busy) / median(quiet):.2f}x; "
        f"means {fmean(busy) / fmean(quiet):.2f}x; p95 {tails[0] / tails[1]:.2f}x; "
        f"{len(busy):,} reads in {seconds:.0f} s"
    )
    results.check(f"{what} during a run", figure, states == {"DONE"} and tails[0] <= 1.5 * tails[1])


def locomo(doxa: Doxa, data: Path, results: Results) -> None:
    questions = load_locomo(doxa, data, True)
    cases = json.loads((data / "locomo" / "conversations.json").read_text(encoding="utf-8"))
    answers = {
        (case["sample_id"], each["question"]): str(each.get("answer", "")) for case in cases for each in case["qa"]
    }
    doxa.wait_until_embedded()
    before, (first, *spaces) = asked(doxa, questions), sorted({each.space for each in questions})
    turns = cycle(each for each in questions if each.space == first)
    during_a_run(doxa, first, lambda: asked(doxa, [next(turns)]), "recall", results)
    for space in spaces:
        print(doxa.ask(START, s=space, wait=True)["report"].replace("\n", " "))
    rows = list(zip(questions, before, asked(doxa, questions), strict=True))
    then, now = (
        100 * fmean(len(row[0].gold & {*keys(row[n])[:10]}) / len(row[0].gold) for row in rows) for n in (1, 2)
    )
    results.check("LoCoMo at 10, before and after", f"{then:.1f}%, {now:.1f}%", now >= then)
    rows = [row for row in rows if row[0].gold <= {*keys(row[1])} & {*keys(row[2])}]
    then, now = (fmean(cover(row[0], row[n]) for row in rows) for n in (1, 2))
    results.check("tokens to cover the gold evidence", f"{then:.0f}, {now:.0f}, on {len(rows)} questions", now < then)
    then, now = (sum(answer_words(row[0], row[n], answers[row[0][:2]]) for row in rows) for n in (1, 2))
    print(f"       words of the answers in that evidence: {then:,}, {now:,} ({now / then:.1%})")


def duplicates(doxa: Doxa, data: Path, results: Results) -> None:
    """Every proposal that was not planted counts as wrong, also where YAGO has a real duplicate."""
    rows, pairs = planted(data, SEED)
    for start in range(0, len(rows), 5000):
        doxa.record("yago", rows[start : start + 5000])
    names = cycle(row["subject"] for row in rows)
    during_a_run(doxa, "yago", lambda: doxa.ask(VALUE, s="yago", name=next(names)), "an entity's claims", results)
    waiting = (each["summary"] for each in doxa.ask(QUEUE, s="yago")["reviewQueue"]["items"])
    found = [
        frozenset(map(fold, re.findall("\u201c(.*?)\u201d", each))) for each in waiting if each.startswith("Merge")
    ]
    right = sum(each in pairs for each in found)
    figure = (
        f"{right} of {len(found)} proposals, {right / len(found):.1%}; {right / len(pairs):.0%} of {len(pairs)} planted"
    )
    results.check("duplicates", figure, right >= 0.95 * len(found))


def main() -> None:
    data, results = data_folder(__doc__), Results()
    os.environ["DOXA_CONSOLIDATE_AFTER_MINUTES"] = "never"
    with running_doxa() as doxa:
        locomo(doxa, data, results)
    os.environ["DOXA_EMBEDDING_MODEL"] = "none"
    with running_doxa() as doxa:
        duplicates(doxa, data, results)
    sys.exit(results.missed)


if __name__ == "__main__":
    main()
