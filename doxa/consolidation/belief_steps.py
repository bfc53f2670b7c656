"""The steps that keep belief up to date by rules that Doxa already has."""

from collections.abc import Iterator

from doxa.consolidation.run_context import WINDOW, RunContext
from doxa.core import limits
from doxa.core.belief.canon import Rule
from doxa.core.belief.conflicts import Action, Resolution
from doxa.core.belief.trust import DEFAULT_TRUST, Trust
from doxa.core.belief.truth_discovery import learn_trust
from doxa.core.planner.status import Status
from doxa.core.proposals import Canonize, Discover, Proposal, Rate, Step, Synthesize
from doxa.core.time import DAY
from doxa.ingest.mutations.trust import voted_claims
from doxa.queries import claim_text
from doxa.queries.belief import canon, conflicts
from doxa.queries.belief.review import proposal_in_words
from doxa.queries.belief.sources import sources
from doxa.queries.belief.strength import rival_ids
from doxa.queries.claims import details
from doxa.queries.filters import ClaimFilter
from doxa.queries.ontology.discoveries import discoveries
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView

STANDING_DISPUTE = DAY
"""A dispute that is this old is not about to settle itself."""
_NOTICEABLE = 0.05
_NAMED, _WAITING = 20, 500


def claim_versions(*claims: ClaimView) -> tuple[tuple[str, int], ...]:
    """For `Proposal.claims`: the versions that the proposal was made from."""
    return tuple((each.id, each.number) for each in claims)


def relearn_trust(context: RunContext) -> Iterator[Proposal]:
    if not context.has_grown():
        return
    claims = voted_claims(context.connection, context.snapshot.space)
    context.read = len(claims)
    rated = _trusts(context.snapshot) if claims else {}
    learned = learn_trust(claims, rated)
    known = {id: level for id, level in learned.items() if id in rated}
    if any(abs(level - (rated[id].learned or DEFAULT_TRUST)) >= _NOTICEABLE for id, level in known.items()):
        yield Proposal(Step.TRUST, Rate(known), f"Rate {len(known):,} sources by how they agree")


def _trusts(snapshot: Snapshot) -> dict[str, Trust]:
    found = dict[str, Trust]()
    while page := sources(snapshot, limits.PAGE_SIZE, len(found)):
        found |= {each.id: each.trust for each in page}
    return found


def _new_and_young(context: RunContext) -> dict[str, ClaimView]:
    """The new claims, and those that an earlier run found too young and left on the watermark."""
    new = {each.id: each for each in context.new_claims()}
    return new | details.known_claims(context.snapshot, context.watermark.get("young", ()))


def synthesize(context: RunContext) -> Iterator[Proposal]:
    """A dispute that is still too young stays on the watermark until it has stood long enough."""
    snapshot, now = context.snapshot, context.run.options.at or context.snapshot.now
    claims = _new_and_young(context)
    disputed = [each for each in claims.values() if each.status is Status.DISPUTED]
    context.watermark["young"] = [each.id for each in disputed if each.recorded_at > now - STANDING_DISPUTE][:WINDOW]
    old = [each for each in disputed if each.recorded_at <= now - STANDING_DISPUTE]
    if not old:
        return
    pairs = set[tuple[str, ...]]()
    for claim, rivals in zip(old, rival_ids(snapshot, old), strict=True):
        pairs.update(tuple(sorted((claim.id, rival))) for rival in rivals)
    ids = [conflicts.conflict_id(*pair) for pair in sorted(pairs)[:_WAITING]]
    for conflict in conflicts.conflicts_by_id(snapshot, ids):
        a, b, proposed = conflict.a, conflict.b, conflict.judgement.proposal
        earlier, later = sorted((a, b), key=lambda each: each.period.start)
        if (
            proposed.action is Action.REJECT
            and earlier.period.start < later.period.start
            and not (a.negated or b.negated)
        ):
            proposed = Resolution(Action.SUPERSEDE, later.id, later.period.start)
        if proposed.contexts or (proposed.action is Action.SUPERSEDE and proposed.at is not None):
            way = "in different contexts" if proposed.contexts else "at different times"
            text = f"Both may be true, {way}. {proposal_in_words(proposed, a, b)}"
            change = Synthesize(
                conflict.id, text, proposed.keep, proposed.at, proposed.contexts and list(proposed.contexts)
            )
            yield Proposal(Step.SYNTHESIZE, change, text, 0.6, claims=claim_versions(a, b))


def propose_canon(context: RunContext) -> Iterator[Proposal]:
    """A claim that lacks only age stays on the watermark until it has that."""
    snapshot = context.snapshot
    claims = _new_and_young(context)
    fit = [
        each for each in claims.values() if each.status in (Status.PROVISIONAL, Status.SUPPORTED) and not each.negated
    ]
    young = context.watermark["young"] = list[str]()
    if not fit:
        return
    for claim, checks in zip(fit, canon.rule_checks(snapshot, fit), strict=True):
        unmet = {each.rule for each in checks if not each.met}
        if unmet == {Rule.MIN_AGE} and len(young) < WINDOW:
            young.append(claim.id)
        if not unmet:
            summary = f"Canonize \u201c{claim_text.summary(claim)}\u201d, which meets every rule"
            yield Proposal(Step.CANONIZE, Canonize(claim.id), summary, claims=claim_versions(claim))


def report_drift(context: RunContext) -> Iterator[Proposal]:
    """It proposes nothing. Only a commit can make a claim drift, so with none it has nothing to look at."""
    if context.watermark.get("revision") != context.snapshot.revision or context.run.options.by_name:
        context.watermark["revision"] = context.snapshot.revision
        failing, count, _ = canon.drift(context.snapshot, ClaimFilter(), _NAMED, 0)
        listed = ", ".join(f"{claim.id} ({' and '.join(each.rule.name for each in unmet)})" for claim, unmet in failing)
        context.notes.append(f"Canonical claims that fail a rule: {count:,}. {listed}".strip())
    yield from ()


def discover(context: RunContext) -> Iterator[Proposal]:
    if context.has_grown():
        found, _ = discoveries(context.snapshot)
        context.read = sum(each.pattern.support + each.pattern.against for each in found)
        for pattern, turtle, against in found:
            change = Discover(turtle, pattern.grounds())
            yield Proposal(Step.DISCOVER, change, turtle, pattern.confidence(), claims=claim_versions(*against))
