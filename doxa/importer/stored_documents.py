"""The documents that a space holds, as the keys and metadata of their parts show them.

A part's key is `part:`, its document's tag, the hash of its text, and its number among the parts that have had that
text. Before parts kept their headings, each block was stored bare, under a key like that of a turn.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from doxa.core.text import hash_of
from doxa.core.time import Instant, parse_time

FIELDS = "id key source metadata observedAt undated staleSince"
_KEY = re.compile(r"(part|turn):([0-9a-f]{12}):([0-9a-f]{32})(?::\d+)?")
_SESSION = re.compile(r"(.*)-([0-9a-f]{4})(?: \(\d+\))?", re.DOTALL)


class StoredPart(NamedTuple):
    id: str
    mark: str
    bare: bool
    source: str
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
    keys: set[str] = field(default_factory=set)
    """With `locations`, also of its stale parts."""
    locations: set[str] = field(default_factory=set)
    taken: bool = False
    """Another file of this import has continued it."""

    @property
    def stem(self) -> str | None:
        """Of the file that its session was named after."""
        return found[1] if (found := _SESSION.fullmatch(self.session)) else None

    def new_key(self, mark: str) -> str:
        """The key of a withdrawn part counts as free. It is sent again, and the server leaves it withdrawn."""
        key = next(key for n in count(1) if (key := f"part:{self.tag}:{mark}:{n}") not in self.keys)
        self.keys.add(key)
        return key


class StoredDocuments:
    """Reads each session once, and only those that a file may continue."""

    def __init__(
        self,
        sessions: Callable[[], Iterable[str]],
        observations: Callable[[str], Iterable[dict[str, Any]]],
        taken_keys: Callable[[Sequence[str]], Iterable[str]],
    ) -> None:
        """`observations` gives the `FIELDS` of a session's. `taken_keys` says which of some keys the space has seen."""
        self._sessions, self._observations, self.taken_keys = sessions, observations, taken_keys
        self._names: set[str] | None = None
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        self._by_opening: dict[str, list[str]] = defaultdict(list)
        self._read: dict[str, dict[str, StoredDocument]] = {}

    def in_session(self, session: str) -> list[StoredDocument]:
        if session not in self._read:
            documents: dict[str, StoredDocument] = {}
            for row in self._observations(session):
                if key := _KEY.fullmatch(row["key"]):
                    _add(documents.setdefault(key[2], StoredDocument(session, key[2])), row, key[3], key[1] == "turn")
            self._read[session] = documents
        return list(self._read[session].values())

    def named_after(self, stem: str, opening: str) -> list[StoredDocument]:
        """Either will do, so that a new name for the file, or an edit of its first block, leaves a way to find it."""
        self._session_names()
        sessions = dict.fromkeys([*self._by_stem[stem], *self._by_opening[opening]])
        return [each for session in sessions for each in self.in_session(session)]

    def new_in_session(self, session: str) -> StoredDocument:
        self.in_session(session)
        tag = next(tag for n in count(1) if (tag := hash_of(session, "document", n)[:12]) not in self._read[session])
        self._read[session][tag] = StoredDocument(session, tag, hash_of(session, 1)[:12], taken=True)
        return self._read[session][tag]

    def new_named_after(self, stem: str, opening: str) -> StoredDocument:
        names, base = self._session_names(), f"{stem}-{opening}"
        session = next(name for n in count(1) if (name := f"{base} ({n})" if n > 1 else base) not in names)
        names.add(session)
        self._read[session] = {}
        return self.new_in_session(session)

    def _session_names(self) -> set[str]:
        if self._names is None:
            self._names = set(self._sessions())
            for found in filter(None, map(_SESSION.fullmatch, sorted(self._names))):
                self._by_stem[found[1]].append(found[0])
                self._by_opening[found[2]].append(found[0])
        return self._names


def _add(document: StoredDocument, row: dict[str, Any], mark: str, bare: bool) -> None:
    metadata = row["metadata"] if isinstance(row["metadata"], dict) else {}
    location = metadata["file"] if isinstance(metadata.get("file"), str) else None
    document.keys.add(row["key"])
    document.locations.update(filter(None, [location]))
    document.bare_tag = document.tag if bare else document.bare_tag
    if not row["staleSince"]:
        date = None if row["undated"] else parse_time(row["observedAt"]).start
        document.fresh.append(StoredPart(row["id"], mark, bare, row["source"], location, metadata.get("heading"), date))
