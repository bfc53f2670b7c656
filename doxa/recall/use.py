"""How use, time and centrality bear on each memory."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from doxa.core import forgetting_curve
from doxa.core.time import BEGINNING, Instant
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.recall.files import cypher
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
    found = {
        id: Use(centrality=min(central.get(end.id, 0) for end in (claim.head, claim.tail) if end) if claim else 0)
        for id, claim in memories
    }
    for id, questions, feedback, last in snapshot.run(cypher("usage"), ids=list(found), hash=asked) if found else ():
        found[id] = found[id]._replace(uses=forgetting_curve.uses(questions, feedback), last=last and read_time(last))
    return found
