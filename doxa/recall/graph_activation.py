"""Activation spreading from the entities named and the best hits: along claims, evidence and neighbouring turns."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest
from typing import NamedTuple

from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.recall.candidates import Candidate, CandidatePool
from doxa.recall.cypher_files import cypher
from doxa.recall.text_match import TextMatch
from doxa.store.rows import rows_as

_SEED_CLAIMS, _SEED_TURNS, _SEED_EVIDENCE = 2, 30, 10
"""From how many of the best candidates it spreads along claims, along turns and along evidence."""
_BEAM = 3
"""How many of the entities that it reaches are expanded."""
_EVIDENCE = 5
"""How many links of evidence it follows from one candidate."""
_AT_NAMED_ENTITY, _AT_REACHED_ENTITY = 24, 8
"""How many claims it takes from an entity."""
_HOP = 0.5
"""The share of its activation that a claim or a link of evidence passes on."""
_FROM_TURN = {-2: 0.45, -1: 0.2, 1: 0.3, 2: 0.25}
"""The share that a turn gets from another, by how many places later that one is."""
_FROM_QUESTION = 1
"""The share that it gets instead from the turn just before it, if that one asks something."""
_TURNS_APART = 2


class EvidenceLink(NamedTuple):
    claim: str
    observation: str


def evidence_links(snapshot: Snapshot, ids: list[str], limit: int) -> list[EvidenceLink]:
    """Up to `limit` for each of these claims and observations."""
    return rows_as(EvidenceLink, snapshot.run(cypher("evidence_links"), ids=ids, limit=limit)) if ids else []


def combined_activation(paths: Iterable[float]) -> float:
    """If several paths reach a candidate, the best counts in full, the second a quarter, the third a sixteenth.

    So no number of weaker paths adds more than a third to the best.
    """
    return min(1, sum(path / 4**rank for rank, path in enumerate(sorted(paths, reverse=True))))


class GraphActivation:
    def __init__(self, pool: CandidatePool, text_match: TextMatch) -> None:
        self._pool, self._text_match = pool, text_match
        self.paths: dict[str, list[float]] = defaultdict(list)
        """For each candidate, the activation that each path brings to it."""
        self.nearby_turns: dict[str, dict[int, str]] = defaultdict(dict)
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
        text = self._text_match.text
        return nlargest(count, (each for each in candidates if text(each)), key=lambda each: (text(each), each.id))

    def _along_claims(self) -> None:
        """Starts at the entities named, or if there are none, at those of the best claims."""
        pool, text = self._pool, self._text_match.text
        named = list(pool.question.entities)
        reached: dict[str, dict[str, float]] = {id: {"": 1} for id in named}
        """For each entity, its activation by way of each claim."""
        expanded = set(named)

        def arriving(entity: str, claim: ClaimView) -> list[float]:
            """What reaches an entity by other ways than this claim."""
            return [activation for way, activation in reached.get(entity, {}).items() if way != claim.id]

        def pass_on(claim: ClaimView, activation: float) -> None:
            if self.passes(claim):
                for entity in claim.entities():
                    if entity.id not in expanded:
                        reached.setdefault(entity.id, {})[claim.id] = activation

        def expand(frontier: list[str], claims_each: int) -> None:
            expanded.update(frontier)
            self._text_match.score(pool.by_entities(frontier, claims_each))
            for candidate, claim in self._found_claims():
                for entity in claim.entities():
                    if entity.id in frontier:
                        pass_on(
                            claim, _HOP * combined_activation(arriving(entity.id, claim)) * (1 + text(candidate)) / 2
                        )

        if named:
            expand(named, _AT_NAMED_ENTITY)
            frontier = nlargest(
                _BEAM, reached.keys() - expanded, key=lambda id: (combined_activation(reached[id].values()), id)
            )
        else:
            claims = dict(self._found_claims())
            for seed in self._best(_SEED_CLAIMS, claims):
                pass_on(claims[seed], _HOP * text(seed))
            frontier = list(reached)
        expand(frontier, _AT_REACHED_ENTITY)
        for _, claim in self._found_claims():
            for id in {entity.id for entity in claim.entities()}:
                self.paths[claim.id] += arriving(id, claim)

    def _found_claims(self) -> list[tuple[Candidate, ClaimView]]:
        return [(each, each.claim) for each in self._pool.found.values() if each.claim]

    def _along_turns(self) -> None:
        pool = self._pool
        seeds = self._best(_SEED_TURNS, (each for each in pool.found.values() if each.turn and each.turn.session))
        turns = [
            {"id": each.id, "session": each.turn.session, "position": each.turn.position} for each in seeds if each.turn
        ]
        rows = pool.snapshot.run(cypher("turns"), turns=turns, reach=_TURNS_APART) if turns else []
        for row in rows:
            in_order = [*reversed(row["earlier"]), row["id"], *row["later"]]
            for at, one in enumerate(in_order):
                offsets = enumerate(in_order, start=-at)
                self.nearby_turns[one].update((offset, id) for offset, id in offsets if 0 < abs(offset) <= _TURNS_APART)
        pool.by_ids(self.nearby_turns)
        self._text_match.score(pool.found.values())
        for id, near in self.nearby_turns.items():
            for offset, other in near.items():
                if giver := pool.found.get(other):
                    answers_it = offset == -1 and giver.best and giver.best.asks
                    share = _FROM_QUESTION if answers_it else _FROM_TURN[offset]
                    self.paths[id].append(self._text_match.text(giver) * share)

    def _along_evidence(self) -> None:
        pool = self._pool
        linked = filter(self._has_evidence_links, pool.found.values())
        seeds = {each.id: self._text_match.text(each) for each in self._best(_SEED_EVIDENCE, linked)}
        links = evidence_links(pool.snapshot, list(seeds), _EVIDENCE)
        pool.by_ids([id for link in links for id in (link.claim, link.observation)])
        self._text_match.score(pool.found.values())
        for link in links:
            if link.claim in seeds:
                self.paths[link.observation].append(_HOP * seeds[link.claim])
            if link.observation in seeds:
                self.paths[link.claim].append(_HOP * seeds[link.observation])

    def _has_evidence_links(self, candidate: Candidate) -> bool:
        if candidate.claim:
            return self.passes(candidate.claim)
        return bool(candidate.turn and candidate.turn.has_claims)
