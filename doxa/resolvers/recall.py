"""The result of a recall."""

from collections.abc import Sequence
from functools import partial

import strawberry

from doxa.core.ids import Kind, is_id
from doxa.queries import details, phrases
from doxa.queries.observations import ObservationView, observations_by_id
from doxa.queries.remarks import SummaryView
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.recall import gists, prompt
from doxa.recall.answer import answer
from doxa.recall.candidates import Candidate
from doxa.recall.engine import Recalled
from doxa.resolvers.batch import Batch, across, across_optional
from doxa.resolvers.claim import Claim, claims_of
from doxa.resolvers.context import Context
from doxa.resolvers.evidence import observations_of
from doxa.resolvers.judgements import Position, position_of
from doxa.resolvers.summary import Summary, summaries_of
from doxa.schema.enums import MemoryKind, Verdict
from doxa.schema.fields import field
from doxa.schema.plain import Interval, Observation, Span
from doxa.schema.recall import SignalScore

_EVIDENCE_IN_FULL = 20

Hits = Batch[Candidate]


@strawberry.type(description="Exactly one of claim and observation is set.")
class Hit:
    id: strawberry.ID = strawberry.field(description="Of the claim or observation. `expand` gives it in full.")
    kind: MemoryKind
    score: float = strawberry.field(description="It orders the hits of one recall, and means nothing between recalls.")
    claim: Claim | None
    stale: bool = strawberry.field(description="It has ended or been retracted, or something that it said has.")
    current: list[Claim] = strawberry.field(description="For a stale hit, what holds now instead.")
    span: Span | None = strawberry.field(description="The passage of the observation that matched best.")
    recalled: strawberry.Private[Recalled]
    batch: strawberry.Private[Hits]
    index: strawberry.Private[int]

    @field("One line.")
    def summary(self) -> str:
        return _summary(self.recalled, self.batch, self.index)

    @strawberry.field
    def observation(self) -> Observation | None:
        def load(batch: Hits) -> list[Observation | None]:
            return across_optional(_observations(batch), partial(observations_of, batch.context))

        return self.batch.load("observation", load)[self.index]

    @field("What a summary keeps of the observation. Null if none cites it, or that lacks a word of the question.")
    def gist(self) -> str | None:
        return _gist(self.recalled, self.batch, self.index)

    @field("About how many tokens `expand` gives for it.")
    def tokens(self) -> int:
        return prompt.tokens(_in_full(self.batch)[self.index])

    @field("Those that add to or take from its score, the largest first.")
    def signals(self) -> list[SignalScore]:
        parts = (
            (signal, value, self.recalled.weights.get(signal, 1))
            for signal, value in self.batch.items[self.index].signals.items()
        )
        found = [
            SignalScore(
                signal=signal, value=round(float(value), 6), weight=weight, contribution=round(value * weight, 6)
            )
            for signal, value, weight in parts
            if value and weight
        ]
        return sorted(found, key=lambda each: -abs(each.contribution))


def _observations(batch: Hits) -> Sequence[ObservationView | None]:
    return batch.load(
        "views", lambda own: observations_by_id(own.snapshot, [each.turn and each.id for each in own.items])
    )


def _summary(recalled: Recalled, batch: Hits, index: int) -> str:
    hit = batch.items[index]
    if hit.claim:
        return prompt.claim_summary(hit.claim)
    view = _observations(batch)[index]
    span = (hit.best.start or 0, hit.best.end or 0) if hit.best else (0, prompt.SUMMARY_CHARS)
    return prompt.observation_summary(view, span, recalled.pool.question.rarity) if view else ""


def _summaries(recalled: Recalled, batch: Hits) -> Sequence[SummaryView]:
    return batch.load("summaries", lambda _: gists.summaries_of(recalled))


def _gist(recalled: Recalled, batch: Hits, index: int) -> str | None:
    view = _observations(batch)[index]
    return gists.gist_of(view, _summaries(recalled, batch), recalled.pool.question.rarity.keys()) if view else None


def _in_full(batch: Hits) -> Sequence[str]:
    def load(own: Hits) -> list[str]:
        claims = across_optional([each.claim for each in own.items], partial(_claims_in_full, own.snapshot))
        return [
            claim or (prompt.observation_in_full(view) if view else "")
            for claim, view in zip(claims, _observations(own), strict=True)
        ]

    return batch.load("full", load)


def _claims_in_full(snapshot: Snapshot, claims: list[ClaimView]) -> list[str]:
    evidence = details.evidence(snapshot, claims, _EVIDENCE_IN_FULL, 0) if claims else []
    return [prompt.claim_in_full(*each) for each in zip(claims, evidence, strict=True)]


