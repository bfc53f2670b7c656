"""`end`, `retract`, `correct` and `withdraw`. Each only adds or withdraws statements."""

from enum import StrEnum

from doxa.core.errors import Advice, bad_input, conflict, not_found, shown
from doxa.core.planner.quarantine import much_weaker
from doxa.core.planner.status import Status
from doxa.core.planner.workspace import LiveClaim, Wants
from doxa.core.text import check_filled, fold
from doxa.core.time import Instant, Time, finite, rfc3339
from doxa.core.timeline.statements import Hold, Timing
from doxa.ingest.commit.admission import Admission, Circumstances, Draft, draft_of, hold_for
from doxa.ingest.commit.claims import amend, belief_in, ending_of, find_claim, live_claim, withdraw_statements
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.commit.job import Job, Outcome, QueuedMutation
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.rows import row_of
from doxa.ingest.commit.screen import check_harmless_name, hostile
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.write import NeedsReview, Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations.record import refuse_loose_quote
from doxa.queries.claim_text import HOLDS, day
from doxa.queries.log.commits import Operation


class Withdrawal(StrEnum):
    EVIDENCE = "evidence"
    OBSERVATION = "observation"
    SOURCE = "source"


def end(request: Request, id: str, at: Time | None, source: str | None) -> Job:
    source_name = request.author if source is None else check_harmless_name("source", source)

    def stage(write: Write) -> Outcome:
        claim = live_claim(write, id)
        instant = end_instant(write, claim, at)
        write.require_source(source_name)
        if hold := hold_for(write, write.terms.source(source_name), None):
            raise NeedsReview([id], HOLDS[hold])
        return Outcome(claims=[id], ending=end_claim(write, claim, instant, source_name))

    def for_review(write: Write) -> QueuedMutation:
        instant = end_instant(write, live_claim(write, id), at)
        return QueuedMutation({"claim": id, "at": rfc3339(instant), "source": source_name}, f"End at {day(instant)}")

    return Job(Operation.END, stage, (id, at, source), Lookup(sources={fold(source_name)}), for_review=for_review)


def end_claim(write: Write, claim: LiveClaim, at: Instant, source: str) -> str:
    """Gives the id of the ending."""
    cut_statements(write, claim, at)
    (first,) = write.loader.find_statements("ids", [claim.summary.timings[0].id])
    admission = Admission(write)
    ending = ending_of(write, first.statement, at, source)
    admission.propose_statement(ending)
    admission.settle()
    return ending.id


def end_instant(write: Write, claim: LiveClaim, at: Time | None) -> Instant:
    if claim.version.triple.quarantined:
        raise conflict(f"Claim {claim.id} is in quarantine, so it holds at no time. Accept it first, or reject it.")
    property, (start, until) = write.ontology[claim.version.triple.property], claim.version.period
    if property.timeless or property.append_only:
        kind = "timeless" if property.timeless else "append-only"
        raise bad_input(f"{property.name} is {kind}, so nothing ends claim {claim.id}.", Advice.RETRACT_IF_WRONG)
    at = at or Time.exactly(write.time)
    if start < until and at.over <= start:
        raise bad_input(
            f"The end {shown(at.text)} is not after {rfc3339(start)}, when claim {claim.id} starts.", Advice.END_LATER
        )
    if (instant := finite(at.as_end(start if start < until else None))) is None:
        raise bad_input(f"The end {shown(at.text)} is the end of time. Give an earlier one.")
    return instant


def cut_statements(write: Write, claim: LiveClaim, at: Instant) -> None:
    """Stated periods that run past the end are amended, and what starts at it or later is withdrawn."""

    def runs_past(timing: Timing) -> bool:
        """No ending closes a statement before the last snapshot that has it."""
        if timing.listed is not None:
            write.read(Wants(latest_snapshots={timing.source} - write.workspace.latest_snapshots.keys()))
        start, end = write.workspace.as_listed(timing).open_from, timing.end
        return not timing.ending and (start >= at or (end is not None and end > at))

    if not any(map(runs_past, claim.summary.timings)):
        return  # a summary always keeps the last start and the last end
    for stored in write.loader.find_statements("claims", [claim.id]):
        old = stored.statement
        timing = write.loader.entry(old).timing
        if runs_past(timing):
            if timing.start < at:
                amend(write, stored, valid_until=at)
            else:
                write.withdraw(stored)
                write.warn(
                    f"Evidence {old.id} starts at {rfc3339(timing.start)}, not before this end, so it is withdrawn."
                )


