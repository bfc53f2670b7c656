"""Which candidates no longer hold, and what holds in their place."""

from collections.abc import Sequence
from typing import NamedTuple

from doxa.core.planner.status import Status
from doxa.core.timeline import time_filters as times
from doxa.core.timeline.rivalry import Rivalry
from doxa.queries.belief.lineage import places_of_rivals
from doxa.queries.claims import details
from doxa.queries.filters import BELIEVED, Parameters, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, predicate_key, view_of
from doxa.recall.candidates import Candidate, CandidatePool
from doxa.recall.files import cypher
from doxa.store.codec import read_time
from doxa.store.rows import rows_as


class _Statement(NamedTuple):
    observation: str
    claim: str
    stands: bool
    stated_end: str | None


def mark_stale(snapshot: Snapshot, candidates: Sequence[Candidate]) -> None:
    """Sets each one's `outdated`. An observation that itself said when something would end is not stale for that."""
    now = snapshot.now
    for each in candidates:
        each.outdated = []
        if each.claim and (each.claim.period.end <= now or each.claim.status is Status.DEPRECATED):
            each.outdated.append(each.claim)
    observations = {each.id: each for each in candidates if each.turn and each.turn.has_claims}
    if not observations:
        return
    statements = rows_as(_Statement, snapshot.run(cypher("observation_statements"), ids=list(observations)))
    claims = details.claims_by_id(snapshot, [(each.claim, snapshot.revision) for each in statements])
    for statement, claim in zip(statements, claims, strict=True):
        if not claim:
            continue
        foretold = statement.stated_end and read_time(statement.stated_end) <= claim.period.end
        if not statement.stands or (claim.period.end <= now and not foretold):
            observations[statement.observation].outdated.append(claim)


def current_of(pool: CandidatePool, candidates: Sequence[Candidate]) -> list[list[ClaimView]]:
    """What holds now in place of each that is marked stale. It is read once."""
    unread = [each for each in candidates if each.current is None]
    holding = _in_place_of(pool, list({claim.id: claim for each in unread for claim in each.outdated}.values()))
    for each in unread:
        each.current = list({other.id: other for claim in each.outdated for other in holding[claim.id]}.values())
    return [each.current or [] for each in candidates]


def _in_place_of(pool: CandidatePool, claims: list[ClaimView]) -> dict[str, list[ClaimView]]:
    """Its rivals and denials that hold now, a later claim of the same triple, and what corrected it."""
    if not claims:
        return {}
    snapshot = pool.snapshot
    now, rivalry = times.at(snapshot.now), Rivalry(snapshot.ontology)
    retracted = [claim for claim in claims if claim.status is Status.DEPRECATED]
    corrections = details.corrections(snapshot, retracted, replaced=False) if retracted else []
    corrected = {claim.id: other for claim, other in zip(retracted, corrections, strict=True) if other}
    places = {repr(place): place for claim in claims for place in places_of_rivals(rivalry, claim)}
    holding = _holding_now(snapshot, list(places.values()), negated=False)
    denials = []
    if "denials" in pool.question.statistics.features:
        own = {(claim.head.id, predicate_key(claim.property)) for claim in claims}
        own_places = [{"entity": id, "along": [key], "against": []} for id, key in own]
        denials = _holding_now(snapshot, own_places, negated=True)
    found, ontology = {}, snapshot.ontology
    for claim in claims:
        triple = claim.triple(ontology)
        contests = rivalry[triple].seats.keys()
        found[claim.id] = [each for each in holding if contests & rivalry[each.triple(ontology)].seats.keys()]
        denied = triple._replace(negated=True, quarantined=False)
        found[claim.id] += (each for each in denials if each.triple(ontology) == denied)
        correction = corrected.get(claim.id)
        if correction and correction.status in BELIEVED and now.holds(correction.period):
            found[claim.id].append(correction)
    return found


def _holding_now(snapshot: Snapshot, places: list[Parameters], negated: bool) -> list[ClaimView]:
    if not places:
        return []
    rows = snapshot.run(cypher("holding_at"), places=places, hop=visibility(times.at(snapshot.now), negated=negated))
    return [view_of(row["version"], snapshot.revision) for row in rows]
