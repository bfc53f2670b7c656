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


class _Tenant(NamedTuple):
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
        self._queues: dict[frozenset[_Tenant], deque[_Task]] = {}
        self._running, self._waiting = Counter[_Tenant](), Counter[_Tenant]()
        self._free = share.threads

    def submit(self, caller: Caller, spaces: Collection[str], work: Callable[[], T]) -> Future[T]:
        """Raises UNAVAILABLE at once if one of those spaces, or the caller's key, has a full queue."""
        tenants, future = self._tenants(caller, spaces), Future[T]()
        with self._lock:
            for tenant in tenants:
                if self._waiting[tenant] >= tenant.most_waiting:
                    raise unavailable(
                        f"The {tenant.kind} {shown(tenant.name)} has {tenant.most_waiting:,} {self._name} waiting, "
                        "which is the limit. Nothing was done. Try again shortly, with fewer at once."
                    )
            self._waiting.update(tenants)
            self._queues.setdefault(tenants, deque()).append(_Task(next(self._arrivals), work, future))
            self._dispatch()
        return future

    def _tenants(self, caller: Caller, spaces: Collection[str]) -> frozenset[_Tenant]:
        """A key must not be able to use up the share of a space that it cannot see."""
        share = self._share
        own = [_Tenant("key", caller.name, share.key_threads, share.key_queue)] if caller.key else []
        seen = [_Tenant("space", name, share.space_threads, share.space_queue) for name in spaces if caller.sees(name)]
        return frozenset(own + seen)

    def _dispatch(self) -> None:
        while self._free:
            ready = list(filter(self._has_room, self._queues))
            if not ready:
                return
            tenants = min(ready, key=self._priority)
            task = self._queues[tenants].popleft()
            if not self._queues[tenants]:
                del self._queues[tenants]
            self._waiting -= Counter(tenants)
            if task.future.set_running_or_notify_cancel():
                self._free -= 1
                self._running.update(tenants)
                self._threads.submit(self._run, tenants, task)

    def _has_room(self, tenants: frozenset[_Tenant]) -> bool:
        return all(self._running[tenant] < tenant.most_running for tenant in tenants)

    def _priority(self, tenants: frozenset[_Tenant]) -> tuple[int, int]:
        """The lowest goes first."""
        running = max((self._running[tenant] for tenant in tenants), default=0)
        return running, self._queues[tenants][0].arrival

    def _run(self, tenants: frozenset[_Tenant], task: _Task) -> None:
        try:
            task.future.set_result(task.work())
        except BaseException as error:  # noqa: BLE001 - whoever waits for the future raises it
            task.future.set_exception(error)
        with self._lock:
            self._free += 1
            self._running -= Counter(tenants)
            self._dispatch()
