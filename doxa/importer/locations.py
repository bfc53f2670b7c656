"""Whether a document that is imported is the file that a stored part came from, as far as their locations tell."""

import re
from enum import Enum, auto
from pathlib import Path, PurePosixPath

from doxa.core.text import hash_of
from doxa.importer.readers.documents.folders import IN_ZIP

_DRIVE = re.compile("[A-Za-z]:")


class Kinship(Enum):
    SAME = auto()
    LIKELY = auto()
    """The same name, and nothing shows them to be two files. Their content decides."""
    RENAMED = auto()
    """Another name, and no file is seen under the old one. It may as well be the next of a series."""
    NAMESAKE = auto()
    """The same name in another folder, which cannot be seen from here."""
    COPY = auto()
    """Another file, with another name."""
    OTHER = auto()
    """Another file, with the same name."""


def masked(location: str) -> str:
    """With a hash in place of the host and of each folder, since every reader of the space sees it."""
    outer, separator, inner = location.partition(IN_ZIP)
    *folders, name = outer.split("/")
    return "/".join([*map(_mask, folders), name]) + separator + inner


def _mask(name: str) -> str:
    return hash_of(name.encode(errors="replace").decode())[:12] if name and not _DRIVE.fullmatch(name) else name


def kinship(own: str, other: str, local: bool) -> Kinship:
    """Of masked locations. With `local`, `own` is on this machine, so it looks whether the other file is there."""
    (host, path), (other_host, other_path) = _split(own), _split(other)
    if own == other and "/" in own:
        return Kinship.SAME
    ends_alike = f"/{path}".endswith(f"/{other_path}") or f"/{other_path}".endswith(f"/{path}")
    if ends_alike and not (host and host == other_host):
        return Kinship.LIKELY
    is_there = _exists(other_path) if local and host == other_host else None
    if PurePosixPath(path).name != PurePosixPath(other_path).name:
        return Kinship.COPY if is_there else Kinship.RENAMED
    return {True: Kinship.OTHER, False: Kinship.LIKELY, None: Kinship.NAMESAKE}[is_there]


def _split(location: str) -> tuple[str | None, str]:
    if not location.startswith("//"):
        return None, location.lstrip("/")
    host, _, path = location[2:].partition("/")
    return host, path.lstrip("/\\")


def _exists(path: str) -> bool | None:
    """Each folder is found by its hash among those in the folder above it."""
    *folders, name = path.partition(IN_ZIP)[0].split("/")
    place = Path(f"{folders.pop(0)}/" if folders and _DRIVE.fullmatch(folders[0]) else "/")
    try:
        for mask in folders:
            if not (inner := next((each for each in place.iterdir() if _mask(each.name) == mask), None)):
                return False
            place = inner
        (place / name).stat()
    except FileNotFoundError:
        return False
    except (OSError, ValueError):
        return None
    return True
