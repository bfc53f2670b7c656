"""The steps of a traversal, and the paths that come of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import bad_input
from doxa.core.properties import Ontology, Role
from doxa.core.timeline.time_filters import When
from doxa.queries.claims.details import claims_by_id
from doxa.queries.filters import hop, predicate_named, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.traversal.reachable import Edge, Leg
from doxa.queries.views import ClaimView, EntityView


class Direction(Enum):
    OUT = "OUT"
    IN = "IN"
    BOTH = "BOTH"


@dataclass(frozen=True, slots=True)
class Step:
    predicates: tuple[str, ...] | None
    direction: Direction
    min_hops: int
    max_hops: int
    when: When

    def __post_init__(self) -> None:
        if not 0 <= self.min_hops <= self.max_hops:
            raise bad_input(f"minHops {self.min_hops} and maxHops {self.max_hops} make no range. Give 0 <= min <= max.")
        limits.at_most("Hops", self.max_hops, limits.HOPS, "Lower maxHops.")
        limits.at_most("Predicates in a step", len(self.predicates or ()), limits.STEP_PREDICATES, "Name fewer.")

    def leg(self, ontology: Ontology, turn: bool = False) -> Leg:
        roles = None if self.predicates is None else [predicate_named(ontology, each).role for each in self.predicates]
        follow = hop(ontology, roles, visibility(self.when), (self.direction is Direction.IN) != turn)
        if self.direction is Direction.BOTH:
            keys = {*follow["along"], *follow["against"]}
            follow["along"] = follow["against"] = [""] if "" in keys else sorted(keys)
        return Leg(follow, self.max_hops, {})

    def read(self, view: ClaimView, along: bool, ontology: Ontology) -> ClaimView:
        """In the predicate that was asked for; failing that, in the direction of the step."""
        backwards = along == (self.direction is Direction.IN)
        asked = [predicate_named(ontology, each) for each in self.predicates or ()]
        for reading in (backwards, not backwards):
            for each in asked:
                if ontology.normal(each.role) == ontology.normal(Role(view.property, reading)):
                    return view.read(reading, ontology, each.name)
        return view.read(backwards, ontology)


class Path(NamedTuple):
    entities: list[EntityView]
    hops: list[tuple[Step, Edge]]


def path_claims(snapshot: Snapshot, paths: Sequence[Path]) -> list[list[ClaimView]]:
    wanted = [(edge.claim, snapshot.revision) for path in paths for _, edge in path.hops]
    views = {view.id: view for view in claims_by_id(snapshot, wanted) if view}
    return [[step.read(views[edge.claim], edge.along, snapshot.ontology) for step, edge in path.hops] for path in paths]
