"""Has Neo4j renew its plans in the background.

When the store's statistics have drifted, Neo4j plans a statement again while the request that sent it waits: a second
or two for a large one, and often in a young store. So requests ask for the plan as it is, and a thread sends the same
statements with EXPLAIN, which renews a plan if that is due.

This is not for statements in a transaction. Once that has changes, Neo4j uses another plan, which EXPLAIN from
outside would never renew.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from doxa.store.cypher import PREFIX

ROUND_SECONDS = 10
TRUSTED_SECONDS = 120
"""A plan that has gone unchecked for longer may be for a much smaller store, so the request has Neo4j check it."""
FOLLOWED_SECONDS = 3600
"""After its last use."""
_REST = 2
"""Times as long as a check took, so that planning takes a third of a core at most."""


@lru_cache(maxsize=1024)
def _as_planned(statement: str) -> str:
    return f"{PREFIX}replan=skip {statement.removeprefix(PREFIX)}"


class Plans:
    def __init__(self, send: Callable[[str], bool], clock: Callable[[], float] = time.monotonic) -> None:
        """`send` runs a statement, and says whether that worked."""
        self._send, self._clock = send, clock
        self._used: dict[str, float] = {}
        self._checked: dict[str, float] = {}
        self._renewing = False

    def wording(self, statement: str) -> str:
        """What a request should send."""
        if not self._renewing or not statement.startswith(PREFIX):
            return statement
        self._used[statement] = now = self._clock()
        if statement in self._checked and now < self._checked[statement] + TRUSTED_SECONDS:
            return _as_planned(statement)
        self._checked[statement] = now
        return statement

    @contextmanager
    def renewed(self) -> Iterator[None]:
        """For a process that lasts. Outside this, statements are sent as they are."""
        self._renewing, stopping = True, threading.Event()

        def run() -> None:
            while not stopping.wait(ROUND_SECONDS):
                self.renew(stopping.wait)

        threading.Thread(target=run, name="doxa-plans", daemon=True).start()
        try:
            yield
        finally:
            self._renewing = False
            stopping.set()

    def renew(self, rest: Callable[[float], bool]) -> None:
        """One round, the latest used first. It ends early if `rest` gives True."""
        for statement, used in sorted(self._used.copy().items(), key=lambda each: -each[1]):
            if (started := self._clock()) > used + FOLLOWED_SECONDS:
                return
            if max(used, started - TRUSTED_SECONDS / 2) < self._checked.get(statement, used):
                continue  # unused since its last check, which is good for a while yet
            if self._send(f"{PREFIX}EXPLAIN {statement.removeprefix(PREFIX)}"):
                self._checked[statement] = self._clock()
            if rest(_REST * (self._clock() - started)):
                return
