"""What the resolvers of mutations share."""

from typing import Annotated

import strawberry

from doxa.ingest.commit.job import Job
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.transaction import Receipt, run_write
from doxa.resolvers.context import Info
from doxa.resolvers.types.claims_and_commits import Commit, commits_of

Retry = Annotated[
    str | None,
    strawberry.argument(description="A retry with the same key gets the first reply; with other input, a CONFLICT."),
]
Agent = Annotated[str | None, strawberry.argument(description="Who writes, in place of the header Doxa-Agent.")]
Extract = Annotated[
    bool, strawberry.argument(description="Also find claims in the new observations, by the ontology's phrasings.")
]


def commit_of(info: Info, receipt: Receipt) -> Commit:
    if receipt.commit.revision == receipt.commit.as_of:  # else a dry run
        info.context.stored[info.path.key] = receipt.commit.revision
    return commits_of(info.context, receipt.snapshot, [receipt.commit])[0]


def run(info: Info, request: Request, job: Job) -> Commit:
    return commit_of(info, run_write(request, job))
