"""What operations on one claim share: finding it, and withdrawing or amending its statements."""

from collections.abc import Collection
from typing import Any

from doxa.core.belief.strength import Belief
from doxa.core.errors import DoxaError, conflict, not_found, shown
from doxa.core.ids import Kind
from doxa.core.planner.derivation import Derivation
from doxa.core.planner.workspace import LiveClaim, Wants, Workspace
from doxa.core.text import check_filled
from doxa.core.time import Instant
from doxa.core.timeline.new_dates import period_of
from doxa.core.timeline.statements import DIRECT, EpistemicType, Statement
from doxa.ingest.commit.records import StoredStatement
from doxa.ingest.commit.write import Write
from doxa.queries.belief.strength import beliefs
from doxa.queries.claims.details import known_claims
from doxa.queries.views import ClaimView


def read_claims(write: Write, ids: Collection[str]) -> None:
    write.loader.read(Wants(claims={check_filled("claim", id) for id in ids}))


def find_claim(write: Write, id: str) -> LiveClaim | None:
    """None if it has been retracted."""
    read_claims(write, [id])
    if not (stored := write.loader.claims.get(id)):
        raise not_found(f"There is no claim {shown(id)} in space {shown(write.space)}. Check the id and the space.")
    if stored.join:
        joined = view_before(write, id)
        raise conflict(f"Claim {id} has been joined to {joined.id}. Read that one, and write through its id.")
    return write.workspace.claims.get(id)


def unknown_memory(write: Write, id: str) -> DoxaError:
    return not_found(f"There is no claim or observation {shown(id)} in space {shown(write.space)}. Check the id.")


def live_claim(write: Write, id: str) -> LiveClaim:
    if not (claim := find_claim(write, id)):
        raise conflict(f"Claim {id} has been retracted. Record a new claim, or revert the retraction.")
    return claim


def view_before(write: Write, id: str) -> ClaimView:
    """Of a claim that has been found, as it stood before this write."""
    return known_claims(write.before, [id])[id]


def belief_in(write: Write, id: str) -> Belief:
    return beliefs(write.before, [view_before(write, id)])[0]


def derive(write: Write, workspace: Workspace) -> Derivation:
    """The periods that the claims would have, for a mutation that must know them before the write is planned."""
    while True:
        workspace.wants = Wants()
        derivation = Derivation(workspace)
        if not workspace.wants:
            return derivation
        write.read(workspace.wants)


def withdraw_statements(write: Write, by: str, wanted: str) -> bool:
    found = write.loader.find_statements(by, [wanted])
    for stored in found:
        write.withdraw(stored)
    return bool(found)


def ending_of(write: Write, statement: Statement, at: Instant, source: str) -> Statement:
    """A new statement, in which that source says that the same triple ended then."""
    return statement._replace(
        id=write.ids.new(Kind.STATEMENT),
        source=write.terms.source(source),
        valid_from=None,
        valid_until=at,
        observed_at=write.time,
        ending=True,
        epistemic_type=EpistemicType.REPORTED,
        confidence=None,
        observation=None,
        span=None,
        key=None,
        amends=None,
        rdf=None,
        provenance=DIRECT,
        listing=None,
    )


def amend(write: Write, stored: StoredStatement, stays: bool = True, **changes: Any) -> str:
    """Swaps a statement for a copy, and gives its id. If it `stays`, the copy carries its claim's id with it."""
    old = stored.statement
    copy = old._replace(id=write.ids.new(Kind.STATEMENT), amends=old.amends or old.id, **changes)
    if copy.listing and copy.listing.absent is not None and copy.listing.absent <= period_of(copy).start:
        copy = copy._replace(listing=None)  # it is no longer what the snapshots listed
    write.withdraw(stored)
    write.add(copy)
    write.delta.edge(copy.id, "AMENDS", old.id)
    if stays:
        write.workspace.returning[copy.id] = stored.claim
    return copy.id
