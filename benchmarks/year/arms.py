"""A simulated year with no consolidation, with the default steps, and with each step left out or added."""

import argparse
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from math import ceil
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.harness import Results
from benchmarks.year.scores import Scores, Story, gain, together
from benchmarks.year.simulation import Life, simulated
from benchmarks.year.sources import disagreements
from benchmarks.year.talk import conversations
from doxa.consolidation.steps import default_steps
from doxa.core.proposals import Step
from doxa.core.review_budget import ITEMS, TURNS
from doxa.store.jars import ensure_jars, pinned_jars
from doxa.store.managed import ManagedNeo4j
from doxa.store.settings import Address, cache_folder

NONE, DEFAULTS = "no consolidation", "defaults"
OF_QUESTIONS = {"right %", "wrong %", "held right %", "held wrong %", "found %", "overview %", "tokens"}
"""These have a value for the same questions in every arm, so their differences get intervals."""


class Outcome(NamedTuple):
    scores: Scores
    applied: Counter[str]
    queued: Counter[str]


def stories(data: Path, half: int | None) -> list[Story]:
    every = [*conversations(data), *disagreements()]
    return every[half - 1 :: 2] if half else every


def lived(story: Story, arm: str, life: Life) -> Outcome:
    started = time.monotonic()
    outcome = Outcome(story.play(life), *life.work_done())
    work = f"applied {dict(outcome.applied)}, queued {dict(outcome.queued)}"
    print(f"{story.name}, {arm}: {work}, in {time.monotonic() - started:.0f} s ({life.space})", file=sys.stderr)
    return outcome


def arms_of(story: Story, varied: list[Step], new_life: partial[Life]) -> Iterator[tuple[str, Outcome]]:
    """A default step that did nothing in a story is not left out of it, since that would give the same year again."""
    defaults = set(default_steps())
    yield NONE, lived(story, NONE, new_life(()))
    yield DEFAULTS, (usual := lived(story, DEFAULTS, new_life(defaults)))
    for step in varied:
        arm = f"{'without' if step in defaults else 'with'} {step.name}"
        acted = usual.applied[step.name] or (usual.queued[step.name] and story.has_reviewer)
        yield arm, lived(story, arm, new_life(defaults ^ {step})) if acted or step not in defaults else usual


def report(kind: str, arms: dict[str, list[Outcome]]) -> None:
    """The defaults are compared with no consolidation, and every other arm with the defaults."""
    print(f"\n{kind}: the defaults queued {dict(sum((each.queued for each in arms[DEFAULTS]), Counter()))}")
    scores = {arm: together(each.scores for each in outcomes) for arm, outcomes in arms.items()}
    for arm, own in scores.items():
        baseline = scores[NONE if arm == DEFAULTS else DEFAULTS]
        if arm not in (NONE, DEFAULTS) and own == baseline:
            print(f"  {arm}: as the defaults")
            continue
        print(f"  {arm}")
        for measure, values in own.items():
            paired = arm != NONE and measure in OF_QUESTIONS
            difference = "{:+.1f} ({:+.1f} to {:+.1f})".format(*gain(values, baseline[measure])) if paired else ""
            print(f"    {measure:28} {fmean(values) if values else 0:7.1f}  of {len(values):4}  {difference}")


def check(results: Results, kinds: dict[str, dict[str, list[Outcome]]]) -> None:
    none, usual = (together(each.scores for arms in kinds.values() for each in arms[arm]) for arm in (NONE, DEFAULTS))
    net = [[a - b for a, b in zip(each["right %"], each["wrong %"], strict=True)] for each in (usual, none)]
    mean, low, high = gain(*net)
    results.check("right answers less wrong ones", f"{mean:+.1f} points ({low:+.1f} to {high:+.1f})", low > 0)
    for kind, arms in kinds.items():
        left = together(each.scores for each in arms[DEFAULTS])
        reviews, turns = sum(left["reviews"]), sum(left["turns"])
        allowed = sum(ITEMS * ceil(each / TURNS) for each in left["turns"])
        results.check(
            f"{kind}, items to review",
            f"{reviews:.0f} for {turns:,.0f} turns, of {allowed} allowed",
            reviews <= allowed,
        )


def neo4j(stack: ExitStack, folder: Path) -> Address:
    """One of its own, unless DOXA_NEO4J_URI names another."""
    if uri := os.environ.get("DOXA_NEO4J_URI"):
        return Address(uri, "neo4j", os.environ["DOXA_NEO4J_PASSWORD"], "neo4j")
    return stack.enter_context(ManagedNeo4j(folder, ensure_jars(cache_folder(), pinned_jars()))).address


def all_arms(story: Story, varied: list[Step], address: Address, cache: Path) -> list[tuple[str, Outcome]]:
    """It runs in a process of its own, since it sets the clock."""
    with simulated(address, cache) as (service, clock):
        return list(arms_of(story, varied, partial(Life, service, clock)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder with the data sets")
    parser.add_argument("--half", type=int, choices=(1, 2), help="every other story")
    parser.add_argument("--only", nargs="+", help="the stories of these kinds or names")
    parser.add_argument("--vary", nargs="*", type=Step, default=list(Step), help="the steps to leave out or add")
    parser.add_argument("--cache", type=Path, help="keep the models' answers in this file, for the next run")
    parser.add_argument("--jobs", type=int, default=2, help="how many stories to play at once")
    arguments, results = parser.parse_args(), Results()
    chosen = [
        each
        for each in stories(arguments.data, arguments.half)
        if {each.kind, each.name} & {*(arguments.only or [each.name])}
    ]
    kinds: dict[str, dict[str, list[Outcome]]] = {}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        play = partial(
            all_arms, varied=arguments.vary, address=neo4j(stack, folder), cache=arguments.cache or folder / "answers"
        )
        pool = stack.enter_context(ProcessPoolExecutor(arguments.jobs, get_context("spawn")))
        for story, arms in zip(chosen, pool.map(play, chosen), strict=True):
            for arm, outcome in arms:
                kinds.setdefault(story.kind, {}).setdefault(arm, []).append(outcome)
    for kind, arms in kinds.items():
        report(kind, arms)
    check(results, kinds)
    sys.exit(bool(results.missed))
