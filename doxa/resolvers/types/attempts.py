"""The result of `attempts`."""

import strawberry

from doxa.core.attempts import AttemptOutcome
from doxa.recall.attempts import SimilarAttempt, SimilarAttempts
from doxa.resolvers.context import Context
from doxa.resolvers.types.evidence import observations_of
from doxa.schema.plain import Observation
from doxa.schema.scalars import JSON


@strawberry.type
class Attempt:
    id: strawberry.ID = strawberry.field(description="Of its observation, by which it is withdrawn, rated or erased.")
    task: str
    strategy: str
    outcome: AttemptOutcome
    lesson: str | None
    conditions: JSON
    unconfirmed: list[str] = strawberry.field(description="The names of its conditions that the question left out.")
    times: int = strawberry.field(description="How often the very same was found. This is the latest.")
    score: float = strawberry.field(description="From 0 to 1: how similar its task is, less for what is unconfirmed.")
    observation: Observation


@strawberry.type(description="The most similar first.")
class Attempts:
    worked: list[Attempt] = strawberry.field(description="Also those that partly worked.")
    failed: list[Attempt]
    degraded_reason: str | None


def attempts_of(context: Context, found: SimilarAttempts) -> Attempts:
    def one(similar: SimilarAttempt) -> Attempt:
        view, (observation,) = similar.observation, observations_of(context, [similar.observation])
        assert view.outcome
        return Attempt(
            **similar.attempt._asdict(), id=observation.id, outcome=view.outcome, unconfirmed=similar.unconfirmed,
            times=similar.times, score=similar.score, observation=observation,
        )  # fmt: skip

    worked, failed = ([one(each) for each in side] for side in (found.worked, found.failed))
    return Attempts(worked=worked, failed=failed, degraded_reason=" ".join(found.degraded) or None)
