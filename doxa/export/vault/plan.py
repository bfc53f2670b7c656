"""What a run is to write, remove and leave alone."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from doxa.export.vault.contents import Contents
from doxa.export.vault.file_names import Paths
from doxa.export.vault.folder import Survey
from doxa.export.vault.notes import vault_pages
from doxa.export.vault.pages import Page
from doxa.export.vault.seal import seal_of


class KeptReason(StrEnum):
    EDITED = "EDITED"
    OUTDATED = "OUTDATED"
    LEFT_OVER = "LEFT_OVER"
    NAME_TAKEN = "NAME_TAKEN"
    BUSY = "BUSY"


_MESSAGES = {
    KeptReason.EDITED: "You edited it, so it will not be updated.",
    KeptReason.OUTDATED: (
        "You edited it, and it is out of date: it may hold what has been erased. Delete it to get a new one."
    ),
    KeptReason.LEFT_OVER: (
        "You edited, copied or renamed it, and no note belongs here now: it may hold what has been erased. "
        "Delete it, or take out its `doxa-seal` line to keep it without this warning."
    ),
}


class KeptFile(NamedTuple):
    """A file that the run would have written or removed, were it not the user's."""

    path: str
    why: KeptReason
    message: str


class Plan(NamedTuple):
    create: list[Page]
    update: list[Page]
    remove: list[str]
    unchanged: int
    kept: list[KeptFile]


def plan(contents: Contents, found: Survey) -> Plan:
    paths = Paths([*found.others, *found.edited], {path: each.seal.id for path, each in found.edited.items()})
    create, update, unchanged = [], [], 0
    hashes: dict[str, str | None] = {}
    for page in vault_pages(contents, paths):
        seal = seal_of(page.path, page.text)
        hashes[page.path] = seal and seal.hash
        if page.path in found.intact:
            if found.intact[page.path].seal == seal:
                unchanged += 1
            else:
                update.append(page)
        elif page.path not in found.edited:
            create.append(page)
    kept = [
        KeptFile(path, KeptReason.NAME_TAKEN, f"It is not Doxa's, so the note of that name is {instead}.")
        for path, instead in paths.avoided.items()
    ]
    kept += _edited(found, hashes)
    return Plan(create, update, sorted(found.intact.keys() - hashes.keys()), unchanged, sorted(kept))


def nothing_to_do(found: Survey) -> Plan:
    """For a folder whose notes are all of the space as it is, though some may have been edited."""
    kept = _edited(found, {path: each.seal.hash for path, each in found.edited.items()})
    return Plan([], [], [], len(found.intact), sorted(kept))


def _edited(found: Survey, hashes: dict[str, str | None]) -> Iterator[KeptFile]:
    for path, file in found.edited.items():
        if path not in hashes:
            why = KeptReason.LEFT_OVER
        elif hashes[path] == file.seal.hash:
            why = KeptReason.EDITED
        else:
            why = KeptReason.OUTDATED
        yield KeptFile(path, why, _MESSAGES[why])
