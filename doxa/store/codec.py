"""How instants and open ends are stored. Every time that goes to Neo4j or comes back passes through here."""

from datetime import UTC, datetime

from neo4j.time import DateTime

from doxa.core.time import FIRST, FOREVER, Instant, from_datetime, to_datetime

OPEN = 2**31 - 1
"""The `untilRevision` of what is still current. Closing it overwrites it in place, so no reader sees a gap."""

# Open ends are values, not nulls, because indexes cannot filter on null. Callers' times stop at
# microseconds, which leaves the last nanosecond of the year 9999 free.
_FOREVER = DateTime(9999, 12, 31, 23, 59, 59, 999_999_999, tzinfo=UTC)
_FOREVER_TEXT = "9999-12-31T23:59:59.999999999Z"


def stored_time(instant: Instant) -> datetime | DateTime:
    """Always in UTC: Neo4j takes one instant in two zones as unequal. BEGINNING becomes the first instant."""
    return _FOREVER if instant >= FOREVER else to_datetime(max(instant, FIRST))


def read_time(text: str) -> Instant:
    """From `toString(time)`, which is many times quicker to receive than the driver's own type."""
    return FOREVER if text == _FOREVER_TEXT else from_datetime(datetime.fromisoformat(text))
