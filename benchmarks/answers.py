"""Questions in words about claims: is the right claim the first hit, and is `answer` right, silent or wrong?"""

import sys
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks.accuracy import load_mquake, tempreason_claims
from benchmarks.harness import Doxa, Results, data_folder, read_json_lines, running_doxa
from benchmarks.people import Asked, loosely_asked, people

RECALL = """query($s: String!, $q: String!, $w: [SignalWeight!]) { space(name: $s) {
  recall(query: $q, weights: $w, trace: false) {
  degradedReason hits { claim { ...ends } } answer { verdict confidence facts { ...ends } path { ...ends } } } } }
fragment ends on Claim { subject { name } object { name } value }"""

Case = tuple[str, Collection[str]]
"""A question, and the names that answer it. None do if the space does not hold the answer."""
_BANDS = (0, 0.6, 0.945, 0.955, 1.01)
_RUN = 6
"""The halves take turns by this many cases, which keeps the wordings of one question in one half."""


class Given(NamedTuple):
    half: int
    confidence: float
    right: bool


def load(doxa: Doxa, data: Path) -> dict[str, list[Case]]:
    """By space. The cases of one data set share a space, so that the facts of the others are in the way."""
    claims, asked = people()
    doxa.record("people", claims)
    doxa.record("loose", claims)
    dated = read_json_lines(data / "tempreason" / "at-time.jsonl")
    doxa.record("tempreason", [claim for case in dated for claim in tempreason_claims(case)])
    ordered = read_json_lines(data / "tempreason" / "before-after.jsonl")
    doxa.record("before-after", [claim for case in ordered for claim in tempreason_claims(case)])
    chains, _ = load_mquake(doxa, data)
    return {
        "people": _cases(asked),
        "loose": _cases(loosely_asked(claims)),
        "tempreason": [(case["question"], case["answer"]) for case in dated],
        "before-after": [(case["question"], case["answer"]) for case in ordered],
        "mquake": [(question, [case["after"][-1][2]]) for case in chains for question in case["questions"]],
    }


def _cases(asked: list[Asked]) -> list[Case]:
    return [(each.question, [each.answer] if each.answer else []) for each in asked]


def names(claim: dict[str, Any], right: Collection[str]) -> bool:
    ends = {claim["subject"]["name"], claim["object"]["name"] if claim["object"] else claim["value"]}
    return bool({each.casefold() for each in ends} & {" ".join(each.split()).casefold() for each in right})


def outcomes(doxa: Doxa, space: str, cases: Iterable[Case], **options: object) -> tuple[Counter[str], list[Given]]:
    counts, given = Counter[str](), list[Given]()
    for number, (question, right) in enumerate(cases):
        found = doxa.ask(RECALL, s=space, q=question, **options)["recall"]
        if found["degradedReason"]:
            raise RuntimeError(found["degradedReason"])
        answer = found["answer"]
        taken = (answer["path"][-1:] or answer["facts"])[0] if answer["verdict"] else None
        if taken:
            given.append(Given(1 + number // _RUN % 2, answer["confidence"], names(taken, right)))
        if right:
            counts["answerable"] += 1
            counts["first"] += any(names(hit["claim"], right) for hit in found["hits"][:1])
            counts["silent" if not taken else "right" if names(taken, right) else "wrong"] += 1
        else:
            counts["unanswerable"] += 1
            counts["made up"] += bool(taken)
    return counts, given


def report_calibration(given: Sequence[Given]) -> None:
    for half, use in ((1, "which `confidence` was fitted on"), (2, "held out")):
        own = [each for each in given if each.half == half]
        print(f"Half {half}, {use}: Brier score {fmean((each.confidence - each.right) ** 2 for each in own):.3f}")
        for low, high in pairwise(_BANDS):
            if band := [each for each in own if low <= each.confidence < high]:
                mean, right = fmean(each.confidence for each in band), sum(each.right for each in band)
                print(f"  Confidence from {low}, {mean:.2f} on average: {right} of {len(band)} are right")


def main() -> None:
    data, results, given = data_folder(__doc__), Results(), list[Given]()
    with running_doxa() as doxa:
        spaces = load(doxa, data)
        doxa.wait_until_embedded()
        for space, cases in spaces.items():
            counts, own = outcomes(doxa, space, cases)
            given += own
            figure = ", ".join(f"{name} {count}" for name, count in sorted(counts.items()))
            results.check(space, figure, 4 * (counts["wrong"] + counts["made up"]) <= counts["right"])
        report_calibration(given)
        counts, _ = outcomes(doxa, "people", spaces["people"], w=[{"signal": "RELATION", "weight": 0}])
        print(f"people, without RELATION: first {counts['first']}")
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
