"""Changes the text of stored observations in every revision, which only an erasure or a rescreening does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from doxa.core.attempts import Attempt
from doxa.ingest.commit.write import Write
from doxa.ingest.erasure.purge import Purge
from doxa.language.sentences import Span
from doxa.store.delta import Properties


class Rewrite(NamedTuple):
    id: str
    changed: Properties
    """The new `text`, and any other properties that change."""
    moved: Callable[[Span], Span | None]
    """Where a quote now stands."""
    keys: Sequence[str]
    """The handles of the observation's keys."""
    key_content: str
    paths: Sequence[str]
    attempt: Attempt | None


def rewrite(write: Write, purge: Purge, rewrites: Sequence[Rewrite]) -> None:
    """The observations and their statements are sealed again, and get new passages. Their handles must be known."""
    if not (by_id := {each.id: each for each in rewrites}):
        return
    purge.passages([write.delta.handles[id] for id in by_id])
    for statement, *_ in write.loader.find_statements("observation", by_id):
        if statement.span and (span := by_id[statement.observation or ""].moved(statement.span)) != statement.span:
            write.delta.change_node(statement.id, {"span": span and list(span)})
    for each in rewrites:
        write.delta.change_node(each.id, each.changed)
        for handle in each.keys:
            write.delta.update_node(write.delta.by_handle(handle), {"content": each.key_content})
        write.passages.add_observation(each.id, each.changed["text"], each.paths, each.attempt)
