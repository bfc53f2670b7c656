"""A bound on slow work that runs at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from doxa.core.errors import unavailable


class Capacity:
    """Nobody waits for a place, since waiting would take up one of the server's threads too."""

    def __init__(self, places: int, refusal: str) -> None:
        self._places, self._refusal = threading.BoundedSemaphore(places), refusal

    @contextmanager
    def place(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise unavailable(self._refusal)
        try:
            yield
        finally:
            self._places.release()
