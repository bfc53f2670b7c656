"""The Commit type and the loaders of its results."""

from collections.abc import Sequence
from functools import partial

import strawberry

from doxa.queries.claims.details import claims_by_id
from doxa.queries.log.commits import CommitView, changed_ids
from doxa.queries.log.effects import effects
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import observations_by_id
from doxa.resolvers.batch import Batch, across
from doxa.resolvers.context import Context
from doxa.resolvers.types.claims_and_commits import Claim, claims_of
from doxa.resolvers.types.erasure import Erasure, erasure_of
from doxa.resolvers.types.evidence import observations_of
from doxa.resolvers.types.results import Change, changes_of
from doxa.schema.enums import EffectKind, Operation
from doxa.schema.fields import field
from doxa.schema.plain import Observation, RefusedRow
from doxa.schema.scalars import Moment

Commits = Batch[CommitView]


@strawberry.type
class Effect:
    kind: EffectKind
    count: int
    examples: list[Change]


@strawberry.type(description="One atomic write. Its claims read as they stood just after it.")
class Commit:
    revision: int = strawberry.field(description="A dry run, or a write that changes nothing, gives the current one.")
    altered: bool = strawberry.field(description="False for a write that changes nothing, and so makes no commit.")
    recorded_at: Moment
    operation: Operation
    author: str = strawberry.field(description="The name of the API key, or `local`.")
    agent: str = strawberry.field(description="What the writer called itself, else its author.")
    reason: str | None
    changed_count: int
    warnings: list[str]
    import_id: strawberry.ID | None
    reverts: list[int] = strawberry.field(description="The revisions that it undoes.")
    made_id: strawberry.ID | None = strawberry.field(
        description="The edge, comment or review item that it made, or the entity that it named, merged into or parted."
    )
    hash: str | None = strawberry.field(description="Of the log up to and including it. Null for a dry run.")
    erasure: Erasure | None = strawberry.field(description="The receipt, if it erased anything.")
    batch: strawberry.Private[Commits]
    index: strawberry.Private[int]

    @field(
        "From record: one for each ClaimInput, in order, the observations' claims last; then any that were extracted. "
        "From correct: the replacement. From a conflict: both sides. Else the claim that was named."
    )
    def claims(self) -> list[Claim]:
        def load(batch: Commits) -> list[list[Claim]]:
            return _claims(batch, [each.claims for each in batch.items])

        return self.batch.load("claims", load)[self.index]

    @strawberry.field
    def observations(self) -> list[Observation]:
        return self.batch.load("observations", _observations)[self.index]

    @field("Every claim that it created or altered, also as a side effect, or only in evidence or strength.")
    def changed(self, first: int = 1000, skip: int = 0) -> list[Claim]:
        def load(batch: Commits) -> list[list[Claim]]:
            return _claims(batch, changed_ids(batch.snapshot, batch.items, first, skip))

        return self.batch.load(("changed", first, skip), load)[self.index]

    @field("How many claims it ended, merged, made disputed and so on, with examples. With dryRun, a preview.")
    def effects(self, examples: int = 3) -> list[Effect]:
        context, snapshot = self.batch.context, self.batch.snapshot
        return [
            Effect(kind=kind, count=count, examples=changes_of(context, snapshot, shown, count).changes)
            for kind, count, shown in effects(snapshot, self.batch.items[self.index], examples)
        ]


@strawberry.type
class ImportedBatch:
    commit: Commit
    added: int = strawberry.field(description="The rows that became statements or observations.")
    known: int = strawberry.field(description="The rows that the space already had.")
    refused: list[RefusedRow]


def _claims(batch: Commits, ids: Sequence[Sequence[str]]) -> list[list[Claim]]:
    wanted = [[(id, commit.as_of) for id in own] for commit, own in zip(batch.items, ids, strict=True)]
    batch.context.check(sum(map(len, wanted)))
    found = across(wanted, partial(claims_by_id, batch.snapshot))
    return across([list(filter(None, views)) for views in found], partial(claims_of, batch.context, batch.snapshot))


def _observations(batch: Commits) -> list[list[Observation]]:
    wanted = [each.observations for each in batch.items]
    batch.context.check(sum(map(len, wanted)))
    found = across(wanted, partial(observations_by_id, batch.snapshot))
    return across([list(filter(None, views)) for views in found], partial(observations_of, batch.context))


def commits_of(context: Context, snapshot: Snapshot, views: Sequence[CommitView]) -> list[Commit]:
    batch = Batch(context, snapshot, views)
    return [
        Commit(
            revision=view.revision,
            altered=view.altered,
            recorded_at=Moment(view.recorded_at),
            operation=view.operation,
            author=view.author,
            agent=view.agent or view.author,
            reason=view.reason,
            changed_count=view.changed_count,
            warnings=view.warnings,
            import_id=strawberry.ID(view.import_id) if view.import_id else None,
            reverts=view.reverts,
            made_id=strawberry.ID(view.made) if view.made else None,
            hash=view.hash,
            erasure=erasure_of(snapshot, view, None) if view.erased else None,
            batch=batch,
            index=index,
        )
        for index, view in enumerate(views)
    ]