def expand(context: Context, snapshot: Snapshot, id: str) -> str | None:
    if is_id(id, Kind.OBSERVATION):
        (view,) = observations_by_id(snapshot, [id])
        context.spend(1, len(view.text) if view else 0)
        return prompt.observation_in_full(view) if view else None
    found = details.known_claims(snapshot, [id]) if is_id(id, Kind.CLAIM) else {}
    return next(iter(_claims_in_full(snapshot, list(found.values()))), None)


@strawberry.type(description="Hits as a block for a prompt, in which stored text is plainly data.")
class Prompt:
    text: str = strawberry.field(description="Empty if there are no hits, or not even the first fits.")
    tokens: int
    hit_count: int


@strawberry.type(description="Put together from claims, with no language model.")
class Answer:
    text: str
    verdict: Verdict | None = strawberry.field(description="Null if no claim answers the question.")
    confidence: float = strawberry.field(description="The strength of the weakest claim that it rests on.")
    position: Position | None
    facts: list[Claim] = strawberry.field(description="The key claims. Each has its evidence.")
    conflicts: list[Claim] = strawberry.field(description="The rivals of the position taken.")
    path: list[Claim] = strawberry.field(description="For a question of several hops, from the entity named.")


@strawberry.type
class Recall:
    id: strawberry.ID | None = strawberry.field(description="Of its entry in the log. Null if it leaves no trace.")
    hits: list[Hit]
    notice: str | None = strawberry.field(description="Why there are no hits.")
    degraded: bool
    degraded_reason: str | None
    period: Interval | None = strawberry.field(description="The time that the question was taken to speak of.")
    truncated: bool = strawberry.field(description="A bound cut short the neighbourhood that `near` names.")
    recalled: strawberry.Private[Recalled]
    batch: strawberry.Private[Hits]

    @field("The best hits that fit in that many tokens, in full where there is room.")
    def prompt(self, max_tokens: int = 1000) -> Prompt:
        text, count = prompt.block(list(filter(None, map(self._forms, range(len(self.hits))))), max_tokens)
        self.batch.context.spend(1, len(text))
        return Prompt(text=text, tokens=prompt.tokens(text), hit_count=count)

    def _forms(self, index: int) -> list[dict[str, object]]:
        """None for what must not reach a model."""
        hit, view = self.batch.items[index], _observations(self.batch)[index]
        if (view and view.quarantined) or (hit.claim and prompt.unfit(hit.claim, phrases.summary(hit.claim))):
            return []
        short: dict[str, object] = {"id": hit.id, "text": _summary(self.recalled, self.batch, index)}
        if view and (gist := _gist(self.recalled, self.batch, index)):
            short["text"] = min(str(short["text"]), prompt.observation_lead(view) + gist, key=len)
        short |= {"status": hit.claim and hit.claim.status.name, "stale": hit.stale}
        short["now"] = [prompt.claim_summary(each) for each in hit.current[:3]]
        return [short, short | {"text": prompt.observation_lead(view) + view.text}] if view else [short]

    @field("Those that cite a hit, in the order of the best that each cites.")
    def summaries(self) -> list[Summary]:
        found = summaries_of(self.batch.context, self.batch.snapshot, _summaries(self.recalled, self.batch))
        return [each for each in found if not each.outdated()]

    @strawberry.field
    def answer(self) -> Answer:
        context, snapshot, found = self.batch.context, self.batch.snapshot, answer(self.recalled)
        facts, conflicts, path = across(
            [found.facts, found.conflicts, found.path], partial(claims_of, context, snapshot)
        )
        return Answer(
            text=found.text,
            verdict=found.position.verdict if found.position else None,
            confidence=found.confidence,
            position=position_of(context, snapshot, found.position) if found.position else None,
            facts=facts,
            conflicts=conflicts,
            path=path,
        )


def recall_of(context: Context, snapshot: Snapshot, recalled: Recalled, id: str | None) -> Recall:
    found, convert = recalled.hits, partial(claims_of, context, snapshot)
    batch = Batch(context, snapshot, found)
    claims, current = (
        across_optional([each.claim for each in found], convert),
        across([each.current for each in found], convert),
    )
    hits = [
        Hit(
            id=strawberry.ID(each.id),
            kind=MemoryKind.CLAIM if each.claim else MemoryKind.OBSERVATION,
            score=each.score,
            claim=claims[index],
            stale=each.stale,
            current=current[index],
            span=Span(start=each.best.start or 0, end=each.best.end) if each.best and each.best.end else None,
            recalled=recalled,
            batch=batch,
            index=index,
        )
        for index, each in enumerate(found)
    ]
    period = recalled.pool.question.mention.period
    return Recall(
        id=strawberry.ID(id) if id else None,
        hits=hits,
        notice=recalled.notice,
        degraded=bool(recalled.degraded),
        degraded_reason=" ".join(recalled.degraded) or None,
        period=Interval.of(period) if period else None,
        truncated=recalled.pool.truncated,
        recalled=recalled,
        batch=batch,
    )
