"""Whether a document that is imported is the file that a stored part came from, as far as their locations tell."""

from enum import Enum, auto
from pathlib import Path, PurePosixPath

from doxa.importer.readers.documents.folders import IN_ZIP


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


def kinship(own: str, other: str, local: bool) -> Kinship:
    """With `local`, `own` is on this machine, so it looks whether the other file is still there."""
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
    path = path.partition(IN_ZIP)[0]
    try:
        Path(path if Path(path).drive else f"/{path}").stat()
    except FileNotFoundError:
        return False
    except (OSError, ValueError):
        return None
    return True
