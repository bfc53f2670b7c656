"""Limits on how much slow work runs at once."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from doxa.core.errors import Code, DoxaError


class Quota(NamedTuple):
    """One limit, which the module that does the work declares. Quotas that are equal share their places."""

    places: int
    refusal: str
    """The message for a caller who finds them all taken."""


class QuotaFull(DoxaError):
    def __init__(self, quota: Quota) -> None:
        super().__init__(Code.UNAVAILABLE, quota.refusal)


class Capacity:
    """Counts the places that are taken in a process. Nobody waits for one, since waiting would take up a thread too."""

    def __init__(self) -> None:
        self._taken = Counter[Quota]()
        self._lock = threading.Lock()

    @contextmanager
    def place(self, *quotas: Quota) -> Iterator[None]:
        """Takes a place in each of the quotas. If one of them is full, it takes none and raises `QuotaFull`."""
        with self._lock:
            for quota in quotas:
                if self._taken[quota] >= quota.places:
                    raise QuotaFull(quota)
            self._taken += Counter(quotas)
        try:
            yield
        finally:
            with self._lock:
                self._taken -= Counter(quotas)
