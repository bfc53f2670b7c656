"""The review queue: everything that waits for a decision."""

import json
from collections.abc import Collection, Sequence
from enum import Enum
from typing import Any, NamedTuple

from doxa.core import limits, review_budget
from doxa.core.belief.conflicts import Action, Resolution
from doxa.core.ids import Kind
from doxa.core.text import check_filled
from doxa.queries.belief.conflicts import ConflictView, conflict_ids, conflicts_by_id, dismissals
from doxa.queries.claim_text import HOLDS, day, summary, wording
from doxa.queries.claims.details import evidence, known_claims
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import ClaimFilter
from doxa.queries.log.commits import Operation
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.queries.views import ClaimView

REBUTTAL_PREFIX = "rbt_"
_EVIDENCE_SHOWN = 20


class ReviewKind(Enum):
    CHANGE = "CHANGE"
    QUARANTINE = "QUARANTINE"
    REBUTTAL = "REBUTTAL"
    CONFLICT = "CONFLICT"
    UNSURE = "UNSURE"
    DISMISSED = "DISMISSED"


USUAL_KINDS = frozenset(ReviewKind) - {ReviewKind.UNSURE, ReviewKind.DISMISSED}
"""Models are unsure of more than anyone would review, and what is dismissed no longer waits."""
_OF_CONFLICTS = (ReviewKind.CONFLICT, ReviewKind.DISMISSED)


class Proposal(NamedTuple):
    id: str
    operation: Operation
    arguments: dict[str, Any]
    summary: str
    why: str
    author: str
    claims: list[str]
    handle: str


class ReviewItemView(NamedTuple):
    id: str
    kind: ReviewKind
    summary: str
    reason: str
    on_accept: str
    on_reject: str
    claims: list[ClaimView]
    conflict: ConflictView | None = None
    observation: ObservationView | None = None
    dismissed_in: int | None = None


def proposals(snapshot: Snapshot, ids: Sequence[str]) -> dict[str, Proposal]:
    rows = snapshot.run(cypher("proposals"), ids=list(ids)) if ids else []
    return {
        row["id"]: Proposal(
            id=row["id"],
            operation=Operation[row["operation"]],
            arguments=json.loads(row["arguments"]),
            summary=row["summary"],
            why=row["why"],
            author=row["author"],
            claims=row["claims"],
            handle=row["handle"],
        )
        for row in rows
    }


def _selection(snapshot: Snapshot, kinds: Collection[ReviewKind] | None) -> tuple[Collection[ReviewKind], list[str]]:
    """The kinds to list, and the suggestions to leave out. Whoever names kinds gets all that there is of them."""
    if kinds is not None:
        return kinds, []
    (row,) = snapshot.run(cypher("suggestions"), turns=review_budget.TURNS)
    waiting = {each["id"]: each["importance"] for each in row["waiting"]}
    return USUAL_KINDS, review_budget.deferred(waiting, row["decided"])


def review_queue(
    snapshot: Snapshot, asked: Collection[ReviewKind] | None, first: int, skip: int
) -> tuple[list[ReviewItemView], int, int]:
    """A page, by kind and then by age; the number of items; and the number of suggestions that were left out."""
    limits.check_page(first, skip)
    kinds, deferred = _selection(snapshot, asked)
    names = [kind.name for kind in kinds]
    (row,) = snapshot.run(cypher("queue"), kinds=names, deferred=deferred, first=first, skip=skip, item=None)
    count = row["total"]
    ids = {kind: [item["id"] for item in row["page"] if item["kind"] == kind.name] for kind in ReviewKind}
    waiting = proposals(snapshot, ids[ReviewKind.CHANGE]).values()
    flags = [id for id in ids[ReviewKind.QUARANTINE] if id.startswith(Kind.FLAG)]
    quarantined = [id for id in ids[ReviewKind.QUARANTINE] if not id.startswith(Kind.FLAG)]
    rebutted = ids[ReviewKind.REBUTTAL]
    claims = known_claims(
        snapshot, [*quarantined, *rebutted, *ids[ReviewKind.UNSURE], *(id for each in waiting for id in each.claims)]
    )
    items = [_change(each, claims) for each in waiting]
    items += _quarantined(snapshot, [claims[id] for id in quarantined])
    items += _flagged(snapshot, flags)
    items += (_rebutted(claims[id]) for id in rebutted)
    unsure = _quarantined(snapshot, [claims[id] for id in ids[ReviewKind.UNSURE]])
    items += (each._replace(kind=ReviewKind.UNSURE) for each in unsure)
    for kind in (each for each in _OF_CONFLICTS if each in kinds):
        dismissed = kind is ReviewKind.DISMISSED
        found = conflict_ids(snapshot, ClaimFilter(), first - len(items), max(0, skip - count), dismissed)
        revisions = dismissals(snapshot, found.page) if dismissed else {}
        items += (_conflict(each, revisions.get(each.id)) for each in conflicts_by_id(snapshot, found.page))
        count += found.total
    return items, count, len(deferred)


