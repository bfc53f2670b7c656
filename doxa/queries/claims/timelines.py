"""All that is claimed of one entity, by predicate, with a bound on each so that none crowds out the others."""

from dataclasses import dataclass
from typing import NamedTuple

from doxa.core import limits
from doxa.core.planner.status import Status
from doxa.core.properties import Role
from doxa.core.timeline.time_filters import When
from doxa.queries.cypher_files import cypher
from doxa.queries.entities.lookup import entity_key
from doxa.queries.filters import Parameters, hop, predicate_named, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.traversal.steps import Direction
from doxa.queries.views import ClaimView, view_of


@dataclass(frozen=True, slots=True)
class TimelineFilter:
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


def timelines(
    snapshot: Snapshot, asked: TimelineFilter, per_timeline: int, first: int, skip: int
) -> tuple[list[Timeline], bool]:
    """A page of them, and whether there are more."""
    limits.check_page(first, skip)
    limits.check_page(per_timeline, name="perTimeline")
    limits.at_most("first times perTimeline", first * per_timeline, limits.VISITED_CLAIMS, "Ask for fewer of either.")
    ontology = snapshot.ontology
    rows = snapshot.run(
        cypher("entity_timelines"),
        entity=entity_key(snapshot, "entity", asked.entity),
        hops=[_hop(snapshot, asked, negated) for negated in {False, asked.denials}],
        outgoing=[True, False] if asked.direction is Direction.BOTH else [asked.direction is Direction.OUT],
        twoSided=list(ontology.two_sided),
        symmetric=[name for name in ontology.two_sided if ontology[name].symmetric],
        each=per_timeline,
        skip=skip,
        limit=first + 1,
    )
    found = []
    for row in rows[:first]:
        entity, property, outgoing = row["here"], row["property"], row["outgoing"]
        views = [view_of(version, snapshot.revision) for version in row["versions"]]
        claims = [view.read(outgoing and view.head.id != entity, ontology) for view in views]
        name = ontology.name_of(Role(property, outgoing and not row["forwards"])) or property
        found.append(Timeline(name, Direction.OUT if outgoing else Direction.IN, row["total"], claims))
    return found, len(rows) > first


def _hop(snapshot: Snapshot, asked: TimelineFilter, negated: bool) -> Parameters:
    visible = visibility(asked.when, asked.statuses, negated=negated)
    if asked.predicate is None:
        return visible | {"along": [""], "against": [""]}
    role = predicate_named(snapshot.ontology, asked.predicate).role
    one_sided = role.property not in snapshot.ontology.two_sided
    followed = hop(snapshot.ontology, [role], visible)
    return followed | {"against": followed["along"]} if one_sided else followed
