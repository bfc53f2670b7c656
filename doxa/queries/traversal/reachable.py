"""Reads the part of the graph that a walk can reach, breadth first and within bounds."""

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import starmap
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import not_found, shown
from doxa.core.time import ALWAYS, BEGINNING, Period
from doxa.queries.cypher_files import cypher
from doxa.queries.entities.lookup import entity_key
from doxa.queries.filters import Parameters
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import EntityView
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


class _PlannedHop(NamedTuple):
    leg: int
    depth: int
    """How many hops of its leg come before it."""


class _FoundEdge(NamedTuple):
    """The only reader of the list that `explore.cypher` gives for an edge. It has times only on request."""

    claim: str
    here: str
    there: str
    name: str
    """Of the entity `there`."""
    along: bool
    valid_from: str = ""
    valid_until: str = ""
    shape: str | None = None

    def period(self) -> Period:
        end = read_time(self.valid_until)
        if self.shape == "TIMELESS":
            return Period(BEGINNING, end)
        if self.shape == "ENDING":  # a lone ending is known to hold at its last instant only
            return Period(read_time(self.valid_from) - 1, end)
        return Period(read_time(self.valid_from), end)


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
        """Starts at the entity `name` if one is given, and then gives its id. Else it starts at the frontier."""
        plan = [_PlannedHop(at, depth) for at, leg in enumerate(legs) for depth in range(leg.hops)]
        start = None
        while name or (plan and frontier and not self.out_of_time()):
            entity, hops = self._fetch(name, frontier, legs, plan)
            if name:
                if not entity:
                    return None
                self.names[entity.id] = entity.name
                start, frontier, name = entity.id, [entity.id], None
            for rows in hops:
                edges = legs[plan.pop(0).leg].edges
                frontier, complete = self._absorb(frontier, rows, edges, len(plan) + later_hops)
                if plan and plan[0].depth > 0:  # the same leg goes on, and it expands no entity twice
                    frontier = [each for each in frontier if each not in edges]
                if not complete:
                    break
        return start

    def _fetch(
        self, name: str | None, frontier: list[str], legs: Sequence[Leg], plan: list[_PlannedHop]
    ) -> tuple[EntityView | None, list[list[Row]]]:
        """The entity that has that name, and the edges of each hop."""
        try:
            (row,) = self._snapshot.run_guarded(
                cypher("explore"),
                entity=name,
                frontier=frontier,
                legs=[leg.hop for leg in legs],
                plan=[each._asdict() for each in plan],
                periods=self._with_periods,
                claims=limits.VISITED_CLAIMS - self._claims + 1,
                entities=limits.VISITED_ENTITIES,
            )
        except TimedOut:
            self._deadline = 0
            if name and plan:  # there is no time to explore, but the entity must still be found
                return self._fetch(name, [], [], [])
            return None, []
        entity = EntityView(**row["entity"]) if row["entity"] else None
        return entity, row["hops"]

    def _absorb(self, frontier: list[str], rows: list[Row], edges: Adjacency, hops_left: int) -> tuple[list[str], bool]:
        """Adds one hop's edges. Gives the entities that it arrives at, and whether all its edges fitted the bounds."""
        expanding = {each for each in frontier if each not in edges}
        found = [each for each in starmap(_FoundEdge, sorted(rows)) if each.here in expanding]
        claim_room, entity_room = limits.VISITED_CLAIMS - self._claims, limits.VISITED_ENTITIES - len(self.names)
        new_entities = {each.there for each in found} - self.names.keys()
        complete = len(found) <= claim_room and len(new_entities) <= entity_room
        if not complete:  # it keeps only its share of what is left, so that later hops still find something
            self.truncated = True
            found = self._fitting(found, claim_room // (hops_left + 1), entity_room // (hops_left + 1))
        self._claims += len(found)
        edges.update((each, []) for each in expanding)
        for each in found:
            self.names[each.there] = each.name
            period = each.period() if self._with_periods else ALWAYS
            edges[each.here].append(Edge(each.claim, each.there, each.along, period))
        return sorted(set(arrivals(edges, frontier))), complete

    def _fitting(self, found: list[_FoundEdge], claim_room: int, entity_room: int) -> list[_FoundEdge]:
        """The first edges, up to `claim_room`, that lead to no more than `entity_room` new entities."""
        kept, new_entities = list[_FoundEdge](), set[str]()
        for each in found:
            if len(kept) >= claim_room:
                break
            if each.there not in self.names and each.there not in new_entities:
                if len(new_entities) >= entity_room:
                    continue
                new_entities.add(each.there)
            kept.append(each)
        return kept


def arrivals(edges: Adjacency, frontier: Iterable[str]) -> Iterator[str]:
    return (edge.there for here in frontier for edge in edges.get(here, ()))
