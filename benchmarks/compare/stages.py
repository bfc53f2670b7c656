"""What is measured at each size, and the targets."""

import uuid
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from benchmarks.compare import timelines
from benchmarks.compare.doxa_side import DoxaSide, running_doxa_side
from benchmarks.compare.floor_side import FloorSide
from benchmarks.compare.graphiti_side import GraphitiSide, running_graphiti
from benchmarks.compare.measuring import Entrant, Samples, in_turn, settle, timed
from benchmarks.compare.population import TOWNS, WORDS, Population
from benchmarks.compare.vectors import Table, made_up
from benchmarks.harness import Results
from doxa.models.runner import DEFAULT_EMBEDDING_MODEL, Runner
from doxa.recall.phrase_similarity import builtin_phrases
from doxa.store.database import Database
from doxa.store.settings import cache_folder

Measured = dict[str, dict[str, Samples]]
"""By operation, then by system."""
_SMALL_CLAIMS = 10_000
_GRAPHITI_WARMING = 5


class Cases:
    """For each operation: the method that does it, its cases, and how many of them only warm up."""

    def __init__(self, people: Population, rounds: int) -> None:
        self.people, self.rounds = people, rounds
        moves, few = people.moves(3 * rounds), rounds // 2
        self.operations: dict[str, tuple[str, Sequence[Any], int]] = {
            "current value": ("current_value", people.sample(5 * rounds), 3 * rounds),
            "three hops": ("three_hops", people.sample(4 * rounds), 2 * rounds),
            "recall now": ("recall", people.questions(rounds + few, past=False), rounds),
            "recall at a past time": ("recall", people.questions(2 * few, past=True), few),
            "superseding write": ("write", moves[: 2 * rounds], rounds),
            "write with its vector": ("write_with_vector", moves[2 * rounds : 2 * rounds + few], few // 3),
        }

    def texts(self) -> set[str]:
        asked = (
            case
            for method, cases, _ in self.operations.values()
            if "recall" in method or "write" in method
            for case in cases
        )
        stored = (text for fact in self.people.facts() for text in (fact.text, fact.subject, fact.object))
        phrases = {
            *builtin_phrases(),
            *WORDS.values(),
            "where does someone live?",
            "where does someone work?",
        }  # for RELATION
        return {*stored, *TOWNS, *phrases, *(case.text for case in asked)}


def _entrant(side: object, cases: Cases, operation: str) -> Entrant | None:
    """Graphiti is slow, so it gets only the first tenth of the cases that count."""
    method, own, warming = cases.operations[operation]
    call: Callable[[Any], Any] | None = getattr(side, method, None)
    if call and isinstance(side, GraphitiSide):
        if method != "current_value":
            return Entrant(call, own[warming - _GRAPHITI_WARMING : warming + cases.rounds // 10], _GRAPHITI_WARMING)
        return Entrant(call, own[warming // 2 : warming + cases.rounds // 2], warming - warming // 2)
    if call and isinstance(side, FloorSide) and method == "write":
        side.load(people := Population(_SMALL_CLAIMS, prefix=f"floor{uuid.uuid4().hex}"))
        own = people.moves(len(own))
    return call and Entrant(call, own, warming)


def _measure(sides: dict[str, tuple[Any, Cases]]) -> Measured:
    measured = {}
    for operation in next(iter(sides.values()))[1].operations:
        if operation == "superseding write":  # before the floor adds claims of its own
            for name, (side, _) in sides.items():
                if not isinstance(side, FloorSide):
                    print(f"       {name}: {side.footprint()}", flush=True)
        entrants = {name: each for name, (side, cases) in sides.items() if (each := _entrant(side, cases, operation))}
        measured[operation] = in_turn(entrants)
        for name, samples in measured[operation].items():
            print(f"       {operation}, {name}: {samples}", flush=True)
        for side, _ in sides.values():
            if isinstance(side, DoxaSide):
                side.doxa.wait_until_embedded()
    return measured


def _ratio(results: Results, what: str, samples: dict[str, Samples], one: str, other: str, **target: float) -> None:
    ratio = samples[one].p50 / samples[other].p50
    met = target.get("least", 0) <= ratio <= target.get("most", ratio)
    aim = ", ".join(f"at {word} {figure}" for word, figure in target.items())
    results.check(f"{what}, {one} / {other}", f"{ratio:.2f}x ({aim})", met)


def _all_right(results: Results, measured: Measured, name: str) -> None:
    for operation, samples in measured.items():
        share, least = samples[name].share_right, 0.95 if "recall" in operation else 1
        results.check(f"{operation}, {name} right", f"{share:.1%}", share >= least)


def _load(doxa: DoxaSide, people: Population) -> tuple[float, float] | None:
    if seconds := doxa.load(people):
        rates = [f"{people.claims / each:,.0f}" for each in seconds]
        print(f"       import, Doxa: {rates[0]} rows a second, and {rates[1]} with vectors", flush=True)
    return seconds


def against_graphiti(results: Results, people: Population, rounds: int, home: Path | None, targets: bool) -> None:
    cases, warming = Cases(people, rounds), Population(_SMALL_CLAIMS, prefix="warming")
    table = Table(cache_folder() / "benchmark-vectors.sqlite")
    with closing(Runner()) as runner:
        table.fill(
            cases.texts() | Cases(warming, 2).texts(), lambda texts: runner.embed(DEFAULT_EMBEDDING_MODEL, texts)
        )
    with (
        running_doxa_side(people, table, home) as doxa,
        running_graphiti(people, table) as graphiti,
        Database(doxa.doxa.neo4j()) as database,
    ):
        if people.claims > _SMALL_CLAIMS:
            doxa.load(warming), graphiti.load(warming)
        seconds, bulk = _load(doxa, people), graphiti.load(people)
        print(f"       import, Graphiti: {people.claims / bulk:,.0f} rows a second with vectors", flush=True)
        floor = FloorSide(database, people, table.get)
        measured = _measure({"Doxa": (doxa, cases), "floor": (floor, cases), "Graphiti": (graphiti, cases)})
        _all_right(results, measured, "Doxa")
        if len(people.spaces) > 1:
            _ratio(results, "recall now", measured["recall now"], "Graphiti", "Doxa", least=1)
        if not targets:
            return
        more = Population(2 * _SMALL_CLAIMS, prefix=f"floor{uuid.uuid4().hex}")
        settle()
        print(f"       import, floor: {more.claims / timed(floor.load, more)[0]:,.0f} rows a second", flush=True)
        for what, own, least in zip(("by keyword", "with vectors"), seconds or (), (1.25, 0.9), strict=False):
            results.check(
                f"import {what}, Graphiti / Doxa", f"{bulk / own:.2f}x (at least {least})", bulk >= least * own
            )
        for operation, least in (("recall now", 30), ("recall at a past time", 30), ("write with its vector", 50)):
            _ratio(results, operation, measured[operation], "Graphiti", "Doxa", least=least)
        for operation in ("current value", "three hops", "recall now", "recall at a past time"):
            _ratio(results, operation, measured[operation], "Doxa", "floor", most=2)
        _ratio(results, "superseding write", measured["superseding write"], "Doxa", "floor", most=1.7)
        _, own, unmeasured = cases.operations["current value"]
        calls = {"empty request": doxa.empty_request, "floor": floor.current_value}
        empty, read = in_turn({name: Entrant(call, own, unmeasured) for name, call in calls.items()}).values()
        print(f"       an empty request, Doxa / the floor's current value: {empty.p50 / read.p50:.2f}x")
        started = in_turn(doxa.commands(15))
        for command, most in (("doxa --help", 10), ("doxa query", 20)):
            print(f"       {command}: {started[command]}")
            _ratio(results, "start", started, command, "python", most=most)


def correctness(results: Results) -> None:
    people, table = Population(0), Table(cache_folder() / "benchmark-vectors.sqlite")
    with running_doxa_side(people, None, None) as doxa, running_graphiti(people, table) as graphiti:
        for case, orders, own, (ending, keeping) in timelines.compare(doxa, graphiti):
            other = f"Graphiti in {ending}, and in {keeping} if its judge ends nothing"
            results.check(str(case), f"Doxa in {own} of {orders} orders, {other}", own == orders)


def at_scale(results: Results, claims: int, rounds: int, home: Path | None) -> None:
    """A large store and a small one take turns, both with made-up vectors."""
    with ExitStack() as stack:
        sides: dict[str, tuple[Any, Cases]] = {}
        for size, people, own in (("large", Population(claims), home), ("small", Population(_SMALL_CLAIMS), None)):
            doxa, cases = stack.enter_context(running_doxa_side(people, None, own)), Cases(people, rounds)
            _load(doxa, people)
            floor = FloorSide(stack.enter_context(Database(doxa.doxa.neo4j())), people, made_up)
            sides |= {f"Doxa {size}": (doxa, cases), f"floor {size}": (floor, cases)}
        measured = _measure(sides)
    _all_right(results, measured, "Doxa large")
    for operation, samples in measured.items():
        _ratio(results, operation, samples, "Doxa large", "Doxa small", most=4 if "recall" in operation else 2)
