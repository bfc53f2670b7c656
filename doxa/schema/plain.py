"""Output types that load nothing further."""

from typing import Self

import strawberry

from doxa.core.time import Instant, Period, finite
from doxa.queries import commits, operator, totals
from doxa.queries.observations import ObservationView
from doxa.queries.views import EntityView
from doxa.schema.scalars import JSON, Moment


def moment(instant: Instant | None) -> Moment | None:
    return None if instant is None or finite(instant) is None else Moment(instant)


@strawberry.type
class Entity:
    id: strawberry.ID = strawberry.field(description="Works wherever its name does.")
    name: str = strawberry.field(description="As it was first spelt.")

    @classmethod
    def of(cls, view: EntityView) -> Self:
        return cls(id=strawberry.ID(view.id), name=view.name)


@strawberry.type(description="Half-open. Null is an open end.")
class Interval:
    from_: Moment | None = strawberry.field(name="from")
    until: Moment | None

    @classmethod
    def of(cls, period: Period) -> Self:
        return cls(from_=moment(period.start), until=moment(period.end))


@strawberry.type(description="Part of an observation's text, in Unicode code points. Half-open.")
class Span:
    start: int
    end: int


@strawberry.type(description="Verbatim source text. It never changes.")
class Observation:
    id: strawberry.ID
    key: str | None
    text: str
    source: str
    speaker: str | None
    session: str | None
    observed_at: Moment
    tags: list[str]
    metadata: JSON | None
    revision: int = strawberry.field(description="The commit that recorded it.")
    withdrawn: bool

    @classmethod
    def of(cls, view: ObservationView) -> Self:
        return cls(**view._asdict())


@strawberry.type
class PageInfo:
    has_next_page: bool
    has_previous_page: bool
    start_cursor: str | None
    end_cursor: str | None


@strawberry.type
class ObservationConnection:
    nodes: list[Observation]
    page_info: PageInfo


@strawberry.type(description="A field that was not grouped by is null.")
class Group:
    subject: Entity | None
    predicate: str | None
    object: Entity | None
    value: JSON | None = strawberry.field(description="In place of object, for claims that have a value.")
    context: str | None
    count: int
    sum: float | None = strawberry.field(description="Of the values that are numbers. Null if there are none.")

    @classmethod
    def of(cls, group: totals.Group) -> Self:
        subject, object = (Entity.of(each) if each else None for each in (group.subject, group.object))
        value = None if group.value is None else JSON(group.value)
        return cls(
            subject=subject, predicate=group.predicate, object=object, value=value, context=group.context,
            count=group.claims, sum=group.sum,
        )  # fmt: skip


@strawberry.type
class Totals:
    groups: list[Group] = strawberry.field(description="Largest count first.")
    truncated: bool


@strawberry.type
class Import:
    id: strawberry.ID
    name: str
    observed_at: Moment = strawberry.field(description="The one time of all its undated rows.")
    finished: bool
    revisions: list[int]

    @classmethod
    def of(cls, view: commits.ImportView) -> Self:
        return cls(**view._asdict())


@strawberry.type
class RefusedRow:
    index: int = strawberry.field(description="Its place in `rows`, from 0.")
    code: str
    message: str


@strawberry.type
class Table:
    columns: list[str]
    rows: JSON = strawberry.field(description="A list of rows, each a list of cells.")
    truncated: bool


@strawberry.type(description="A named, read-only Cypher statement.")
class Inspection:
    name: str
    description: str
    parameters: list[str]
    statement: str

    @classmethod
    def of(cls, inspection: operator.Inspection) -> Self:
        return cls(**inspection._asdict())
