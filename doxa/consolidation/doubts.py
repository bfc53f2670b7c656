"""Claims that a recall found later text to contradict. A read never commits, so they reach a reviewer from its log."""

from collections.abc import Iterator

from doxa.consolidation.belief_steps import claim_versions
from doxa.consolidation.compaction import fit_to_quote
from doxa.consolidation.run_context import RunContext
from doxa.core.proposals import PLAUSIBLE, Proposal, Quote, Rebut, Step
from doxa.queries import claim_text
from doxa.queries.claims.details import known_claims
from doxa.queries.filters import BELIEVED
from doxa.recall import log

_RECALLS = 5_000


def queue_doubts(context: RunContext) -> Iterator[Proposal]:
    """Each pair is proposed once, however many recalls found it, and only while the claim still holds."""
    snapshot = context.snapshot
    context.resources.recall_log.flush()
    if not (recent := log.recalls_after(snapshot, context.watermark.get("recall", ""), _RECALLS)):
        return
    context.watermark["recall"], context.more = recent[-1].id, len(recent) == _RECALLS
    doubts = {(each.doubt.claim, each.doubt.by): each.doubt for each in recent if each.doubt}.values()
    context.read = len(doubts)
    claims = known_claims(snapshot, {each.claim for each in doubts})
    observations = fit_to_quote(context, {each.by for each in doubts})
    for doubt in doubts:
        claim, said = claims.get(doubt.claim), observations.get(doubt.by)
        if claim and said and claim.status in BELIEVED and claim.period.end > snapshot.now:
            quote = Quote(said.id, doubt.start, said.text[doubt.start : doubt.end])
            yield Proposal(
                Step.DOUBTS,
                Rebut(claim.id, said.id),
                f"Rebut \u201c{claim_text.wording(claim)}\u201d by the later \u201c{quote.text}\u201d",
                max(PLAUSIBLE, doubt.confidence),
                quotes=(quote,),
                claims=claim_versions(claim),
            )
