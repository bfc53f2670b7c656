"""The result of a recall."""

from collections.abc import Sequence
from functools import partial

import strawberry

from doxa.recall import prompt
from doxa.recall.candidates import Candidate
from doxa.recall.hit_texts import HitTexts
from doxa.recall.recalled import Recalled
from doxa.recall.several_spaces import joint_answer, ranked_together
from doxa.resolvers.batch import Batch, across, across_optional
from doxa.resolvers.context import Context
from doxa.resolvers.types.claims_and_commits import Claim, claims_of
from doxa.resolvers.types.evidence import observations_of
from doxa.resolvers.types.judgements import Position, position_of
from doxa.resolvers.types.summary import Summary, summaries_of
from doxa.resolvers.types.written_answer import WrittenAnswer, written_answer_of
from doxa.schema.enums import Basis, MemoryKind, Verdict
from doxa.schema.fields import field
from doxa.schema.plain import Interval, Observation, Span
from doxa.schema.recall import Quotation, SignalScore

Hits = Batch[Candidate]


@strawberry.type(description="Exactly one of claim and observation is set.")
class Hit:
    id: strawberry.ID = strawberry.field(description="Of the claim or observation. `expand` gives it in full.")
    space: str
    kind: MemoryKind
    score: float = strawberry.field(description="It orders the hits of one recall, and means nothing between recalls.")
    claim: Claim | None
    stale: bool = strawberry.field(
        description="What it says of the question has ended, been retracted or been replaced."
    )
    superseded_by: Quotation | None = strawberry.field(description="Later text that answers the question otherwise.")
    outdated_spans: list[Span] = strawberry.field(description="The parts of the observation that no longer hold.")
    span: Span | None = strawberry.field(description="The passage of the observation that matched best.")
    texts: strawberry.Private[HitTexts]
    batch: strawberry.Private[Hits]
    index: strawberry.Private[int]

    @field("For a stale hit, the claims that hold now instead.")
    def current(self) -> list[Claim]:
        def load(batch: Hits) -> list[list[Claim]]:
            return across(self.texts.recalled.current(), partial(claims_of, batch.context, batch.snapshot))

        return self.batch.load("current", load)[self.index]

    @field("One line.")
    def summary(self) -> str:
        return self.texts.summary(self.index)

    @strawberry.field
    def observation(self) -> Observation | None:
        def load(batch: Hits) -> list[Observation | None]:
            return across_optional(self.texts.observations(), partial(observations_of, batch.context))

        return self.batch.load("observation", load)[self.index]

    @field("What a summary keeps of the observation. Null if none cites it, or that lacks a word of the question.")
    def gist(self) -> str | None:
        return self.texts.gist(self.index)

    @field("About how many tokens `expand` gives for it.")
    def tokens(self) -> int:
        return prompt.tokens(self.texts.in_full()[self.index])

    @field("Those that add to or take from its score, the largest first.")
    def signals(self) -> list[SignalScore]:
        parts = (
            (signal, value, self.texts.recalled.weights.get(signal, 1))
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


@strawberry.type(description="Hits as a block for a prompt, in which stored text is plainly data.")
class Prompt:
    text: str = strawberry.field(description="Empty if there are no hits, or not even the first fits.")
    tokens: int
    hit_count: int


@strawberry.type(
    description="From claims, or from words that a small local model found in the hits. Only `written` is generated."
)
class Answer:
    space: str = strawberry.field(description="The one that its claims or its quotation are from.")
    text: str = strawberry.field(description="Its first sentence is the answer alone.")
    verdict: Verdict | None = strawberry.field(description="Null if nothing answers the question.")
    basis: Basis | None
    confidence: float = strawberry.field(
        description="How likely it is to be right. A claim's own strength is in `position`."
    )
    quotation: Quotation | None = strawberry.field(description="For an answer from text, where it stands.")
    earlier: list[Quotation] = strawberry.field(description="The answers that it has replaced, the latest first.")
    position: Position | None
    grounds: list[Claim] = strawberry.field(description="The claims that `text` gives as the answer.")
    facts: list[Claim] = strawberry.field(description="The key claims, also of the hits. Each has its evidence.")
    conflicts: list[Claim] = strawberry.field(description="The rivals of the position taken, or a claim in doubt.")
    path: list[Claim] = strawberry.field(description="For a question of several hops, from the entity named.")
    texts: strawberry.Private[HitTexts]
    context: strawberry.Private[Context]

    @field("An answer by the server's language model. Selecting it sends the question and the hits to that model.")
    def written(self) -> WrittenAnswer:
        return written_answer_of(self.context, self.texts)


@strawberry.type
class Recall:
    id: strawberry.ID | None = strawberry.field(description="Of its entry in the log. Null if it leaves no trace.")
    query: str = strawberry.field(
        description="What was searched for. It differs from the question only in a follow-up."
    )
    hits: list[Hit]
    notice: str | None = strawberry.field(description="Why there are no hits.")
    degraded: bool
    degraded_reason: str | None
    period: Interval | None = strawberry.field(description="The time that the question was taken to speak of.")
    truncated: bool = strawberry.field(description="A bound cut short the neighbourhood that `near` names.")
    texts: strawberry.Private[list[HitTexts]]
    """Of each space."""
    has_own: strawberry.Private[bool]
    """Whether the first is the asker's own."""
    context: strawberry.Private[Context]

    @field("The best hits that fit in that many tokens, in full where there is room.")
    def prompt(self, max_tokens: int = 1000) -> Prompt:
        records = {each: each.records() for each in self.texts}

        def forms(hit: Hit) -> list[str]:
            origin = f"[from {hit.space}] " if len(self.texts) > 1 else ""
            return [origin + each for each in records[hit.texts][hit.index]]

        text, count = prompt.block(list(filter(None, map(forms, self.hits))), max_tokens)
        self.context.spend(1, len(text))
        return Prompt(text=text, tokens=prompt.tokens(text), hit_count=count)

    @field("Those that cite a hit, in the order of the best that each cites.")
    def summaries(self) -> list[Summary]:
        found = (summaries_of(self.context, each.recalled.pool.snapshot, each.summaries()) for each in self.texts)
        return [summary for own in found for summary in own if not summary.outdated()]

    @strawberry.field
    def answer(self) -> Answer:
        number, found = joint_answer([each.recalled for each in self.texts], self.has_own)
        context, snapshot = self.context, self.texts[number].recalled.pool.snapshot
        grounds, facts, conflicts, path = across(
            [found.grounds, found.facts, found.conflicts, found.path], partial(claims_of, context, snapshot)
        )
        return Answer(
            space=snapshot.space,
            text=found.text,
            verdict=found.verdict,
            basis=found.basis,
            quotation=found.quotation and Quotation.of(found.quotation),
            earlier=list(map(Quotation.of, found.earlier)),
            confidence=found.confidence,
            position=position_of(context, snapshot, found.position) if found.position else None,
            grounds=grounds,
            facts=facts,
            conflicts=conflicts,
            path=path,
            texts=self.texts[number],
            context=context,
        )


def recall_of(context: Context, recalls: Sequence[Recalled], id: str | None, has_own: bool = True) -> Recall:
    """From one request's results in each of its spaces."""
    texts = [HitTexts(each.pool.snapshot, each) for each in recalls]
    hits, question = [_hits_of(context, each) for each in texts], recalls[0].pool.question
    places = ranked_together(recalls, question.request.first)
    for place in places:
        hits[place.recall][place.hit].score = place.score
    degraded = list(dict.fromkeys(reason for each in recalls for reason in each.degraded))
    notices = dict.fromkeys(filter(None, (each.notice for each in recalls)))
    return Recall(
        id=strawberry.ID(id) if id else None,
        query=question.request.text,
        hits=[hits[place.recall][place.hit] for place in places],
        notice=None if places else min(notices, default=None),
        degraded=bool(degraded),
        degraded_reason=" ".join(degraded) or None,
        period=Interval.of(question.mention.period) if question.mention.period else None,
        truncated=any(each.pool.truncated for each in recalls),
        texts=texts,
        has_own=has_own,
        context=context,
    )


def _hits_of(context: Context, texts: HitTexts) -> list[Hit]:
    found, snapshot = texts.recalled.hits, texts.recalled.pool.snapshot
    batch = Batch(context, snapshot, found)
    claims = across_optional([each.claim for each in found], partial(claims_of, context, snapshot))
    return [
        Hit(
            id=strawberry.ID(each.id),
            space=snapshot.space,
            kind=MemoryKind.CLAIM if each.claim else MemoryKind.OBSERVATION,
            score=each.score,
            claim=claims[index],
            stale=each.stale,
            superseded_by=each.superseded_by and Quotation.of(each.superseded_by),
            outdated_spans=[Span(start=start, end=end) for start, end in sorted(set(each.outdated_spans))],
            span=Span(start=each.best.start or 0, end=each.best.end) if each.best and each.best.end else None,
            texts=texts,
            batch=batch,
            index=index,
        )
        for index, each in enumerate(found)
    ]
