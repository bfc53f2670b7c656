"""Claims that a recall found later text to contradict. A read never commits, so they reach a reviewer from its log."""

from collections.abc import Collection, Iterator

from doxa.consolidation.belief_steps import claim_versions
from doxa.consolidation.compaction import fit_to_quote
from doxa.consolidation.run_context import RunContext
from doxa.core.proposals import PLAUSIBLE, Proposal, Quote, Rebut, Step
from doxa.queries import claim_text
from doxa.queries.claims.details import known_claims
from doxa.queries.filters import BELIEVED
from doxa.recall import log
from doxa.recall.known_doubts import known_doubts

_RECALLS = 5_000


def queue_doubts(context: RunContext) -> Iterator[Proposal]:
    context.resources.recall_log.flush()
    if not (recent := log.recalls_after(context.snapshot, context.watermark.get("recall", ""), _RECALLS)):
        return
    context.watermark["recall"], context.more = recent[-1].id, len(recent) == _RECALLS
    doubts = {(each.doubt.claim, each.doubt.by): each.doubt for each in recent if each.doubt}.values()
    context.read = len(doubts)
    yield from rebuttals(context, Step.DOUBTS, doubts)


def rebuttals(context: RunContext, step: Step, doubts: Collection[log.LoggedDoubt]) -> Iterator[Proposal]:
    """Only for a claim that still holds, and is not known to be in doubt. The validator lets each pair through once."""
    snapshot = context.snapshot
    claims = known_claims(snapshot, {each.claim for each in doubts})
    observations = fit_to_quote(context, {each.by for each in doubts})
    known = known_doubts(snapshot, list(claims.values()), snapshot.now)
    for doubt in doubts:
        claim, said = claims.get(doubt.claim), observations.get(doubt.by)
        if claim and said and claim.status in BELIEVED and claim.period.end > snapshot.now and claim.id not in known:
            quote = Quote(said.id, doubt.start, said.text[doubt.start : doubt.end])
            yield Proposal(
                step,
                Rebut(claim.id, said.id),
                f"Rebut \u201c{claim_text.wording(claim)}\u201d by the later \u201c{quote.text}\u201d",
                max(PLAUSIBLE, doubt.confidence),
                quotes=(quote,),
                claims=claim_versions(claim),
            )
