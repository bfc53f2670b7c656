"""Notes what this process's writes touch while a space is being copied, so that the copy can catch up afterwards."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Journal:
    """Only the holder of the space's lock may read or change it. It may list more than was stored in the end."""

    space: str
    nodes: set[str] = field(default_factory=set)
    """The handles of those that were created or changed, or that got an edge to another."""
    edges: set[str] = field(default_factory=set)
    """The handles of those that were changed."""
    commits: set[str | None] = field(default_factory=set)
    """Their hashes. A commit that is not among them was made by another process."""


class Journals:
    def __init__(self) -> None:
        self._kept: list[Journal] = []
        self._lock = threading.Lock()

    def of(self, space: str) -> list[Journal]:
        with self._lock:
            return [each for each in self._kept if each.space == space]

    @contextmanager
    def keeping(self, space: str) -> Iterator[Journal]:
        """It has all of each write that takes the space's lock from now on."""
        with self._lock:
            self._kept.append(journal := Journal(space))
        try:
            yield journal
        finally:
            with self._lock:
                self._kept.remove(journal)
