"""The shortest paths between two entities, searched from both ends."""

from collections.abc import Iterator
from itertools import islice

from doxa.core import limits
from doxa.queries.snapshot import Snapshot
from doxa.queries.traversal.reachable import Edge, Explorer, Leg
from doxa.queries.traversal.steps import Path, Step
from doxa.queries.views import EntityView


class _Side:
    def __init__(self, origin: str, leg: Leg) -> None:
        self._leg = leg._replace(hops=1)
        self.frontier = {origin}
        self.parents: dict[str, list[tuple[str, Edge]]] = {origin: []}

    def advance(self, explorer: Explorer, later_hops: int) -> None:
        explorer.explore(self.frontier, [self._leg], later_hops)
        reached: dict[str, list[tuple[str, Edge]]] = {}
        for here in sorted(self.frontier):
            for edge in self._leg.edges.get(here, ()):
                if edge.there not in self.parents:
                    reached.setdefault(edge.there, []).append((here, edge))
        self.parents |= reached
        self.frontier = set(reached)

    def routes(self, entity: str) -> Iterator[list[tuple[str, Edge]]]:
        """From the origin to this entity."""
        if not self.parents[entity]:
            yield []
        for parent, edge in self.parents[entity]:
            yield from ([*route, (parent, edge)] for route in self.routes(parent))


def shortest_paths(snapshot: Snapshot, start: str, end: str, step: Step, first: int) -> tuple[list[Path], bool]:
    """Every path of the least length, and whether `first` or a bound cut them short."""
    limits.check_page(first)
    explorer = Explorer(snapshot)
    origin = explorer.enter(start)
    near = _Side(origin, step.leg(snapshot.ontology))
    far = _Side(explorer.enter(end), step.leg(snapshot.ontology, turn=True))
    for hops_left in reversed(range(step.max_hops)):
        if near.frontier & far.frontier or not (near.frontier and far.frontier):
            break
        min(near, far, key=lambda side: len(side.frontier)).advance(explorer, min(hops_left, 1))

    routes = (
        [edge for _, edge in out] + [edge._replace(there=here, along=not edge.along) for here, edge in back[::-1]]
        for middle in sorted(near.frontier & far.frontier)
        for out in near.routes(middle)
        for back in far.routes(middle)
    )
    paths = [
        Path(
            [EntityView(id, explorer.names[id]) for id in (origin, *(edge.there for edge in edges))],
            [(step, edge) for edge in edges],
        )
        for edges in islice(routes, first + 1)
    ]
    return paths[:first], explorer.truncated or len(paths) > first
