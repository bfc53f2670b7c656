"""Has Neo4j renew its plans in the background.

When the store's statistics have drifted, Neo4j plans a statement again while the request that sent it waits: a second
or two for a large one, and often in a young store. So requests ask for the plan as it is, and a thread sends the same
statements with EXPLAIN, which renews a plan if that is due.

This is not for statements in a transaction. Once that has changes, Neo4j uses another plan, which EXPLAIN from
outside would never renew.
"""

import time
from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter

from doxa.store.cypher import PREFIX

ROUND_SECONDS = 10
TRUSTED_SECONDS = 120
"""A plan that has gone unchecked for longer may be for a much smaller store, so the request has Neo4j check it."""
FOLLOWED_SECONDS = 3600
"""How long after its last use a statement's plan is still renewed."""
_REST = 2
"""After a check it rests this many times as long, so that planning takes a third of a core at most."""


@lru_cache(maxsize=1024)
def _as_planned(statement: str) -> str:
    return f"{PREFIX}replan=skip {statement.removeprefix(PREFIX)}"


def explained(statement: str) -> str:
    """Asks for the statement's plan. Neo4j parses each new wording of a statement afresh, so keep to this one."""
    return f"{PREFIX}EXPLAIN {statement.removeprefix(PREFIX)}"


class Plans:
    def __init__(self, send: Callable[[str], bool], clock: Callable[[], float] = time.monotonic) -> None:
        """`send` runs a statement, and says whether that worked."""
        self._send, self._clock = send, clock
        self._used: dict[str, float] = {}
        self._checked: dict[str, float] = {}
        self.renewing = False
        """Set by whoever calls `renew` regularly. Until then, statements are sent as they are."""

    def wording(self, statement: str) -> str:
        """The statement as a request should send it: with `replan=skip` if its plan has been checked lately."""
        if not self.renewing or not statement.startswith(PREFIX):
            return statement
        self._used[statement] = now = self._clock()
        if statement in self._checked and now < self._checked[statement] + TRUSTED_SECONDS:
            return _as_planned(statement)
        self._checked[statement] = now
        return statement

    def renew(self, rest: Callable[[float], bool]) -> None:
        """One round, the latest used first. It ends early if `rest` gives True."""
        for statement, used in sorted(self._used.copy().items(), key=itemgetter(1), reverse=True):
            started = self._clock()
            if started > used + FOLLOWED_SECONDS:
                return
            checked = self._checked.get(statement, used)
            if used < checked and started < checked + TRUSTED_SECONDS / 2:
                continue  # unused since its last check, which is good for a while yet
            if self._send(explained(statement)):
                self._checked[statement] = self._clock()
            if rest(_REST * (self._clock() - started)):
                return
