"""Which candidates no longer hold, and what holds in their place."""

from collections.abc import Sequence

from doxa.core.planner.status import Status
from doxa.core.timeline import time_filters as times
from doxa.core.timeline.rivalry import Rivalry
from doxa.queries.belief.lineage import places_of_rivals
from doxa.queries.claims import details
from doxa.queries.filters import BELIEVED, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, predicate_key, view_of
from doxa.recall.candidates import Candidate, Pool
from doxa.recall.files import cypher
from doxa.store.codec import read_time


def mark_stale(snapshot: Snapshot, candidates: Sequence[Candidate]) -> None:
    """An observation that itself said when something ended is not stale for that."""
    now = snapshot.now
    for each in candidates:
        over = each.claim and (each.claim.period.end <= now or each.claim.status is Status.DEPRECATED)
        each.outdated = [each.claim] if each.claim and over else []
    observations = {each.id: each for each in candidates if each.turn and each.turn.has_claims}
    said = snapshot.run(cypher("said"), ids=list(observations)) if observations else []
    claims = details.claims_by_id(snapshot, [(claim, snapshot.revision) for _, claim, _, _ in said])
    for (id, _, stands, stated_end), claim in zip(said, claims, strict=True):
        foretold = stated_end and claim and read_time(stated_end) <= claim.period.end
        if claim and (not stands or (claim.period.end <= now and not foretold)):
            observations[id].outdated.append(claim)


def current_of(pool: Pool, candidates: Sequence[Candidate]) -> list[list[ClaimView]]:
    """What holds now in place of each that is marked stale. It is read once."""
    unread = [each for each in candidates if each.current is None]
    holding = _in_place_of(pool, list({claim.id: claim for each in unread for claim in each.outdated}.values()))
    for each in unread:
        each.current = list({other.id: other for claim in each.outdated for other in holding[claim.id]}.values())
    return [each.current or [] for each in candidates]


def _in_place_of(pool: Pool, claims: list[ClaimView]) -> dict[str, list[ClaimView]]:
    """Its rivals and denials that hold now, a later claim of the same triple, and what corrected it."""
    if not claims:
        return {}
    snapshot = pool.snapshot
    now, rivalry = times.at(snapshot.now), Rivalry(snapshot.ontology)
    retracted = [claim for claim in claims if claim.status is Status.DEPRECATED]
    corrections = details.corrections(snapshot, retracted, replaced=False) if retracted else []
    corrected = {claim.id: other for claim, other in zip(retracted, corrections, strict=True) if other}
    places = {repr(place): place for claim in claims for place in places_of_rivals(rivalry, claim)}
    rows = snapshot.run(cypher("holding_at"), places=list(places.values()), hop=visibility(now)) if places else []
    holding = [view_of(row, snapshot.revision) for (row,) in rows]
    own = {(claim.head.id, predicate_key(claim.property)) for claim in claims}
    denying = {"places": [(id, [key], []) for id, key in own], "hop": visibility(now, negated=True)}
    rows = snapshot.run(cypher("holding_at"), **denying) if "denials" in pool.question.survey.features else []
    denials = [view_of(row, snapshot.revision) for (row,) in rows]
    found, ontology = {}, snapshot.ontology
    for claim in claims:
        contests = rivalry[claim.triple(ontology)].seats.keys()
        found[claim.id] = [each for each in holding if contests & rivalry[each.triple(ontology)].seats.keys()]
        found[claim.id] += (each for each in denials if each.triple(ontology)[:4] == claim.triple(ontology)[:4])
        if (other := corrected.get(claim.id)) and other.status in BELIEVED and now.holds(other.period):
            found[claim.id].append(other)
    return found
