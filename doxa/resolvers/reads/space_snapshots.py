"""The reads of a space that belong to its sources' snapshots."""

from typing import Annotated

import strawberry

from doxa.core import limits
from doxa.core.row_sets import split_hashes
from doxa.core.time import Time
from doxa.queries.belief.sources import sources
from doxa.queries.snapshot import Snapshot
from doxa.queries.source_snapshots.comparison import compare
from doxa.queries.source_snapshots.stored import standing
from doxa.resolvers.context import Context
from doxa.schema.fields import field
from doxa.schema.snapshots import SnapshotComparison, SourceSnapshot

Hashes = Annotated[str, strawberry.argument(description="Of the file's rows, joined. Doxa's importer works them out.")]


@strawberry.type
class SpaceSnapshots:
    snapshot: strawberry.Private[Snapshot]
    context: strawberry.Private[Context]

    @field("Those in force, of all sources or of one, the latest date first.")
    def snapshots(self, source: str | None = None, first: int = 100, skip: int = 0) -> list[SourceSnapshot]:
        limits.check_page(first, skip)
        ids = None if source is None else [each.id for each in sources(self.snapshot, 1, name=source)]
        in_force = {(each.date, each.source): each for each in standing(self.snapshot, ids)}
        return [SourceSnapshot.of(in_force[key]) for key in sorted(in_force, reverse=True)[skip : skip + first]]

    @field("The first step of importing a snapshot: which of its rows must be sent, and what it would end.")
    def compare_snapshot(self, source: str, date: Time, hashes: Hashes, with_names: bool = False) -> SnapshotComparison:
        found = compare(self.snapshot, source, date.start, split_hashes(hashes), with_names)
        self.context.spend(1, len(found.states) + 75 * len(found.missing) + 20 * len(found.names))
        return SnapshotComparison.of(found)
