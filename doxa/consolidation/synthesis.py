"""SYNTHESIZE: settles the disputes that were only a matter of time or of context, and leaves real ones alone."""

from collections.abc import Iterator, Mapping, Sequence

from doxa.consolidation.belief_steps import claim_versions
from doxa.consolidation.run_context import RunContext
from doxa.consolidation.testimony import proposed_before, testimonies
from doxa.core.belief.conflicts import Action, ConflictKind, Resolution
from doxa.core.belief.reconciliation import Account, change_between, holding_both, telling_tags
from doxa.core.planner.status import Status
from doxa.core.proposals import Proposal, Step, Synthesize
from doxa.core.time import DAY, Instant
from doxa.core.timeline import time_filters as times
from doxa.queries.belief.conflicts import ConflictView, conflict_id, conflicts_by_id, dismissals
from doxa.queries.belief.review import proposal_in_words
from doxa.queries.belief.strength import beliefs, rival_ids
from doxa.queries.claim_text import wording
from doxa.queries.claims.details import conflict_counts, evidence_counts
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView

STANDING_DISPUTE = DAY
"""A dispute that is this old is not about to settle itself."""
DISPUTES, SETTLEMENTS = 500, 50
"""The most that one run reads, and the most that it settles, since it holds the space's lock for those."""
_SURE, _TAGGED, _CAME_ROUND, _SAID_AT_ONCE = 0.95, 0.7, 0.65, 0.6
_CURRENT = 0.05
"""Added to the confidence of a proposal that would change an answer about the present."""


def synthesize(context: RunContext) -> Iterator[Proposal]:
    """The watermark passes a commit only when all of its disputes have stood long enough, and have been read.

    If they take several runs, `after` is the last dispute that was read, and `until` is where the watermark goes then.
    """
    watermark, now = context.watermark, context.run.options.at or context.snapshot.now
    since = watermark.get("revision", 0)
    disputed = [each for each in context.new_claims() if each.status is Status.DISPUTED]
    young = [each for each in disputed if _is_young(each, now) and each.revision <= watermark["revision"]]
    until = min(
        [watermark["revision"], watermark.pop("until", watermark["revision"]), *(c.revision - 1 for c in young)]
    )

    after = watermark.pop("after", "")
    ids = [id for id in _disputes_of(context.snapshot, [c for c in disputed if not _is_young(c, now)]) if id > after]
    proposals = _proposals(context.snapshot, ids[:DISPUTES], now)
    settlements = [id for id, each in proposals.items() if not each.needs_reviewer]
    last = settlements[SETTLEMENTS - 1] if len(settlements) > SETTLEMENTS else max(ids[:DISPUTES], default="")
    if ids and last != ids[-1]:
        watermark.update(revision=since, after=last, until=until)
        context.more = True
    else:
        watermark["revision"] = until
        context.more = not young and until < context.snapshot.revision

    due = [each.recorded_at + STANDING_DISPUTE for each in young]
    context.again_at([*due, now + STANDING_DISPUTE] if settlements else due)  # one may clear the way for another
    yield from _independent([each for id, each in proposals.items() if id <= last])


def _is_young(claim: ClaimView, now: Instant) -> bool:
    return claim.recorded_at > now - STANDING_DISPUTE


def _disputes_of(snapshot: Snapshot, claims: Sequence[ClaimView]) -> list[str]:
    rivals = zip(claims, rival_ids(snapshot, claims), strict=True)
    return sorted({conflict_id(*sorted((claim.id, id))) for claim, ids in rivals for id in ids})


def _independent(proposals: Sequence[Proposal]) -> Iterator[Proposal]:
    """Leaves out those that rest on a claim which another alters. They are read again once it has been altered."""
    altered, relied_on = set[str](), set[str]()
    for each in sorted(proposals, key=lambda each: each.needs_reviewer):
        claims = {id for id, _ in each.claims}
        own = set() if each.needs_reviewer else set(each.altered)
        if not (claims & altered or own & relied_on):
            altered |= own
            relied_on |= claims
            yield each


