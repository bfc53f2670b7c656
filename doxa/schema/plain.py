"""Output types that load nothing further."""

from typing import Self

import strawberry

from doxa.core.time import Instant, Period, finite
from doxa.language.excerpts import around
from doxa.queries.log import commits
from doxa.queries.operator import raw_cypher
from doxa.queries.texts import sessions
from doxa.queries.texts.observations import ObservationView
from doxa.schema.enums import AttemptOutcome, Flag
from doxa.schema.fields import field
from doxa.schema.scalars import JSON, Moment


def moment(instant: Instant | None) -> Moment | None:
    return None if instant is None or finite(instant) is None else Moment(instant)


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


@strawberry.type(description="Source text, verbatim but for credentials.")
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
    flags: list[Flag] = strawberry.field(description="What screening found in it.")
    quarantined: bool = strawberry.field(
        description="It tries to instruct a model, so recall and prompts leave it out."
    )
    agent: str = strawberry.field(description="The one that recorded it.")
    paths: list[str] = strawberry.field(description="The files and folders that it concerns.")
    utc_offset_minutes: int = strawberry.field(description="The offset that observedAt was given with.")
    undated: bool = strawberry.field(description="It was imported with no time, so observedAt only gives its order.")
    outcome: AttemptOutcome | None = strawberry.field(description="Null unless it is the record of an attempt.")
    stale_since: Moment | None = strawberry.field(description="When an edit took it out of its document.")
    note_name: str | None = strawberry.field(description="Null unless it is a version of a named note.")

    @field("Its start, up to that many characters, with … if it goes on.")
    def preview(self, length: int = 200) -> str:
        start = around(self.text, 0, 0, length)
        return start.after.rstrip() + "…" if start.cut_after else start.after

    @classmethod
    def of(cls, view: ObservationView) -> Self:
        return cls(**view._asdict())


@strawberry.type(description="Part of an observation's text: `before`, `quote` and `after` follow each other in it.")
class Excerpt:
    before: str
    quote: str
    after: str
    cut_before: bool = strawberry.field(description="The text starts earlier.")
    cut_after: bool = strawberry.field(description="The text goes on.")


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


@strawberry.type(description="The observations that share a `session`.")
class Session:
    name: str
    observation_count: int
    started_at: Moment
    last_observed_at: Moment
    closed: bool = strawberry.field(description="It has been closed, and nothing has been added since.")

    @classmethod
    def of(cls, view: sessions.SessionView) -> Self:
        return cls(**{name: value for name, value in view._asdict().items() if name != "newest"})


@strawberry.type(description="A claim of another space.")
class ForeignClaim:
    space: str | None
    claim: strawberry.ID | None


@strawberry.type
class Import:
    id: strawberry.ID
    name: str
    observed_at: Moment = strawberry.field(description="The one time of all its undated rows.")
    finished: bool
    revisions: list[int]
    incomplete: bool = strawberry.field(description="It is not finished, or it was a revert that finished it.")
    refused_count: int | None = strawberry.field(description="Null until it is finished, and if it was not counted.")
    authors: list[str] = strawberry.field(description="Those of its commits.")
    reverted: bool = strawberry.field(description="All its commits are undone, and have not been brought back.")

    @classmethod
    def of(cls, view: commits.ImportView, reverted: bool) -> Self:
        return cls(**view._asdict(), reverted=reverted)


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
    def of(cls, inspection: raw_cypher.Inspection) -> Self:
        return cls(**inspection._asdict())
