"""Named notes. Each version is an observation whose first tag is the name, and the next version withdraws it."""

from typing import NamedTuple

from doxa.core import limits
from doxa.core.text import check_name, fold
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.store.rows import rows_as


class NoteVersion(NamedTuple):
    id: str
    name: str


def versions(snapshot: Snapshot, past: bool = False) -> dict[str, list[NoteVersion]]:
    """By folded name, and newest first. With `past`, also those that were replaced or removed."""
    found: dict[str, list[NoteVersion]] = {}
    for each in rows_as(NoteVersion, snapshot.run(cypher("note_versions"), past=past)):
        found.setdefault(fold(each.name), []).append(each)
    return found


def current_notes(snapshot: Snapshot, name: str | None = None) -> list[ObservationView]:
    """The latest version of each note, or of the one named. The note that was written last comes first."""
    wanted = None if name is None else fold(check_name("name", name))
    ids = [own[0].id for key, own in versions(snapshot).items() if wanted in (None, key)]
    return list(filter(None, observations_by_id(snapshot, ids)))


def note_history(snapshot: Snapshot, name: str, first: int, skip: int) -> list[ObservationView]:
    limits.check_page(first, skip)
    own = versions(snapshot, past=True).get(fold(check_name("name", name)), [])
    return list(filter(None, observations_by_id(snapshot, [each.id for each in own[skip : skip + first]])))
