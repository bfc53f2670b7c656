"""How a claim came to be as it is."""

from typing import NamedTuple

from doxa.core import limits
from doxa.core.ids import Kind
from doxa.core.planner.causes import Cause, Why
from doxa.core.time import Instant
from doxa.core.timeline.rivalry import Rivalry
from doxa.queries.belief.strength import beliefs
from doxa.queries.claim_text import cause_in_words, status_in_words, wording
from doxa.queries.claims.details import Claims, as_of, claims_by_id, per_claim
from doxa.queries.files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, predicate_key, view_of
from doxa.store.codec import read_time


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


def events(snapshot: Snapshot, claims: Claims, status_only: bool, first: int, skip: int) -> list[list[Event]]:
    limits.check_page(first, skip)
    rows = per_claim(snapshot, "events", as_of(claims), statusOnly=status_only, first=first, skip=skip)
    found = [
        (index, revision, Cause(Why.STATED, founder) if founder else Cause.parse(cause), changed)
        for index, own in enumerate(rows)
        for revision, cause, changed, founder in own
    ]
    afters = claims_by_id(snapshot, [(claims[index].id, revision) for index, revision, _, _ in found])
    culprits = [(cause.by, revision) for _, revision, cause, _ in found if cause.by and cause.by.startswith(Kind.CLAIM)]
    by_claim = dict(zip(culprits, claims_by_id(snapshot, culprits), strict=True))
    others = list({cause.by for _, _, cause, _ in found if cause.by and not cause.by.startswith(Kind.CLAIM)})
    names = dict(snapshot.run(cypher("source_names"), ids=others)) if others else {}
    known = [(each, after) for each, after in zip(found, afters, strict=True) if after]
    listed: list[list[Event]] = [[] for _ in claims]
    for ((index, revision, cause, changed), after), belief in zip(
        known, beliefs(snapshot, [after for _, after in known]), strict=True
    ):
        by, source = by_claim.get((cause.by or "", revision)), names.get(cause.by)
        named = f"\u201c{wording(by)}\u201d" if by else source
        if source and (cause.by or "").startswith(Kind.OBSERVATION):
            named = f"an observation from {source}"
        reason = cause_in_words(cause, named) + (status_in_words(after.status, belief) if changed else "")
        listed[index].append(
            Event(after.read_like(claims[index], snapshot.ontology), cause, by, source, changed, reason)
        )
    return listed


def predecessors(snapshot: Snapshot, claims: Claims, first: int, skip: int) -> list[list[ClaimView]]:
    """The claims whose successor each one is."""
    limits.check_page(first, skip)
    rivalry = Rivalry(snapshot.ontology)

    rows = per_claim(
        snapshot, "predecessors", [(claim.id, claim.as_of, places_of_rivals(rivalry, claim)) for claim in claims]
    )
    return [
        [view_of(row, claim.as_of).read_like(claim, snapshot.ontology) for row in own[skip:][:first]]
        for claim, own in zip(claims, rows, strict=True)
    ]


def places_of_rivals(rivalry: Rivalry, claim: ClaimView) -> list[tuple[str, list[str], list[str]]]:
    """Each is an entity, with the keys of the predicates to follow from it along and against."""
    found = []
    for subject, property, object, *_ in rivalry[claim.triple(rivalry.ontology)].rivals:
        keys = [predicate_key(property)]
        both = rivalry.ontology[property].symmetric
        found.append((subject, keys, keys if both else []) if subject else (object or "", [], keys))
    return found


def comments(snapshot: Snapshot, claims: Claims, first: int, skip: int) -> list[list[CommentView]]:
    limits.check_page(first, skip)
    return [
        [CommentView(id, text, author, read_time(time), revision) for id, text, author, time, revision in rows]
        for rows in per_claim(snapshot, "comments", as_of(claims), first=first, skip=skip)
    ]