def _proposals(snapshot: Snapshot, ids: list[str], now: Instant) -> dict[str, Proposal]:
    """By dispute, in the order of `ids`. What a reviewer has left disputed, rejected or undone is not raised again."""
    if not ids:
        return {}
    dismissed = dismissals(snapshot, ids)
    conflicts = [
        each
        for each in conflicts_by_id(snapshot, [id for id in ids if id not in dismissed])
        if each.judgement.kind is not ConflictKind.PRECISION
        and not any(claim.negated or _is_young(claim, now) for claim in (each.a, each.b))
    ]
    claims = list({claim.id: claim for each in conflicts for claim in (each.a, each.b)}.values())
    if not claims:
        return {}
    accounts = _accounts(snapshot, claims)
    counts = dict(zip(accounts, evidence_counts(snapshot, claims), strict=True))
    before = proposed_before(snapshot, (Synthesize.mark(c.id, sure) for c in conflicts for sure in (False, True)))
    found = {}
    for conflict in conflicts:
        if Synthesize.mark(conflict.id, True) in before or before.get(Synthesize.mark(conflict.id, False)):
            continue
        if settlement := _by_context(snapshot, conflict, accounts) or _by_time(snapshot, conflict, accounts):
            change, confidence = settlement
            if confidence == _SURE:
                change = change._replace(statements=counts[conflict.a.id] + counts[conflict.b.id])
            elif conflict.during.end > now:
                confidence += _CURRENT
            versions = claim_versions(conflict.a, conflict.b)
            found[conflict.id] = Proposal(Step.SYNTHESIZE, change, change.text, round(confidence, 2), claims=versions)
    return {id: each for id, each in found.items() if each.mark not in before}


def _accounts(snapshot: Snapshot, claims: Sequence[ClaimView]) -> dict[str, Account]:
    said = testimonies(snapshot, claims)
    return {
        claim.id: Account(claim.period, said[claim.id], belief.base, bool(claim.successor), rivals)
        for claim, belief, rivals in zip(
            claims, beliefs(snapshot, claims), conflict_counts(snapshot, claims), strict=True
        )
    }


def _by_time(
    snapshot: Snapshot, conflict: ConflictView, accounts: Mapping[str, Account]
) -> tuple[Synthesize, float] | None:
    earlier, later = sorted((conflict.a, conflict.b), key=lambda each: each.period.start)
    old, new = accounts[earlier.id], accounts[later.id]
    if not (change := change_between(old, new, snapshot.ontology[earlier.property])):
        return None
    ending = proposal_in_words(Resolution(Action.SUPERSEDE, later.id, later.period.start), earlier, later)
    text = f"Both may be true, at different times. {ending}"
    if change.came_round:
        text += f" Sources of the earlier that now state the later: {len(change.came_round)} of {len(old.testimony)}."
    sure = change.sure and earlier.property == later.property
    confidence = _SURE if sure else _CAME_ROUND if change.came_round else _SAID_AT_ONCE
    return Synthesize(conflict.id, text, later.id, later.period.start, None), confidence


def _by_context(
    snapshot: Snapshot, conflict: ConflictView, accounts: Mapping[str, Account]
) -> tuple[Synthesize, float] | None:
    """A side that is also said with no tag stays where it is, so that later statements with no context can end it."""
    sides = conflict.a, conflict.b
    a, b = (accounts[each.id].testimony for each in sides)
    contexts: list[str | None]
    if tags := telling_tags(a, b):
        always = [all(tag in each.tags for each in own.values()) for tag, own in zip(tags, (a, b), strict=True)]
        known = [is_so and _holds_in(snapshot, side, tag) for is_so, side, tag in zip(always, sides, tags, strict=True)]
        moved, confidence = (known, _SURE) if any(known) else (always, _TAGGED)
        contexts = [tag if moves else None for tag, moves in zip(tags, moved, strict=True)]
    elif conflict.judgement.proposal.contexts and a.keys() == b.keys() == set(holding_both(a, b)):
        contexts, confidence = list(conflict.judgement.proposal.contexts), _SAID_AT_ONCE
    else:
        return None
    moves = [f"\u201c{wording(c)}\u201d to the context {name}" for c, name in zip(sides, contexts, strict=True) if name]
    text = f"Both may be true, in different contexts. Move {', and '.join(moves)}."
    return (Synthesize(conflict.id, text, None, None, contexts), confidence) if moves else None


def _holds_in(snapshot: Snapshot, claim: ClaimView, context: str) -> bool:
    """Whether the same triple is already believed in that context then, which shows that the tag names a context."""
    where = ClaimFilter(claim.head.id, claim.property, claim.tail.id if claim.tail else None, context)
    triple = claim.triple(snapshot.ontology)
    found = Search(snapshot, where, times.during(claim.period)).find(DISPUTES)
    return any(c.context != claim.context and c.triple(snapshot.ontology)[:3] == triple[:3] for c in found)
