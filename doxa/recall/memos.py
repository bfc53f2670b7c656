"""What was written down on purpose, as against the turns and documents that were imported."""

from doxa.core import limits
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.recall.cypher_files import cypher
from doxa.recall.staleness import outdated_in

_SPARE = 100
"""So many more texts are read, to stand in for those that are outdated."""


def memos(snapshot: Snapshot, first: int) -> list[ObservationView]:
    """The latest named notes, and then as many of the latest plain texts of which no claim has ended."""
    limits.check_page(first)
    named, plain = (
        [row["id"] for row in snapshot.run(cypher("memos", memos=kind), limit=limit)]
        for kind, limit in (("named", first), ("plain", first + _SPARE))
    )
    outdated = outdated_in(snapshot, plain)
    return list(filter(None, observations_by_id(snapshot, named + [id for id in plain if id not in outdated][:first])))
