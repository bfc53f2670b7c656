"""The tier that each claim or observation is in, and whether it may leave it."""

from collections.abc import Collection
from typing import NamedTuple

from doxa.core.forgetting_curve import Tier
from doxa.core.ids import Kind
from doxa.core.planner.status import Status
from doxa.core.time import Instant
from doxa.queries.claims.details import known_claims
from doxa.queries.files import cypher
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


def placings(snapshot: Snapshot, ids: Collection[str]) -> dict[str, TierPlacement]:
    """It leaves out ids that are unknown, and claims that have joined another."""
    found = _read(snapshot, ids)
    backed = {id for each, own in found.items() if each.startswith(Kind.OBSERVATION) for id in own.evidence}
    found |= _read(snapshot, backed - found.keys())
    claims = known_claims(snapshot, [id for id in found if id.startswith(Kind.CLAIM)])
    lasting = {id: why for id, claim in claims.items() if (why := _lasts(snapshot, claim, found[id].pinned))}
    placed = {}
    for id in (id for id in ids if id in found):
        if id.startswith(Kind.OBSERVATION):
            backs = (f"evidence for a {lasting[each]} claim" for each in found[id].evidence if each in lasting)
            placed[id] = found[id]._replace(lasting="pinned" if found[id].pinned else next(backs, None))
        elif id in claims and claims[id].id == id:
            placed[id] = found[id]._replace(claim=claims[id], lasting=lasting.get(id))
    return placed


def _read(snapshot: Snapshot, ids: Collection[str]) -> dict[str, TierPlacement]:
    return {
        id: TierPlacement(handle, Tier[tier or "HOT"], pinned, read_time(renewed), evidence, why == ARCHIVED)
        for id, handle, tier, pinned, renewed, evidence, why in (
            snapshot.run(cypher("placings"), ids=list(ids)) if ids else ()
        )
    }


def _lasts(snapshot: Snapshot, claim: ClaimView, pinned: bool) -> str | None:
    if pinned:
        return "pinned"
    if claim.status is Status.CANONICAL:
        return "canonical"
    return (
        "protected" if snapshot.ontology[claim.property].protected and claim.status is not Status.DEPRECATED else None
    )