def retract(id: str) -> Job:
    def stage(write: Write) -> Outcome:
        if find_claim(write, id):
            withdraw_statements(write, "claims", id)
        return Outcome(claims=[id])

    return Job(Operation.RETRACT, stage, id, for_review=lambda _: QueuedMutation({"claim": id}, "Retract"))


def correct(request: Request, id: str, replacement: ClaimInput) -> Job:
    refuse_loose_quote(replacement)
    draft, lookup = draft_of(request.space, replacement, request.author), Lookup()
    draft.look_up(lookup)

    def stage(write: Write) -> Outcome:
        require_standing(write, live_claim(write, id), draft)
        return replace_claim(write, id, draft, Circumstances(write.time))

    def for_review(_: Write) -> QueuedMutation:
        arguments: dict[str, object] = {"claim": id, "replacement": row_of(replacement) | {"source": draft.source}}
        target = replacement.value if replacement.object is None else replacement.object
        wanted = f"{'not: ' if replacement.negated else ''}{replacement.subject} {replacement.predicate} {target}"
        return QueuedMutation(arguments, f"Correct to \u201c{wanted}\u201d")

    return Job(Operation.CORRECT, stage, (id, replacement), lookup, for_review=for_review)


def require_standing(write: Write, claim: LiveClaim, draft: Draft) -> None:
    """The whole mutation waits for review if the draft, which would alter the claim, would be held back."""
    write.require_source(draft.source)
    source = write.terms.source(draft.source)
    hold = hold_for(write, source, draft.claim.epistemic_type, hostile(draft.claim.flags(draft.source)))
    if claim.version.status is Status.CANONICAL and not hold and not write.reviewed:
        own = fold(draft.source) == fold(write.request.author)
        hold = Hold.WEAKER if much_weaker(write.trust(source), own, belief_in(write, claim.id).base) else None
    if hold and not claim.version.triple.quarantined:
        raise NeedsReview([claim.id], HOLDS[hold])


def replace_claim(write: Write, id: str, draft: Draft, circumstances: Circumstances) -> Outcome:
    withdraw_statements(write, "claims", id)
    return Outcome(statements=[admit_one(write, draft, circumstances)], corrects=id)


def admit_one(write: Write, draft: Draft, circumstances: Circumstances) -> str:
    """Gives the id of its statement, or of a stored one that it equals."""
    admission = Admission(write)
    if admission.check(draft):
        raise conflict(f"The replacement's key {shown(draft.claim.key)} has been used. Give it a new one.")
    statement = admission.propose(draft, circumstances)
    statement = admission.settle().get(statement, statement)
    if stored := write.loader.statements.get(statement):
        write.loader.read(Wants(claims={stored.claim}))
    return statement


def withdraw_observations(write: Write, kind: Withdrawal, key: str) -> bool:
    """The observation with that id, or those of that source, with their statements. False if the key is unknown."""
    (found,) = write.connection.run(cypher(f"observations_of_{kind}"), space=write.space, wanted=key)
    withdraw_statements(write, "source" if kind is Withdrawal.SOURCE else "observation", key)
    for each in found["observations"]:
        write.delta.handles[each["id"]] = each["handle"]
        write.changes.withdrawn.append(each["id"])
    return bool(found["known"])


def withdraw(kind: Withdrawal, target: str) -> Job:
    """One statement; or one observation with its statements; or a source's observations and statements."""
    check_filled(kind, target)

    def stage(write: Write) -> Outcome:
        if kind is Withdrawal.EVIDENCE:
            known = bool(withdraw_statements(write, "ids_and_amendments", target))
        else:
            known = withdraw_observations(write, kind, fold(target) if kind is Withdrawal.SOURCE else target)
        if not known:
            raise not_found(f"There is no {kind} {shown(target)} in space {shown(write.space)}. Check it.")
        return Outcome(observations=[target] if kind is Withdrawal.OBSERVATION else [])

    queued = QueuedMutation({"kind": kind, "target": target}, f"Withdraw the {kind} {target}")
    return Job(Operation.WITHDRAW, stage, (kind, target), for_review=lambda _: queued)
