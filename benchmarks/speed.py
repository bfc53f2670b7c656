"""What a write costs beside a long history, and what an edge costs. The data is made up."""

import argparse
import csv
import os
import random
import sys
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.harness import Doxa, Results, running_doxa

WRITE = "mutation($s: String!, $c: ClaimInput!) { record(space: $s, claims: [$c]) { revision changedCount } }"
SUPPORT = """mutation($s: String!, $claim: ID!, $by: ID!) {
  support(space: $s, claim: $claim, by: $by) { revision changedCount } }"""
TASTES = """query($s: String!, $first: Int!) { space(name: $s) {
  claims(where: {predicate: "likes"}, first: $first) { nodes { id } } } }"""
TOWNS = 50
SPACE, GROWTH_SPACE = "speed", "growth"

Row = tuple[str, str, str, str]
chance = random.Random(1)
moments = (datetime(2025, 1, 1, tzinfo=UTC) + timedelta(minutes=n) for n in count())


def rows_for(people: range) -> list[Row]:
    """Ten claims a person: three homes, two jobs, three acquaintances and two tastes."""
    rows = []
    for number in people:
        others = [each for each in chance.sample(range(people.stop), 4) if each != number][:3]
        objects = {
            "livesIn": [f"Town {each}" for each in chance.sample(range(TOWNS), 3)],
            "worksAt": [f"Firm {each}" for each in chance.sample(range(1000), 2)],
            "knows": [f"Person {each}" for each in others],
            "likes": [f"Thing {each}" for each in chance.sample(range(1000), 2)],
        }
        for predicate, names in objects.items():
            rows += [(f"Person {number}", predicate, name, str(2000 + 7 * n)) for n, name in enumerate(names)]
    return rows


def people_file(folder: Path, people: int) -> Path:
    with (path := folder / "people.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("subject", "predicate", "object", "valid_from"), *rows_for(range(people))])
    return path


def medians(calls: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """In milliseconds. The calls take turns, so that drift hits all alike, after as many rounds of warming up."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(2 * rounds):
        for call, own in zip(calls, times, strict=True):
            started = time.perf_counter()
            call()
            own.append(time.perf_counter() - started)
    return [1000 * median(own[rounds:]) for own in times]


def support(doxa: Doxa, results: Results, people: int, rounds: int) -> None:
    """An edge between two claims picked at random, against recording a claim that has no rival."""
    ids = [each["id"] for each in doxa.ask(TASTES, s=SPACE, first=10_000)["claims"]["nodes"]]

    def connection() -> None:
        claim, by = chance.sample(ids, 2)
        doxa.ask(SUPPORT, s=SPACE, claim=claim, by=by)

    def record() -> None:
        claim = {"subject": f"Person {chance.randrange(people)}", "predicate": "visited"}
        doxa.ask(WRITE, s=SPACE, c=claim | {"object": f"Town {chance.randrange(TOWNS)}", "validFrom": "2024"})

    linked, recorded = medians([connection, record], rounds)
    figure = f"{linked:.2f} / {recorded:.2f} ms = {linked / recorded:.2f}x"
    results.check("support, against a plain record", figure, linked <= 2 * recorded)


def write_growth(doxa: Doxa, results: Results, rounds: int) -> None:
    """The same write to a subject with 10 earlier statements and to one with 10,000."""
    shapes: dict[str, Callable[[int], dict[str, object]]] = {
        "extending a timeline": lambda n: {"predicate": "livesIn", "object": f"Town {n % 7}"},
        "one more source for a claim": lambda n: {"predicate": "livesIn", "object": "Town 1", "source": f"source {n}"},
        "one more of many values": lambda n: {"predicate": "likes", "object": f"Thing {n}"},
    }
    for name, shape in shapes.items():
        numbers = count()

        def write(
            subject: str, size: int = 1, shape: Callable[[int], dict[str, object]] = shape, numbers: count = numbers
        ) -> None:
            claims = [shape(next(numbers)) | {"validFrom": next(moments).isoformat()} for _ in range(size)]
            doxa.record(GROWTH_SPACE, [claim | {"subject": subject} for claim in claims])

        short = [f"{name} {n}" for n in range(2 * rounds)]
        for subject, size in ((name, 10_000), *((each, 10) for each in short)):
            write(subject, size)
        small, large = medians([lambda short=short: write(short.pop()), lambda name=name: write(name)], rounds)
        results.check(
            f"{name}, 10,000 against 10", f"{large:.1f} / {small:.1f} ms = {large / small:.2f}x", large < 1.5 * small
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=500)
    arguments, results = parser.parse_args(), Results()
    os.environ["DOXA_EMBEDDING_MODEL"] = "none"  # embedding is no part of a write
    people = arguments.claims // 10
    with running_doxa() as doxa:
        doxa.import_file(people_file(doxa.home, people), SPACE)
        support(doxa, results, people, arguments.rounds)
        write_growth(doxa, results, 50)
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
