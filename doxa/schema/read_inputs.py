"""The inputs of queries."""

import strawberry

from doxa.core.errors import bad_input
from doxa.core.time import Duration, Instant, Time, parse_duration, period_between
from doxa.core.timeline import time_filters as times
from doxa.queries import filters
from doxa.queries.traversal import steps
from doxa.schema.enums import Allen, Direction, Status


def tolerance_of(text: str | None) -> Duration:
    return Duration() if text is None else parse_duration(text)


@strawberry.input(description="Half-open. An end that is left out is open.")
class Period:
    from_: Time | None = strawberry.field(default=None, name="from")
    until: Time | None = None


@strawberry.input(description="The claim stands in one of these relations to the period.")
class AllenFilter:
    relations: list[Allen]
    period: Period
    tolerance: str | None = strawberry.field(
        default=None, description="An ISO 8601 duration. End points this close count as equal."
    )


@strawberry.input(one_of=True, description="Valid time. Left out: now, or the snapshot's own time where one was named.")
class When:
    at: strawberry.Maybe[Time]
    during: strawberry.Maybe[Period] = strawberry.field(description="Shares at least an instant with the period.")
    anytime: strawberry.Maybe[bool] = strawberry.field(description="Only true is valid.")
    allen: strawberry.Maybe[AllenFilter]

    def checked(self) -> times.When:
        if self.at:
            return times.at(self.at.value.start)
        if self.during:
            return times.during(period_between(self.during.value.from_, self.during.value.until))
        if self.allen:
            asked = self.allen.value
            period = period_between(asked.period.from_, asked.period.until)
            return times.related(asked.relations, period, tolerance_of(asked.tolerance))
        if not (self.anytime and self.anytime.value):
            raise bad_input("anytime is false. Give true, or leave `when` out to mean now.")
        return times.ANYTIME


def when_of(when: When | None, now: Instant) -> times.When:
    return when.checked() if when else times.at(now)


BELIEVED_BY_DEFAULT = "Left out: everything but DEPRECATED and QUARANTINED."


def statuses_of(status: list[Status] | None) -> frozenset[Status]:
    return filters.BELIEVED if status is None else frozenset(status)


@strawberry.input
class ClaimFilter:
    subject: str | None = None
    predicate: str | None = None
    object: str | None = None
    context: str | None = strawberry.field(default=None, description="Left out: any context, or none.")
    status: list[Status] | None = strawberry.field(default=None, description=BELIEVED_BY_DEFAULT)
    infer: bool = strawberry.field(
        default=False, description="Also give what follows by sub-property, transitivity, chains and classes."
    )
    negated: bool = strawberry.field(default=False, description="Give the denials instead.")
    subject_type: str | None = strawberry.field(default=None, description="A class, stated or inferred.")
    object_type: str | None = None

    def checked(self) -> filters.ClaimFilter:
        return filters.ClaimFilter(
            subject=self.subject,
            predicate=self.predicate,
            object=self.object,
            context=self.context,
            statuses=statuses_of(self.status),
            infer=self.infer,
            negated=self.negated,
            subject_type=self.subject_type,
            object_type=self.object_type,
        )


@strawberry.input
class Step:
    predicates: list[str] | None = strawberry.field(default=None, description="Left out: any predicate.")
    direction: Direction = Direction.OUT
    min_hops: int = 1
    max_hops: int | None = strawberry.field(default=None, description="Left out: minHops, and at least 1.")
    when: When | None = strawberry.field(default=None, description="Overrides the traversal's own for this step.")

    def checked(self, default: times.When) -> steps.Step:
        return steps.Step(
            None if self.predicates is None else tuple(self.predicates),
            self.direction,
            self.min_hops,
            max(self.min_hops, 1) if self.max_hops is None else self.max_hops,
            self.when.checked() if self.when else default,
        )
