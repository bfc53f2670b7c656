"""The stored claims that go against the ontology without having a rival."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import networkx

from doxa.core import limits
from doxa.core.classes import disjoint_in_words
from doxa.core.conformance import constrained, faults
from doxa.core.errors import shown
from doxa.core.properties import Role
from doxa.core.timeline.time_filters import ANYTIME
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter
from doxa.queries.inference.classes import Membership, memberships
from doxa.queries.inference.property_rules import Fact, Reasoner, roles_behind
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, EntityView


class Violation(NamedTuple):
    message: str
    claims: list[ClaimView]


def violations(snapshot: Snapshot) -> tuple[list[Violation], bool]:
    """Also says whether a bound cut them short."""
    ontology, found, room = snapshot.ontology, list[Violation](), limits.VISITED_CLAIMS + 1
    for name in sorted(constrained(ontology)):
        claims = Search(snapshot, ClaimFilter(predicate=name), ANYTIME).find(room)
        room -= len(claims)
        for claim in claims:
            said = faults(ontology, Role(name), claim.head.name, claim.head == claim.tail, claim.value)
            found += (Violation(message, [claim]) for message in said)
    cut = not room
    for check in (_cycles, _disjoint):
        reasoner = Reasoner(snapshot, ANYTIME)
        found += check(reasoner)
        cut |= reasoner.truncated
    return sorted(found, key=lambda each: (each.message, each.claims[0].id)), cut


def _cycles(reasoner: Reasoner) -> Iterator[Violation]:
    """Where it follows that an irreflexive property relates an entity to itself. Once for each cycle of claims."""
    ontology = reasoner.snapshot.ontology
    for role in [Role(name) for name, each in sorted(ontology.properties.items()) if each.irreflexive]:
        behind = roles_behind(ontology, [role])
        if not any(ontology[each.property].transitive or ontology[each.property].chains for each in behind):
            continue
        edges = {
            (here, fact.there)
            for here in reasoner.everywhere([role])[role]
            for each in behind
            for fact in reasoner.stored(each, here)
            if fact.there
        }
        suspects = _on_cycles(edges)
        cycles: dict[frozenset[ClaimView], Fact] = {}
        for facts in reasoner.facts((role, each) for each in sorted(suspects, key=lambda each: each.name)):
            for fact in facts:
                if fact.there == fact.here and len(fact.premises) > 1:
                    cycles.setdefault(frozenset(fact.premises), fact)
        for fact in cycles.values():
            message = (
                f"{role.property} is irreflexive, yet it follows that it relates {shown(fact.here.name)} to itself."
            )
            yield Violation(message, list(dict.fromkeys(fact.premises)))


def _on_cycles(edges: set[tuple[EntityView, EntityView]]) -> set[EntityView]:
    """Only these can lead back to themselves. Closing a large hierarchy that has no cycle would use up the bounds."""
    cycles = networkx.strongly_connected_components(networkx.DiGraph(list(edges)))
    return {each for cycle in cycles for each in cycle if len(cycle) > 1 or (each, each) in edges}


def _disjoint(reasoner: Reasoner) -> Iterator[Violation]:
    """Once for each entity and pair of classes."""
    classes = reasoner.snapshot.ontology.classes.by_name
    exclusive = [name for name, each in classes.items() if each.disjoint]
    if not exclusive:
        return
    held: dict[EntityView, dict[str, list[Membership]]] = defaultdict(lambda: defaultdict(list))
    for each in memberships(reasoner, None, exclusive):
        held[each.fact.here][each.name].append(each)
    for entity, own in held.items():
        for one, other in [(a, b) for a in own for b in classes[a].disjoint if a <= b and b in own]:
            pairs = ((a.fact, b.fact) for a in own[one] for b in own[other])
            if both := next(filter(None, (a.joined(b) for a, b in pairs)), None):
                yield Violation(disjoint_in_words(entity.name, one, other), list(dict.fromkeys(both.premises)))
