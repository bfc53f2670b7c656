"""CANONIZE: asks a reviewer to canonize the few claims that deserve it most."""

from collections.abc import Iterator, Sequence

from doxa.consolidation.belief_steps import claim_versions
from doxa.consolidation.run_context import WINDOW, RunContext
from doxa.consolidation.testimony import proposed_before, testimonies
from doxa.core.belief.canon import Rule
from doxa.core.belief.reconciliation import Testimony, last_said
from doxa.core.planner.status import Status
from doxa.core.proposals import PLAUSIBLE, Canonize, Proposal, Step
from doxa.core.time import DAY, Instant
from doxa.queries import claim_text
from doxa.queries.belief.canon import rule_checks
from doxa.queries.belief.strength import beliefs
from doxa.queries.claims.details import histories, known_claims
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView

CHANGES_FOR_A_PROPOSAL, MOST_SAVED = 1_000, 3
"""It earns one proposal for each so many claims that change, and saves up no more than so many."""
NAMED = 100
"""The most that it proposes in a run that names it."""
_SOURCES, _STRENGTH, _CONFIRMED_AFTER = 4, 0.75, 7 * DAY
_VERSIONS = 100


def propose_canon(context: RunContext) -> Iterator[Proposal]:
    """A run that names the step gets whatever meets the rules. Others get only what stands out, and little of that.

    What lacks only age, or is left over from a run that names the step, stays on the watermark.
    """
    snapshot, watermark, named = context.snapshot, context.watermark, context.run.options.by_name
    claims = {each.id: each for each in context.new_claims()} | known_claims(snapshot, watermark.get("young", ()))
    allowance = min(MOST_SAVED, watermark.get("allowance", 1) + context.read / CHANGES_FOR_A_PROPOSAL)
    fit, young = _meeting_the_rules(snapshot, list(claims.values()))
    ranked = _ranked(snapshot, fit, only_outstanding=not named) if fit and (named or allowance >= 1) else []
    chosen = ranked[: NAMED if named else int(allowance)]
    left = [id for each in ranked[NAMED:] for id, _ in each.claims] if named else []
    watermark.update(young=[*left, *young][:WINDOW], allowance=allowance - (0 if named else len(chosen)))
    context.more |= bool(left)
    context.again_at([snapshot.now + DAY] if young else [])
    yield from chosen


def _meeting_the_rules(snapshot: Snapshot, claims: Sequence[ClaimView]) -> tuple[list[ClaimView], list[str]]:
    """Those that meet every rule, and the ids of those that lack only age."""
    plain = [each for each in claims if each.status in (Status.PROVISIONAL, Status.SUPPORTED) and not each.negated]
    unmet = [
        {each.rule for each in checks if not each.met} for checks in (rule_checks(snapshot, plain) if plain else ())
    ]
    fit = [claim for claim, rules in zip(plain, unmet, strict=True) if not rules]
    return fit, [claim.id for claim, rules in zip(plain, unmet, strict=True) if rules == {Rule.MIN_AGE}]


def _ranked(snapshot: Snapshot, claims: list[ClaimView], only_outstanding: bool) -> list[Proposal]:
    """The strongest first. It leaves out a claim that was canonical once, since someone may have undone that."""
    said, strengths = testimonies(snapshot, claims), [each.strength for each in beliefs(snapshot, claims)]
    candidates = sorted(zip(strengths, claims, strict=True), key=lambda each: -each[0])
    if only_outstanding:
        candidates = [(s, claim) for s, claim in candidates if _stands_out(claim, s, said[claim.id], snapshot.now)]
    if not candidates:
        return []
    proposals = []
    for (strength, claim), past in zip(
        candidates, histories(snapshot, [c for _, c in candidates], _VERSIONS, 0), strict=True
    ):
        if all(each.status is not Status.CANONICAL for each in past):
            summary = f"Canonize \u201c{claim_text.summary(claim)}\u201d, which meets every rule"
            confidence = round(PLAUSIBLE + strength / 10, 3)  # nothing is wrong while it waits, so it comes last
            proposals.append(
                Proposal(Step.CANONIZE, Canonize(claim.id), summary, confidence, claims=claim_versions(claim))
            )
    before = proposed_before(snapshot, (each.mark for each in proposals))
    return [each for each in proposals if each.mark not in before]


def _stands_out(claim: ClaimView, strength: float, said: Testimony, now: Instant) -> bool:
    """It holds now, several sources state it, and it was confirmed well after it was first said."""
    if not claim.period.start <= now < claim.period.end or sum(each.firm for each in said.values()) < _SOURCES:
        return False
    first, last = min(each.first for each in said.values()), min(now, last_said(said))
    return strength >= _STRENGTH and last >= first + _CONFIRMED_AFTER
