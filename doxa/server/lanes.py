"""Shares the server's threads out, so that no space and no key can stall the others.

Each kind of work has a lane of its own. So writers that wait for a lock, or long searches, never hold up a small read.
"""

import itertools
import threading
from collections import Counter, deque
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from doxa.core.access import Caller
from doxa.core.errors import shown, unavailable
from doxa.core.limits import Share

T = TypeVar("T")


class _Party(NamedTuple):
    """A space or a key, with the most requests that it may have running, and waiting."""

    kind: str
    name: str
    most_running: int
    most_waiting: int


class _Task(NamedTuple):
    arrival: int
    work: Callable[[], Any]
    future: Future[Any]


class Lane:
    """A free thread goes to the request whose space and key have the fewest running, and among those to the oldest."""

    def __init__(self, name: str, share: Share) -> None:
        self._name, self._share = name, share
        self._threads = ThreadPoolExecutor(share.threads, f"doxa-{name}")
        self._lock, self._arrivals = threading.Lock(), itertools.count()
        self._queues: dict[frozenset[_Party], deque[_Task]] = {}
        self._running, self._waiting = Counter[_Party](), Counter[_Party]()
        self._free = share.threads

    def submit(self, caller: Caller, spaces: Collection[str], work: Callable[[], T]) -> Future[T]:
        """Raises UNAVAILABLE at once if one of those spaces, or the caller's key, has a full queue."""
        parties, future = self._parties(caller, spaces), Future[T]()
        with self._lock:
            for party in parties:
                if self._waiting[party] >= party.most_waiting:
                    raise unavailable(
                        f"The {party.kind} {shown(party.name)} has {party.most_waiting:,} {self._name} waiting, which "
                        "is the limit. Nothing was done. Try again shortly, with fewer at once."
                    )
            self._waiting.update(parties)
            self._queues.setdefault(parties, deque()).append(_Task(next(self._arrivals), work, future))
            self._dispatch()
        return future

    def _parties(self, caller: Caller, spaces: Collection[str]) -> frozenset[_Party]:
        """A key must not be able to use up the share of a space that it cannot see."""
        share = self._share
        own = [_Party("key", caller.name, share.key_threads, share.key_queue)] if caller.key else []
        seen = [_Party("space", name, share.space_threads, share.space_queue) for name in spaces if caller.sees(name)]
        return frozenset(own + seen)

    def _dispatch(self) -> None:
        while self._free and (ready := list(filter(self._has_room, self._queues))):
            parties = min(ready, key=self._turn)
            task = self._queues[parties].popleft()
            if not self._queues[parties]:
                del self._queues[parties]
            self._waiting -= Counter(parties)
            if task.future.set_running_or_notify_cancel():
                self._free -= 1
                self._running.update(parties)
                self._threads.submit(self._run, parties, task)

    def _has_room(self, parties: frozenset[_Party]) -> bool:
        return all(self._running[party] < party.most_running for party in parties)

    def _turn(self, parties: frozenset[_Party]) -> tuple[int, int]:
        return max((self._running[party] for party in parties), default=0), self._queues[parties][0].arrival

    def _run(self, parties: frozenset[_Party], task: _Task) -> None:
        try:
            task.future.set_result(task.work())
        except BaseException as error:  # noqa: BLE001 - whoever waits for the future raises it
            task.future.set_exception(error)
        with self._lock:
            self._free += 1
            self._running -= Counter(parties)
            self._dispatch()
