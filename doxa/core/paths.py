"""Paths of files. Two concern each other if they are equal, or one is a folder that holds the other."""

import posixpath
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from doxa.core import limits
from doxa.core.text import check_filled, hash_of

ROOT = "."


def checked_paths(paths: Sequence[str], most: int) -> tuple[str, ...]:
    """In one spelling: `./src\\a.py` is `src/a.py`."""
    limits.at_most("Paths", len(paths), most, "Name their folders instead.")
    spelt = (check_filled("path", path, limits.PATH_CHARS).replace("\\", "/") for path in paths)
    return tuple(dict.fromkeys(posixpath.normpath(unicodedata.normalize("NFC", path)) for path in spelt))


def _folders(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield path
    yield ROOT


def filed_under(space: str, paths: Iterable[str]) -> list[str]:
    """Opaque words for an index: each path as itself, and as lying within itself and its folders."""
    own = set(paths)
    within = own | {folder for path in own for folder in _folders(path)}
    return sorted({*_words(space, "is", own), *_words(space, "in", within)})


def sought_under(space: str, paths: Iterable[str]) -> list[str]:
    """The words that what concerns these paths is filed under."""
    own = set(paths)
    return sorted({*_words(space, "in", own), *_words(space, "is", {each for path in own for each in _folders(path)})})


def _words(space: str, how: str, paths: Iterable[str]) -> Iterator[str]:
    return (hash_of(space, how, path)[:16] for path in paths)
