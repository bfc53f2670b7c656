"""`resolveConflict`. Each way only withdraws statements and adds amended copies, so nothing is lost."""

from doxa.core.belief.conflicts import Action, Resolution
from doxa.core.errors import bad_input, not_found, shown
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.workspace import LiveClaim
from doxa.core.text import check_filled, fold
from doxa.core.time import FOREVER, Instant, Time, rfc3339
from doxa.ingest.commit.claims import amend, live_claim, read_claims, withdraw_statements
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.records import StoredStatement
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.screen import check_harmless_name
from doxa.ingest.commit.terms import Lookup
from doxa.ingest.commit.write import Write
from doxa.ingest.mutations.corrections import end_claim, end_instant
from doxa.ingest.mutations.trim import trim
from doxa.queries.belief.conflicts import ConflictView, open_conflict
from doxa.queries.log.commits import Operation
from doxa.queries.snapshot import open_snapshot


def resolve(
    request: Request,
    id: str,
    action: Action | None,
    keep: str | None,
    at: Instant | None,
    contexts: list[str | None] | None,
) -> Job:
    """What is left out comes from the conflict's proposal."""
    check_filled("conflict", id)
    if contexts is not None and len(contexts) != 2:
        raise bad_input(f"contexts has {len(contexts)} items. Give two: one for a and one for b, or null to leave it.")
    given = None if contexts is None else (contexts[0], contexts[1])

    def settled(conflict: ConflictView) -> Resolution:
        proposal = conflict.judgement.proposal
        same = action in (None, proposal.action) and keep in (None, proposal.keep)
        chosen = proposal if same else Resolution(action or proposal.action, keep or proposal.keep)
        return _checked(
            conflict, chosen._replace(at=chosen.at if at is None else at, contexts=given or chosen.contexts), keep
        )

    # A write must know the names that it may use before it takes the lock.
    foreseen = open_conflict(open_snapshot(request.connection, request.space), id)
    foreseen_contexts = settled(foreseen).contexts if foreseen else None
    names = [each for each in foreseen_contexts or () if each]
    lookup = Lookup(sources={fold(request.author)}, contexts=set(map(fold, names)))

    def stage(write: Write) -> Outcome:
        if not (conflict := open_conflict(write.before, id)):
            raise not_found(f"There is no open conflict {shown(id)} in space {shown(write.space)}. See `conflicts`.")
        resolution = settled(conflict)
        if not {fold(each) for each in resolution.contexts or () if each} <= lookup.contexts:
            raise bad_input(f"The proposal for {id} has just changed. Read it again.")
        settle(write, conflict, resolution)
        return Outcome(claims=[conflict.a.id, conflict.b.id])

    return Job(Operation.RESOLVE_CONFLICT, stage, (id, action, keep, at, contexts), lookup, reviewed=True)


def _checked(conflict: ConflictView, resolution: Resolution, keep: str | None) -> Resolution:
    action, pair = resolution.action, (conflict.a.id, conflict.b.id)
    strays = {"at": resolution.at is not None and action is not Action.SUPERSEDE}
    strays |= {"contexts": bool(resolution.contexts) and action is not Action.COEXIST}
    strays |= {"keep": keep is not None and action is Action.COEXIST}
    if stray := next((name for name, present in strays.items() if present), None):
        raise bad_input(f"{action.name} does not take `{stray}`. Leave it out, or name another action.")
    if action is not Action.COEXIST:
        if resolution.keep not in pair:
            raise bad_input(f"keep is {shown(resolution.keep)}. Give the claim that is to stand: {' or '.join(pair)}.")
        return resolution
    one, two = (
        None if each is None else check_harmless_name("context", each) for each in resolution.contexts or (None, None)
    )
    if fold(one or conflict.a.context or "") == fold(two or conflict.b.context or ""):
        raise bad_input("COEXIST would leave both claims in one context. Give two that differ, as `contexts`.")
    return resolution._replace(contexts=(one, two))


def settle(write: Write, conflict: ConflictView, resolution: Resolution) -> None:
    assert write.reviewed  # else its statements could be held back from a canonical claim
    ids = [conflict.a.id, conflict.b.id]
    read_claims(write, ids)
    a, b = (live_claim(write, id) for id in ids)
    write.workspace.causes |= {a.id: Cause(Why.RESOLVED, b.id), b.id: Cause(Why.RESOLVED, a.id)}
    kept, other = (b, a) if resolution.keep == b.id else (a, b)
    match resolution.action:
        case Action.REJECT:
            withdraw_statements(write, "claims", other.id)
        case Action.TRIM:
            trim(write, other, conflict.during)
        case Action.SUPERSEDE:
            _supersede(write, kept, other, resolution.at)
        case Action.MERGE:
            _merge(write, kept, other)
        case Action.COEXIST:
            for id, context in zip(ids, resolution.contexts or (), strict=True):
                if context:
                    for stored in write.loader.find_statements("claims", [id]):
                        amend(write, stored, context=write.terms.context(context))


def _supersede(write: Write, kept: LiveClaim, other: LiveClaim, at: Instant | None) -> None:
    """The other claim ends at `at`. If the kept one starts earlier, it is taken to start then."""
    start, end = kept.version.period
    if at is None and start <= other.version.period.start:
        raise bad_input(f"{kept.id} does not start after {other.id}. Say when it took over, as `at`, or use REJECT.")
    at = start if at is None else at
    end_instant(write, other, Time.exactly(at))
    if not max(start, other.version.period.start) <= at < min(end, other.version.period.end):
        raise bad_input(f"at is {rfc3339(at)}, when the two claims do not both hold. Give a time in `during`.")
    if at > start:
        if write.ontology[kept.version.triple.property].timeless:
            raise bad_input(f"{kept.id} is timeless, so it cannot start at a time. Use REJECT.")
        for stored in write.loader.find_statements("claims", [kept.id]):
            timing = write.loader.entry(stored.statement).timing
            if timing.start < at and (timing.end is None or timing.end > at):
                amend(write, stored, valid_from=at)
            elif timing.start < at:
                write.withdraw(stored)
    end_claim(write, other, at, write.request.author)


def _merge(write: Write, kept: LiveClaim, other: LiveClaim) -> None:
    """Where they overlap, the other claim's statements become evidence for the kept one. The rest stay as they are."""
    if kept.version.triple.negated != other.version.triple.negated:
        raise bad_input("A claim and its denial cannot be merged. Use TRIM, REJECT, SUPERSEDE or COEXIST.")
    (model,) = (each.statement for each in write.loader.find_statements("ids", [kept.summary.timings[0].id]))
    parts = "subject predicate object value value_type rdf valid_from valid_until observed_at ending origins".split()
    start, end = kept.version.period
    outside = False
    for stored in write.loader.find_statements("claims", [other.id]):
        timing = write.loader.entry(stored.statement).timing
        reach = other.version.period.end if timing.end is None else timing.end
        if timing.ending or reach <= start or timing.start >= end:
            continue
        amend(write, stored, stays=False, **{part: getattr(model, part) for part in parts})
        if not write.ontology[other.version.triple.property].timeless:
            outside |= _keep_outside(write, stored, timing.start < start, reach > end, start, end)
    if not outside:
        write.delta.edge(kept.id, "CORRECTS", other.id, write.delta.opened)


def _keep_outside(
    write: Write, stored: StoredStatement, before: bool, after: bool, start: Instant, end: Instant
) -> bool:
    if before:
        amend(write, stored, valid_until=start)
    if after and end < FOREVER:
        amend(write, stored, stays=not before, valid_from=end)
    return before or after
