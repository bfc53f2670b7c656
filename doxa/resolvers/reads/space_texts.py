"""The reads of one snapshot that give observations, their sessions and what was found in them."""

import strawberry

from doxa.core import limits
from doxa.core.errors import bad_input
from doxa.core.ids import Kind, is_id
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts import findings, observations, sessions
from doxa.queries.views import position
from doxa.resolvers.context import Context
from doxa.resolvers.types import results
from doxa.resolvers.types.claims_and_commits import Claim, claims_of
from doxa.resolvers.types.evidence import observations_of
from doxa.schema.fields import field
from doxa.schema.plain import Observation, ObservationConnection, Session, Span


@strawberry.type(description="A claim that an observation states.")
class Finding:
    observation_id: strawberry.ID
    claim: Claim
    span: Span | None = strawberry.field(description="Of the quote. Null if it was recorded without one.")
    withdrawn: bool = strawberry.field(description="What the text said has since been taken back or rejected.")
    ending: bool = strawberry.field(description="The text says only that the claim has stopped holding.")


@strawberry.type
class SpaceTexts:
    snapshot: strawberry.Private[Snapshot]
    context: strawberry.Private[Context]

    @field("By id, or by your own key. One that was withdrawn is found by id only.")
    def observation(self, id: strawberry.ID | None = None, key: str | None = None) -> Observation | None:
        if key is not None and id is None:
            found = observations.observation_by_key(self.snapshot, key)
        elif id is not None and key is None:
            found = observations.observations_by_id(self.snapshot, [id if is_id(id, Kind.OBSERVATION) else None])[0]
        else:
            raise bad_input("observation needs an id or a key. Give exactly one of them.")
        return observations_of(self.context, [found])[0] if found else None

    @field("In the order in which they happened.")
    def observations(
        self, session: str | None = None, first: int = 100, after: str | None = None
    ) -> ObservationConnection:
        snapshot, found, more = observations.observation_page(self.snapshot, session, first, after)
        page_info = results.page_info(
            snapshot, [position(each.observed_at, each.id) for each in found], more, bool(after)
        )
        return ObservationConnection(nodes=observations_of(self.context, found), page_info=page_info)

    @field("The latest first.")
    def sessions(self, first: int = 100, skip: int = 0) -> list[Session]:
        found = sessions.sessions(self.snapshot, first, skip)
        self.context.spend(len(found))
        return [Session.of(each) for each in found]

    @strawberry.field
    def session(self, name: str) -> Session | None:
        return next(map(Session.of, sessions.sessions(self.snapshot, 1, name=name)), None)

    @field(f"The claims found in these observations, in reading order. At most {limits.FINDINGS:,} of each.")
    def findings(self, observations: list[strawberry.ID]) -> list[Finding]:
        limits.at_most("observations", len(observations), limits.PAGE_SIZE, "Ask for fewer at a time.")
        found = findings.in_reading_order(self.snapshot, [id for id in observations if is_id(id, Kind.OBSERVATION)])
        claims = claims_of(self.context, self.snapshot, [each.claim for each in found])
        return [
            Finding(
                observation_id=strawberry.ID(each.observation),
                claim=claim,
                span=Span(start=each.span[0], end=each.span[1]) if each.span else None,
                withdrawn=not each.stands,
                ending=each.ending,
            )
            for each, claim in zip(found, claims, strict=True)
        ]
