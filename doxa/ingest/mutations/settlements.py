"""Checks and makes the settlements that the step SYNTHESIZE proposes."""

from collections.abc import Mapping, Sequence

from doxa.core import limits
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.status import Status
from doxa.core.proposals import Proposal, Synthesize
from doxa.core.time import Instant
from doxa.core.timeline.time_filters import ANYTIME
from doxa.ingest.commit.claims import amend, live_claim, read_claims
from doxa.ingest.commit.write import Write
from doxa.ingest.mutations.corrections import cut_statements
from doxa.queries.belief.conflicts import claims_in, dismissals
from doxa.queries.belief.strength import rival_ids
from doxa.queries.claims.details import evidence_counts
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter
from doxa.queries.views import ClaimView


class Disputes:
    """The disputes that these proposals would settle, as they stood before the write."""

    def __init__(
        self, write: Write, proposals: Sequence[Proposal], claims: Mapping[str, ClaimView], reviewed: bool
    ) -> None:
        self._write, self._claims, self._reviewed = write, claims, reviewed
        ids = [each.change.conflict for each in proposals if isinstance(each.change, Synthesize)]
        sides = {side: claims[side] for id in ids for side in claims_in(id) or () if side in claims}
        views = list(sides.values())
        self._rivals = dict(zip(sides, rival_ids(write.before, views), strict=True))
        self._counts = dict(zip(sides, evidence_counts(write.before, views) if views else (), strict=True))
        self._dismissed = dismissals(write.before, ids)

    def still_fits(self, change: Synthesize) -> bool:
        """What goes without a reviewer must also have just the evidence that made it sure."""
        a, b = claims_in(change.conflict) or ("", "")
        if b not in self._rivals.get(a, ()):
            return False
        if not self._reviewed and (
            change.conflict in self._dismissed or change.statements not in (None, self._counts[a] + self._counts[b])
        ):
            return False
        if change.at is None:
            return True
        kept, other = (self._claims[id] for id in ((a, b) if change.keep == a else (b, a)))
        return other.period.start < kept.period.start == change.at

    def is_guarded(self, proposal: Proposal) -> bool:
        """Whether it is about a protected property, or might alter a canonical claim, if only by a dependency."""
        ontology, sides = self._write.ontology, [self._claims[id] for id, _ in proposal.claims]
        if any(ontology[each.property].protected for each in sides):
            return True
        if any(each.protected and each.depends_on for each in ontology.properties.values()):
            return True  # a cascade can reach such a claim from any distance, and would then fail the whole run
        at, properties = max(each.period.start for each in sides), {each.property for each in sides}
        for entity in {entity.id for id in proposal.altered for entity in self._claims[id].entities()}:
            where = ClaimFilter(entity, statuses=frozenset({Status.CANONICAL}))
            for each in Search(self._write.before, where, ANYTIME).find(limits.PAGE_SIZE):
                is_near = each.head.id == entity or ontology[each.property].symmetric
                if (
                    is_near
                    and each.period.end >= at
                    and (each.property in properties or ontology[each.property].depends_on)
                ):
                    return True
        return False


def settle(write: Write, change: Synthesize) -> None:
    """It only amends and withdraws statements. An ending of its own would outlive an erasure of their text."""
    a, b = ids = claims_in(change.conflict) or ("", "")
    read_claims(write, ids)
    write.workspace.causes |= {a: Cause(Why.RESOLVED, b), b: Cause(Why.RESOLVED, a)}
    if change.at is not None:
        _end(write, b if change.keep == a else a, change.at)
    for id, context in zip(ids, change.contexts or (None, None), strict=True):
        if context:
            for stored in write.loader.find_statements("claims", [id]):
                amend(write, stored, context=write.terms.context(context))


def _end(write: Write, id: str, at: Instant) -> None:
    """The rival already ends the open statements, but for those that start within its dispute window."""
    claim = live_claim(write, id)
    cut_statements(write, claim, at)
    window = write.ontology[claim.version.triple.property].dispute_window
    for stored in write.loader.find_statements("claims", [id]):
        timing = write.loader.entry(stored.statement).timing
        is_open = timing.end is None and timing.id not in write.workspace.withdrawn
        if is_open and at < window.after(timing.start):
            amend(write, stored, valid_until=at)
