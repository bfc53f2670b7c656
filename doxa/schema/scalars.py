"""The Time and JSON scalars."""

from typing import NewType

import strawberry
from graphql import GraphQLError
from strawberry.types.scalar import ScalarDefinition

from doxa.core.errors import DoxaError
from doxa.core.time import Time, parse_time, rfc3339

Moment = NewType("Moment", int)
"""A Time on its way out. On its way in it is a `core.time.Time`, which remembers how exact it was."""

JSON = NewType("JSON", object)


def _read_time(value: object) -> Time:
    try:
        return parse_time(value if isinstance(value, str) else repr(value))
    except DoxaError as error:
        raise GraphQLError(error.message) from None


_TIME = strawberry.scalar(
    name="Time",
    description="In: RFC 3339, or 2024, 2024-03, 2024-03-15. No zone means UTC. Out: RFC 3339 in UTC.",
    serialize=rfc3339,
    parse_value=_read_time,
)

SCALARS: dict[object, ScalarDefinition] = {
    Time: _TIME,
    Moment: _TIME,
    JSON: strawberry.scalar(name="JSON", description="Any JSON value."),
}
