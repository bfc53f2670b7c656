"""A source's snapshots before and after a write."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from doxa.core.time import BEGINNING, Instant
from doxa.core.timeline.snapshots import SourceSnapshot, in_force
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.queries.source_snapshots.stored import standing, with_rows


@dataclass(frozen=True, slots=True)
class History:
    source: str
    """Its id."""
    stored: Sequence[SourceSnapshot]
    """All that stood before this write."""
    stages: Sequence[Sequence[SourceSnapshot]]
    """Each row's statements are in line with one of these sets in force. The first has those whose imports have
    finished. A large snapshot takes several commits, so each that has not finished gives one more."""
    settled_in: int
    """The revision at which the last import finished."""
    unfinished: Collection[str]
    """The handles of the other imports."""

    def finish_imports(self, write: Write) -> None:
        """For when the statements are in line with all that stand."""
        for handle in self.unfinished:
            write.delta.update_node(write.delta.by_handle(handle), {"finishedIn": write.revision})
            write.changes.unlisted = True


def read_history(write: Write, source: str) -> History:
    views = standing(write.before, [source])
    found = with_rows(write.before, [each.id for each in views])
    rows = write.connection.run(cypher("snapshot_imports"), space=write.space, ids=[each.import_id for each in views])
    # An import that this write is reverting has only just been marked as finished.
    finished = {row["id"]: row["finishedIn"] for row in rows if row["finishedIn"] < write.revision}
    settled = [found[each.id][1] for each in views if each.import_id in finished]
    pending = [found[each.id][1] for each in views if each.import_id not in finished]
    return History(
        source,
        stored=[found[each.id][1] for each in views],
        stages=[in_force([*settled, *pending[:count]]) for count in range(len(pending) + 1)],
        settled_in=max(finished.values(), default=0),
        unfinished=[row["handle"] for row in rows if row["id"] not in finished],
    )


def latest_date(snapshots: Collection[SourceSnapshot]) -> Instant:
    return max((each.date for each in snapshots), default=BEGINNING)
