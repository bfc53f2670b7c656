"""Finds the conversation in a tree of messages, whose other branches are edits and retries."""

from collections.abc import Callable, Mapping


def current_branch(
    parents: Mapping[str, str | None], current: str | None, created: Callable[[str], float]
) -> list[str]:
    """The ids from the root to the current message; with none, to the newest leaf."""
    if current not in parents:
        inner = set(parents.values())
        current = max((id for id in reversed(list(parents)) if id not in inner), key=created, default=None)
    branch: dict[str, None] = {}
    while current is not None and current in parents and current not in branch:
        branch[current] = None
        current = parents[current]
    return list(reversed(branch))
