"""What worked and what failed for similar tasks. Only the tasks are compared, never the strategies."""

from dataclasses import replace
from typing import NamedTuple

from doxa.core.attempts import Attempt, AttemptOutcome, condition_words
from doxa.core.text import fold
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.recall.candidates import Candidate, Pool
from doxa.recall.question import Ask, understand
from doxa.recall.recaller import Recaller

_SIDES = (AttemptOutcome.WORKED, AttemptOutcome.PARTLY_WORKED), (AttemptOutcome.FAILED,)
_SIMILAR, _SIMILAR_BY_TERMS = 0.4, 0.5
"""The least similarity with vectors, and without."""
_TERMS = 0.25
"""Their share of the similarity, beside meaning."""
_UNCONFIRMED, _PARTLY = 0.8, 0.9


class Tried(NamedTuple):
    observation: ObservationView
    """The latest of those that tried the same strategy for the same task, under the same conditions."""
    attempt: Attempt
    score: float
    times: int
    unconfirmed: list[str]


class Experience(NamedTuple):
    worked: list[Tried]
    failed: list[Tried]
    degraded: list[str]


def similar_attempts(recaller: Recaller, snapshot: Snapshot, ask: Ask) -> Experience:
    """Each side is searched by itself, so that many failures never hide the one success."""
    question, degraded, sides = understand(snapshot, ask), list[str](), []
    model, vector = recaller.meaning(snapshot, question, degraded)
    for outcomes in _SIDES:
        side = question._replace(ask=replace(ask, where=replace(ask.where, outcomes=outcomes)))
        pool = Pool(snapshot, side, model, vector, complete=bool(vector) and not degraded)
        pool.by_meaning()
        pool.by_keywords()
        similar = {id: score for id, each in pool.found.items() if (score := _similarity(pool, each))}
        sides.append(_ranked(snapshot, ask, similar))
    return Experience(sides[0], sides[1], degraded)


def _similarity(pool: Pool, candidate: Candidate) -> float:
    """0 if it is too little."""
    (task,), asked = candidate.passages.values(), pool.question.rarity.keys()
    shared = 2 * len(asked & task.terms) / (len(asked) + len(set(task.terms)) or 1)
    by_terms = shared * (shared >= _SIMILAR_BY_TERMS)
    if not task.cosine:
        return by_terms
    blended = (1 - _TERMS) * task.cosine + _TERMS * shared
    return blended * (blended >= _SIMILAR)


def _ranked(snapshot: Snapshot, ask: Ask, similar: dict[str, float]) -> list[Tried]:
    distinct: dict[object, Tried] = {}
    for said in sorted(filter(None, observations_by_id(snapshot, list(similar))), key=_order):
        attempt = Attempt.of(said.metadata)
        unconfirmed = attempt.unconfirmed(ask.where.conditions)
        score = similar[said.id] * (_UNCONFIRMED if unconfirmed else 1)
        score *= _PARTLY if said.outcome is AttemptOutcome.PARTLY_WORKED else 1
        same = fold(attempt.task), fold(attempt.strategy), frozenset(condition_words(attempt.conditions)), said.outcome
        times = distinct[same].times + 1 if same in distinct else 1
        distinct[same] = Tried(said, attempt, round(score, 6), times, unconfirmed)
    return sorted(distinct.values(), key=lambda each: (each.score, _order(each.observation)), reverse=True)[: ask.first]


def _order(said: ObservationView) -> tuple[int, str]:
    return said.observed_at, said.id
