"""Answers on public data: MQuAKE chains, TempReason questions, the YAGO11k import and weather readings."""

import calendar
import csv
import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.harness import Doxa, Results, data_folder, read_json_lines, running_doxa

CHAIN = """query($s: String!, $revision: Int, $from: String!, $steps: [Step!]!) {
  space(name: $s, revision: $revision) { traverse(from: $from, steps: $steps) { paths { entities { name } } } } }"""
CLAIMS = """query($s: String!, $where: ClaimFilter!, $when: When!, $side: Side!) { space(name: $s) {
  claims(where: $where, when: $when) {
    nodes { ...ends previous(sharing: $side) { ...ends } next(sharing: $side) { ...ends } } } } }
fragment ends on Claim { subject { name } object { name } }"""

POSITION = """query($s: String!, $p: String!) {
  space(name: "weather") { position(subject: $s, predicate: $p) { held { value } } } }"""


def load_mquake(doxa: Doxa, data: Path) -> tuple[list[dict[str, Any]], int]:
    """All cases share one space. The facts go in undated, then the edits. Also gives the revision between the two."""
    cases = read_json_lines(data / "mquake" / "hard.jsonl")
    before = {tuple(fact) for case in cases for fact in case["before"]}
    after = {tuple(fact) for case in cases for fact in case["after"]}
    iris = {
        "<urn:mquake:" + re.sub(r"[^\w-]", lambda c: "_" if c[0] == " " else "-", p) + ">" for _, p, _ in before | after
    }
    turtle = "\n".join(f"{iri} a <http://www.w3.org/2002/07/owl#FunctionalProperty> ." for iri in sorted(iris))
    doxa.ask('mutation($t: String!) { putOntology(space: "mquake", name: "m", turtle: $t) { revision } }', t=turtle)

    def claims(facts: set[tuple[str, ...]]) -> list[dict[str, object]]:
        return [{"subject": s, "predicate": p.replace("/", " "), "object": o} for s, p, o in sorted(facts)]

    unedited = doxa.record("mquake", claims(before))
    doxa.record("mquake", claims(after - before))
    return cases, unedited


def mquake(doxa: Doxa, data: Path, results: Results) -> None:
    """Each chain is walked in one query."""
    cases, unedited = load_mquake(doxa, data)
    revisions = {"before": unedited, "after": None}
    for when, label in (("after", "now"), ("before", "as known before the edits")):
        right = 0
        for chain in (case[when] for case in cases):
            steps = [{"predicates": [predicate.replace("/", " ")]} for _, predicate, _ in chain]
            found = doxa.ask(CHAIN, s="mquake", revision=revisions[when], steps=steps, **{"from": chain[0][0]})
            paths = [[each["name"].casefold() for each in path["entities"][1:]] for path in found["traverse"]["paths"]]
            right += paths == [[object.casefold() for _, _, object in chain]]
        results.check(f"MQuAKE chains, {label}", f"{right} of {len(cases)}", right == len(cases))


def tempreason(doxa: Doxa, data: Path, results: Results) -> None:
    """A space for each question. The answer is right if it is not empty and all of it is in the gold answer."""
    for name, target in (("at-time", 0.99), ("before-after", 0.98)):
        cases, right = read_json_lines(data / "tempreason" / f"{name}.jsonl"), 0
        for number, case in enumerate(cases):
            space = f"{name} {number}"
            doxa.record(space, tempreason_claims(case))
            answer = answer_question(doxa, space, case)
            right += bool(answer) and answer <= {" ".join(each.split()) for each in case["answer"]}
        share = right / len(cases)
        results.check(f"TempReason {name}", f"{right} of {len(cases)} ({share:.1%})", share >= target)


def tempreason_claims(case: dict[str, Any]) -> list[dict[str, object]]:
    fields = ("subject", "predicate", "object", "validFrom", "validUntil")
    facts = [(*fact[:4], month_after(fact[4])) for fact in case["facts"] if fact[3] <= fact[4]]
    return [dict(zip(fields, fact, strict=True)) for fact in facts]


def month_after(month: str) -> str:
    """TempReason's end months count."""
    year, number = divmod(int(month[:4]) * 12 + int(month[5:]), 12)
    return f"{year:04}-{number + 1:02}"


