"""Loads a field for all the objects of one level of an answer at once, so that no row costs a statement."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import islice
from typing import Any, Generic, TypeVar

from doxa.core.errors import DoxaError
from doxa.queries.snapshot import Outdated, Snapshot
from doxa.resolvers.context import Context

T = TypeVar("T")
R = TypeVar("R")


class Batch(Generic[T]):
    def __init__(self, context: Context, snapshot: Snapshot, items: Sequence[T]) -> None:
        context.spend(len(items))
        self.context, self.snapshot, self.items = context, snapshot, items
        self._loaded: dict[Hashable, Any] = {}

    def load(self, key: Hashable, compute: Callable[["Batch[T]"], Sequence[R]]) -> Sequence[R]:
        """One result for each item, computed for whichever of them asks first."""
        if key not in self._loaded:
            try:
                self._loaded[key] = compute(self)
            except (DoxaError, Outdated) as error:
                self._loaded[key] = error
        if isinstance(loaded := self._loaded[key], Exception):
            raise loaded
        return loaded  # type: ignore[no-any-return]


def across(groups: Sequence[Sequence[T]], convert: Callable[[list[T]], Iterable[R]]) -> list[list[R]]:
    """Converts the members of all groups together, which makes them the next level's one batch."""
    converted = iter(convert([member for group in groups for member in group]))
    return [list(islice(converted, len(group))) for group in groups]


def across_optional(items: Sequence[T | None], convert: Callable[[list[T]], Iterable[R]]) -> list[R | None]:
    groups = across([[] if item is None else [item] for item in items], convert)
    return [group[0] if group else None for group in groups]
