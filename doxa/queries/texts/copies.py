"""The copies that other spaces have of what an erasure took. An erasure stays within its own space."""

from doxa.core import limits
from doxa.core.access import Scope
from doxa.core.timeline.statements import Provenance
from doxa.queries.files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.store.database import SHARED


def copies_of_erased(snapshot: Snapshot, revision: int) -> list[tuple[str, str] | None]:
    """Each as its space and claim, with the copies of copies. None for one in a space that the caller may not see."""
    caller = snapshot.connection.caller
    caller.require(Scope.ADMIN, "Listing the copies of what was erased")
    erased = snapshot.run(cypher("erased_claims"), erasure=revision)
    seen = new = {(snapshot.space, id) for (ids,) in erased for id in ids}
    found: set[tuple[str, str]] = set()
    while new:
        origins = [Provenance.copy_of(*each).copied_from for each in new]
        rows = snapshot.connection.run(cypher("copies"), space=SHARED, origins=origins, most=limits.RESULT_OBJECTS + 1)
        limits.at_most("Copies", len(found) + len(rows), limits.RESULT_OBJECTS, "Find them with Cypher: `copiedFrom`.")
        found.update((space, holders[0]) for space, holders in rows)
        new = {(space, id) for space, holders in rows for id in holders} - seen
        seen = seen | new
    visible = sorted(each for each in found if caller.sees(each[0]))
    return [*visible, *[None] * (len(found) - len(visible))]
