"""The steps that keep belief up to date by rules that Doxa already has."""

from collections.abc import Iterator
from itertools import chain

from doxa.consolidation.run_context import WINDOW, RunContext
from doxa.core import limits
from doxa.core.belief.canon import Rule
from doxa.core.belief.conflicts import Action, Resolution
from doxa.core.belief.trust import DEFAULT_TRUST, Trust
from doxa.core.belief.truth_discovery import learn_trust
from doxa.core.planner.release import can_vouch
from doxa.core.planner.status import Status
from doxa.core.proposals import Canonize, Discover, Proposal, Rate, Release, Step, Synthesize
from doxa.core.time import DAY
from doxa.core.timeline import time_filters as times
from doxa.core.timeline.rivalry import Rivalry
from doxa.core.timeline.statements import Hold
from doxa.ingest.mutations.trust import voted_claims
from doxa.queries import claim_text
from doxa.queries.belief import canon, conflicts
from doxa.queries.belief.lineage import places_of_rivals
from doxa.queries.belief.review import proposal_in_words
from doxa.queries.belief.sources import sources
from doxa.queries.belief.strength import rival_ids, source_weights
from doxa.queries.claims import details
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter, visibility
from doxa.queries.log.commits import Operation, commits_at
from doxa.queries.ontology.discoveries import discoveries
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, view_of
from doxa.recall.files import cypher as recall_cypher

STANDING_DISPUTE = DAY
"""A dispute that is this old is not about to settle itself."""
_NOTICEABLE = 0.05
_NAMED, _WAITING, _EVIDENCE = 20, 500, 100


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


def release(context: RunContext) -> Iterator[Proposal]:
    """A write releases what it bears out. This is for what trust or a retraction has since cleared the way for."""
    snapshot, waiting = context.snapshot, ClaimFilter(statuses=frozenset({Status.QUARANTINED}))
    found = Search(snapshot, waiting, times.ANYTIME).find(_WAITING, context.watermark.get("after"))
    context.watermark["after"] = found[-1].position() if len(found) == _WAITING else None
    context.read = len(found)
    if not found:
        return
    held = details.evidence(snapshot, found, _EVIDENCE, 0)
    for claim, statements, own in zip(found, held, source_weights(snapshot, found), strict=True):
        holds, speakers = {each.hold for each in statements}, {each.source.id: each.source.trust for each in own}
        if not all(can_vouch(Trust(), hold) for hold in holds) or claim.period.start == claim.period.end:
            continue
        same, rivals = _overlapping(snapshot, claim)
        weights_of_same = source_weights(snapshot, same) if same else []
        others = (each.source for each in chain.from_iterable(weights_of_same) if each.weight)
        vouched = any(each.id not in speakers and all(can_vouch(each.trust, hold) for hold in holds) for each in others)
        redeemed = holds <= {Hold.UNTRUSTED, Hold.WEAKER} and all(
            can_vouch(each, Hold.WEAKER) for each in speakers.values()
        )
        if (vouched or redeemed) and not rivals and not _was_reverted(snapshot, claim):
            why = "another source bears it out" if vouched else "its source is trusted now"
            summary = f"Release \u201c{claim_text.summary(claim)}\u201d, since {why}"
            yield Proposal(Step.RELEASE, Release(claim.id), summary, 0.9, claims=claim_versions(claim))


def _was_reverted(snapshot: Snapshot, claim: ClaimView) -> bool:
    return commits_at(snapshot, [claim.revision])[0].operation is Operation.REVERT


def _overlapping(snapshot: Snapshot, claim: ClaimView) -> tuple[list[ClaimView], list[ClaimView]]:
    """The believed claims that overlap it: of the same triple, and rivals or denials."""
    ontology, during = snapshot.ontology, times.during(claim.period)
    rivalry, believed = Rivalry(ontology), claim._replace(status=Status.PROVISIONAL)
    triple, places = believed.triple(ontology), places_of_rivals(rivalry, believed)
    rows = snapshot.run(recall_cypher("holding_at"), places=places, hop=visibility(during)) if places else []
    near = [view_of(row["version"], snapshot.revision) for row in rows]
    for negated in (False, True):
        where = ClaimFilter(claim.head.id, claim.property, claim.tail.id if claim.tail else None, negated=negated)
        near += Search(snapshot, where, during).find(_EVIDENCE)
    contests, same, rivals = rivalry[triple].seats.keys(), [], []
    for each in near:
        if (other := each.triple(ontology)) == triple:
            same.append(each)
        elif other.proposition() == triple.proposition() or contests & rivalry[other].seats.keys():
            rivals.append(each)
    return same, rivals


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
