"""Remembers in the cache what a vault was last written from, so that a run with nothing to do need not read the space.

It holds only hashes, counts and times. Losing it costs one full run.
"""

import json
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from doxa import __version__
from doxa.core.errors import DoxaError
from doxa.core.text import hash_of
from doxa.export.vault.contents import Contents, Snapshot
from doxa.export.vault.folder import Survey
from doxa.store.settings import cache_folder, private_folder, write_private


class Counts(NamedTuple):
    entities: int
    claims: int
    review_items: int


def counts_in(contents: Contents) -> Counts:
    return Counts(len(contents.entities), len(contents.claims), contents.queue_count)


def note_up_to_date(root: Path, contents: Contents, found: Survey) -> None:
    """The notes stay right until the space or the folder changes, or a claim begins or ends."""
    at = contents.snapshot.at
    edges = (edge for claim in contents.claims.values() for edge in claim.period if edge and edge > at)
    until = min(edges, default=datetime.max.replace(tzinfo=UTC))
    run = [_state(contents.snapshot, found), at.isoformat(), until.isoformat(), counts_in(contents)]
    with suppress(DoxaError):  # a cache that cannot be written
        private_folder(_file(root).parent)
        write_private(_file(root), json.dumps(run))


def counts_if_up_to_date(root: Path, snapshot: Snapshot, found: Survey) -> Counts | None:
    with suppress(OSError, ValueError):
        state, since, until, counts = json.loads(_file(root).read_text(encoding="utf-8"))
        is_steady = datetime.fromisoformat(since) <= snapshot.at < datetime.fromisoformat(until)
        if snapshot.hash and is_steady and state == _state(snapshot, found):
            return Counts(*counts)
    return None


def _file(root: Path) -> Path:
    return cache_folder() / "vaults" / f"{hash_of(ascii(root.resolve()))}.json"


def _state(snapshot: Snapshot, found: Survey) -> str:
    """All that the notes depend on, apart from the present time."""
    space = [snapshot.space, snapshot.revision, snapshot.hash, snapshot.at.isoformat() if snapshot.named else None]
    notes = [sorted((path, each.seal) for path, each in own.items()) for own in (found.intact, found.edited)]
    return hash_of(ascii([__version__, space, notes, sorted(found.others), found.drafts, found.blocked]))
