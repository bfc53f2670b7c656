"""Has Neo4j renew its plans in the background.

When the store's statistics have drifted, Neo4j plans a statement again while the request that sent it waits: a second
or two for a large one, and often in a young store. So requests ask for the plan as it is, and a thread sends the same
statements with EXPLAIN, which renews a plan if that is due.
"""

import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from doxa.store.cypher import PREFIX

ROUND_SECONDS = 10
"""How often the plan of a statement in use is checked. Neo4j renews none more often."""
PAUSE_SECONDS = 2
"""Between two calls of `renew`."""
TRUSTED_SECONDS = 120
"""A plan that has gone unchecked for longer may be for a much smaller store, so the request has Neo4j check it."""
FOLLOWED_SECONDS = 3600
"""How long after its last use a statement's plan is still renewed."""
_REST = 2
"""After a check it rests this many times as long, so that planning takes a third of a core at most."""


class Plan(NamedTuple):
    statement: str
    after_changes: bool = False
    """Neo4j keeps a second plan of each statement, for transactions that have changed something."""


@lru_cache(maxsize=1024)
def as_planned(statement: str) -> str:
    """Takes the plan that Neo4j has, however old. Neo4j parses each wording of a statement afresh, so keep to this."""
    return f"{PREFIX}replan=skip {statement.removeprefix(PREFIX)}"


def explained(statement: str) -> str:
    """Asks for the statement's plan, without running it."""
    return f"{PREFIX}EXPLAIN {statement.removeprefix(PREFIX)}"


class Plans:
    def __init__(
        self, check: Callable[[Plan], bool], newly_started: bool, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`check` has Neo4j check a plan, and says whether that worked.

        A Neo4j that is `newly_started` has no plans from before this process.
        """
        self._check, self._newly_started, self._clock = check, newly_started, clock
        self._used: dict[Plan, float] = {}
        self._checked: dict[Plan, float] = {}
        self._tried: dict[Plan, float] = {}
        self.renewing = False
        """Set by whoever calls `renew` regularly. Until then, statements are sent as they are."""

    def wording(self, statement: str, after_changes: bool = False) -> str:
        """The statement as a request should send it: with `replan=skip` if its plan is new or was checked lately."""
        if not self.renewing or not statement.startswith(PREFIX):
            return statement
        plan, now = Plan(statement, after_changes), self._clock()
        if self._newly_started:
            self._checked.setdefault(plan, now)
        is_trusted = plan in self._checked and now < self._checked[plan] + TRUSTED_SECONDS
        if not is_trusted:
            self._checked[plan] = now
        self._used[plan] = now
        return as_planned(statement) if is_trusted else statement

    def renew(self, rest: Callable[[float], bool]) -> None:
        """Checks the plans that are due, always the latest used next. It ends early if `rest` gives True."""
        while due := [(used, plan) for plan, used in self._used.copy().items() if self._is_due(plan, used)]:
            _, plan = max(due)
            started = self._clock()
            worked = self._check(plan)
            self._tried[plan] = ended = self._clock()
            if worked:
                self._checked[plan] = ended
            if rest(_REST * (ended - started)):
                return

    def _is_due(self, plan: Plan, used: float) -> bool:
        now, last = self._clock(), max(self._checked[plan], self._tried.get(plan, 0))
        pause = ROUND_SECONDS if used > last else TRUSTED_SECONDS / 2
        return last + pause <= now <= used + FOLLOWED_SECONDS
