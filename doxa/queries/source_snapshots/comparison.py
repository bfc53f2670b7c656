"""How a file differs from what its source said last, before anything is stored."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from doxa.core import limits
from doxa.core.batching import batches
from doxa.core.errors import conflict
from doxa.core.row_sets import HASH_CHARS
from doxa.core.time import Instant
from doxa.queries.belief.sources import sources
from doxa.queries.claim_text import day
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.queries.source_snapshots.stored import standing, with_rows
from doxa.store.codec import read_time

STAYS, RETURNS, NEW = "s", "r", "n"


class Missing(NamedTuple):
    predicate: str
    entries: list[str]
    """Its subject's entries in the index of names."""
    id: str
    """Its statement's."""


class Comparison(NamedTuple):
    states: str
    """A letter for each row of the file: it was in the earlier one too, it was in some other, or it is new."""
    unstored: list[int]
    """The places of those that stay, but were so far said outside snapshots."""
    missing: list[Missing]
    """What the earlier one had, and would end."""
    earlier_date: Instant | None
    names: dict[str, str]
    """By key, the names that the source's entities are shown by."""
    is_first: bool
    """The source has no snapshot and has said nothing else, so this one can end nothing of its own."""


def compare(snapshot: Snapshot, source: str, date: Instant, hashes: Sequence[str], named: bool) -> Comparison:
    """With the source's last snapshot up to that date, and what it has said outside snapshots."""
    if not (found := sources(snapshot, 1, name=source)):
        return Comparison(NEW * len(hashes), [], [], None, {}, True)
    snapshots = standing(snapshot, [found[0].id])
    earlier = max(
        (each for each in snapshots if each.date <= date), key=lambda each: (each.date, each.id), default=None
    )
    had = with_rows(snapshot, [earlier.id])[earlier.id][1].rows if earlier else frozenset()
    (stored,) = snapshot.run(cypher("source_rows"), source=found[0].id, named=named)
    if stored["exported"] is not None and date < stored["exported"]:  # its rows would outlast what ended them there
        raise conflict(
            f"An export brought this source's history up to {day(stored['exported'])} without its snapshots, so no "
            "earlier one can be fitted in. Import all its files into another space."
        )
    known = dict(zip(stored["hashes"], stored["rows"], strict=True))
    listed = {hash: row for hash, row in zip(stored["hashes"], stored["rows"], strict=True) if row in had}
    is_latest = all(each.date <= date for each in snapshots)
    others = {
        (content or id)[: HASH_CHARS if content else None]: id
        for id, content, observed_at in stored["others"]
        if is_latest or read_time(observed_at) < date
    }
    before = others | listed
    states = "".join(STAYS if each in before else RETURNS if each in known else NEW for each in hashes)
    unstored = [at for at, each in enumerate(hashes) if each in others and each not in known] if others else []
    gone = sorted(before[hash] for hash in before.keys() - set(hashes))
    missing = list(_missing(snapshot, gone, date, had if earlier and earlier.date == date else frozenset()))
    earlier_date, is_first = earlier.date if earlier else None, not (snapshots or others)
    return Comparison(states, unstored, missing, earlier_date, dict(stored["names"]), is_first)


def _missing(snapshot: Snapshot, ids: list[str], date: Instant, corrected: Set[str]) -> Iterator[Missing]:
    """A file ends no event, nothing timeless and nothing that is over, except the rows of one that it corrects."""
    ontology = snapshot.ontology
    for page in batches(ids, limits.PAGE_SIZE):
        for row in snapshot.run(cypher("row_subjects"), ids=page):
            known = ontology.predicate(row["predicate"])
            behaviour = ontology[known.role.property if known else row["predicate"]]
            lasts = behaviour.timeless or behaviour.append_only
            if row["id"] in corrected or not (lasts or (row["validUntil"] and read_time(row["validUntil"]) <= date)):
                yield Missing(row["predicate"], row["entries"], row["id"])
