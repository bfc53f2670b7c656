"""What worked and what failed for similar tasks. Only the tasks are compared, never the strategies."""

from dataclasses import replace
from typing import NamedTuple

from doxa.core.attempts import Attempt, AttemptOutcome, condition_words
from doxa.core.text import fold
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.recall.candidates import Candidate, CandidatePool
from doxa.recall.question import RecallRequest, read_question
from doxa.recall.recaller import Recaller

_SIMILAR, _SIMILAR_BY_TERMS = 0.4, 0.5
"""The least similarity with vectors, and without."""
_TERMS = 0.25
"""Their share of the similarity, beside meaning."""
_UNCONFIRMED, _PARTLY = 0.8, 0.9
"""What is left of a score if the question leaves out a condition, and if the attempt only partly worked."""


class SimilarAttempt(NamedTuple):
    observation: ObservationView
    """The latest of those that tried the same strategy for the same task, under the same conditions."""
    attempt: Attempt
    score: float
    times: int
    unconfirmed: list[str]


class SimilarAttempts(NamedTuple):
    worked: list[SimilarAttempt]
    failed: list[SimilarAttempt]
    degraded: list[str]


def similar_attempts(recaller: Recaller, snapshot: Snapshot, request: RecallRequest) -> SimilarAttempts:
    """Each side is searched by itself, so that many failures never hide the one success."""
    question, degraded = read_question(snapshot, request), list[str]()
    model, vector = recaller.meaning(snapshot, question, degraded)

    def with_outcomes(*outcomes: AttemptOutcome) -> list[SimilarAttempt]:
        side = question._replace(request=replace(request, where=replace(request.where, outcomes=outcomes)))
        pool = CandidatePool(snapshot, side, model, vector, complete=bool(vector) and not degraded)
        pool.by_meaning()
        pool.by_keywords()
        similar = {id: score for id, each in pool.found.items() if (score := _similarity(pool, each))}
        return _ranked(snapshot, request, similar)

    worked = with_outcomes(AttemptOutcome.WORKED, AttemptOutcome.PARTLY_WORKED)
    return SimilarAttempts(worked, with_outcomes(AttemptOutcome.FAILED), degraded + question.left_out())


def _similarity(pool: CandidatePool, candidate: Candidate) -> float:
    """0 if it is too little."""
    (task,), asked = candidate.passages.values(), pool.question.rarity.keys()
    shared = 2 * len(asked & task.terms) / (len(asked) + len(set(task.terms)) or 1)
    if not task.cosine:
        return shared if shared >= _SIMILAR_BY_TERMS else 0
    blended = (1 - _TERMS) * task.cosine + _TERMS * shared
    return blended if blended >= _SIMILAR else 0


def _ranked(snapshot: Snapshot, request: RecallRequest, similar: dict[str, float]) -> list[SimilarAttempt]:
    distinct: dict[object, SimilarAttempt] = {}
    for observation in sorted(filter(None, observations_by_id(snapshot, list(similar))), key=_order):
        attempt = Attempt.of(observation.metadata)
        unconfirmed = attempt.unconfirmed(request.where.conditions)
        score = similar[observation.id] * (_UNCONFIRMED if unconfirmed else 1)
        score *= _PARTLY if observation.outcome is AttemptOutcome.PARTLY_WORKED else 1
        same = (
            fold(attempt.task),
            fold(attempt.strategy),
            frozenset(condition_words(attempt.conditions)),
            observation.outcome,
        )
        times = distinct[same].times + 1 if same in distinct else 1
        distinct[same] = SimilarAttempt(observation, attempt, round(score, 6), times, unconfirmed)
    return sorted(distinct.values(), key=lambda each: (each.score, _order(each.observation)), reverse=True)[
        : request.first
    ]


def _order(observation: ObservationView) -> tuple[int, str]:
    return observation.observed_at, observation.id
