"""The stored claims that go against the ontology without having a rival."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from doxa.core import limits
from doxa.core.classes import disjoint_in_words
from doxa.core.conformance import constrained, faults
from doxa.core.properties import Role
from doxa.core.when import ANYTIME
from doxa.queries.claims import Search
from doxa.queries.filters import ClaimFilter
from doxa.queries.membership import Membership, memberships
from doxa.queries.reasoning import Reasoner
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
    reasoner = Reasoner(snapshot, ANYTIME)
    found += _disjoint(reasoner)
    return sorted(found, key=lambda each: (each.message, each.claims[0].id)), reasoner.truncated or not room


def _disjoint(reasoner: Reasoner) -> Iterator[Violation]:
    """Once for each entity and pair of classes."""
    classes = reasoner.snapshot.ontology.classes.by_name
    exclusive = [name for name, each in classes.items() if each.disjoint]
    held: dict[EntityView, dict[str, list[Membership]]] = defaultdict(lambda: defaultdict(list))
    for each in memberships(reasoner, None, exclusive) if exclusive else ():
        held[each.fact.here][each.name].append(each)
    for entity, own in held.items():
        for one, other in [(a, b) for a in own for b in classes[a].disjoint if a <= b and b in own]:
            pairs = ((a.fact, b.fact) for a in own[one] for b in own[other])
            if both := next(filter(None, (a.joined(b) for a, b in pairs)), None):
                yield Violation(disjoint_in_words(entity.name, one, other), list(dict.fromkeys(both.premises)))
