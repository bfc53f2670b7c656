"""Lets out of quarantine what trust or a retraction has cleared the way for."""

from collections.abc import Iterator
from itertools import chain

from doxa.consolidation.belief_steps import claim_versions
from doxa.consolidation.run_context import RunContext
from doxa.core.belief.trust import Trust
from doxa.core.planner.release import can_vouch
from doxa.core.planner.status import Status
from doxa.core.proposals import Proposal, Release, Step
from doxa.core.timeline import time_filters as times
from doxa.core.timeline.rivalry import Rivalry
from doxa.core.timeline.statements import Hold
from doxa.queries import claim_text
from doxa.queries.belief.lineage import places_of_rivals
from doxa.queries.belief.strength import source_weights
from doxa.queries.claims import details
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter, visibility
from doxa.queries.log.commits import Operation, commits_at
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, view_of
from doxa.recall.cypher_files import cypher as recall_cypher

_WAITING, _EVIDENCE = 500, 100


def release(context: RunContext) -> Iterator[Proposal]:
    """A write itself releases what it bears out, so this is only for what has changed since."""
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
