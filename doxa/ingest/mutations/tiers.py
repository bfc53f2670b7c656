"""`pin`, `unpin`, `archive` and `restore`. Each move is a remark, so it is logged, versioned and can be reverted."""

from collections.abc import Sequence

from doxa.core import limits
from doxa.core.errors import Advice, bad_input, conflict
from doxa.core.forgetting_curve import Tier
from doxa.core.ids import Kind
from doxa.core.text import check_filled
from doxa.ingest.commit.claims import find_claim, unknown_memory
from doxa.ingest.commit.remarks import add_remark
from doxa.ingest.commit.request import Outcome
from doxa.ingest.commit.transaction import Job
from doxa.ingest.commit.write import Feature, Write
from doxa.queries.claims.tiers import ARCHIVED, TierPlacement, placings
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

    def act(write: Write) -> Outcome:
        found = placings(write.before, ids)
        for id in ids:
            if not (now := found.get(id)):
                if id.startswith(Kind.CLAIM):
                    find_claim(write, id)  # it names the claim that this one has joined
                raise unknown_memory(write, id)
            if operation is Operation.ARCHIVE and now.lasting:
                raise conflict(f"{id} is {now.lasting}, so it stays.", Advice.UNPIN_FIRST)
            tier = (
                Tier.COLD if operation is Operation.ARCHIVE else now.tier if operation is Operation.UNPIN else Tier.HOT
            )
            pinned = operation is Operation.PIN or (now.pinned and operation is not Operation.UNPIN)
            renewing = operation is Operation.RESTORE and not now.lasting
            if (
                renewing
                or (tier, pinned) != (now.tier, now.pinned)
                or (operation is Operation.ARCHIVE and not now.archived)
            ):
                add_move(write, id, now, tier, _WHY[operation], pinned, renews=tier is Tier.HOT)
        if operation in (Operation.PIN, Operation.RESTORE):
            behind = {id for each in found.values() if each.claim for id in each.evidence}
            warm(write, behind - {*ids}, f"evidence for a {_WHY[operation]} claim")
        claims = [id for id in ids if found[id].claim]
        return Outcome(claims=claims, observations=[id for id in ids if not found[id].claim])

    return Job(operation, act, ids)


def add_move(
    write: Write, id: str, now: TierPlacement, tier: Tier, why: str, pinned: bool, renews: bool = False
) -> None:
    write.features.add(Feature.TIERS)
    write.delta.handles[id] = now.handle
    add_remark(write, Kind.MOVE, {"about": id, "tier": tier.name, "pinned": pinned, "why": why, "renews": renews}, id)


def warm(write: Write, ids: set[str], why: str) -> None:
    for id, now in placings(write.before, sorted(ids)).items() if Feature.TIERS in write.features else ():
        if now.tier is not Tier.HOT:
            add_move(write, id, now, Tier.HOT, why, now.pinned, renews=True)


def warm_with_evidence(write: Write, claim: str, why: str) -> None:
    if Feature.TIERS in write.features and (found := placings(write.before, [claim]).get(claim)):
        warm(write, {claim, *found.evidence}, why)
