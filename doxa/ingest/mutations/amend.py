"""`amend`: a claim has changed, or a detail of it was wrong. Either is one commit."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from typing import Any

from doxa.core.errors import Advice, Code, DoxaError, bad_input, conflict, not_found, shown
from doxa.core.planner.workspace import LiveClaim
from doxa.core.text import check_filled
from doxa.core.time import Instant, Time, finite, parse_time, rfc3339
from doxa.core.timeline.new_dates import NewDate, period_of, redated
from doxa.core.timeline.rivalry import Triple, triple_of
from doxa.core.timeline.statements import Statement
from doxa.ingest.commit import claims
from doxa.ingest.commit.admission import Circumstances, Draft, draft_of
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.commit.job import Job, Outcome, QueuedMutation
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.rows import row_of
from doxa.ingest.commit.screen import check_harmless_name
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations import corrections
from doxa.queries.claims.details import known_claims
from doxa.queries.log.commits import Operation
from doxa.queries.snapshot import open_snapshot
from doxa.queries.views import ClaimView

Details = Mapping[str, Any]
"""Fields of a ClaimInput. One that is None is to be removed."""

_DATES = ("valid_from", "valid_until")
_OF_A_CHANGE = {"object", "object_key", "value", "datatype", "language"}


class AmendKind(Enum):
    CHANGED = "CHANGED"
    MISTAKEN = "MISTAKEN"


def amend(request: Request, id: str, kind: AmendKind, details: Details, at: Time | None, source: str | None) -> Job:
    _check_fit(kind, details, at)
    old = known_claims(open_snapshot(request.connection, request.space), [check_filled("claim", id)]).get(id)
    if not old:
        raise not_found(f"There is no claim {shown(id)} in space {shown(request.space)}. Check the id and the space.")
    source = request.author if source is None else check_harmless_name("source", source)
    draft, lookup = draft_of(request.space, _as_amended(old, details), source), Lookup()
    draft.look_up(lookup)
    row = row_of(draft.claim)
    screened = {name: row.get(name) for name in details}

    def stage(write: Write) -> Outcome:
        claim = claims.live_claim(write, id)
        if claim.version.triple.assertion() != old.triple(write.ontology).assertion():
            raise conflict(f"Claim {id} has just been changed by another write. Read it again.")
        instant = _instant_of_change(write, claim, at) if kind is AmendKind.CHANGED else None
        corrections.require_standing(write, claim, draft)
        triple = _triple(write, draft.claim)
        same = triple == claim.version.triple._replace(quarantined=False)
        if instant is not None:
            if same:
                raise bad_input(f"That is what claim {id} says already.", Advice.GIVE_WHAT_HOLDS)
            return _change(write, claim, draft, triple, instant)
        return _redate(write, claim, details, source) if same else _put_right(write, claim, draft, details)

    def for_review(write: Write) -> QueuedMutation:
        changed = kind is AmendKind.CHANGED
        instant = rfc3339(_instant_of_change(write, claims.live_claim(write, id), at)) if changed else None
        summary = ", ".join(f"{name.replace('_', ' ')} {_quoted(value)}" for name, value in screened.items())
        return QueuedMutation(
            {"claim": id, "kind": kind.name, "details": screened, "source": source, "at": instant},
            f"{'Change' if changed else 'Correct'} to {summary}",
        )

    return Job(Operation.AMEND, stage, (id, kind, screened, at, source), lookup, for_review=for_review)


def proposed_amendment(request: Request, given: Mapping[str, Any]) -> Job:
    """From the arguments of a change that has waited for review."""
    details = {name: parse_time(each) if each and name in _DATES else each for name, each in given["details"].items()}
    at = parse_time(given["at"]) if given["at"] else None
    return amend(request, given["claim"], AmendKind[given["kind"]], details, at, given["source"])


def _check_fit(kind: AmendKind, details: Details, at: Time | None) -> None:
    if kind is AmendKind.CHANGED:
        if not details or details.keys() - _OF_A_CHANGE:
            raise bad_input("CHANGED takes the object or the value that holds instead, and no other detail. Give that.")
    elif not details:
        raise bad_input("Nothing would change. Give a detail to put right, such as object or validFrom.")
    elif at:
        raise bad_input("at does not go with MISTAKEN. Give validFrom or validUntil, or the kind CHANGED.")


def _quoted(value: object) -> str:
    return "none" if value is None else f"\u201c{value}\u201d"


def _as_amended(old: ClaimView, details: Details) -> ClaimInput:
    """With only the dates that were given. Entities go by id, since others may share a name.

    Another text keeps the language or unit of the old one, so that putting a word right does not drop that.
    """
    subject, object = old.ends()
    kept: dict[str, Any] = {"subject": subject.id, "predicate": old.predicate, "context": old.context}
    if not details.keys() & {"object", "value"}:
        kept |= {"object": object.id} if object else {"value": old.value}
    same_kind = "value" not in details or (old.value_type.distinction and isinstance(details["value"], str))
    if same_kind and not details.keys() & {"object", "datatype", "language"}:
        kept |= old.value_type._asdict()
    return ClaimInput(**kept | dict(details), negated=old.negated)


def _triple(write: Write, claim: ClaimInput) -> Triple:
    """An entity that does not exist yet stands in it under its name."""
    subject, *objects = (write.entities.identify(name, key) for name, key in claim.ends())
    role = write.loader.predicate(claim.predicate, claim.object is None).role
    target = objects[0] if objects else write.ontology.value_key(role.property, claim.value, claim.value_type)
    context = claim.context and write.terms.context(claim.context)
    return triple_of(write.ontology, subject, role, target, context)._replace(negated=claim.negated)


def _instant_of_change(write: Write, claim: LiveClaim, at: Time | None) -> Instant:
    """A change "in March" to what began on 10 March came after that: at the month's end, or now if that is sooner."""
    instant, (start, end) = corrections.end_instant(write, claim, at), claim.version.period
    if at and at.start <= start < write.time < instant:
        instant = write.time
    if instant > end:
        raise conflict(f"Claim {claim.id} ended at {rfc3339(end)}.", Advice.AMEND_SUCCESSOR)
    return instant


