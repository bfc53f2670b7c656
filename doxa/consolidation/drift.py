"""DRIFT: asks a reviewer to decanonize a claim that no longer deserves its status."""

from collections.abc import Iterator, Sequence

from doxa.consolidation.belief_steps import claim_versions
from doxa.consolidation.run_context import RunContext
from doxa.consolidation.testimony import proposed_before, testimonies
from doxa.core import limits
from doxa.core.belief.canon import Check, Rule
from doxa.core.belief.reconciliation import has_been_overtaken
from doxa.core.planner.status import Status
from doxa.core.proposals import Decanonize, Proposal, Step
from doxa.core.timeline import time_filters as times
from doxa.core.timeline.rivalry import Rivalry
from doxa.core.timeline.statements import Hold
from doxa.queries.belief.canon import drift
from doxa.queries.claim_text import summary, wording
from doxa.queries.claims.details import evidence, known_claims
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView

PROPOSALS = 500
"""The most that one run makes for claims that fail a rule."""
_NAMED, _NEAR = 20, 100
_CONTRADICTED, _FAILS_NOW, _FAILS_IN_THE_PAST = 0.9, 0.8, 0.55
_NEEDS_NO_PROPOSAL = {Rule.MIN_AGE, Rule.NO_DISPUTE}
"""Time cures the first. A canonical claim fails the second only by a rebuttal, which is in the queue already."""


def catch_drift(context: RunContext) -> Iterator[Proposal]:
    """Only a commit can make a claim drift, so with none it has nothing to look at."""
    snapshot, watermark = context.snapshot, context.watermark
    if watermark.get("revision") == snapshot.revision and not (watermark.get("more") or context.run.options.by_name):
        return
    changed = context.changes().claims
    failing, count, _ = drift(snapshot, ClaimFilter(), limits.PAGE_SIZE, 0)
    if count or context.run.options.by_name:
        named = (f"{claim.id} ({' and '.join(each.rule.name for each in unmet)})" for claim, unmet in failing[:_NAMED])
        context.notes.append(f"Canonical claims that fail a rule: {count:,}. {', '.join(named)}".strip())
    contradicted = _unproposed(snapshot, list(_contradicted(snapshot, changed)))
    unfit = _unproposed(snapshot, [each for claim, unmet in failing if (each := _unfit(snapshot, claim, unmet))])
    context.read, watermark["more"] = len(changed), len(unfit) > PROPOSALS
    context.more |= watermark["more"]
    yield from (*contradicted, *unfit[:PROPOSALS])


def _unproposed(snapshot: Snapshot, proposals: list[Proposal]) -> list[Proposal]:
    before = proposed_before(snapshot, (each.mark for each in proposals))
    return [each for each in proposals if each.mark not in before]


def _unfit(snapshot: Snapshot, claim: ClaimView, unmet: list[Check]) -> Proposal | None:
    if {each.rule for each in unmet} <= _NEEDS_NO_PROPOSAL:
        return None
    text = f"Decanonize \u201c{summary(claim)}\u201d, which no longer meets {'; '.join(map(str, unmet))}"
    confidence = _FAILS_NOW if claim.period.end > snapshot.now else _FAILS_IN_THE_PAST
    return Proposal(Step.DRIFT, Decanonize(claim.id), text, confidence, claims=claim_versions(claim))


def _contradicted(snapshot: Snapshot, changed: Sequence[str]) -> Iterator[Proposal]:
    """Canonical claims that stand only because their status keeps newer word against them in quarantine."""
    if not changed or not _canonical(snapshot, None):
        return
    ontology, rivalry = snapshot.ontology, Rivalry(snapshot.ontology)
    held = [each for each in known_claims(snapshot, changed).values() if each.status is Status.QUARANTINED]
    for rival, statements in zip(held, evidence(snapshot, held, _NEAR, 0) if held else (), strict=True):
        if rival.period.end <= snapshot.now or not all(each.hold is Hold.WEAKER for each in statements):
            continue
        triple = rival._replace(status=Status.PROVISIONAL).triple(ontology)
        for claim in _canonical(snapshot, rival):
            is_rival = rivalry.between(claim.triple(ontology), triple)
            if is_rival and has_been_overtaken(*testimonies(snapshot, [claim, rival]).values()):
                text = f"Decanonize \u201c{summary(claim)}\u201d, since sources now say \u201c{wording(rival)}\u201d"
                versions = claim_versions(claim, rival)
                yield Proposal(Step.DRIFT, Decanonize(claim.id, rival.id), text, _CONTRADICTED, claims=versions)


def _canonical(snapshot: Snapshot, like: ClaimView | None) -> list[ClaimView]:
    """Some that hold now: of the same subject and property as that claim, or of any."""
    subject, property = (like.head.id, like.property) if like else (None, None)
    where = ClaimFilter(subject, property, statuses=frozenset({Status.CANONICAL}))
    return Search(snapshot, where, times.at(snapshot.now)).find(_NEAR if like else 1)
