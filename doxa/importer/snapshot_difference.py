"""How a snapshot's file differs from what its source said last. Finding that out stores nothing."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from doxa.core import limits
from doxa.core.entity_names import entries, folded_name, is_key, key_entry
from doxa.core.text import fold_predicate
from doxa.importer.channel import Channel
from doxa.importer.report import SnapshotCounts, SnapshotPreview
from doxa.importer.row_outlines import RowOutline, stored_outlines
from doxa.importer.snapshot_rows import RankedRow, SnapshotRows
from doxa.ingest.commit.rows import claim_from_row
from doxa.queries.source_snapshots.comparison import NEW, STAYS, Missing

_COMPARE = """
query($space: String!, $source: String!, $date: Time!, $hashes: String!, $named: Boolean!) {
  space(name: $space) {
    compareSnapshot(source: $source, date: $date, hashes: $hashes, withNames: $named) {
      states unstored missing earlierDate names isFirst
    }
  }
}"""
_WITHOUT_SPACE: dict[str, Any] = {"unstored": [], "missing": [], "earlierDate": None, "names": {}, "isFirst": True}
"""The comparison where the import creates the space."""

_Slot = tuple[str, str]


class Difference(NamedTuple):
    counts: SnapshotCounts
    to_send: set[int]
    """The indexes of the rows that the source's snapshots have never had."""
    new_names: dict[str, str]
    """By key, the file's names for entities that the space shows by another."""
    is_first: bool
    """The source has said nothing that this snapshot could end."""
    preview: SnapshotPreview | None


def difference_of(
    channel: Channel, space: str, source: str, date: str, rows: SnapshotRows, with_preview: bool
) -> Difference:
    hashes, total = "".join(rows.hashes), len(rows.hashes)
    found = channel.ask_if_found(_COMPARE, space=space, source=source, date=date, hashes=hashes, named=bool(rows.names))
    compared: dict[str, Any] = found["compareSnapshot"] if found else _WITHOUT_SPACE | {"states": NEW * total}
    states, missing = compared["states"], [Missing(*each) for each in compared["missing"]]
    arriving = partial(rows.where, lambda index: states[index] != STAYS)
    pairing = _Pairing(arriving(), missing)
    stays, changes = states.count(STAYS), len(pairing.replaced)
    starts, ends = total - stays - changes, len(pairing.ended)
    return Difference(
        counts=SnapshotCounts(source, date, compared["earlierDate"], starts, ends, changes, stays),
        to_send={index for index, state in enumerate(states) if state == NEW}.union(compared["unstored"]),
        new_names={key: name for key, name in rows.names.items() if compared["names"].get(key, name) != name},
        is_first=compared["isFirst"],
        preview=pairing.preview(channel, space, arriving()) if with_preview else None,
    )


class _Pairing:
    """A row that comes, where one of the same subject and predicate goes, is a change."""

    def __init__(self, arriving: Iterable[RankedRow], missing: Sequence[Missing]) -> None:
        unpaired = Counter(map(_subject_and_predicate, arriving) if missing else ())
        self.replaced: list[tuple[_Slot, Missing]] = []
        self.ended: list[Missing] = []
        for gone in missing:
            spellings = ((folded_name(entry), fold_predicate(gone.predicate)) for entry in gone.entries)
            if match := next((each for each in spellings if unpaired[each]), None):
                unpaired[match] -= 1
                self.replaced.append((match, gone))
            else:
                self.ended.append(gone)

    def preview(self, channel: Channel, space: str, arriving: Iterable[RankedRow]) -> SnapshotPreview:
        """`arriving` has the same rows as before."""
        most = limits.SNAPSHOT_PREVIEW_CLAIMS
        waiting = defaultdict[_Slot, deque[Missing]](deque)
        for slot, gone in self.replaced:
            waiting[slot].append(gone)
        starts: list[RowOutline] = []
        changes: list[tuple[Missing, RowOutline]] = []
        for each in arriving:
            if rivals := waiting.get(_subject_and_predicate(each)):
                gone = rivals.popleft()
                if len(changes) < most:
                    changes.append((gone, RowOutline.of_claim(claim_from_row(each.row))))
            elif len(starts) < most:
                starts.append(RowOutline.of_claim(claim_from_row(each.row)))
            elif len(changes) == min(most, len(self.replaced)):
                break
        ends = self.ended[:most]
        stored = stored_outlines(channel, space, [each.id for each in (*ends, *(gone for gone, _ in changes))])

        def outline(gone: Missing) -> RowOutline:
            """Of what the source said outside imports, only the subject and the predicate are known here."""
            names = (folded_name(each) for each in gone.entries if not is_key(each))
            return stored.get(gone.id) or RowOutline(next(names, ""), gone.predicate)

        return SnapshotPreview(starts, list(map(outline, ends)), [(outline(gone), new) for gone, new in changes])


def _subject_and_predicate(ranked: RankedRow) -> _Slot:
    """The subject is as the index of names has it."""
    claim = claim_from_row(ranked.row)
    entry = key_entry(claim.subject_key) if claim.subject_key else entries(claim.subject)[0]
    return entry, fold_predicate(claim.predicate)
