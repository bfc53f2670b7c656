"""Which statements are held back from canonical claims."""

from collections import defaultdict
from collections.abc import Iterator

from doxa.core.belief.trust import Trust, base_score
from doxa.core.planner.belief_updates import Reading, read_trusts, read_voices
from doxa.core.planner.plan import Plan
from doxa.core.planner.status import Status
from doxa.core.planner.workspace import Held, Workspace
from doxa.core.properties import Ontology, Role
from doxa.core.time import FOREVER, Period
from doxa.core.timeline.statements import Entry, Hold, Mark

MUCH_WEAKER = 0.5
"""A source is much weaker than a claim if its trust is below this share of the claim's base score."""


def much_weaker(trust: Trust, own: bool, base: float) -> bool:
    """Trust that was only learned is not held against the caller's `own` source."""
    return (trust._replace(learned=None) if own else trust).level < MUCH_WEAKER * base


def harmed(space: Workspace, plan: Plan) -> list[Held]:
    """The canonical claims that the plan retracts, disputes or shortens; if protected, also those that it lengthens."""
    into, found = {join.claim: join.into for join in plan.joins}, []
    for id, before in space.claims.items():
        if before.version.status is Status.CANONICAL and (id in plan.causes or id in into):
            holder = into.get(id, id)
            after = plan.after(holder, space) if holder in plan.stretches else None
            if not after or after.conflicts or after.version.triple != before.version.triple:
                found.append(before)
            elif after.version.period != before.version.period:
                shorter = after.version.period.shared(before.version.period) != before.version.period
                found += [before] if shorter or protected(space, before) else []
    return found


def protected(space: Workspace, claim: Held) -> bool:
    return space.rivalry[claim.version.triple].property.protected


def holds_for(space: Workspace, plan: Plan, own_source: str | None) -> Reading[dict[str, Hold]]:
    """The added statements that must wait."""
    if not (claims := harmed(space, plan)):
        return {}
    by_entity: dict[str, list[Entry]] = defaultdict(list)
    for entry in space.added:
        for end in () if entry.mark.hold else {entry.triple.subject, entry.triple.object}:
            by_entity[end].append(entry)
    against = {claim.id: list(_against(space, plan, claim, by_entity)) for claim in claims}
    holds = {each.id: Hold.PROTECTED for claim in claims if protected(space, claim) for each in against[claim.id]}
    yield from read_trusts(space, (mark.source for marks in against.values() for mark in marks))

    def weaker(mark: Mark, base: float) -> bool:
        admitted_before = mark.id in space.returning
        return not admitted_before and much_weaker(space.beliefs.trusts[mark.source], mark.source == own_source, base)

    doubted = [id for id, marks in against.items() if any(weaker(mark, 1) for mark in marks)]
    for id, voices in (yield from read_voices(space, Plan(), doubted)).items():
        base = base_score(voices, space.beliefs.trusts)
        holds = {mark.id: Hold.WEAKER for mark in against[id] if weaker(mark, base)} | holds
    return holds


def _against(space: Workspace, plan: Plan, claim: Held, by_entity: dict[str, list[Entry]]) -> Iterator[Mark]:
    """The added statements that could have harmed it. Only a cascade through an inverse comes from further away."""
    own, period = claim.version.triple, claim.version.period
    near = [*by_entity.get(own.subject, ()), *by_entity.get(own.object, ())]
    upstream = _upstream(space.rivalry.ontology, own.property)
    holder = next((join.into for join in plan.joins if join.claim == claim.id), claim.id)
    fixed = protected(space, claim) or (holder in plan.stretches and bool(plan.after(holder, space).conflicts))
    found = False
    for entries in (near, space.added if upstream else ()):
        for triple, mark, _ in () if found else entries:
            end = FOREVER if mark.end is None else mark.end
            if triple == own:
                cuts = period.start < end < period.end and mark.since <= claim.digest.last_start
                lengthens = not mark.ending and mark.start <= period.end and end >= period.start
                lengthens &= mark.start < period.start or end > period.end
                hits = cuts or (lengthens and fixed)
            elif space.rivalry.between(own, triple):
                yields = mark.end is None and mark.start < period.start and not claim.digest.marks[0].assumed
                hits = not mark.ending and not yields and period.shared(Period(mark.start, end)) is not None
            else:
                inside = period.start < mark.start < period.end or period.start < end < period.end
                hits = inside and triple.property in upstream and triple.context in (own.context, None)
            if hits and not mark.hold:
                found = True
                yield mark


def _upstream(ontology: Ontology, property: str) -> set[str]:
    """The properties whose statements can end a claim that this one depends on."""
    found: set[str] = set()
    for _, role in ontology[property].depends_on:
        implied = ontology.implied_by(Role(role.property))
        contested = [*implied, *(other for each in implied for other in ontology[each.property].disjoint)]
        found |= {each.property for one in contested for each in ontology.implying(one)}
        found |= _upstream(ontology, role.property)
    return found
