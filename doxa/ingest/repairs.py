"""`end`, `retract`, `correct` and `withdraw`. Each only adds or withdraws statements."""

from dataclasses import replace
from enum import StrEnum

from doxa.core.errors import bad_input, conflict, not_found, shown
from doxa.core.ids import Kind
from doxa.core.statements import EpistemicType
from doxa.core.text import check_filled, check_name, fold
from doxa.core.time import Instant, Time, finite, rfc3339
from doxa.core.workspace import Held, Wants
from doxa.ingest.admission import Admission, Setting, draft_of
from doxa.ingest.files import cypher
from doxa.ingest.inputs import ClaimInput
from doxa.ingest.recording import refuse_loose_quote
from doxa.ingest.terms import Lookup
from doxa.ingest.transaction import Job, Receipt, run_write
from doxa.ingest.write import Outcome, Request, Write
from doxa.queries.commits import Operation
from doxa.queries.details import claims_by_id


class Withdrawal(StrEnum):
    EVIDENCE = "evidence"
    OBSERVATION = "observation"
    SOURCE = "source"


def end(request: Request, id: str, at: Time | None, source: str | None) -> Receipt:
    source_name = request.author if source is None else check_name("source", source)

    def act(write: Write) -> Outcome:
        claim = _live_claim(write, id)
        instant = _end_instant(write, claim, at)
        _cut_statements(write, claim, instant)
        (first,) = write.loader.find_statements("ids", [claim.digest.marks[0].id])
        admission = Admission(write)
        ending = replace(
            first.statement, id=write.ids.new(Kind.STATEMENT), source=write.terms.source(source_name), valid_from=None,
            valid_until=instant, observed_at=write.time, ending=True, epistemic_type=EpistemicType.REPORTED,
            confidence=None, observation=None, span=None, key=None, amends=None,
        )  # fmt: skip
        admission.propose_statement(ending)
        admission.settle()
        return Outcome(claims=[id], ending=ending.id)

    return run_write(request, Job(Operation.END, act, (id, at, source), Lookup(sources={fold(source_name)})))


def _end_instant(write: Write, claim: Held, at: Time | None) -> Instant:
    property, (start, until) = write.ontology[claim.version.triple.property], claim.version.period
    if property.timeless or property.append_only:
        kind = "timeless" if property.timeless else "append-only"
        raise bad_input(f"{property.name} is {kind}, so nothing ends claim {claim.id}. If it is wrong, retract it.")
    at = at or Time(write.time, write.time, rfc3339(write.time))
    if start < until and at.over <= start:
        raise bad_input(
            f"The end {shown(at.text)} is not after {rfc3339(start)}, when claim {claim.id} starts. "
            "Give a later time, or use correct to give it other dates, or retract it."
        )
    if (instant := finite(at.as_end(start if start < until else None))) is None:
        raise bad_input(f"The end {shown(at.text)} is the end of time. Give an earlier one.")
    return instant


def _cut_statements(write: Write, claim: Held, at: Instant) -> None:
    """Stated periods that run past the end are amended, and what starts at it or later is withdrawn."""

    def runs_past(start: Instant, end: Instant | None) -> bool:
        return start != end and (start >= at or (end is not None and end > at))

    if not any(runs_past(mark.start, mark.end) for mark in claim.digest.marks):
        return  # a digest always keeps the last start and the last end
    for stored in write.loader.find_statements("claims", [claim.id]):
        old = stored.statement
        mark = write.entry(old).mark
        if runs_past(mark.start, mark.end):
            write.withdraw(stored)
            if mark.start < at:
                copy = replace(old, id=write.ids.new(Kind.STATEMENT), valid_until=at, amends=mark.rank)
                write.add(copy)
                write.workspace.returning[copy.id] = claim.id
                write.delta.edge(copy.id, "AMENDS", old.id)
            else:
                write.warn(
                    f"Evidence {old.id} starts at {rfc3339(mark.start)}, not before this end, so it is withdrawn."
                )


def retract(request: Request, id: str) -> Receipt:
    def act(write: Write) -> Outcome:
        if _claim(write, id):
            _withdraw_statements(write, "claims", id)
        return Outcome(claims=[id])

    return run_write(request, Job(Operation.RETRACT, act, id))


def correct(request: Request, id: str, replacement: ClaimInput) -> Receipt:
    refuse_loose_quote(replacement)
    draft, lookup = draft_of(request.space, replacement, request.author), Lookup()
    draft.look_up(lookup)

    def act(write: Write) -> Outcome:
        _live_claim(write, id)
        _withdraw_statements(write, "claims", id)
        admission = Admission(write)
        if admission.seen(draft):
            raise conflict(f"The replacement's key {shown(replacement.key)} has been used. Give it a new one.")
        statement = admission.propose(draft, Setting(write.time))
        statement = admission.settle().get(statement, statement)
        if stored := write.loader.statements.get(statement):
            write.loader.read(Wants(claims={stored.claim}))
        return Outcome(statements=[statement], corrects=id)

    return run_write(request, Job(Operation.CORRECT, act, (id, replacement), lookup))


def withdraw(request: Request, kind: Withdrawal, target: str) -> Receipt:
    """One statement; or one observation with its statements; or a source's observations and statements."""
    check_filled(kind, target)

    def act(write: Write) -> Outcome:
        if kind is Withdrawal.EVIDENCE:
            known = _withdraw_statements(write, "ids_and_amendments", target)
            observations = []
        else:
            key = fold(target) if kind is Withdrawal.SOURCE else target
            known, observations = write.link.run(cypher(f"observations_of_{kind}"), space=write.space, wanted=key)[0]
            _withdraw_statements(write, kind, key)
        if not known:
            raise not_found(f"There is no {kind} {shown(target)} in space {shown(write.space)}. Check it.")
        for id, handle in observations:
            write.delta.handles[id] = handle
            write.withdraw_node(id)
        return Outcome(observations=[target] if kind is Withdrawal.OBSERVATION else [])

    return run_write(request, Job(Operation.WITHDRAW, act, (kind, target)))


def _withdraw_statements(write: Write, by: str, wanted: str) -> bool:
    found = write.loader.find_statements(by, [wanted])
    for stored in found:
        write.withdraw(stored)
    return bool(found)


def _claim(write: Write, id: str) -> Held | None:
    """None if it has been retracted."""
    write.loader.read(Wants(claims={check_filled("claim", id)}))
    if not (stored := write.loader.claims.get(id)):
        raise not_found(f"There is no claim {shown(id)} in space {shown(write.space)}. Check the id and the space.")
    if stored.join:
        (joined,) = claims_by_id(write.snapshot(write.revision - 1), [(id, write.revision - 1)])
        raise conflict(
            f"Claim {id} has been joined to {joined and joined.id}. Read that one, and write through its id."
        )
    return write.workspace.claims.get(id)


def _live_claim(write: Write, id: str) -> Held:
    if not (claim := _claim(write, id)):
        raise conflict(f"Claim {id} has been retracted. Record a new claim, or revert the retraction.")
    return claim
