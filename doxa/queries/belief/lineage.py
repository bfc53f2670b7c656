"""How a claim came to be as it is."""

from typing import NamedTuple

from doxa.core import limits
from doxa.core.ids import Kind
from doxa.core.planner.causes import Cause, Why
from doxa.core.time import Instant
from doxa.core.timeline.rivalry import Rivalry
from doxa.queries.belief.strength import beliefs
from doxa.queries.claim_text import cause_in_words, status_in_words, wording
from doxa.queries.claims.details import Claims, claim_parameters, claims_by_id, per_claim
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import Parameters
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, predicate_key, view_of
from doxa.store.codec import read_time
from doxa.store.rows import Row


class Event(NamedTuple):
    claim: ClaimView
    """As it stood just after."""
    cause: Cause
    by: ClaimView | None
    source: str | None
    status_changed: bool
    reason: str


class CommentView(NamedTuple):
    id: str
    text: str
    author: str
    recorded_at: Instant
    revision: int


class _StoredEvent(NamedTuple):
    of: int
    """The index of its claim among those that were asked about."""
    revision: int
    cause: Cause
    status_changed: bool


def events(snapshot: Snapshot, claims: Claims, status_only: bool, first: int, skip: int) -> list[list[Event]]:
    """A page of the commits that changed each claim, oldest first, each with its cause in words."""
    limits.check_page(first, skip)
    pages = per_claim(snapshot, "events", claim_parameters(claims), statusOnly=status_only, first=first, skip=skip)
    stored = [_stored_event(index, row) for index, rows in enumerate(pages) for row in rows]
    versions = claims_by_id(snapshot, [(claims[each.of].id, each.revision) for each in stored])
    causing_claims, source_names = _causes(snapshot, stored)
    known = [(event, after) for event, after in zip(stored, versions, strict=True) if after]
    scores = beliefs(snapshot, [after for _, after in known])
    listed: list[list[Event]] = [[] for _ in claims]
    for (event, after), belief in zip(known, scores, strict=True):
        cause_id = event.cause.by or ""
        by, source = causing_claims.get((cause_id, event.revision)), source_names.get(cause_id)
        named = f"\u201c{wording(by)}\u201d" if by else source
        if source and cause_id.startswith(Kind.OBSERVATION):
            named = f"an observation from {source}"
        reason = cause_in_words(event.cause, named)
        if event.status_changed:
            reason += status_in_words(after.status, belief)
        claim = after.read_like(claims[event.of], snapshot.ontology)
        listed[event.of].append(Event(claim, event.cause, by, source, event.status_changed, reason))
    return listed


def _stored_event(index: int, row: Row) -> _StoredEvent:
    cause = Cause(Why.STATED, row["firstStatement"]) if row["firstStatement"] else Cause.parse(row["cause"])
    return _StoredEvent(index, row["revision"], cause, row["statusChanged"])


def _causes(
    snapshot: Snapshot, stored: list[_StoredEvent]
) -> tuple[dict[tuple[str, int], ClaimView | None], dict[str, str]]:
    """The claims that caused these events, by id and revision; and for every other cause, its source's name."""
    causes = [(each.cause.by, each.revision) for each in stored if each.cause.by]
    wanted = [(id, revision) for id, revision in causes if id.startswith(Kind.CLAIM)]
    claims = dict(zip(wanted, claims_by_id(snapshot, wanted), strict=True))
    others = list({id for id, _ in causes if not id.startswith(Kind.CLAIM)})
    rows = snapshot.run(cypher("source_names"), ids=others) if others else []
    return claims, {row["id"]: row["name"] for row in rows}


def predecessors(snapshot: Snapshot, claims: Claims, first: int, skip: int) -> list[list[ClaimView]]:
    """The claims whose successor each one is."""
    limits.check_page(first, skip)
    rivalry = Rivalry(snapshot.ontology)
    wanted = [{"id": claim.id, "revision": claim.as_of, "places": places_of_rivals(rivalry, claim)} for claim in claims]
    rows = per_claim(snapshot, "predecessors", wanted)
    return [
        [view_of(row, claim.as_of).read_like(claim, snapshot.ontology) for row in own[skip:][:first]]
        for claim, own in zip(claims, rows, strict=True)
    ]


def places_of_rivals(rivalry: Rivalry, claim: ClaimView) -> list[Parameters]:
    """Where its rivals are stored: each an entity, with the keys of the predicates to follow along and against."""
    places: list[Parameters] = []
    for timeline in rivalry[claim.triple(rivalry.ontology)].rivals:
        keys = [predicate_key(timeline.property)]
        if timeline.subject:
            symmetric = rivalry.ontology[timeline.property].symmetric
            places.append({"entity": timeline.subject, "along": keys, "against": keys if symmetric else []})
        else:
            places.append({"entity": timeline.object or "", "along": [], "against": keys})
    return places


def comments(snapshot: Snapshot, claims: Claims, first: int, skip: int) -> list[list[CommentView]]:
    limits.check_page(first, skip)
    return [
        [
            CommentView(row["id"], row["text"], row["author"], read_time(row["recordedAt"]), row["revision"])
            for row in rows
        ]
        for rows in per_claim(snapshot, "comments", claim_parameters(claims), first=first, skip=skip)
    ]
