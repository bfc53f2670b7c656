"""A model reads a turn some time after it was stored. What a person has decided meanwhile comes first."""

from doxa.core.planner.status import Status
from doxa.core.text import fold
from doxa.core.timeline.time_filters import ANYTIME
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.commit.write import Write
from doxa.queries import claim_text
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter
from doxa.queries.log.commits import Operation, commits_at

_DECISIONS = frozenset(
    Operation[name] for name in "RETRACT CORRECT AMEND END WITHDRAW ACCEPT REJECT RESOLVE_CONFLICT CANONIZE".split()
)
_CLAIMS = 200


def is_decided(write: Write, claim: ClaimInput, since_revision: int) -> bool:
    """Whether a claim that it would repeat or end was last changed by a decision, made after that revision."""
    if since_revision == write.revision - 1 or not write.entities.stored(claim.subject):
        return False
    target = fold(str(claim.object or claim.value))
    ends_others = write.ontology.is_single_valued(claim.predicate)
    where = ClaimFilter(claim.subject, claim.predicate, statuses=frozenset(Status))
    revisions = {
        each.revision
        for each in Search(write.before, where, ANYTIME).find(_CLAIMS, newest_first=True)
        if each.revision > since_revision and (ends_others or fold(claim_text.target(each)) == target)
    }
    return bool(revisions) and any(each.operation in _DECISIONS for each in commits_at(write.before, sorted(revisions)))
