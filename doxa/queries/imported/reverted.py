"""Which imports have been reverted."""

from collections.abc import Sequence

from doxa.queries.cypher_files import cypher
from doxa.queries.log.commits import ImportView
from doxa.queries.snapshot import Snapshot


def reverted_imports(snapshot: Snapshot, imports: Sequence[ImportView]) -> set[str]:
    """The ids of those whose commits are all undone. A revert that has itself been undone does not count."""
    if not (revisions := [revision for each in imports for revision in each.revisions]):
        return set()
    undone: set[int] = set()
    for row in snapshot.run(cypher("reverts_after"), after=min(revisions)):
        if row["revision"] not in undone:
            undone.update(row["reverts"])
    return {each.id for each in imports if undone.issuperset(each.revisions)}
