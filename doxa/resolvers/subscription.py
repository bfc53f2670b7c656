"""The subscription. Its operation is run once to learn what it asks for, and then once for each commit."""

from typing import Annotated, NamedTuple

import strawberry

from doxa.core.errors import bad_input, shown
from doxa.queries.log.commits import commit_log
from doxa.queries.log.new_commits import LogPosition, dropped
from doxa.queries.log.subscription_filters import SubscriptionFilter
from doxa.queries.snapshot import open_snapshot
from doxa.resolvers.context import Info
from doxa.resolvers.types.claims_and_commits import Commit, commits_of
from doxa.schema.fields import field
from doxa.schema.read_inputs import ClaimFilter

Where = Annotated[
    ClaimFilter | None,
    strawberry.argument(description="Only erasures, and commits that change a claim which passes it before or after."),
]
After = Annotated[int | None, strawberry.argument(description="First give the commits since this one.")]


class SubscriptionRequest(NamedTuple):
    space: str
    interest: SubscriptionFilter
    after: LogPosition


class SubscriptionRequested(Exception):
    """Ends the first run of the operation, and carries out of it what the subscriber asks for."""

    def __init__(self, subscription: SubscriptionRequest) -> None:
        self.subscription = subscription


@strawberry.type
class Subscription:
    @field("One message for each commit, with its whole cascade, in order and with no gap or repeat.")
    def commits(self, info: Info, space: str = "default", where: Where = None, after_revision: After = None) -> Commit:
        if snapshot := info.context.event:
            if not (found := commit_log(snapshot, 1, None)):
                raise dropped(space)
            return commits_of(info.context, snapshot, found)[0]
        interest = SubscriptionFilter(where.checked() if where else None)
        latest = open_snapshot(info.context.connection, space)
        after = info.context.resume_after
        if after is None:
            after = latest.revision if after_revision is None else after_revision
        if not 0 <= after <= latest.revision:
            raise bad_input(f"afterRevision is {after}. For space {shown(space)}, give 0 to {latest.revision}.")
        raise SubscriptionRequested(SubscriptionRequest(latest.space, interest, LogPosition(after)))
