"""The steps that keep belief up to date by rules that Doxa already has."""

from collections.abc import Iterator

from doxa.consolidation.run_context import RunContext
from doxa.core import limits
from doxa.core.belief.trust import DEFAULT_TRUST, Trust
from doxa.core.belief.truth_discovery import learn_trust
from doxa.core.proposals import Discover, Proposal, Rate, Step
from doxa.ingest.mutations.trust import voted_claims
from doxa.queries.belief.sources import sources
from doxa.queries.ontology.discoveries import discoveries
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView

_NOTICEABLE = 0.05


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


def discover(context: RunContext) -> Iterator[Proposal]:
    if context.has_grown():
        found, _ = discoveries(context.snapshot)
        context.read = sum(each.pattern.support + each.pattern.against for each in found)
        for pattern, turtle, against in found:
            change = Discover(turtle, pattern.grounds())
            yield Proposal(Step.DISCOVER, change, turtle, pattern.confidence(), claims=claim_versions(*against))
