"""The behaviours that claims suggest, as GraphQL types."""

from collections.abc import Sequence
from functools import partial

import strawberry

from doxa.queries.ontology import discoveries
from doxa.queries.snapshot import Snapshot
from doxa.resolvers.batch import across
from doxa.resolvers.context import Context
from doxa.resolvers.types.claims_and_commits import Claim, Commit, claims_of
from doxa.schema.enums import Behaviour


@strawberry.type
class Discovery:
    behaviour: Behaviour
    predicate: str
    turtle: str
    support: int = strawberry.field(description="The cases that fit.")
    against: int
    confidence: float = strawberry.field(description="A cautious estimate of the share of cases that fit.")
    counter_examples: list[Claim]


@strawberry.type
class Discoveries:
    nodes: list[Discovery]
    truncated: bool


@strawberry.type(description="A commit, with the discoveries that it went by.")
class DiscoveryCommit(Commit):
    discoveries: Discoveries


def discoveries_of(
    context: Context, snapshot: Snapshot, found: Sequence[discoveries.Discovery], truncated: bool
) -> Discoveries:
    examples = across([each.counter_examples for each in found], partial(claims_of, context, snapshot))
    nodes = [
        Discovery(
            behaviour=pattern.behaviour,
            predicate=pattern.property,
            turtle=turtle,
            support=pattern.support,
            against=pattern.against,
            confidence=pattern.confidence(),
            counter_examples=claims,
        )
        for (pattern, turtle, _), claims in zip(found, examples, strict=True)
    ]
    return Discoveries(nodes=nodes, truncated=truncated)
