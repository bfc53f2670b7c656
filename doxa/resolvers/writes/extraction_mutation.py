"""Extracting claims from stored observations."""

from typing import Annotated

import strawberry

from doxa.ingest.commit.request import Request
from doxa.ingest.extraction import extract
from doxa.ingest.extraction.selection import Target
from doxa.resolvers.context import Info
from doxa.resolvers.types.claims_and_commits import Commit
from doxa.resolvers.writes.shared import commit_of
from doxa.schema.extraction import DroppedProposals, Extractor, FailedObservation
from doxa.schema.fields import field

Again = Annotated[bool, strawberry.argument(description="Also send the model what it has read before.")]
After = Annotated[str | None, strawberry.argument(description="The `next` of the call before.")]


@strawberry.type
class Extraction:
    commit: Commit = strawberry.field(description="Its `claims` hold the statements that were added.")
    read: int = strawberry.field(description="The observations that were read to their end, with no failure.")
    read_before: int = strawberry.field(description="Those that were not sent, since this model has read them.")
    skipped: int = strawberry.field(description="Those that were not read, being withdrawn, stale or in quarantine.")
    failed: list[FailedObservation]
    added: int = strawberry.field(description="The proposals that became statements.")
    known: int = strawberry.field(description="Those that their observation has given before, even if since rejected.")
    dropped: list[DroppedProposals]
    next: str | None = strawberry.field(description="Null once all of the observations have been tried.")
    gave_up: bool = strawberry.field(description="It stopped early, since the model's endpoint kept failing.")


@strawberry.type
class ExtractionMutation:
    @field("Find claims in stored observations: these, or a session's, or else all. Doing it twice adds nothing.")
    def extract(
        self,
        info: Info,
        space: str = "default",
        observations: list[strawberry.ID] | None = None,
        session: str | None = None,
        by: Extractor = Extractor.RULES,
        again: Again = False,
        after: After = None,
        reason: str | None = None,
        dry_run: bool = False,
    ) -> Extraction | None:
        request = Request.checked(info.context.connection, space, reason, dry_run=dry_run)
        service, target = info.context.service, Target(observations, session, after)
        receipt, tally = extract.extract(request, service.capacity, service.local_models, target, by, again)
        return Extraction(
            commit=commit_of(info, receipt),
            read=len(tally.read),
            read_before=len(tally.read_before),
            skipped=len(tally.skipped),
            failed=[
                FailedObservation(observation=strawberry.ID(id), code=code, message=message)
                for id, (code, message) in tally.failed.items()
            ],
            added=tally.added,
            known=tally.known,
            dropped=[DroppedProposals(reason=reason, count=count) for reason, count in tally.dropped.most_common()],
            next=tally.next,
            gave_up=tally.gave_up,
        )
