"""Summaries, and what they cite."""

from collections.abc import Sequence
from functools import partial

import strawberry

from doxa.core.proposals import Quote
from doxa.queries.claims.details import known_claims
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.remarks import SummaryView, quotes_in
from doxa.resolvers.batch import Batch, across
from doxa.resolvers.context import Context
from doxa.resolvers.types.claims_and_commits import Claim, claims_of
from doxa.schema.fields import field
from doxa.schema.plain import Span


@strawberry.type
class Citation:
    observation: strawberry.ID
    quote: str
    span: Span


@strawberry.type(description="What related observations say, or how a dispute was settled. It is no evidence itself.")
class Summary:
    id: strawberry.ID
    text: str
    writer: str | None = strawberry.field(description="A model's name. Null if Doxa put it together from its quotes.")
    version: int
    previous: strawberry.ID | None
    revision: int
    standing: bool = strawberry.field(description="False once a later version has taken its place, or it is reverted.")
    batch: strawberry.Private[Batch[SummaryView]]
    index: strawberry.Private[int]

    @field("Without those of observations that have since been withdrawn or quarantined.")
    def citations(self) -> list[Citation]:
        quotes = _quotes(self.batch)[self.index]
        self.batch.context.spend(len(quotes))
        return [
            Citation(
                observation=strawberry.ID(each.observation), quote=each.text, span=Span(start=each.start, end=each.end)
            )
            for each in quotes
        ]

    @field("Something that it quotes has been withdrawn, quarantined or edited out. Recall leaves it out.")
    def outdated(self) -> bool:
        return len(_quotes(self.batch)[self.index]) < len(self.batch.items[self.index].spans)

    @strawberry.field
    def claims(self) -> list[Claim]:
        def load(batch: Batch[SummaryView]) -> list[list[Claim]]:
            return claims_named(batch.context, batch.snapshot, [each.claims for each in batch.items])

        return self.batch.load("claims", load)[self.index]


def _quotes(batch: Batch[SummaryView]) -> Sequence[list[Quote]]:
    return batch.load("quotes", lambda own: quotes_in(own.snapshot, own.items))


def claims_named(context: Context, snapshot: Snapshot, groups: Sequence[Sequence[str]]) -> list[list[Claim]]:
    context.check(sum(map(len, groups)))
    found = known_claims(snapshot, {id for each in groups for id in each})
    return across([[found[id] for id in each if id in found] for each in groups], partial(claims_of, context, snapshot))


def summaries_of(context: Context, snapshot: Snapshot, views: Sequence[SummaryView]) -> list[Summary]:
    batch = Batch(context, snapshot, views)
    context.spend(0, sum(len(each.text) for each in views))
    return [
        Summary(
            id=strawberry.ID(each.id), text=each.text, writer=each.writer, version=each.version, revision=each.revision,
            previous=strawberry.ID(each.previous) if each.previous else None, standing=each.standing,
            batch=batch, index=index,
        )
        for index, each in enumerate(views)
    ]  # fmt: skip
