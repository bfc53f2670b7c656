"""`pin`, `unpin`, `archive` and `restore`. Each move is a remark, so it is logged, versioned and can be reverted."""

from collections.abc import Sequence

from doxa.core import limits
from doxa.core.errors import Advice, bad_input, conflict
from doxa.core.forgetting_curve import Tier
from doxa.core.ids import Kind
from doxa.core.text import check_filled
from doxa.ingest.commit.claims import find_claim, unknown_memory
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.lock import Feature
from doxa.ingest.commit.remarks import add_remark
from doxa.ingest.commit.write import Write
from doxa.queries.claims.tiers import ARCHIVED, TierPlacement, tier_placements
from doxa.queries.log.commits import Operation

_WHY = {
    Operation.PIN: "pinned",
    Operation.UNPIN: "unpinned",
    Operation.ARCHIVE: ARCHIVED,
    Operation.RESTORE: "restored",
}


def place(operation: Operation, ids: Sequence[str]) -> Job:
    """Pinning or restoring a claim also brings back its evidence."""
    limits.at_most("Ids in one call", len(ids), limits.BATCH_SIZE, "Send them in several calls.")
    if not (ids := list(dict.fromkeys(check_filled("id", each) for each in ids))):
        raise bad_input("ids is empty. Give those of claims or observations.")

    def stage(write: Write) -> Outcome:
        found = tier_placements(write.before, ids)
        for id in ids:
            if not (now := found.get(id)):
                if id.startswith(Kind.CLAIM):
                    find_claim(write, id)  # it names the claim that this one has joined
                raise unknown_memory(write, id)
            if operation is Operation.ARCHIVE and now.lasting:
                raise conflict(f"{id} is {now.lasting}, so it stays.", Advice.UNPIN_FIRST)
            _move(write, id, now, operation)
        if operation in (Operation.PIN, Operation.RESTORE):
            behind = {id for each in found.values() if each.claim for id in each.evidence}
            warm(write, behind - {*ids}, f"evidence for a {_WHY[operation]} claim")
        claims = [id for id in ids if found[id].claim]
        return Outcome(claims=claims, observations=[id for id in ids if not found[id].claim])

    return Job(operation, stage, ids)


def _move(write: Write, id: str, now: TierPlacement, operation: Operation) -> None:
    match operation:
        case Operation.PIN:
            tier, pinned, is_news = Tier.HOT, True, False
        case Operation.UNPIN:
            tier, pinned, is_news = now.tier, False, False
        case Operation.ARCHIVE:  # it may have faded to COLD without being archived
            tier, pinned, is_news = Tier.COLD, now.pinned, not now.archived
        case _:  # restoring starts its fading afresh
            tier, pinned, is_news = Tier.HOT, now.pinned, not now.lasting
    if is_news or (tier, pinned) != (now.tier, now.pinned):
        add_move(write, id, now, tier, _WHY[operation], pinned, renews=tier is Tier.HOT)


def add_move(
    write: Write, id: str, now: TierPlacement, tier: Tier, why: str, pinned: bool, renews: bool = False
) -> None:
    write.changes.features.add(Feature.TIERS)
    write.delta.handles[id] = now.handle
    add_remark(write, Kind.MOVE, {"about": id, "tier": tier.name, "pinned": pinned, "why": why, "renews": renews}, id)


def warm(write: Write, ids: set[str], why: str) -> None:
    if not write.has(Feature.TIERS):
        return
    for id, now in tier_placements(write.before, sorted(ids)).items():
        if now.tier is not Tier.HOT:
            add_move(write, id, now, Tier.HOT, why, now.pinned, renews=True)


def warm_with_evidence(write: Write, claim: str, why: str) -> None:
    if write.has(Feature.TIERS) and (found := tier_placements(write.before, [claim]).get(claim)):
        warm(write, {claim, *found.evidence}, why)
