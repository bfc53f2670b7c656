"""What operations on one claim share: finding it, and withdrawing or amending its statements."""

from collections.abc import Collection
from typing import Any

from doxa.core.errors import conflict, not_found, shown
from doxa.core.ids import Kind
from doxa.core.strength import Belief
from doxa.core.text import check_filled
from doxa.core.workspace import Held, Wants
from doxa.ingest.records import StoredStatement
from doxa.ingest.write import Write
from doxa.queries.beliefs import beliefs
from doxa.queries.details import claims_by_id


def read_claims(write: Write, ids: Collection[str]) -> None:
    write.loader.read(Wants(claims={check_filled("claim", id) for id in ids}))


def find_claim(write: Write, id: str) -> Held | None:
    """None if it has been retracted."""
    read_claims(write, [id])
    if not (stored := write.loader.claims.get(id)):
        raise not_found(f"There is no claim {shown(id)} in space {shown(write.space)}. Check the id and the space.")
    if stored.join:
        (joined,) = claims_by_id(write.snapshot(write.revision - 1), [(id, write.revision - 1)])
        raise conflict(
            f"Claim {id} has been joined to {joined and joined.id}. Read that one, and write through its id."
        )
    return write.workspace.claims.get(id)


def live_claim(write: Write, id: str) -> Held:
    if not (claim := find_claim(write, id)):
        raise conflict(f"Claim {id} has been retracted. Record a new claim, or revert the retraction.")
    return claim


def belief_in(write: Write, id: str) -> Belief:
    """Of a claim that has been found, before this write."""
    before = write.snapshot(write.revision - 1)
    return beliefs(before, list(filter(None, claims_by_id(before, [(id, before.revision)]))))[0]


def withdraw_statements(write: Write, by: str, wanted: str) -> bool:
    found = write.loader.find_statements(by, [wanted])
    for stored in found:
        write.withdraw(stored)
    return bool(found)


def amend(write: Write, stored: StoredStatement, stays: bool = True, **changes: Any) -> None:
    """Swaps a statement for a copy. If it `stays`, the copy carries its claim's id with it."""
    old = stored.statement
    copy = old._replace(id=write.ids.new(Kind.STATEMENT), amends=old.amends or old.id, **changes)
    write.withdraw(stored)
    write.add(copy)
    write.delta.edge(copy.id, "AMENDS", old.id)
    if stays:
        write.workspace.returning[copy.id] = stored.claim
