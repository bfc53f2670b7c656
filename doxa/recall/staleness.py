"""Which candidates no longer hold, and what holds in their place."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from doxa.core.planner.status import Status
from doxa.core.timeline import time_filters as times
from doxa.core.timeline.rivalry import Rivalry
from doxa.language.outdated_parts import parted, sentence_naming
from doxa.language.sentences import Span
from doxa.language.words import terms
from doxa.queries import claim_text
from doxa.queries.belief.lineage import places_of_rivals
from doxa.queries.claims import details
from doxa.queries.filters import BELIEVED, Parameters, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.findings import findings
from doxa.queries.views import ClaimView, predicate_key, view_of
from doxa.recall.candidates import Candidate, CandidatePool
from doxa.recall.cypher_files import cypher
from doxa.recall.phrase_similarity import PhraseSimilarity
from doxa.recall.question import READ_CHARS, Question

_PARTS = 4
"""Of each kind, no more parts of one text are compared by meaning."""


class OutdatedStatement(NamedTuple):
    claim: ClaimView
    span: Span | None


def mark_stale(pool: CandidatePool, similarity: PhraseSimilarity, candidates: Sequence[Candidate]) -> None:
    """An observation is stale only if the question is about the part of it that no longer holds."""
    for each in candidates:
        is_over = each.claim and (each.claim.period.end <= pool.snapshot.now or each.claim.status is Status.DEPRECATED)
        each.outdated = [each.claim] if each.claim and is_over else []
    gone = outdated_statements(pool.snapshot, candidates)
    for view in filter(None, pool.views_of(gone)):
        candidate, statements = pool.found[view.id], gone[view.id]
        spans = [each.span or sentence_naming(view.text, claim_text.target(each.claim)) for each in statements]
        candidate.outdated_spans = sorted({span or (0, len(view.text)) for span in spans})
        if _is_asked_about(pool.question, similarity, *parted(view.text, candidate.outdated_spans)):
            candidate.outdated = [each.claim for each in statements]
    for view in filter(None, pool.views_of(each.id for each in candidates if each.removal)):
        pool.found[view.id].outdated_spans = [(0, len(view.text))]


def is_taken_back(question: Question, candidate: Candidate) -> bool:
    """What an edit took out of a document answers only a question about a time when it still stood there."""
    if not (candidate.removal and candidate.turn):
        return False
    asked = question.request.when.within if question.request.when else question.mention.period
    return not (asked and candidate.turn.observed_at < asked.end <= candidate.removal.since)


def without_returned(pool: CandidatePool, candidates: list[Candidate]) -> list[Candidate]:
    """Leaves out a part that an edit took out, if the same words are among the candidates as fresh."""
    if not any(each.removal for each in candidates):
        return candidates
    views = pool.views_of(each.id if each.turn else None for each in candidates)
    fresh = {(view.session, view.text) for view in views if view and view.stale_since is None}
    pairs = zip(candidates, views, strict=True)
    return [each for each, view in pairs if not (each.removal and view and (view.session, view.text) in fresh)]


def outdated_statements(snapshot: Snapshot, candidates: Sequence[Candidate]) -> dict[str, list[OutdatedStatement]]:
    return outdated_in(snapshot, list({each.id for each in candidates if each.turn and each.turn.has_claims}))


def outdated_in(snapshot: Snapshot, ids: list[str]) -> dict[str, list[OutdatedStatement]]:
    """By observation. One that itself said when something would end is not outdated by that end."""
    found = defaultdict(list)
    for each in findings(snapshot, ids):
        end = each.claim.period.end
        foretold = each.stated_end is not None and each.stated_end <= end
        if not each.ending and (not each.stands or (end <= snapshot.now and not foretold)):
            found[each.observation].append(OutdatedStatement(each.claim, each.span))
    return dict(found)


def _is_asked_about(question: Question, similarity: PhraseSimilarity, outdated: list[str], rest: list[str]) -> bool:
    """By the question's words. Where those do not tell, by meaning; and where that does not either, it is."""

    def match(text: str) -> float:
        return sum(question.rarity.get(term, 0) for term in set(terms(text)))

    if not rest:
        return True
    of_outdated, of_rest = max(map(match, outdated)), max(map(match, rest))
    if of_outdated or of_rest:
        return of_outdated >= of_rest
    asked, outdated, rest = question.request.text[:READ_CHARS], outdated[:_PARTS], rest[:_PARTS]
    near = similarity.between([asked], {*outdated, *rest})
    return max(near[asked, each] for each in outdated) >= max(near[asked, each] for each in rest)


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
