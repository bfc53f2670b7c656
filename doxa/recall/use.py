"""How use, time and centrality bear on each memory."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from doxa.core import forgetting_curve
from doxa.core.time import BEGINNING, Instant
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.recall.cypher_files import cypher
from doxa.store.codec import read_time


class Use(NamedTuple):
    uses: int = 0
    last: Instant | None = None
    centrality: float = 0

    def salience(self, now: Instant) -> float:
        return forgetting_curve.salience(self.uses, now - (self.last or now), self.centrality)

    @property
    def half_life(self) -> float:
        return forgetting_curve.half_life(self.uses, self.centrality)

    def renewed(self, stated: Instant) -> Instant:
        return max(stated, self.last or BEGINNING)

    def retention(self, stated: Instant, now: Instant) -> float:
        return forgetting_curve.retention(now - self.renewed(stated), self.half_life)


def use_of(
    snapshot: Snapshot, memories: Sequence[tuple[str, ClaimView | None]], central: Mapping[str, float], asked: str = ""
) -> dict[str, Use]:
    """`asked` is the hash of a question whose own recalls do not count. A claim is as central as its lesser end."""
    if not memories:
        return {}
    found = {}
    for id, claim in memories:
        centrality = min(central.get(entity.id, 0) for entity in claim.entities()) if claim else 0
        found[id] = Use(centrality=centrality)
    for row in snapshot.run(cypher("usage"), ids=list(found), hash=asked):
        uses = forgetting_curve.uses(row["questions"], row["feedback"])
        last = read_time(row["lastRecalledAt"]) if row["lastRecalledAt"] else None
        found[row["id"]] = found[row["id"]]._replace(uses=uses, last=last)
    return found
