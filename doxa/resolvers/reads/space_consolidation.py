"""The reads of one snapshot that belong to consolidation."""

import strawberry

from doxa.consolidation import runs
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts import remarks
from doxa.resolvers.context import Context
from doxa.resolvers.types.summary import Summary, summaries_of
from doxa.schema.consolidation import Move, RecallWeights, Run
from doxa.schema.fields import field


@strawberry.type
class SpaceConsolidation:
    snapshot: strawberry.Private[Snapshot]
    context: strawberry.Private[Context]

    @field("Newest first.")
    def runs(self, first: int = 20, skip: int = 0) -> list[Run]:
        found = runs.runs(self.snapshot.connection, self.snapshot.space, first, skip)
        self.context.spend(sum(1 + len(each.report.items) for each in found))
        return list(map(Run.of, found))

    @strawberry.field
    def run(self, id: strawberry.ID) -> Run | None:
        found = runs.run_by_id(self.snapshot.connection, self.snapshot.space, id)
        return Run.of(found) if found else None

    @field("Those that stand, newest first; or all versions of those that cite one claim or observation.")
    def summaries(self, about: strawberry.ID | None = None, first: int = 100, skip: int = 0) -> list[Summary]:
        return summaries_of(self.context, self.snapshot, remarks.summaries(self.snapshot, first, skip, about))

    @field("The log of moves between tiers, newest first: all of it, or that of one claim or observation.")
    def moves(self, about: strawberry.ID | None = None, first: int = 100, skip: int = 0) -> list[Move]:
        found = remarks.moves(self.snapshot, about, first, skip)
        self.context.spend(len(found))
        return list(map(Move.of, found))

    @field("The versions of the space's own weights for recall, newest first.")
    def recall_weights(self, first: int = 20) -> list[RecallWeights]:
        return list(map(RecallWeights.of, remarks.tunings(self.snapshot, remarks.WEIGHTS, first, True)))
