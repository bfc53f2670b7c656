"""Replays the recalls that have feedback, to judge a run's changes and to find better weights."""

from collections.abc import Iterator, Sequence
from math import log2
from statistics import fmean
from typing import NamedTuple

from doxa.consolidation.cypher_files import cypher
from doxa.consolidation.run_context import RunContext
from doxa.core.proposals import Proposal, Step, Tune
from doxa.core.time import Instant
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.remarks import WEIGHTS
from doxa.recall.candidates import Candidate
from doxa.recall.question import RecallRequest
from doxa.recall.recalled import Recalled
from doxa.recall.recaller import Recaller
from doxa.recall.signal_weights import Signal, Weights
from doxa.store.codec import read_time

REPLAYED, LEARNED_FROM, FEWEST = 50, 200, 20
_HITS, _CANDIDATES = 10, 30
_GAIN, _FACTORS, _PASSES = 0.02, (0.5, 2, 0.25, 4), 2
_FIXED = (Signal.SALIENCE, Signal.RERANK, Signal.AGENT)
"""Salience knows the feedback already, and a replay has neither of the others."""


class RatedRecall(NamedTuple):
    """A logged recall, with the hits that callers found helpful and unhelpful."""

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

    def replay(self, recaller: Recaller, snapshot: Snapshot, first: int = _HITS) -> Recalled:
        return recaller.recall(snapshot, RecallRequest(self.query, first=first, asked_at=self.at, read=False))


def rated_recalls(snapshot: Snapshot, first: int) -> list[RatedRecall]:
    """The latest ones."""
    return [
        RatedRecall(row["query"], read_time(row["at"]), row["helpful"], row["unhelpful"], row["revision"])
        for row in snapshot.run(cypher("rated_recalls"), first=first)
    ]


def quality(recaller: Recaller, snapshot: Snapshot, cases: Sequence[RatedRecall]) -> float:
    """The mean quality of these recalls, if they were asked again of this snapshot."""
    qualities = []
    for case in cases:
        hits = case.replay(recaller, snapshot).hits
        qualities.append(case.quality([hit.id for hit in hits]))
    return round(fmean(qualities), 6)


def tune(context: RunContext) -> Iterator[Proposal]:
    """It scales one weight at a time on half of the recalls, and proposes what also helps the other half."""
    context.resources.recall_log.flush()
    cases = rated_recalls(context.snapshot, LEARNED_FROM)
    if sum(each.revision > context.watermark.get("revision", 0) for each in cases) < FEWEST:
        if cases:
            context.notes.append(f"It waits for feedback on {FEWEST} more recalls.")
        return
    context.watermark["revision"], context.read = context.snapshot.revision, len(cases)
    replays = [each.replay(context.resources.recaller, context.snapshot, _CANDIDATES) for each in cases]
    replayed = [(case, each.hits) for case, each in zip(cases, replays, strict=True)]
    training, held_out = replayed[::2], replayed[1::2]

    best = present = replays[0].weights
    tunable = [each for each in present if each not in _FIXED]
    for _ in range(_PASSES):
        for signal in tunable:
            context.connection.pace()
            tried = (best | {signal: round(best[signal] * factor, 4)} for factor in _FACTORS)
            best = max(best, *tried, key=lambda each: round(_quality_with(each, training), 3))
    gain = _quality_with(best, held_out) - _quality_with(present, held_out)
    if gain >= _GAIN:
        changed = ", ".join(f"{each.name} {weight:g}" for each, weight in best.items() if weight != present[each])
        values = {each.name: weight for each, weight in best.items()}
        yield Proposal(Step.TUNE, Tune(WEIGHTS, values), f"Weigh {changed}, which gains {gain:.3f} on other recalls")


def _quality_with(weights: Weights, replayed: Sequence[tuple[RatedRecall, list[Candidate]]]) -> float:
    """The mean quality of these recalls, if their candidates were ranked by these weights."""

    def score(hit: Candidate) -> float:
        return sum(weights.get(signal, 1) * value for signal, value in hit.signals.items())

    return fmean(case.quality([hit.id for hit in sorted(hits, key=score, reverse=True)]) for case, hits in replayed)
