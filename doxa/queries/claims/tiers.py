"""The tier that each claim or observation is in, and whether it may leave it."""

from collections.abc import Collection
from typing import NamedTuple

from doxa.core.forgetting_curve import Tier
from doxa.core.ids import Kind
from doxa.core.planner.status import Status
from doxa.core.time import Instant
from doxa.queries.claims.details import known_claims
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.store.codec import read_time

ARCHIVED = "archived"


class TierPlacement(NamedTuple):
    handle: str
    tier: Tier
    pinned: bool
    renewed: Instant
    """When it was last stated, or brought back."""
    evidence: list[str]
    """A claim's observations, or an observation's claims."""
    archived: bool
    claim: ClaimView | None = None
    lasting: str | None = None
    """Why it never fades."""


def tier_placements(snapshot: Snapshot, ids: Collection[str]) -> dict[str, TierPlacement]:
    """It leaves out ids that are unknown, and claims that have joined another."""
    found = _read(snapshot, ids)
    observations = [placement for id, placement in found.items() if id.startswith(Kind.OBSERVATION)]
    evidenced_claims = {id for placement in observations for id in placement.evidence}
    found |= _read(snapshot, evidenced_claims - found.keys())
    claims = known_claims(snapshot, [id for id in found if id.startswith(Kind.CLAIM)])
    reasons = {id: _why_claim_lasts(snapshot, claim, found[id].pinned) for id, claim in claims.items()}
    placed = {}
    for id in ids:
        if id not in found:
            continue
        if id.startswith(Kind.OBSERVATION):
            placed[id] = found[id]._replace(lasting=_why_observation_lasts(found[id], reasons))
        elif id in claims and claims[id].id == id:
            placed[id] = found[id]._replace(claim=claims[id], lasting=reasons[id])
    return placed


def kept_by_hand(snapshot: Snapshot) -> dict[str, TierPlacement]:
    """Of all that was ever pinned or archived. A claim that has joined another is listed as that one."""
    (row,) = snapshot.run(cypher("kept_by_hand"), prefix=Kind.MOVE, archived=ARCHIVED)
    claims = known_claims(snapshot, [id for id in row["ids"] if id.startswith(Kind.CLAIM)])
    return tier_placements(snapshot, {claims[id].id if id in claims else id for id in row["ids"]})


def _read(snapshot: Snapshot, ids: Collection[str]) -> dict[str, TierPlacement]:
    rows = snapshot.run(cypher("tier_placements"), ids=list(ids)) if ids else []
    return {
        row["id"]: TierPlacement(
            handle=row["handle"],
            tier=Tier[row["tier"] or "HOT"],
            pinned=row["pinned"],
            renewed=read_time(row["renewedAt"]),
            evidence=row["evidence"],
            archived=row["why"] == ARCHIVED,
        )
        for row in rows
    }


def _why_claim_lasts(snapshot: Snapshot, claim: ClaimView, pinned: bool) -> str | None:
    if pinned:
        return "pinned"
    if claim.status is Status.CANONICAL:
        return "canonical"
    if snapshot.ontology[claim.property].protected and claim.status is not Status.DEPRECATED:
        return "protected"
    return None


def _why_observation_lasts(placement: TierPlacement, reasons_of_claims: dict[str, str | None]) -> str | None:
    if placement.pinned:
        return "pinned"
    for claim in placement.evidence:
        if reason := reasons_of_claims.get(claim):
            return f"evidence for a {reason} claim"
    return None
