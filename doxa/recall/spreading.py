"""Activation spreading from the entities named and the best hits: along claims, evidence and neighbouring turns."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest

from doxa.queries.views import ClaimView
from doxa.recall.candidates import Candidate, Pool
from doxa.recall.files import cypher
from doxa.recall.matching import Matching

_SEED_CLAIMS, _SEED_TURNS, _SEED_EVIDENCE, _BEAM, _EVIDENCE = 2, 30, 10, 3, 5
_AT_ENTITY = (24, 8)
"""How many claims it takes from an entity that is named, and from one that it reaches."""
_HOP = 0.5
_TO_ANSWER, _TO_LATER, _TO_EARLIER = 1, (0.2, 0.45), (0.3, 0.25)
"""What a turn passes to the next if it asks something, else to the two after it, and to the two before it."""


def combine(paths: Iterable[float]) -> float:
    """Each further path counts a quarter of the last, so no number of weak paths adds more than a third."""
    return min(1, sum(path / 4**rank for rank, path in enumerate(sorted(paths, reverse=True))))


class Spreading:
    def __init__(self, pool: Pool, matching: Matching) -> None:
        self._pool, self._matching = pool, matching
        self.paths: dict[str, list[float]] = defaultdict(list)
        self.around: dict[str, dict[int, str]] = defaultdict(dict)
        """The turns near each turn, by how many places later they are."""

    def run(self) -> None:
        pool = self._pool
        if pool.claims:
            self._along_claims()
        if pool.observations:
            self._along_turns()
        if pool.claims and pool.observations:
            self._along_evidence()

    def passes(self, claim: ClaimView) -> bool:
        """Nothing spreads through a claim that had been superseded by the time that the question is about."""
        about = self._pool.question.about
        return claim.successor is None or about is None or claim.period.end > about

    def _best(self, count: int, candidates: Iterable[Candidate]) -> list[Candidate]:
        text = self._matching.text
        return nlargest(count, (each for each in candidates if text(each)), key=lambda each: (text(each), each.id))

    def _along_claims(self) -> None:
        pool, text = self._pool, self._matching.text
        reached: dict[str, dict[str, float]] = {id: {"": 1} for id in pool.question.entities}
        """For each entity, its activation by way of each claim."""

        def leave(claim: ClaimView, activation: float) -> None:
            for end in filter(None, (claim.head, claim.tail)) if self.passes(claim) else ():
                if end.id not in done:
                    reached.setdefault(end.id, {})[claim.id] = activation

        done: set[str] = set(reached)
        frontier = list(reached)
        if not frontier:
            for each in self._best(_SEED_CLAIMS, (each for each in pool.found.values() if each.claim)):
                if each.claim:
                    leave(each.claim, _HOP * text(each))
            frontier = list(reached)
        for breadth in _AT_ENTITY[not pool.question.entities :]:
            frontier = frontier or nlargest(
                _BEAM, reached.keys() - done, key=lambda id: (combine(reached[id].values()), id)
            )
            done.update(frontier)
            self._matching.score(pool.by_entities(frontier, breadth))
            for each in pool.found.values():
                for end in (each.claim.head, each.claim.tail) if each.claim else ():
                    if each.claim and end and end.id in frontier:
                        activation = combine(own for claim, own in reached[end.id].items() if claim != each.id)
                        leave(each.claim, _HOP * activation * (1 + text(each)) / 2)
            frontier = []
        for each in pool.found.values():
            for id in {end.id for end in (each.claim.head, each.claim.tail) if end} if each.claim else ():
                self.paths[each.id] += (own for claim, own in reached.get(id, {}).items() if claim != each.id)

    def _along_turns(self) -> None:
        pool = self._pool
        seeds = self._best(_SEED_TURNS, (each for each in pool.found.values() if each.turn and each.turn.session))
        turns = [(each.id, each.turn.session, each.turn.position) for each in seeds if each.turn]
        for id, earlier, later in pool.snapshot.run(cypher("turns"), turns=turns, reach=2) if turns else ():
            row = [*reversed(earlier), id, *later]
            for at, one in enumerate(row):
                self.around[one].update(
                    (other - at, row[other]) for other in range(len(row)) if 0 < abs(other - at) <= 2
                )
        pool.by_ids(self.around)
        self._matching.score(pool.found.values())
        for id, near in self.around.items():
            for offset, other in near.items():
                if giver := pool.found.get(other):
                    share = (_TO_LATER if offset < 0 else _TO_EARLIER)[abs(offset) - 1]
                    asks = offset == -1 and giver.best and giver.best.asks
                    self.paths[id].append(self._matching.text(giver) * (_TO_ANSWER if asks else share))

    def _along_evidence(self) -> None:
        pool = self._pool
        linked = (
            each
            for each in pool.found.values()
            if (self.passes(each.claim) if each.claim else each.turn and each.turn.has_claims)
        )
        seeds = {each.id: self._matching.text(each) for each in self._best(_SEED_EVIDENCE, linked)}
        pairs = pool.snapshot.run(cypher("evidence_links"), ids=list(seeds), limit=_EVIDENCE) if seeds else []
        pool.by_ids([id for pair in pairs for id in pair])
        self._matching.score(pool.found.values())
        for pair in pairs:
            for one, other in (pair, pair[::-1]):
                if one in seeds:
                    self.paths[other].append(_HOP * seeds[one])
