"""Retries for the steps of a server's start, which must get done however slow Neo4j is."""

import logging
from collections.abc import Callable
from typing import TypeVar

from doxa.core.errors import unavailable
from doxa.store.database import TimedOut

_log = logging.getLogger(__name__)

T = TypeVar("T")
_ATTEMPTS = 60
"""Each has a time limit of half a minute or more."""


def retry_timeouts(purpose: str, step: Callable[[], T]) -> T:
    """Runs a step again each time it times out, so it must be safe to repeat.

    `purpose` completes the sentence "Still waiting for Neo4j to ...".
    """
    for _ in range(_ATTEMPTS):
        try:
            return step()
        except TimedOut:
            _log.warning("Still waiting for Neo4j to %s. The machine may be busy.", purpose)
    raise unavailable(f"Neo4j did not {purpose} in {_ATTEMPTS} attempts. Check the load on its machine, and its log.")
