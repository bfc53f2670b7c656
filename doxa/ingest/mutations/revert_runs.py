"""Keeps the state of a consolidation run true when its commit is reverted, or a revert of it is."""

from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.queries.log.commits import CommitView, Operation, commits_at


def update_run_state(write: Write, reverted: CommitView) -> None:
    """Follows a revert of a revert back to the first commit. Each one on the way turns the run off or on again."""
    first, applied = reverted, False
    while len(first.reverts) == 1:
        (first,), applied = commits_at(write.before, first.reverts), not applied
    if first.operation is Operation.CONSOLIDATE:
        reapplied_in = write.revision if applied else None
        write.connection.run(cypher("revert_run"), space=write.space, revision=first.revision, reappliedIn=reapplied_in)
