"""Multi-hop traversal: read the reachable graph, then list its paths, shortest first."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import bad_input
from doxa.core.time import ALWAYS, Period
from doxa.queries.snapshot import Snapshot
from doxa.queries.traversal.reachable import Edge, Explorer, Leg, arrivals
from doxa.queries.traversal.steps import Path, Step
from doxa.queries.views import EntityView


class _Walk(NamedTuple):
    step: int
    entity: str
    visited: tuple[str, ...]
    """The entities of the current step, from where it began."""
    hops: tuple[tuple[int, Edge], ...]
    period: Period


def traverse(
    snapshot: Snapshot, name: str, steps: Sequence[Step], simultaneous: bool, first: int
) -> tuple[list[Path], bool]:
    """The paths, and whether `first` or a bound cut them short."""
    limits.check_page(first)
    if not steps:
        raise bad_input("steps is empty. Give at least one step.")
    limits.at_most("Steps", len(steps), limits.STEPS, "Use fewer, or one step with maxHops.")
    limits.at_most("Hops", sum(step.max_hops for step in steps), limits.HOPS, "Lower maxHops.")
    explorer = Explorer(snapshot, simultaneous)
    legs = [step.leg(snapshot.ontology) for step in steps]
    start, layers = _explore(explorer, name, steps, legs)
    paths = [
        Path(
            [EntityView(id, explorer.names[id]) for id in (start, *(edge.there for _, edge in hops))],
            [(steps[at], edge) for at, edge in hops],
        )
        for hops in islice(_walks(explorer, start, steps, legs, _distances(steps, legs, layers)), first + 1)
    ]
    return paths[:first], explorer.truncated or len(paths) > first


def _explore(explorer: Explorer, name: str, steps: Sequence[Step], legs: list[Leg]) -> tuple[str, list[list[set[str]]]]:
    """For each step and each number of hops, the entities that it can be at.

    A run of single hops and the step after it share one statement.
    """
    layers: list[list[set[str]]] = []
    start, frontier, explored = "", set[str](), 0
    for at, (step, leg) in enumerate(zip(steps, legs, strict=True)):
        if at == explored:
            ranged_steps = (n for n in range(at, len(steps)) if (steps[n].min_hops, steps[n].max_hops) != (1, 1))
            explored = next(ranged_steps, len(steps) - 1) + 1
            later_hops = sum(each.max_hops for each in steps[explored:])
            if at == 0:
                start = explorer.enter(name, legs[:explored], later_hops)
                frontier = {start}
            else:
                explorer.explore(frontier, legs[at:explored], later_hops)
        levels = [frontier]
        for _ in range(step.max_hops):
            levels.append(set(arrivals(leg.edges, levels[-1])))
        layers.append(levels)
        frontier = set[str]().union(*levels[step.min_hops :])
    return start, layers


def _distances(steps: Sequence[Step], legs: list[Leg], layers: list[list[set[str]]]) -> list[list[dict[str, int]]]:
    """The fewest hops from each place to the end of the last step. Dead ends are left out."""
    distances: list[list[dict[str, int]]] = []
    for step, leg, levels in reversed(list(zip(steps, legs, layers, strict=True))):
        after = distances[0][0] if distances else None
        own: list[dict[str, int]] = []
        for hops, level in reversed(list(enumerate(levels))):
            onward = own[0] if own else {}
            found = {}
            for entity in level:
                options = [onward[edge.there] + 1 for edge in leg.edges.get(entity, ()) if edge.there in onward]
                if hops >= step.min_hops and (after is None or entity in after):
                    options.append(after[entity] if after else 0)
                if options:
                    found[entity] = min(options)
            own.insert(0, found)
        distances.insert(0, own)
    return distances


def _walks(
    explorer: Explorer, start: str, steps: Sequence[Step], legs: list[Leg], distances: list[list[dict[str, int]]]
) -> Iterator[tuple[tuple[int, Edge], ...]]:
    """Best first by the shortest path that each walk can still become, and depth first among equals."""
    queue: list[tuple[int, int, int, _Walk]] = []
    serial, seen = count(), set[tuple[object, ...]]()

    def consider(walk: _Walk) -> None:
        left = 0 if walk.step == len(steps) else distances[walk.step][len(walk.visited) - 1].get(walk.entity)
        if left is not None:
            heappush(queue, (len(walk.hops) + left, -len(walk.hops) - walk.step, next(serial), walk))

    consider(_Walk(0, start, (start,), (), ALWAYS))
    work = 0
    while queue:
        walk = heappop(queue)[-1]
        if walk.step == len(steps):
            # Steps with a range of hops can share out the same claims in more than one way.
            if (key := tuple((edge.claim, edge.there) for _, edge in walk.hops)) not in seen:
                seen.add(key)
                yield walk.hops
            continue
        step, edges = steps[walk.step], legs[walk.step].edges.get(walk.entity, ())
        work += 1 + len(edges)
        if work > limits.SEARCH_WORK:
            explorer.truncated = True
            return
        if len(walk.visited) > step.min_hops:
            consider(_Walk(walk.step + 1, walk.entity, (walk.entity,), walk.hops, walk.period))
        if len(walk.visited) > step.max_hops:
            continue
        loop_allowed = step.min_hops == step.max_hops == 1
        for edge in edges:
            if (loop_allowed or edge.there not in walk.visited) and (period := walk.period.shared(edge.period)):
                hops = (*walk.hops, (walk.step, edge))
                consider(_Walk(walk.step, edge.there, (*walk.visited, edge.there), hops, period))
