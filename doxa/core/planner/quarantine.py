"""Which statements are held back from canonical claims."""

from collections import defaultdict

from doxa.core.belief.trust import Trust, base_score
from doxa.core.planner.belief_updates import Steps, read_source_weights, read_trusts
from doxa.core.planner.plan import Plan
from doxa.core.planner.status import Status
from doxa.core.planner.workspace import LiveClaim, Workspace
from doxa.core.properties import Ontology, Role
from doxa.core.time import FOREVER, Period
from doxa.core.timeline.rivalry import Triple
from doxa.core.timeline.statements import Entry, Hold, Timing

MUCH_WEAKER = 0.5
"""A source is much weaker than a claim if its trust is below this share of the claim's base score."""


def much_weaker(trust: Trust, own: bool, base: float) -> bool:
    """Trust that was only learned is not held against the caller's `own` source."""
    return (trust._replace(learned=None) if own else trust).level < MUCH_WEAKER * base


def harmed(workspace: Workspace, plan: Plan) -> list[LiveClaim]:
    """The canonical claims that the plan retracts, disputes or shortens; if protected, also those that it lengthens."""
    into, found = {join.claim: join.into for join in plan.joins}, []
    for id, before in workspace.claims.items():
        if before.version.status is Status.CANONICAL and (id in plan.causes or id in into):
            holder = into.get(id, id)
            after = plan.after(holder, workspace) if holder in plan.derived_claims else None
            if not after or after.conflicts or after.version.triple != before.version.triple:
                found.append(before)
            elif after.version.period != before.version.period:
                shorter = after.version.period.shared(before.version.period) != before.version.period
                if shorter or protected(workspace, before):
                    found.append(before)
    return found


def protected(workspace: Workspace, claim: LiveClaim) -> bool:
    return workspace.rivalry[claim.version.triple].property.protected


def holds_for(workspace: Workspace, plan: Plan, own_source: str | None) -> Steps[dict[str, Hold]]:
    """The added statements that must wait."""
    if not (claims := harmed(workspace, plan)):
        return {}
    by_entity: dict[str, list[Entry]] = defaultdict(list)
    for entry in workspace.added:
        if not entry.timing.hold:
            for end in {entry.triple.subject, entry.triple.object}:
                by_entity[end].append(entry)
    against = {claim.id: _against(workspace, plan, claim, by_entity) for claim in claims}
    holds = {each.id: Hold.PROTECTED for claim in claims if protected(workspace, claim) for each in against[claim.id]}
    yield from read_trusts(workspace, (timing.source for timings in against.values() for timing in timings))

    def weaker(timing: Timing, base: float) -> bool:
        admitted_before = timing.id in workspace.returning
        return not admitted_before and much_weaker(
            workspace.beliefs.trusts[timing.source], timing.source == own_source, base
        )

    doubted = [id for id, timings in against.items() if any(weaker(timing, 1) for timing in timings)]
    for id, source_weights in (yield from read_source_weights(workspace, Plan(), doubted)).items():
        base = base_score(source_weights, workspace.beliefs.trusts)
        holds = {timing.id: Hold.WEAKER for timing in against[id] if weaker(timing, base)} | holds
    return holds


def _against(workspace: Workspace, plan: Plan, claim: LiveClaim, by_entity: dict[str, list[Entry]]) -> list[Timing]:
    """The added statements that could have harmed it. Only a cascade through an inverse comes from further away."""
    own, period = claim.version.triple, claim.version.period
    near = [*by_entity.get(own.subject, ()), *by_entity.get(own.object, ())]
    upstream = _upstream(workspace.rivalry.ontology, own.property)
    holder = next((join.into for join in plan.joins if join.claim == claim.id), claim.id)
    fixed = protected(workspace, claim) or (
        holder in plan.derived_claims and bool(plan.after(holder, workspace).conflicts)
    )

    def could_harm(triple: Triple, timing: Timing) -> bool:
        end = FOREVER if timing.end is None else timing.end
        if triple == own:
            cuts = period.start < end < period.end and timing.since <= claim.summary.last_start
            touches = not timing.ending and timing.start <= period.end and end >= period.start
            lengthens = touches and (timing.start < period.start or end > period.end)
            return cuts or (lengthens and fixed)
        if workspace.rivalry.between(own, triple):
            yields = timing.end is None and timing.start < period.start and not claim.summary.timings[0].assumed
            return not timing.ending and not yields and period.shared(Period(timing.start, end)) is not None
        inside = period.start < timing.start < period.end or period.start < end < period.end
        return inside and triple.property in upstream and triple.context in (own.context, None)

    def among(entries: list[Entry]) -> list[Timing]:
        return [each.timing for each in entries if not each.timing.hold and could_harm(each.triple, each.timing)]

    return among(near) or (among(workspace.added) if upstream else [])


def _upstream(ontology: Ontology, property: str) -> set[str]:
    """The properties whose statements can end a claim that this one depends on."""
    found: set[str] = set()
    for _, role in ontology[property].depends_on:
        implied = ontology.implied_by(Role(role.property))
        contested = [*implied, *(other for each in implied for other in ontology[each.property].disjoint)]
        found |= {each.property for one in contested for each in ontology.implying(one)}
        found |= _upstream(ontology, role.property)
    return found
