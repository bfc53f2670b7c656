"""Which claims of a profile are disputed at its time, or may have changed although nothing has ended them."""

from collections.abc import Iterator, Sequence

from doxa.core.entity_names import USER
from doxa.core.planner.status import Status
from doxa.core.proposals import pair_mark
from doxa.core.time import Instant
from doxa.core.timeline import time_filters as times
from doxa.core.timeline.statements import Hold
from doxa.language.answers.changes import ENDINGS
from doxa.language.answers.clauses import ABOUT_NOW
from doxa.language.answers.windows import Text, windows_in
from doxa.language.extraction.own_words import by_machine
from doxa.language.words import terms
from doxa.queries import claim_text
from doxa.queries.belief.sources import is_untrusted
from doxa.queries.belief.strength import beliefs, rival_ids
from doxa.queries.claims import details
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.queries.views import ClaimView, position, scope_of
from doxa.recall.announced import announced, cues_of
from doxa.recall.cypher_files import cypher
from doxa.recall.known_doubts import known_doubts, last_stated
from doxa.recall.profile.subjects import Subjects
from doxa.recall.space_statistics import lucene

_BY_MODELS = (Hold.UNSURE, Hold.MODEL)
_WATCHED, _TURNS, _STATEMENTS = 20, 30, 100


def disputed_at(snapshot: Snapshot, claims: Sequence[ClaimView], at: Instant) -> set[str]:
    """A claim's status is DISPUTED also if its only rival held years ago."""
    disputed = [each for each in claims if each.status is Status.DISPUTED]
    if not disputed:
        return set()
    rivals = rival_ids(snapshot, disputed)
    known = details.known_claims(snapshot, {id for own in rivals for id in own})
    holding = {id for id, each in known.items() if times.at(at).holds(each.period)}
    found = zip(disputed, rivals, beliefs(snapshot, disputed), strict=True)
    return {claim.id for claim, own, belief in found if belief.rebutted or not holding.isdisjoint(own)}


def outlived(snapshot: Snapshot, claims: Sequence[ClaimView], subjects: Subjects) -> set[str]:
    """Those that a later claim would have ended, had both been about one of the subjects' entities."""
    found, single = set[str](), snapshot.ontology.is_single_valued
    ids = {each.id for each in subjects.entities}
    alike: dict[tuple[str, str | None], list[ClaimView]] = {}
    for claim in claims if len(ids) > 1 else ():
        if claim.ends()[0].id in ids:
            value = None if single(claim.predicate) else claim_text.target(claim)
            alike.setdefault((f"{claim.predicate} {claim.context}", value), []).append(claim)
    for own in alike.values():
        for old in own:
            later = (new for new in own if new.ends()[0] != old.ends()[0] and new.start() > old.start())
            if any(_contradicts(new, old) for new in later):
                found.add(old.id)
    return found


def _contradicts(new: ClaimView, old: ClaimView) -> bool:
    if claim_text.target(new) == claim_text.target(old):
        return new.negated != old.negated
    return not (new.negated or old.negated)


def doubted(
    snapshot: Snapshot, claims: Sequence[ClaimView], quarantined: Sequence[ClaimView], subjects: Subjects, at: Instant
) -> set[str]:
    """Since they were last stated, a model has found another value, or later words have told of a change."""
    own = {each.id for each in subjects.entities}
    is_single = snapshot.ontology.is_single_valued
    single = [each for each in claims if is_single(each.predicate) and not each.negated]
    watched = [each for each in single if each.ends()[0].id in own and any(cues_of(snapshot.ontology, each))][:_WATCHED]
    found = {
        claim.id
        for claim, since in _rivals_by_models(snapshot, single, quarantined)
        if since > last_stated(snapshot, claim, at)
    }
    found |= known_doubts(snapshot, claims, at).keys()
    turns = turns_about(snapshot, watched, subjects.speakers(), at)
    return found | {
        claim.id
        for claim, said in zip(watched, turns, strict=True)
        if said and _is_announced(snapshot, claim, said, at)
    }


def _rivals_by_models(
    snapshot: Snapshot, single: Sequence[ClaimView], quarantined: Sequence[ClaimView]
) -> Iterator[tuple[ClaimView, Instant]]:
    """Each claim that has a later rival from a model, with when that was said."""

    def place(claim: ClaimView) -> tuple[str, str, str | None]:
        return claim.ends()[0].id, claim.predicate, claim.context

    held = {place(each): each for each in single}
    rivals = [
        each
        for each in quarantined
        if (own := held.get(place(each)))
        and each.start() > own.start()
        and claim_text.target(each) != claim_text.target(own)
    ]
    for rival, evidence in zip(
        rivals, details.evidence(snapshot, rivals, _STATEMENTS, 0) if rivals else (), strict=True
    ):
        if said := [each.observed_at for each in evidence if each.hold in _BY_MODELS]:
            yield held[place(rival)], max(said)


def turns_about(
    snapshot: Snapshot, claims: Sequence[ClaimView], speakers: list[str], at: Instant
) -> list[list[ObservationView]]:
    """For each, these speakers' latest turns that have one of its cues, or its value beside a word that ends things."""

    def having(phrases: Sequence[str]) -> str:
        wanted = sorted({" ".join(terms(each)) for each in phrases})
        return lucene([scope_of(snapshot.space, False)], wanted[:200])

    def query(claim: ClaimView) -> str:
        cues = [each for own in cues_of(snapshot.ontology, claim) for each in own]
        ended = f"{having([claim_text.target(claim)])} {having(ENDINGS.split('|'))}"
        return f"({having(cues)}) ({ended})" if cues else ended

    if not claims:
        return []
    rows = snapshot.run(
        cypher("latest_turns"),
        searches=[{"query": query(each), "after": position(each.start(), "")} for each in claims],
        before=position(at + 1, ""),
        speakers=speakers,
        user=USER,
        each=_TURNS,
    )
    views = {each.id: each for each in observations_by_id(snapshot, [id for row in rows for id in row["ids"]]) if each}
    own = {
        id: each
        for id, each in views.items()
        if not (each.quarantined or each.outcome or each.undated or by_machine(each.speaker, each.metadata))
        and each.stale_since is None
    }
    return [[own[id] for id in row["ids"] if id in own] for row in rows]


def _is_announced(snapshot: Snapshot, claim: ClaimView, turns: list[ObservationView], at: Instant) -> bool:
    """By the rules that put a claim in doubt in a recall. A reviewer may have rejected the doubt."""
    stated, views = last_stated(snapshot, claim, at), {each.id: each for each in turns}
    texts = [Text(each.id, each.text, each.observed_at, None, 0) for each in turns if each.observed_at > stated]
    if not texts:
        return False
    return any(
        not is_untrusted(snapshot, views[each.id].source)
        and not snapshot.run(cypher("rejected_doubt"), mark=pair_mark(claim.id, each.id))
        for each in announced(snapshot.ontology, claim, stated, windows_in(texts, {}), ABOUT_NOW)
    )
