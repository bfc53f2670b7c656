"""This checkout against an earlier one: a start, the first calls, writes in a growing store, and a mixed load.

The two take turns, one at a time, with the libraries of this environment. The data is made up.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks.compare.doxa_side import WRITE, DoxaSide, running_doxa_side
from benchmarks.compare.measuring import Samples, settle, timed
from benchmarks.compare.population import Population
from benchmarks.harness import ROOT, Doxa, Results, running_doxa
from benchmarks.two_servers import CLIENTS, Load
from doxa.store.class_archive import ClassArchive
from doxa.store.jars import ensure_jars, pinned_jars
from doxa.store.settings import cache_folder

STAGES = ("start", "growth", "mixed")
_WARM_CALLS = 50


def first_write_and_recall(side: DoxaSide, people: Population) -> dict[str, float]:
    """The seconds that each took. A recall counts only once it has its model."""
    seconds = {"write": side.write(*people.moves(1))[0]}
    started, (question,) = time.perf_counter(), people.questions(1, past=False)
    while True:
        try:
            side.recall(question)
            return seconds | {"recall": time.perf_counter() - started}
        except RuntimeError as degraded:
            if "loading" not in str(degraded):
                raise
            time.sleep(0.25)


def first_over_warm(side: DoxaSide, people: Population, first: dict[str, float]) -> dict[str, tuple[float, float]]:
    """For each kind of call, the seconds of the first and the median of later ones."""
    calls: dict[str, Callable[[], float]] = {
        "write": lambda: side.write(*people.moves(1))[0],
        "recall": lambda: side.recall(*people.questions(1, past=False))[0],
        "current value": lambda: side.current_value(*people.sample(1))[0],
        "three hops": lambda: side.three_hops(*people.sample(1))[0],
    }
    first = first | {kind: call() for kind, call in calls.items() if kind not in first}
    return {kind: (first[kind], median(call() for _ in range(_WARM_CALLS))) for kind, call in calls.items()}


def start(results: Results, checkouts: dict[str, Path], folder: Path) -> None:
    """With the real models, on a home that the earlier checkout has made and that this one has opened once."""
    people, homes = Population(2000), {name: folder / name for name in checkouts}
    with running_doxa(homes["earlier"], checkout=checkouts["earlier"]) as doxa:
        DoxaSide(doxa, people).load(people)
    shutil.copytree(homes["earlier"], homes["this"])
    with running_doxa(homes["this"]):
        archive = ClassArchive(ensure_jars(cache_folder(), pinned_jars()), folder)
        deadline = time.monotonic() + 120
        while not archive.path.exists() and time.monotonic() < deadline:
            time.sleep(1)
    totals: dict[str, list[float]] = {name: [] for name in checkouts}
    calls = []
    for name in (*checkouts, *reversed(checkouts), *checkouts):
        settle()
        started = time.perf_counter()
        with running_doxa(homes[name], checkout=checkouts[name]) as doxa:
            side = DoxaSide(doxa, people)
            first = first_write_and_recall(side, people)
            totals[name].append(time.perf_counter() - started)
            if name == "this":
                calls.append(first_over_warm(side, people, first))
    ours, theirs = median(totals["this"]), median(totals["earlier"])
    figure = f"{ours:.1f} s against {theirs:.1f} = {ours / theirs:.2f}x (at most 0.5)"
    results.check("a start, a write and a recall", figure, ours <= theirs / 2)
    for kind in calls[0]:
        first_call, warm = (1000 * median(each[kind][place] for each in calls) for place in (0, 1))
        figure = f"{first_call:.0f} ms against {warm:.1f} = {first_call / warm:.1f}x (at most 5)"
        results.check(f"the first call, {kind}", figure, first_call <= 5 * warm)


def writes_from_empty(doxa: Doxa, claims: int) -> Samples:
    """One at a time. The first hundred only warm up."""
    samples = Samples()
    for number, fact in enumerate(Population(claims).facts()):
        claim = {"subject": fact.subject, "predicate": fact.predicate, "object": fact.object}
        seconds, commit = timed(doxa.ask, WRITE, s=fact.space, c=claim | {"validFrom": fact.start.isoformat()})
        if number >= 100:
            samples.milliseconds.append(1000 * seconds)
            samples.right += commit["revision"] == number + 1
    return samples


def growth(results: Results, checkouts: dict[str, Path], claims: int) -> None:
    for name, checkout in checkouts.items():
        with running_doxa_side(Population(0), None, None, checkout) as side:
            side.doxa.wait_until_embedded()
            settle()
            samples = writes_from_empty(side.doxa, claims)
        ratio = samples.p99 / samples.p50
        figure = f"{samples}; the slowest {max(samples.milliseconds):.0f} ms; p99 = {ratio:.1f}x p50"
        results.check(f"writes as the store grows, {name}", figure, name == "earlier" or ratio <= 4)


def mixed(results: Results, checkouts: dict[str, Path], seconds: float) -> None:
    rates = {}
    for name, checkout in checkouts.items():
        people = Population(10_000)
        moves = people.moves(8000)
        shares = [iter(moves[number::CLIENTS]) for number in range(CLIENTS)]
        with running_doxa_side(people, None, None, checkout) as side:
            side.load(people)
            warming, load = (Load([side.doxa], people, shares) for _ in range(2))
            warming.run(seconds)
            load.run(seconds)
        rates[name] = load.rate
        for operation, samples in sorted(load.samples.items()):
            results.check(f"{name}, {operation}", str(samples), samples.share_right >= 0.95)
    ours, theirs = rates["this"], rates["earlier"]
    figure = f"{ours:.0f} operations a second against {theirs:.0f} = {ours / theirs:.2f}x (at least 2)"
    results.check("the mixed load", figure, ours >= 2 * theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--earlier", type=Path, required=True, help="a checkout, such as one of the release")
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES)
    arguments, results = parser.parse_args(), Results()
    checkouts = {"earlier": arguments.earlier.resolve(), "this": ROOT}
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if "start" in arguments.stages:
        with tempfile.TemporaryDirectory() as folder:
            start(results, checkouts, Path(folder))
    if "growth" in arguments.stages:
        growth(results, checkouts, claims=5000)
    if "mixed" in arguments.stages:
        mixed(results, checkouts, seconds=30)
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
