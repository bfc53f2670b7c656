"""Timing calls in turn, and what a system takes of the machine."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil

FIRST = 10
"""The hits that every search asks for."""
Timed = tuple[float, Any]
"""Seconds, and an answer."""
_IDLE_PERCENT_OF_A_CORE = 25


def timed(call: Callable[..., object], *arguments: object, **named: object) -> Timed:
    started = time.perf_counter()
    answer = call(*arguments, **named)
    return time.perf_counter() - started, answer


def settle() -> None:
    """Waits, two minutes at most, until no Neo4j is still merging or compiling for what was timed before."""
    for _ in range(120):
        if psutil.cpu_percent(interval=1) * (psutil.cpu_count() or 1) < _IDLE_PERCENT_OF_A_CORE:
            return


@dataclass
class Samples:
    milliseconds: list[float] = field(default_factory=list)
    right: int = 0

    @property
    def p50(self) -> float:
        return median(self.milliseconds)

    @property
    def p99(self) -> float:
        return sorted(self.milliseconds)[int(0.99 * len(self.milliseconds))]

    @property
    def share_right(self) -> float:
        return self.right / len(self.milliseconds)

    def __str__(self) -> str:
        return f"p50 {self.p50:.1f} ms, p99 {self.p99:.1f} ms, {self.right} of {len(self.milliseconds)} right"


class Entrant(NamedTuple):
    call: Callable[[Any], Timed]
    """Its answer says whether it was right."""
    cases: Sequence[object]
    warming: int
    """That many of the first cases are not counted."""


def in_turn(entrants: dict[str, Entrant]) -> dict[str, Samples]:
    """Each one's cases are spread evenly over the same stretch of time, so that the machine's drift hits all alike."""
    for each in entrants.values():
        for case in each.cases[: each.warming]:
            each.call(case)
    settle()
    counted = {name: each.cases[each.warming :] for name, each in entrants.items()}
    turns = sorted((at / len(cases), name, at) for name, cases in counted.items() for at in range(len(cases)))
    samples = {name: Samples() for name in entrants}
    for _, name, at in turns:
        seconds, right = entrants[name].call(counted[name][at])
        samples[name].milliseconds.append(1000 * seconds)
        samples[name].right += right
    return samples


def footprint(python: int, neo4j: Iterable[psutil.Process], home: Path) -> str:
    own, java = psutil.Process(python).memory_info().rss, max(each.memory_info().rss for each in neo4j)
    memory = f"Python {own / 1e6:,.0f} MB and Neo4j {java / 1e6:,.0f} MB of memory"
    stores = home / "neo4j" / "data" / "databases"
    disk, indexes = _megabytes(stores.rglob("*")), _megabytes(stores.glob("*/schema/**/*"))
    vectors = _megabytes(stores.glob("*/schema/index/vector*/**/*"))
    return f"{memory}, {disk:,.0f} MB of disk, of which {indexes:,.0f} are indexes and {vectors:,.0f} that of vectors"


def _megabytes(paths: Iterable[Path]) -> float:
    return sum(path.stat().st_size for path in paths if path.is_file()) / 1e6
