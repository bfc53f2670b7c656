"""Finds which stored conversation, if any, a file continues, when the file has no id that would say so.

A thread is one such conversation. The key of each of its turns is the thread's tag and the turn's mark, so the keys
that a session holds tell which turns each thread has.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from doxa.core.text import hash_of

_RAREST = 5
_OPENING_TURNS = 4
_NAME = re.compile(r"(.*?)(?: \(\d+\))?", re.DOTALL)
_MADE = re.compile(r"(.*)-([0-9a-f]{4})", re.DOTALL)
_KEY = re.compile(r"turn:([0-9a-f]{12}):([0-9a-f]{32})")

Voices = Sequence[str | None]
"""Who said each turn, in a chat where all are dated. Its exports may start at different points."""


class Thread(NamedTuple):
    session: str
    tag: str

    def key(self, mark: str) -> str:
        return f"turn:{self.tag}:{mark}"


class Threads:
    def __init__(self, sessions: Callable[[], Iterable[str]], keys: Callable[[str], Iterable[str]]) -> None:
        """`sessions` gives the names of the space's sessions, and `keys` the keys of one's observations."""
        self._list, self._keys = sessions, keys
        self._names: set[str] | None = None
        self._unread: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._read: set[str] = set()
        self._marks: dict[Thread, set[str]] = defaultdict(set)
        self._holders: dict[str, dict[Thread, None]] = defaultdict(dict)
        self._taken: set[Thread] = set()
        self._numbers: dict[tuple[str, bool], int] = {}

    def in_session(self, session: str, marks: Sequence[str], weights: Sequence[int], voices: Voices = ()) -> Thread:
        """In this session, beside any other conversation that it holds."""
        self._load([session])
        if found := self._match(marks, weights, voices, lambda name: name == session):
            return found
        tags = ((n, _thread(session, n)) for n in count(self._numbers.get((session, True), 1)))
        self._numbers[session, True], found = next(
            (n, each) for n, each in tags if each not in self._marks and each not in self._taken
        )
        self._taken.add(found)
        return found

    def apart(
        self, name: str | None, stem: str, marks: Sequence[str], weights: Sequence[int], voices: Voices = ()
    ) -> Thread:
        """In a session of its own. With no name, it is called after its file and its first turn, so that a new
        name for the one or an edit of the other still leaves a way to find it."""
        names = self._sessions()
        wanted = [("name", name)] if name else [("stem", stem), ("opening", marks[0][:4])]
        for each in wanted:
            self._load(self._unread.pop(each, ()))
        if found := self._match(marks, weights, voices, lambda session: not set(wanted).isdisjoint(_signs(session))):
            return found
        base = name or f"{stem}-{marks[0][:4]}"
        free = ((n, f"{base} ({n})" if n > 1 else base) for n in count(self._numbers.get((base, False), 1)))
        self._numbers[base, False], session = next((n, each) for n, each in free if each not in names)
        names.add(session)
        self._taken.add(found := _thread(session, 1))
        return found

    def _sessions(self) -> set[str]:
        if self._names is None:
            self._names = set(self._list())
            for session in sorted(self._names, key=lambda name: (len(name), name)):
                for sign in _signs(session):
                    self._unread[sign].append(session)
        return self._names

    def _load(self, sessions: Iterable[str]) -> None:
        for session in sessions:
            if session not in self._read:
                self._read.add(session)
                for found in filter(None, map(_KEY.fullmatch, self._keys(session))):
                    if (thread := Thread(session, found[1])) not in self._taken:
                        self._marks[thread].add(found[2])
                        self._holders[found[2]][thread] = None

    def _match(
        self, marks: Sequence[str], weights: Sequence[int], voices: Voices, fits: Callable[[str], bool]
    ) -> Thread | None:
        held = sorted(filter(None, map(self._holders.get, marks)), key=len)[:_RAREST]
        own, best, most = set(marks), None, 0.0
        for thread in dict.fromkeys(thread for holders in held for thread in holders):
            stored = self._marks[thread]
            likeness = len(own & stored) / len(own | stored)
            if (
                likeness > most
                and fits(thread.session)
                and (_overlaps(stored, marks, voices) or _continues(stored, marks, weights))
            ):
                best, most = thread, likeness
        if best:
            self._taken.add(best)
            for mark in self._marks[best]:
                del self._holders[mark][best]
        return best


def _thread(session: str, number: int) -> Thread:
    return Thread(session, hash_of(session, number)[:12])


def _signs(session: str) -> list[tuple[str, str]]:
    base = found[1] if (found := _NAME.fullmatch(session)) else session
    made = _MADE.fullmatch(base)
    return [("name", session), ("name", base), *([("stem", made[1]), ("opening", made[2])] if made else [])]


def _overlaps(stored: set[str], marks: Sequence[str], voices: Voices) -> bool:
    """One person may send the same words to two chats in the same minute, but two people do not both."""
    return len({voice for mark, voice in zip(marks, voices, strict=False) if voice and mark in stored}) > 1


def _continues(stored: set[str], marks: Sequence[str], weights: Sequence[int]) -> bool:
    """A turn's weight is how much a person, not an assistant, said in it."""
    shared, first = sum(mark in stored for mark in marks), marks[: len(stored)]
    if shared == len(stored) or (shared == len(marks) and shared > 1):
        return True
    kept = sum(weight for mark, weight in zip(marks, weights, strict=True) if mark in stored)
    changed = sum(weight for mark, weight in zip(first, weights, strict=False) if mark not in stored)
    only_opening = shared < _OPENING_TURNS and stored.issuperset(marks[:shared])
    return shared > len(first) / 2 and kept >= changed and not only_opening
