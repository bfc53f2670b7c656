"""All that is claimed of one entity, by predicate, with a bound on each so that none crowds out the others."""

from dataclasses import dataclass
from typing import NamedTuple

from doxa.core import limits
from doxa.core.planner.status import Status
from doxa.core.properties import Role
from doxa.core.timeline.time_filters import When
from doxa.queries.entities.lookup import entity_key
from doxa.queries.files import cypher
from doxa.queries.filters import Parameters, hop, predicate_named, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.traversal.steps import Direction
from doxa.queries.views import ClaimView, view_of


@dataclass(frozen=True, slots=True)
class Around:
    entity: str
    predicate: str | None
    direction: Direction
    when: When
    statuses: frozenset[Status]
    denials: bool


class Timeline(NamedTuple):
    predicate: str
    direction: Direction
    total: int
    claims: list[ClaimView]


def timelines(snapshot: Snapshot, asked: Around, each: int, first: int, skip: int) -> tuple[list[Timeline], bool]:
    """A page of them, and whether there are more."""
    limits.check_page(first, skip)
    limits.check_page(each, name="perTimeline")
    limits.at_most("first times perTimeline", first * each, limits.VISITED_CLAIMS, "Ask for fewer of either.")
    ontology = snapshot.ontology
    rows = snapshot.run(
        cypher("entity_timelines"),
        entity=entity_key(snapshot, "entity", asked.entity),
        hops=[_hop(snapshot, asked, negated) for negated in {False, asked.denials}],
        outgoing=[
            way is Direction.OUT for way in (Direction.OUT, Direction.IN) if asked.direction in (way, Direction.BOTH)
        ],
        twoSided=list(ontology.two_sided),
        symmetric=[name for name in ontology.two_sided if ontology[name].symmetric],
        each=each,
        skip=skip,
        limit=first + 1,
    )
    found = []
    for here, property, outgoing, forwards, total, versions in rows[:first]:
        views = [view_of(each, snapshot.revision) for each in versions]
        claims = [view.read(outgoing and view.head.id != here, ontology) for view in views]
        name = ontology.name_of(Role(property, outgoing and not forwards)) or property
        found.append(Timeline(name, Direction.OUT if outgoing else Direction.IN, total, claims))
    return found, len(rows) > first


def _hop(snapshot: Snapshot, asked: Around, negated: bool) -> Parameters:
    visible = visibility(asked.when, asked.statuses, negated=negated)
    if asked.predicate is None:
        return visible | {"along": [""], "against": [""]}
    role = predicate_named(snapshot.ontology, asked.predicate).role
    one_sided = role.property not in snapshot.ontology.two_sided
    followed = hop(snapshot.ontology, [role], visible)
    return followed | {"against": followed["along"]} if one_sided else followed
