"""The failed attempts that nothing has overcome. It uses the vectors that are stored, and so waits for no model."""

import json
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from doxa.core import limits
from doxa.core.attempts import Attempt, AttemptOutcome, condition_words
from doxa.core.text import fold
from doxa.language.same_task import SAME_MEANING, Task
from doxa.models.runner import DEFAULT_EMBEDDING_MODEL
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.queries.views import tasks_of
from doxa.recall.cypher_files import cypher
from doxa.recall.embedding import stored_models

_ATTEMPTS = 500
"""Only so many of the latest are compared."""


class Tried(NamedTuple):
    id: str
    attempt: Attempt
    outcome: AttemptOutcome
    same_meaning: Collection[str] = ()
    """The ids of the successes whose tasks a model takes for this one."""
    cold: bool = False


def open_failures(snapshot: Snapshot, first: int) -> list[ObservationView]:
    limits.check_page(first)
    # Other models have other scales, on which this cosine may mean no more than a like topic.
    model = next((each for each in stored_models(snapshot.connection) if each.name == DEFAULT_EMBEDDING_MODEL), None)
    rows = snapshot.run(
        cypher("latest_attempts"),
        query=f"scope:{tasks_of(snapshot.space)}",
        limit=_ATTEMPTS,
        model=model and model.id,
        property=f"vector{model.size if model else ''}",
        cosine=SAME_MEANING,
    )
    tried = (
        Tried(
            row["id"], Attempt.of(json.loads(row["metadata"])), AttemptOutcome[row["outcome"]], row["same"], row["cold"]
        )
        for row in rows
    )
    return list(filter(None, observations_by_id(snapshot, list(islice(still_open(tried), first)))))


def still_open(latest_first: Iterable[Tried]) -> Iterator[str]:
    """A failure is overcome by a later attempt at its task that worked in full, under no contrary condition.

    The failure of one strategy is given once, as its latest.
    """
    successes, seen = list[tuple[Tried, Task]](), set[object]()
    for each in latest_first:
        attempt, task = each.attempt, Task.of(each.attempt.task)
        if each.outcome is AttemptOutcome.WORKED:
            successes.append((each, task))
            continue
        same = fold(attempt.task), fold(attempt.strategy), frozenset(condition_words(attempt.conditions))
        if each.outcome is AttemptOutcome.FAILED and same not in seen:
            seen.add(same)
            overcome = any(
                task.is_same(done, later.id in each.same_meaning) and not attempt.contradicts(later.attempt.conditions)
                for later, done in successes
            )
            if not (overcome or each.cold):
                yield each.id
