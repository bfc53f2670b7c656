"""Which imports were editions of one file.

A *series* is a file as it was imported again and again. Its rows are those that its imports stored, and any that it
kept of earlier ones. An import with an `Edition` remark is in the series that this names. The others are in one series
for each file name, which covers the usual case and all that release 0.1.0 imported. A source's latest snapshot starts
a series, and has taken over those before it.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from doxa.core import limits
from doxa.core.row_sets import unpack_ids
from doxa.core.text import check_filled, check_name
from doxa.queries.belief.sources import sources
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.queries.source_snapshots.stored import standing, with_rows
from doxa.store.rows import Row


@dataclass(slots=True)
class Series:
    id: str
    """That of its first import."""
    imports: list[str] = field(default_factory=list)
    revisions: list[int] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """Its rows are these statements, and those of the commits in `revisions`."""
    has_name: bool = False
    has_file: bool = False
    is_default: bool = False
    """An import of that name is in it unless it says otherwise."""


def series_of(snapshot: Snapshot, name: str, source: str, fingerprint: str, imports: Collection[str]) -> list[Series]:
    """Those that have one of the imports, with their rows; and without them, the others that have the name."""
    limits.at_most("Imports", len(imports), limits.SNAPSHOT_CLAIMS, "Ask in parts.")
    wanted = {check_filled("import", each): True for each in imports}
    asked = {"name": check_name("name", name), "fingerprint": check_filled("fingerprint", fingerprint), "ids": wanted}
    own = standing(snapshot, [each.id for each in sources(snapshot, 1, name=source)])
    latest = max(own, key=lambda each: (each.date, each.id), default=None)
    found: dict[str, Series] = {}
    keeping: dict[str, str] = {}
    by_name: dict[str, str] = {}
    for row in snapshot.run(cypher("series_imports"), **asked, withRows={}):
        id, edition = row["id"], row["edition"]
        if latest and id <= latest.import_id:
            if id == latest.import_id:
                found[id] = Series(id, [id], has_name=row["name"] == asked["name"])
            continue
        label = edition["series"] if edition else by_name.setdefault(row["name"], id)
        series = found.setdefault(label, Series(label))
        if edition and edition["keeps"]:
            series.revisions, keeping[label] = [], id
        _add(series, row, row["name"] == asked["name"])

    hit = {id for id, each in found.items() if not wanted.keys().isdisjoint(each.imports)}
    if restarts := {keeping[id]: id for id in hit & keeping.keys()}:
        for row in snapshot.run(cypher("series_imports"), **asked, withRows=restarts):
            if row["id"] in restarts:
                found[restarts[row["id"]]].kept = sorted(unpack_ids(row["edition"]["rows"]))
    if latest and latest.import_id in hit - keeping.keys():
        found[latest.import_id].kept = sorted(with_rows(snapshot, [latest.id])[latest.id][1].rows)
    return [each for id, each in found.items() if id in hit or each.has_name]


def _add(series: Series, row: Row, has_name: bool) -> None:
    series.imports.append(row["id"])
    series.revisions += row["revisions"]
    series.has_name |= has_name
    series.has_file |= row["isFile"]
    series.is_default |= has_name and not row["edition"]
