"""Replays the recalls that have feedback, to judge a run's changes and to find better weights."""

from collections.abc import Iterator, Sequence
from math import log2
from statistics import fmean
from typing import NamedTuple

from doxa.consolidation.files import cypher
from doxa.consolidation.run_context import RunContext
from doxa.core.proposals import Proposal, Step, Tune
from doxa.core.time import Instant
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.remarks import WEIGHTS
from doxa.recall.engine import Engine, Recalled
from doxa.recall.profiles import Signal, Weights
from doxa.recall.question import Ask
from doxa.store.codec import read_time

REPLAYED, LEARNED_FROM, FEWEST = 50, 200, 20
_HITS, _CANDIDATES = 10, 30
_GAIN, _FACTORS, _PASSES = 0.02, (0.5, 2, 0.25, 4), 2
_FIXED = (Signal.SALIENCE, Signal.RERANK, Signal.AGENT)
"""Salience knows the feedback already, and a replay has neither of the others."""


class Judged(NamedTuple):
    query: str
    at: Instant
    helpful: list[str]
    unhelpful: list[str]
    revision: int

    def quality(self, hits: Sequence[str]) -> float:
        """From -1 to 1: what helped counts for its rank among the first ten, and what did not counts against."""
        worth = {id: 1 / log2(rank + 2) for rank, id in enumerate(hits[:_HITS])}
        gained = sum(worth.get(id, 0) for id in self.helpful) - sum(worth.get(id, 0) for id in self.unhelpful)
        return gained / (len(self.helpful) + len(self.unhelpful))

    def replay(self, engine: Engine, snapshot: Snapshot, first: int = _HITS) -> Recalled:
        return engine.recall(snapshot, Ask(self.query, first=first, asked_at=self.at))


def judged(snapshot: Snapshot, first: int) -> list[Judged]:
    return [Judged(query, read_time(at), *rest) for query, at, *rest in snapshot.run(cypher("judged"), first=first)]


def quality(engine: Engine, snapshot: Snapshot, cases: Sequence[Judged]) -> float:
    return round(fmean(each.quality([hit.id for hit in each.replay(engine, snapshot).hits]) for each in cases), 6)


def tune(context: RunContext) -> Iterator[Proposal]:
    """It scales one weight at a time on half of the recalls, and proposes what also helps the other half."""
    context.engine.recall_log.flush()
    cases = judged(context.snapshot, LEARNED_FROM)
    if sum(each.revision > context.watermark.get("revision", 0) for each in cases) < FEWEST:
        context.notes += [f"It waits for feedback on {FEWEST} more recalls."] * bool(cases)
        return
    context.watermark["revision"], context.read = context.snapshot.revision, len(cases)
    replays = [each.replay(context.engine, context.snapshot, _CANDIDATES) for each in cases]
    pairs = [(case, [(hit.id, hit.signals) for hit in each.hits]) for case, each in zip(cases, replays, strict=True)]

    def score(weights: Weights, half: int) -> float:
        def total(hit: tuple[str, dict[Signal, float]]) -> float:
            return -sum(weights.get(signal, 1) * value for signal, value in hit[1].items())

        return fmean(case.quality([id for id, _ in sorted(hits, key=total)]) for case, hits in pairs[half::2])

    best = present = replays[0].weights
    for signal in [each for each in present if each not in _FIXED] * _PASSES:
        context.connection.pace()
        tried = (best | {signal: round(best[signal] * factor, 4)} for factor in _FACTORS)
        best = max(best, *tried, key=lambda each: round(score(each, 0), 3))
    if (gain := score(best, 1) - score(present, 1)) >= _GAIN:
        changed = ", ".join(f"{each.name} {weight:g}" for each, weight in best.items() if weight != present[each])
        values = {each.name: weight for each, weight in best.items()}
        yield Proposal(Step.TUNE, Tune(WEIGHTS, values), f"Weigh {changed}, which gains {gain:.3f} on other recalls")
