"""The rows of imports that still stand. What was reverted, retracted or amended is not among them."""

from collections.abc import Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.classes import TYPE
from doxa.core.entity_names import key_entry
from doxa.core.text import check_filled
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import name_key
from doxa.queries.snapshot import Snapshot
from doxa.store.rows import Row

_ADVICE = "Ask in parts."


class Overlap(NamedTuple):
    """What has been imported about some subjects."""

    imports: list[list[str | None]]
    """Each is an import, or None for snapshots, with a predicate and a folded source that it used."""
    listed: list[str]
    """The hashes of the rows of snapshots that have not ended."""


class ImportedRows(NamedTuple):
    ids: list[str]
    contents: list[str]
    """`ClaimInput.content`, or for the row of a snapshot its hash."""
    details: list[Row]


def overlap(snapshot: Snapshot, entries: Sequence[str], source: str | None) -> Overlap:
    """`entries` are those of the index of names. It takes time for these subjects alone, however large the source."""
    limits.at_most("Subjects", len(entries), limits.BATCH_SIZE, _ADVICE)
    wanted = [check_filled("subject", each, limits.TEXT_CHARS) for each in entries]
    (row,) = snapshot.run(cypher("imported_about"), entries=wanted, source=name_key("source", source))
    return Overlap(row["imports"], row["listed"])


def has_key_prefix(snapshot: Snapshot, prefix: str) -> bool:
    return bool(snapshot.run(cypher("key_with_prefix"), prefix=key_entry(check_filled("key", prefix))))


def imported_rows(
    snapshot: Snapshot, ids: Sequence[str], revisions: Sequence[int], source: str | None, detailed: bool
) -> ImportedRows:
    """Those with the ids, and those that the commits stored."""
    limits.at_most("Ids", len(ids), limits.BATCH_SIZE, _ADVICE)
    limits.at_most("Revisions", len(revisions), 1 if detailed else limits.IMPORT_COMMITS_READ, _ADVICE)
    (row,) = snapshot.run(
        cypher("imported_rows"),
        ids=[check_filled("id", each) for each in ids],
        revisions=list(revisions),
        source=name_key("source", source),
        detailed=detailed,
        type=TYPE,
    )
    return ImportedRows(row["ids"], row["contents"], row["details"])
