"""Reads the part of the graph that a walk can reach, breadth first and within bounds."""

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import not_found, shown
from doxa.core.time import ALWAYS, BEGINNING, Period
from doxa.queries.entities.lookup import entity_key
from doxa.queries.files import cypher
from doxa.queries.filters import Parameters
from doxa.queries.snapshot import Snapshot
from doxa.store.codec import read_time
from doxa.store.database import TimedOut
from doxa.store.rows import Row


class Edge(NamedTuple):
    claim: str
    there: str
    along: bool
    """Whether it is followed in the direction in which it is stored."""
    period: Period


Adjacency = dict[str, list[Edge]]


class Leg(NamedTuple):
    """Up to so many hops of one kind. `edges` fills as the leg is explored."""

    hop: Parameters
    hops: int
    edges: Adjacency


class Explorer:
    def __init__(self, snapshot: Snapshot, with_periods: bool = False) -> None:
        self._snapshot, self._with_periods = snapshot, with_periods
        self._deadline = time.monotonic() + limits.READ_SECONDS
        self._claims = 0
        self.names: dict[str, str] = {}
        """Every entity visited."""
        self.truncated = False

    def out_of_time(self) -> bool:
        late = time.monotonic() > self._deadline
        self.truncated |= late
        return late

    def enter(self, name: str, legs: Sequence[Leg] = (), later_hops: int = 0) -> str:
        """Explores from the entity of this name, and gives its id."""
        found = self._explore(entity_key(self._snapshot, "entity", name), [], legs, later_hops)
        if not found:
            raise not_found(f"There is no entity {shown(name)} in this space at this revision. Check the name.")
        return found

    def explore(self, frontier: Collection[str], legs: Sequence[Leg], later_hops: int = 0) -> None:
        """Each leg starts where the last hop of the one before it arrived. One statement, unless a bound is hit."""
        self._explore(None, sorted(frontier), legs, later_hops)

    def _explore(self, name: str | None, frontier: list[str], legs: Sequence[Leg], later_hops: int) -> str | None:
        plan = [(at, depth) for at, leg in enumerate(legs) for depth in range(leg.hops)]
        start = None
        while name or (plan and frontier and not self.out_of_time()):
            entered, rounds = self._fetch(name, frontier, legs, plan)
            if name:
                if not entered:
                    return None
                start, name = entered[0], None
                self.names[start], frontier = entered[1], [start]
            for rows in rounds:
                edges = legs[plan.pop(0)[0]].edges
                frontier, complete = self._absorb(frontier, rows, edges, len(plan) + later_hops)
                if plan and plan[0][1]:
                    frontier = [each for each in frontier if each not in edges]
                if not complete:
                    break
        return start

    def _fetch(self, name: str | None, frontier: list[str], legs: Sequence[Leg], plan: list[tuple[int, int]]) -> Row:
        try:
            return self._snapshot.run_guarded(
                cypher("explore"),
                entity=name,
                frontier=frontier,
                legs=[leg.hop for leg in legs],
                plan=plan,
                periods=self._with_periods,
                claims=limits.VISITED_CLAIMS - self._claims + 1,
                entities=limits.VISITED_ENTITIES,
            )[0]
        except TimedOut:
            self._deadline = 0
            return self._fetch(name, [], [], []) if name and plan else (None, [])

    def _absorb(self, frontier: list[str], rows: list[Row], edges: Adjacency, hops_left: int) -> tuple[list[str], bool]:
        """A hop that overflows keeps only its share of what is left, so that later hops still find something."""
        expanding = {each for each in frontier if each not in edges}
        rows = sorted(row for row in rows if row[1] in expanding)
        claim_room, entity_room = limits.VISITED_CLAIMS - self._claims, limits.VISITED_ENTITIES - len(self.names)
        complete = len(rows) <= claim_room and len({row[2] for row in rows} - self.names.keys()) <= entity_room
        if not complete:
            self.truncated = True
            claim_room, entity_room = claim_room // (hops_left + 1), entity_room // (hops_left + 1)
        edges.update((each, []) for each in expanding)
        for claim, here, there, name, along, *period in rows:
            if claim_room > 0 and (there in self.names or entity_room > 0):
                entity_room -= there not in self.names
                claim_room -= 1
                self._claims += 1
                self.names[there] = name
                edges[here].append(Edge(claim, there, along, _period(*period) if period else ALWAYS))
        return sorted(set(arrivals(edges, frontier))), complete


def arrivals(edges: Adjacency, frontier: Iterable[str]) -> Iterator[str]:
    return (edge.there for here in frontier for edge in edges.get(here, ()))


def _period(start: str, end: str, shape: str | None) -> Period:
    """A lone ending is known to hold at its last instant only."""
    return Period(BEGINNING if shape == "TIMELESS" else read_time(start) - (shape == "ENDING"), read_time(end))