def review_position(snapshot: Snapshot, asked: Collection[ReviewKind] | None, item: str) -> int | None:
    """How many items come before this one in the queue of these kinds. None if it is not there."""
    check_filled("item", item)
    kinds, deferred = _selection(snapshot, asked)
    names = [kind.name for kind in kinds]
    (row,) = snapshot.run(cypher("queue"), kinds=names, deferred=deferred, first=0, skip=0, item=item)
    if row["position"] is not None:
        return int(row["position"])
    before: int = row["total"]
    for kind in (each for each in _OF_CONFLICTS if each in kinds):
        found = conflict_ids(snapshot, ClaimFilter(), 0, 0, kind is ReviewKind.DISMISSED, item)
        if found.position is not None:
            return before + found.position
        before += found.total
    return None


def _change(proposal: Proposal, claims: dict[str, ClaimView]) -> ReviewItemView:
    touched = [claims[id] for id in proposal.claims if id in claims]
    about = "; ".join(map(summary, touched[:3]))
    if proposal.operation is Operation.DISCOVER_ONTOLOGY:
        reason = f"{proposal.why} Counter-examples: {about}." if about else proposal.why
        decisions = "Add it to the ontology.", "Drop it for good."
        return ReviewItemView(proposal.id, ReviewKind.CHANGE, proposal.summary, reason, *decisions, touched)
    if proposal.operation is Operation.CONSOLIDATE:
        decisions = "Check it again, and make the change.", "Drop it for good."
        return ReviewItemView(proposal.id, ReviewKind.CHANGE, proposal.summary, proposal.why, *decisions, touched)
    reason = f"Asked by {proposal.author}, and held since {proposal.why}."
    return ReviewItemView(
        proposal.id, ReviewKind.CHANGE, f"{proposal.summary}: {about}", reason, "Make the change.", "Drop it.", touched
    )


def _quarantined(snapshot: Snapshot, claims: list[ClaimView]) -> list[ReviewItemView]:
    if not claims:
        return []
    items = []
    for claim, statements in zip(claims, evidence(snapshot, claims, _EVIDENCE_SHOWN, 0), strict=True):
        reasons = dict.fromkeys(f"From {each.source}: {HOLDS[each.hold]}." for each in statements if each.hold)
        items.append(
            ReviewItemView(
                claim.id,
                ReviewKind.QUARANTINE,
                summary(claim),
                " ".join(reasons),
                "Release it.",
                "Retract it.",
                [claim],
            )
        )
    return items


def _flagged(snapshot: Snapshot, ids: list[str]) -> list[ReviewItemView]:
    """The summary is read by agents too, so it names the observation and does not quote it."""
    rows = snapshot.run(cypher("flagged"), ids=ids) if ids else []
    observations = observations_by_id(snapshot, [row["about"] for row in rows])
    return [
        ReviewItemView(
            id=row["id"],
            kind=ReviewKind.QUARANTINE,
            summary=f"The observation {observation.id}, from {day(observation.observed_at)}",
            reason=f"It tries to instruct a model: {' and '.join(observation.flags)}.",
            on_accept="Release it, and what was found in it.",
            on_reject="Withdraw it.",
            claims=[],
            observation=observation,
        )
        for row, observation in zip(rows, observations, strict=True)
        if observation
    ]


def _rebutted(claim: ClaimView) -> ReviewItemView:
    id = REBUTTAL_PREFIX + claim.id.removeprefix(f"{Kind.CLAIM}_")
    return ReviewItemView(
        id,
        ReviewKind.REBUTTAL,
        summary(claim),
        "It is seriously rebutted.",
        "Retract it.",
        "Withdraw the rebuttals.",
        [claim],
    )


def _conflict(conflict: ConflictView, dismissed_in: int | None) -> ReviewItemView:
    a, b, judgement = conflict.a, conflict.b, conflict.judgement
    return ReviewItemView(
        conflict.id,
        ReviewKind.DISMISSED if dismissed_in else ReviewKind.CONFLICT,
        f"{summary(a)}, against {summary(b)}",
        f"{judgement.kind.name}: {judgement.reason}",
        proposal_in_words(judgement.proposal, a, b),
        f"It was rejected in commit {dismissed_in}. Revert that to reopen it."
        if dismissed_in
        else "Leave both disputed.",
        [a, b],
        conflict,
        dismissed_in=dismissed_in,
    )


def proposal_in_words(proposal: Resolution, a: ClaimView, b: ClaimView) -> str:
    if proposal.keep == b.id:
        a, b = b, a
    kept, other = f"\u201c{wording(a)}\u201d", f"\u201c{wording(b)}\u201d"
    match proposal:
        case Resolution(Action.SUPERSEDE, at=int(at)):
            return f"End {other} at {day(at)}, where {kept} starts."
        case Resolution(Action.TRIM):
            return f"Keep {kept}, and leave {other} only the rest of its time."
        case Resolution(Action.MERGE):
            return f"Merge {other} into {kept}."
        case Resolution(contexts=(one, two)):
            return f"Keep {kept} in the context {one}, and {other} in the context {two}."
    return f"Retract {other}, and keep {kept}."