def _change(write: Write, claim: LiveClaim, draft: Draft, triple: Triple, instant: Instant) -> Outcome:
    """A rival with a stated start ends the claim by itself, so that it holds again if that rival is taken back."""
    new = replace(draft.claim, valid_from=Time.exactly(instant))
    if write.workspace.rivalry.between(claim.version.triple, triple):
        corrections.cut_statements(write, claim, instant)
    elif instant < claim.version.period.end:
        corrections.end_claim(write, claim, instant, draft.source)
    return Outcome(statements=[corrections.admit_one(write, _with(draft, new), Circumstances(write.time))])


def _put_right(write: Write, claim: LiveClaim, draft: Draft, details: Details) -> Outcome:
    """Its sources said something else, so their evidence stays with the old claim. Its quarantine carries over."""
    statements = [each.statement for each in write.loader.find_statements("claims", [claim.id])]
    start, end = claim.version.period
    stated = any(each.valid_until == end for each in statements)  # an end that only follows from a rival follows again
    period: dict[str, Any] = {
        "valid_from": Time.exactly(start) if start < end and finite(start) is not None else None,
        "valid_until": Time.exactly(end) if stated else None,
    }
    period |= {name: details[name] for name in _DATES if name in details}
    hold, kind = statements[0].hold, statements[0].epistemic_type
    new = replace(draft.claim, **period, epistemic_type=kind if hold else None)
    return corrections.replace_claim(write, claim.id, _with(draft, new), Circumstances(write.time, hold=hold))


def _with(draft: Draft, claim: ClaimInput) -> Draft:
    claim.screen = draft.claim.screen  # what was redacted from it is still to be warned of
    return draft._replace(claim=claim)


def _redate(write: Write, claim: LiveClaim, details: Details, source: str) -> Outcome:
    """Each statement stays, with its source, quote and quarantine, and so does the claim's id."""
    old, property = claim.version.period, write.ontology[claim.version.triple.property]
    since, until = (details.get(name) for name in _DATES)
    if property.timeless and (since or until):
        raise bad_input(f"{property.name} is timeless, so claim {claim.id} has no dates to put right.")
    start = NewDate(since and since.start) if "valid_from" in details else None
    old_start = old.start if old.start < old.end else None
    first = start.at if start else old_start
    end = NewDate(until and finite(until.as_end(first))) if "valid_until" in details else None
    found, copies = write.loader.find_statements("claims", [claim.id]), list[str]()
    for stored, new in zip(found, redated([each.statement for each in found], old, start, end), strict=True):
        if not new:
            write.withdraw(stored)
            if not stored.statement.ending:
                write.warn(f"Evidence {stored.statement.id} lies outside the new dates, so it is withdrawn.")
        elif new != stored.statement:
            if _says_more(new, stored.statement) and not _may_speak_as(write, new.source):
                new = new._replace(source=write.terms.source(source), listing=None)
                write.warn(f"Evidence {new.id} is now {shown(source)}'s, since this key cannot speak as its source.")
            copies.append(claims.amend(write, stored._replace(statement=new)))
    return Outcome(statements=copies[:1]) if copies else Outcome(claims=[claim.id])


def _says_more(new: Statement, old: Statement) -> bool:
    """Any writer may cut a statement short, as `end` does. Only its own source may make it say more."""
    (start, end), (old_start, old_end) = period_of(new), period_of(old)
    return end > old_end or (start < old_start and not new.ending)


def _may_speak_as(write: Write, source: str) -> bool:
    name = write.connection.run(cypher("source_name"), space=write.space, id=source)[0]["name"]
    write.terms.know_source(name, source)
    try:
        write.require_source(name)
    except DoxaError as error:
        if error.code is not Code.FORBIDDEN:
            raise
        return False
    return True
