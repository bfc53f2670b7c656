"""Which file each note gets: one that any file system takes, a wikilink can name, and nothing else has."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import chain, count

from doxa.export.vault import limits
from doxa.export.vault.markdown_text import ENTITY_START, LONE_UNDERSCORE

ENTITIES, CONTINUED = "Entities", "Continued"
FOLDERS = ("", ENTITIES, CONTINUED)

_SIMILAR = str.maketrans('"`[]{}<>', "''()()()", "?*")
_UNSAFE = re.compile(rf"[:/\\|#^$%~]|==+|{LONE_UNDERSCORE}|{ENTITY_START}")
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)
_INSTRUCTIONS = re.compile(r"(agents?|claude|gemini|skill)(?=(\.local|\.override)?$)", re.IGNORECASE)
"""Coding agents obey files of these names."""


def stem(name: str, most_bytes: int = limits.STEM_BYTES) -> str:
    """A file's name without `.md`, as like `name` as is safe."""
    kept = "".join(each for each in " ".join(name.split()) if not unicodedata.category(each).startswith("C"))
    similar = unicodedata.normalize("NFC", kept).translate(_SIMILAR).replace(": ", " - ")
    cut = unicodedata.normalize("NFC", similar).encode()[:most_bytes].decode(errors="ignore")
    safe = _UNSAFE.sub("-", " ".join(cut.split())).strip(". ") or "Unnamed"
    reserved = _DEVICE.match(safe) or _INSTRUCTIONS.match(safe)
    return f"{reserved[0]} (entity){safe[reserved.end() :]}" if reserved else safe


def folded(path: str) -> str:
    """Equal for any two paths that Obsidian, or some file system, takes for one."""
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", path).casefold().upper().casefold())


class Paths:
    """Hands out paths, the plainest to whoever asks first."""

    def __init__(self, occupied: Iterable[str], edited: Mapping[str, str]) -> None:
        """`occupied` are the files that must stay. `edited` gives the id of each that began as a note of this vault."""
        self._occupied = {folded(path): path for path in sorted(occupied)}
        self._edited = edited
        self._given: set[str] = set()
        self.avoided: dict[str, str] = {}
        """For each file that had the name that a note wanted, where that note went."""

    def take(self, id: str, folder: str, name: str, *qualifiers: str) -> str:
        """The first of `name`, `name (qualifier)` and so on that is free. An edited note keeps the one that it has."""
        base = f"{folder}/{name}" if folder else name
        choices = [f"{base}.md", *(f"{base} ({each}).md" for each in qualifiers)]
        numbered = (f"{base} ({qualifiers[-1]} {number}).md" for number in count(2))
        own = (path for path in choices if self._edited.get(path) == id)
        passed = []
        for path in chain(own, choices, numbered):
            key = folded(path)
            if self._edited.get(path) == id or not (key in self._occupied or key in self._given):
                break
            if key in self._occupied and self._occupied[key] not in self._edited:
                passed.append(self._occupied[key])
        self._given.add(key)
        for each in passed:
            self.avoided.setdefault(each, path)
        return path
