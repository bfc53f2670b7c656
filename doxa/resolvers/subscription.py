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


class Wish(NamedTuple):
    space: str
    interest: SubscriptionFilter
    after: LogPosition


class Wished(Exception):
    """Ends the first run."""

    def __init__(self, wish: Wish) -> None:
        self.wish = wish


@strawberry.type
class Subscription:
    @field("One message for each commit, with its whole cascade, in order and with no gap or repeat.")
    def commits(self, info: Info, space: str = "default", where: Where = None, after_revision: After = None) -> Commit:
        if snapshot := info.context.event:
            if not (found := commit_log(snapshot, 1, None)):
                raise dropped(space)
            return commits_of(info.context, snapshot, found)[0]
        interest, latest = (
            SubscriptionFilter(where.checked() if where else None),
            open_snapshot(info.context.connection, space),
        )
        after = next(each for each in (info.context.resume_after, after_revision, latest.revision) if each is not None)
        if not 0 <= after <= latest.revision:
            raise bad_input(f"afterRevision is {after}. For space {shown(space)}, give 0 to {latest.revision}.")
        raise Wished(Wish(latest.space, interest, LogPosition(after)))
