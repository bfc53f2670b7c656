"""The documents that a space holds, as the keys and metadata of their parts show them.

A part's key is `part:`, its document's tag, the hash of its words without their headings, and its number among the
parts that have had those words. Before parts kept their headings, each block was stored bare, under a key like that of
a turn. A document whose file was renamed goes on in a session with the new name and the same four hex digits.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from doxa.core.text import hash_of
from doxa.core.time import Instant, parse_time
from doxa.language.phrase_search import ERASED

KeyedText = tuple[str, str]
FIELDS = "id key text source metadata observedAt undated staleSince"
_KEY = re.compile(r"(part|turn):([0-9a-f]{12}):([0-9a-f]{32})(?::\d+)?")
_SESSION = re.compile(r"(.*)-([0-9a-f]{4})(?: \(\d+\))?", re.DOTALL)


class StoredPart(NamedTuple):
    id: str
    mark: str
    """Stands for its whole text."""
    words: str
    """Stands for its text without the headings."""
    erased: bool
    """An erasure took a sentence or a heading out of it."""
    source: str
    stem: str | None
    """Of the file that its session was named after."""
    location: str | None
    """That of the file which it came from. A bare one has none."""
    heading: str | None
    date: Instant | None


@dataclass(slots=True, eq=False)
class StoredDocument:
    session: str
    tag: str
    bare_tag: str | None = None
    """That of any bare blocks which it may have had."""
    fresh: list[StoredPart] = field(default_factory=list)
    erased_stale: list[StoredPart] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    """With `locations`, also of its stale parts."""
    locations: set[str] = field(default_factory=set)
    taken: bool = False
    """Another file of this import has continued it."""

    _numbers: dict[str, int] = field(default_factory=dict)

    def session_for(self, stem: str) -> str:
        """One that a file of this name finds again, whatever it then starts with."""
        found = _SESSION.fullmatch(self.session)
        return f"{stem}-{found[2]}" if found and found[1] != stem else self.session

    def new_key(self, words: str) -> str:
        """It may be that of a withdrawn part, since those are not listed."""
        numbers = count(self._numbers.get(words, 0) + 1)
        self._numbers[words] = next(n for n in numbers if f"part:{self.tag}:{words}:{n}" not in self.keys)
        return f"part:{self.tag}:{words}:{self._numbers[words]}"


class StoredDocuments:
    """Reads each session once, and only those that a file may continue."""

    def __init__(
        self,
        sessions: Callable[[], Iterable[str]],
        observations: Callable[[str], Iterable[dict[str, Any]]],
        conflicts: Callable[[Sequence[KeyedText]], Iterable[KeyedText]],
    ) -> None:
        """`observations` gives the `FIELDS` of a session's. `conflicts` gives those whose key has had another text."""
        self._sessions, self._observations, self.conflicts = sessions, observations, conflicts
        self._names: set[str] | None = None
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        self._by_opening: dict[str, list[str]] = defaultdict(list)
        self._read: dict[str, dict[str, StoredDocument]] = {}
        self._by_tag: dict[str, StoredDocument] = {}

    def taken_keys(self, keys: Iterable[str]) -> set[str]:
        return {key for key, _ in self.conflicts([(key, key) for key in keys])}

    def in_session(self, session: str) -> list[StoredDocument]:
        if session not in self._read:
            documents: dict[str, StoredDocument] = {}
            for row in self._observations(session):
                if key := _KEY.fullmatch(row["key"]):
                    documents[key[2]] = self._by_tag.setdefault(key[2], StoredDocument(session, key[2]))
                    _add(documents[key[2]], session, row, key[3], key[1] == "turn")
            self._read[session] = documents
        return list(self._read[session].values())

    def named_after(self, stem: str, opening: str) -> list[StoredDocument]:
        """Either will do, so that a new name for the file, or an edit of its first block, leaves a way to find it."""
        self._session_names()
        named = self._by_stem[stem]
        openings = dict.fromkeys([*(found[2] for found in map(_SESSION.fullmatch, named) if found), opening])
        sessions = [*named, *(session for each in openings for session in self._by_opening[each])]
        return list(dict.fromkeys(each for session in sessions for each in self.in_session(session)))

    def new_in_session(self, session: str, *origin: str) -> StoredDocument:
        """The tag follows from the `origin`, so a document keeps it even when all its parts have been withdrawn."""
        self.in_session(session)
        tag = next(tag for n in count(1) if (tag := hash_of(*origin, n)[:12]) not in self._by_tag)
        document = StoredDocument(session, tag, hash_of(session, 1)[:12], taken=True)
        self._read[session][tag] = self._by_tag[tag] = document
        return document

    def new_named_after(self, stem: str, opening: str, location: str) -> StoredDocument:
        names, base = self._session_names(), f"{stem}-{opening}"
        session = next(name for n in count(1) if (name := f"{base} ({n})" if n > 1 else base) not in names)
        names.add(session)
        self._read[session] = {}
        return self.new_in_session(session, "name", stem, location)

    def _session_names(self) -> set[str]:
        if self._names is None:
            self._names = set(self._sessions())
            for found in filter(None, map(_SESSION.fullmatch, sorted(self._names))):
                self._by_stem[found[1]].append(found[0])
                self._by_opening[found[2]].append(found[0])
        return self._names


def _add(document: StoredDocument, session: str, row: dict[str, Any], words: str, bare: bool) -> None:
    metadata = row["metadata"] if isinstance(row["metadata"], dict) else {}
    location = metadata["file"] if isinstance(metadata.get("file"), str) else None
    document.keys.add(row["key"])
    document.locations.update(filter(None, [location]))
    document.bare_tag = document.tag if bare else document.bare_tag
    heading, mark = (each if isinstance(each := metadata.get(name), str) else None for name in ("heading", "mark"))
    date = None if row["undated"] else parse_time(row["observedAt"]).start
    erased = ERASED in row["text"] or heading == ERASED
    stem = found[1] if (found := _SESSION.fullmatch(session)) else None
    part = StoredPart(row["id"], mark or words, words, erased, row["source"], stem, location, heading, date)
    if not row["staleSince"]:
        document.fresh.append(part)
    elif erased:
        document.erased_stale.append(part)
