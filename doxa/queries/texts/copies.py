"""The copies that other spaces have of what an erasure took. An erasure stays within its own space."""

from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.timeline.statements import Provenance
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.store.database import SHARED


def copies_of_erased(snapshot: Snapshot, revision: int) -> list[tuple[str, str] | None]:
    """Each as its space and claim, with the copies of copies. None for one in a space that the caller may not see."""
    caller = snapshot.connection.caller
    caller.require(Scope.ADMIN, "Listing the copies of what was erased")
    erased = snapshot.run(cypher("erased_claims"), erasure=revision)
    seen = new = {(snapshot.space, id) for row in erased for id in row["ids"]}
    found: set[tuple[str, str]] = set()
    while new:
        origins = [Provenance.copy_of(*each).copied_from for each in new]
        rows = snapshot.connection.run(cypher("copies"), space=SHARED, origins=origins, most=limits.RESULT_OBJECTS + 1)
        limits.at_most("Copies", len(found) + len(rows), limits.RESULT_OBJECTS, "Find them with Cypher: `copiedFrom`.")
        found.update((row["space"], row["claims"][0]) for row in rows)
        new = {(row["space"], id) for row in rows for id in row["claims"]} - seen
        seen = seen | new
    visible = sorted((space, id) for space, id in found if caller.sees(space))
    hidden = [None for space, _ in found if not caller.sees(space)]
    return [*visible, *hidden]
