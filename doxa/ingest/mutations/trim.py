"""The resolution TRIM: a claim gives up the time that it shares with a rival, and keeps the rest."""

from dataclasses import replace

from doxa.core import limits
from doxa.core.errors import bad_input
from doxa.core.planner.derivation import Derivation
from doxa.core.planner.workspace import LiveClaim, Wants
from doxa.core.time import Instant, Period, finite
from doxa.ingest.commit.claims import amend, derive, withdraw_statements
from doxa.ingest.commit.records import StoredStatement
from doxa.ingest.commit.write import Write

_Pieces = dict[str, str]
"""For a statement that has been split, the id of its last piece."""


def trim(write: Write, claim: LiveClaim, overlap: Period) -> None:
    """Each statement that reaches into the overlap is replaced by its parts before and after it."""
    if overlap == claim.version.period:
        withdraw_statements(write, "claims", claim.id)
        return
    property = write.ontology[claim.version.triple.property]
    if property.timeless or property.append_only:
        kind = "timeless" if property.timeless else "append-only"
        raise bad_input(f"{property.name} is {kind}, so claim {claim.id} cannot lose a part of its period. Use REJECT.")

    write.read(Wants(statements_of={claim.id}))
    reaches, pieces = _reaches(_before(write)), _Pieces()
    for stored in write.loader.find_statements("claims", [claim.id]):
        timing = write.loader.entry(stored.statement).timing
        if timing.ending:
            if overlap.start == claim.version.period.start and timing.start <= overlap.end:
                write.withdraw(stored)  # nothing is left for it to be the end of
        elif timing.start < overlap.end and reaches[timing.id] > overlap.start:
            write.withdraw(stored)
            if timing.start < overlap.start:
                amend(write, stored, valid_until=overlap.start)
            if reaches[timing.id] > overlap.end:
                pieces[timing.id] = _resume(write, stored, overlap.end, reaches[timing.id])
    _keep_going(write, pieces)


def _resume(write: Write, stored: StoredStatement, at: Instant, reach: Instant) -> str:
    """Adds the part of a statement from `at`. An open one stays open, unless it would then last longer."""
    property, end = write.ontology[write.loader.entry(stored.statement).triple.property], stored.statement.valid_until
    if end is None and (property.expires_after or reach < property.dispute_window.after(at)):
        end = finite(reach)
    return amend(write, stored, valid_from=at, valid_until=end)


def _keep_going(write: Write, pieces: _Pieces) -> None:
    """Splits each open statement that the new pieces would cut short, so that it holds for as long as it did.

    The start of a piece ends open rivals, and its end ends open statements of its own triple, but no source said that
    anything changed then. Without this, settling a dispute with one rival would silently win that with another.
    """
    while cut := _cut_short(write, pieces):
        for stored in write.loader.find_statements("ids", list(cut)):
            id = stored.statement.id
            if id not in pieces:
                amend(write, stored)
            pieces[id] = _resume(write, stored, *cut[id])
        limits.at_most("Statements to split", len(write.workspace.added), limits.COMMIT_STATEMENTS, "Use REJECT.")


def _cut_short(write: Write, pieces: _Pieces) -> dict[str, Period]:
    """The time that each statement would lose. What ends with a claim that it depends on is meant to end."""
    workspace = write.workspace
    while True:  # each may read more, and they must see the same statements
        read = len(workspace.claims), len(workspace.statements)
        before, after = _before(write), derive(write, workspace)
        if read == (len(workspace.claims), len(workspace.statements)):
            break
    old, new = _reaches(before), _reaches(after)
    cascaded = {timing.id for each in after.derived_claims if each.triple in after.cascaded for timing in each.timings}
    last_pieces = {id: piece for id in old if (piece := pieces.get(id, id)) in new and piece not in cascaded}
    return {id: Period(new[piece], old[id]) for id, piece in last_pieces.items() if new[piece] < old[id]}


def _before(write: Write) -> Derivation:
    """Of all that has been read, without what the write has staged."""
    return derive(write, replace(write.workspace, added=[], withdrawn={}, returning={}))


def _reaches(derivation: Derivation) -> dict[str, Instant]:
    timings = (timing for claim in derivation.derived_claims for timing in claim.timings)
    return {timing.id: timing.reach for timing in timings if timing.reach is not None}
