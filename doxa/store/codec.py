"""How instants and open ends are stored. Every time that goes to Neo4j or comes back passes through here.

The graph holds native datetimes, but they travel as text: the driver takes some 50 microseconds
to convert each one, in either direction.
"""

from datetime import datetime
from functools import lru_cache

from doxa.core.time import FIRST, FOREVER, Instant, from_datetime, rfc3339

OPEN = 2**31 - 1
"""The `untilRevision` of what is still current. Closing it overwrites it in place, so no reader sees a gap."""

# Open ends are values, not nulls, because indexes cannot filter on null. Callers' times stop at
# microseconds, which leaves the last nanosecond of the year 9999 free.
_FOREVER = "9999-12-31T23:59:59.999999999Z"


@lru_cache(maxsize=4096)
def stored_time(instant: Instant) -> str:
    """For Cypher's `datetime()`. Always in UTC, since Neo4j takes one instant in two zones as unequal.

    BEGINNING becomes the first instant of the year 1.
    """
    return _FOREVER if instant >= FOREVER else rfc3339(max(instant, FIRST))


def read_time(text: str) -> Instant:
    """From Cypher's `toString()`."""
    return FOREVER if text == _FOREVER else from_datetime(datetime.fromisoformat(text))
