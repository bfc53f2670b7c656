"""Rows are read by the names of their columns, so that a change to a statement cannot shift a value unseen."""

from collections.abc import Sequence
from typing import Any, TypeVar

import neo4j

Row = Any
"""A record of the driver, or a map inside one. Read it as `row["name"]`, or turn records into values with `rows_as`."""

T = TypeVar("T", bound=tuple[Any, ...])


def rows_as(kind: type[T], rows: Sequence[neo4j.Record]) -> list[T]:
    """Rows as named tuples. The statement must name its columns as `kind` does its fields, in camelCase and in order.

    Only the first row's names are checked, so a large result costs no more than one that is read by position.
    """
    fields: tuple[str, ...] = kind._fields  # type: ignore[attr-defined]
    if rows and not isinstance(rows[0], neo4j.Record):
        raise TypeError("A map has no order of columns. Read it by name.")
    if rows and [name.lower() for name in rows[0].keys()] != [name.replace("_", "") for name in fields]:  # noqa: SIM118
        raise TypeError(f"{kind.__name__} has the fields {fields}, but the statement returns {rows[0].keys()}.")
    return [tuple.__new__(kind, row) for row in rows]
