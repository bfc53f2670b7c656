"""Reads the snapshots that a space has."""

from collections.abc import Collection
from typing import NamedTuple

from doxa.core.row_sets import unpack_ids
from doxa.core.time import BEGINNING, Instant
from doxa.core.timeline.snapshots import SourceSnapshot
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.store.codec import read_time


class SnapshotView(NamedTuple):
    id: str
    source_id: str
    source: str
    date: Instant
    import_id: str
    claim_count: int


def standing(snapshot: Snapshot, sources: Collection[str] | None = None) -> list[SnapshotView]:
    """In order of arrival, also those that a later one for the same date has corrected."""
    rows = snapshot.run(cypher("source_snapshots"), sources=None if sources is None else list(sources))
    return [
        SnapshotView(row["id"], row["sourceId"], row["source"], read_time(row["date"]), row["importId"], row["count"])
        for row in rows
    ]


def latest_dates(snapshot: Snapshot, sources: Collection[str]) -> dict[str, Instant]:
    """By the source's id. One that has no snapshot gets the beginning of time."""
    dates = dict.fromkeys(sources, BEGINNING)
    for each in standing(snapshot, sources) if sources else ():
        dates[each.source_id] = max(each.date, dates[each.source_id])
    return dates


def with_rows(snapshot: Snapshot, ids: Collection[str]) -> dict[str, tuple[str, SourceSnapshot]]:
    """Each with the id of its source."""
    rows = snapshot.run(cypher("snapshot_rows"), ids=list(ids)) if ids else []
    return {
        row["id"]: (row["source"], SourceSnapshot(row["id"], read_time(row["date"]), unpack_ids(row["rows"])))
        for row in rows
    }