def answer_question(doxa: Doxa, space: str, case: dict[str, Any]) -> set[str]:
    question, (subject, predicate, object, *_) = case["question"], case["facts"][0]
    fixed, asked = ("object", "subject") if question.startswith("Who") else ("subject", "object")
    where = {"predicate": predicate, fixed: object if fixed == "object" else subject}
    if month := re.search(r" in (\w{3}), (\d+)\?$", question):
        when = {"at": f"{int(month[2]):04}-{list(calendar.month_abbr).index(month[1]):02}"}
        found = doxa.ask(CLAIMS, s=space, where=where, when=when, side=fixed.upper())["claims"]["nodes"]
    else:
        word, where[asked] = re.findall(r" (before|after) (.*)\?$", question)[0]
        nodes = doxa.ask(CLAIMS, s=space, where=where, when={"anytime": True}, side=fixed.upper())["claims"]["nodes"]
        found = [each for node in nodes if (each := node["previous" if word == "before" else "next"])]
    return {each[asked]["name"] for each in found}


def yago(doxa: Doxa, data: Path, results: Results) -> None:
    """Each row is a statement in the graph, an exact repeat, or refused by line; and importing again adds nothing."""
    path = data / "yago11k" / "facts.csv"
    rows = len(read_csv(path))
    first, second = doxa.import_file(path, "yago"), doxa.import_file(path, "yago")
    count = "MATCH (s:Statement {space: 'yago'})-[:EVIDENCE_FOR {untilRevision: 2147483647}]->() RETURN count(s)"
    stored = doxa.ask("query($c: String!) { cypher(statement: $c) { rows } }", c=count)["rows"][0][0]
    refused = len({each["line"] for each in first["refused"]})
    figure = f"{rows:,} rows: {stored:,} stored, {first['known']} repeats, {refused} refused"
    results.check("YAGO11k import", figure, rows == stored + first["known"] + refused and stored == first["added"])
    unchanged = (second["added"], second["revision"]) == (0, first["revision"])
    results.check("YAGO11k again", f"{second['added']} added", unchanged)


def weather(doxa: Doxa, data: Path, results: Results) -> None:
    """truth.csv is only scored against. A tie among n answers that holds the right one scores 1/n, for every method."""
    claims, truth = (read_csv(data / "weather" / name) for name in ("claims.csv", "truth.csv"))
    voters: dict[tuple[str, str], dict[object, set[str]]] = defaultdict(lambda: defaultdict(set))
    for row in claims:
        voters[row["subject"], row["predicate"]][number(row["value"])].add(row["source"])
    right = {key: number(row["value"]) for row in truth if (key := (row["subject"], row["predicate"])) in voters}
    functional = "<urn:weather:{}> a <http://www.w3.org/2002/07/owl#FunctionalProperty> ."
    turtle = "\n".join(functional.format(each) for each in sorted({predicate for _, predicate in voters}))
    doxa.ask('mutation($t: String!) { putOntology(space: "weather", name: "w", turtle: $t) { revision } }', t=turtle)
    report = doxa.import_file(data / "weather" / "claims.csv", "weather")

    def majority(key: tuple[str, str]) -> list[object]:
        most = max(map(len, voters[key].values()))
        return [value for value, sources in voters[key].items() if len(sources) == most]

    def held(key: tuple[str, str]) -> list[object]:
        return [each["value"] for each in doxa.ask(POSITION, s=key[0], p=key[1])["position"]["held"]]

    def score(answers: Callable[[tuple[str, str]], list[object]]) -> float:
        return 100 * sum((value in (given := answers(key))) / len(given) for key, value in right.items()) / len(right)

    voted, unlearned, started = score(majority), score(held), time.perf_counter()
    doxa.ask('mutation { learnTrust(space: "weather") { revision } }')
    seconds, learned = time.perf_counter() - started, score(held)
    figure = (
        f"majority {voted:.1f}%, position {unlearned:.1f}%, after learnTrust {learned:.1f}% of {len(right):,} readings "
        f"({report['added']:,} rows, learned in {seconds:.0f} s)"
    )
    results.check("Weather", figure, learned >= voted + 5)


def read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def number(text: str) -> object:
    try:
        return float(text)
    except ValueError:
        return text


if __name__ == "__main__":
    folder, outcome = data_folder(__doc__), Results()
    with running_doxa() as server:
        for benchmark in (mquake, tempreason, yago, weather):
            benchmark(server, folder, outcome)
    sys.exit(bool(outcome.missed))
