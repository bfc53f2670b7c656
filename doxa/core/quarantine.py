"""Which statements are held back from canonical claims, and which have earned their way out of quarantine."""

from collections import defaultdict
from collections.abc import Iterator

from doxa.core.plan import Plan
from doxa.core.properties import Ontology, Role
from doxa.core.rivalry import Rivalry, Triple
from doxa.core.statements import Entry, Hold, Mark
from doxa.core.status import Status
from doxa.core.time import BEGINNING, FOREVER, Period
from doxa.core.timeline import Stretch
from doxa.core.trust import DEFAULT_TRUST, base_score
from doxa.core.weighing import Reading, read_trusts, read_voices
from doxa.core.workspace import Held, Wants, Workspace

MUCH_WEAKER = 0.5
"""A source is much weaker than a claim if its trust is below this share of the claim's base score."""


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


def holds_for(space: Workspace, plan: Plan, exempt: str | None) -> Reading[dict[str, Hold]]:
    """The added statements that must wait. Learned trust is not held against the source `exempt`, the caller's own."""
    if not (claims := harmed(space, plan)):
        return {}
    by_entity: dict[str, list[Entry]] = defaultdict(list)
    for entry in space.added:
        for end in () if entry.mark.hold else {entry.triple.subject, entry.triple.object}:
            by_entity[end].append(entry)
    against = {claim.id: list(_against(space, claim, by_entity)) for claim in claims}
    holds = {each.id: Hold.PROTECTED for claim in claims if protected(space, claim) for each in against[claim.id]}
    yield from read_trusts(space, (mark.source for marks in against.values() for mark in marks))

    def level(mark: Mark) -> float:
        if mark.id in space.returning:
            return 1  # it was admitted before, or has earned its release
        trust = space.beliefs.trusts[mark.source]
        return (trust._replace(learned=None) if mark.source == exempt else trust).level

    doubted = [id for id, marks in against.items() if any(level(mark) < DEFAULT_TRUST for mark in marks)]
    for id, voices in (yield from read_voices(space, Plan(), doubted)).items():
        bar = MUCH_WEAKER * base_score(voices, space.beliefs.trusts)
        holds = {mark.id: Hold.WEAKER for mark in against[id] if level(mark) < bar} | holds
    return holds


def _against(space: Workspace, claim: Held, by_entity: dict[str, list[Entry]]) -> Iterator[Mark]:
    """The added statements that could have harmed it. Only a cascade through an inverse comes from further away."""
    own, period = claim.version.triple, claim.version.period
    near = [*by_entity.get(own.subject, ()), *by_entity.get(own.object, ())]
    upstream = _upstream(space.rivalry.ontology, own.property)
    found = False
    for entries in (near, space.added if upstream else ()):
        for triple, mark, _ in () if found else entries:
            end = FOREVER if mark.end is None else mark.end
            if triple == own:
                cuts = period.start < end < period.end and mark.since <= claim.digest.last_start
                lengthens = not mark.ending and mark.start <= period.end and end >= period.start
                lengthens &= mark.start < period.start or end > period.end
                hits = cuts or (lengthens and protected(space, claim))
            elif _rivals(space.rivalry, own, triple):
                yields = mark.end is None and mark.start < period.start and not claim.digest.marks[0].assumed
                hits = not mark.ending and not yields and period.shared(Period(mark.start, end)) is not None
            else:
                inside = period.start < mark.start < period.end or period.start < end < period.end
                hits = inside and triple.property in upstream and triple.context in (own.context, None)
            if hits and not mark.hold:
                found = True
                yield mark


def _rivals(rivalry: Rivalry, one: Triple, other: Triple) -> bool:
    seats = rivalry[other].seats
    return any(seats.get(contest, seat) != seat for contest, seat in rivalry[one].seats.items())


def _upstream(ontology: Ontology, property: str) -> set[str]:
    """The properties whose statements can end a claim that this one depends on."""
    found: set[str] = set()
    for _, role in ontology[property].depends_on:
        implied = ontology.implied_by(Role(role.property))
        contested = [*implied, *(other for each in implied for other in ontology[each.property].disjoint)]
        found |= {each.property for one in contested for each in ontology.implying(one)}
        found |= _upstream(ontology, role.property)
    return found


def corroborated(space: Workspace, plan: Plan) -> Reading[dict[str, tuple[Entry, str]] | None]:
    """The quarantined statements that a believed claim from another source bears out, each with a statement of it.

    None if more had to be read, so that the plan must be made again.
    """
    space.wants = Wants()
    touched = {entry.triple._replace(quarantined=False) for entry in space.added}
    for triple in touched:
        space.need({space.rivalry[triple._replace(quarantined=True)].home}, BEGINNING, FOREVER)
    believed, waiting = defaultdict(list), []
    for id, stretch in plan.stretches.items():
        if not stretch.triple.quarantined:
            believed[stretch.triple].append(id)
        elif (triple := stretch.triple._replace(quarantined=False)) in touched:
            waiting.append((id, stretch, triple))
    for id, stretch, triple in waiting:
        standing = space.rivalry[triple]
        space.need({standing.home}, stretch.start, stretch.end)
        if believed[triple] and id in space.claims:
            space.need_statements(id)
        for other in believed[triple]:
            if stretch.start < plan.stretches[other].start <= stretch.end:
                space.need(standing.rivals, stretch.start, plan.stretches[other].start)
    if space.wants:
        yield space.wants
        return None

    entries = {each.mark.id: each for id, _, _ in waiting for each in space.statements.get(id, ())}
    entries.update((each.mark.id, each) for each in space.added)
    found = {}
    for _, stretch, triple in waiting:
        for other in believed[triple]:
            claim = plan.stretches[other]
            voices = {mark.source: mark.id for mark in claim.marks if stretch.lone or not mark.ending}
            for mark in stretch.marks:
                witness = next((id for source, id in voices.items() if source != mark.source), None)
                if witness and mark.hold != Hold.PROTECTED and _bears_out(space, plan, claim, mark):
                    found[mark.id] = entries[mark.id], witness
    return found


def _bears_out(space: Workspace, plan: Plan, claim: Stretch, mark: Mark) -> bool:
    """Agreeing on the triple is not enough: dates of its own must not end, or take time from, what is believed."""
    if space.rivalry[claim.triple].property.append_only:
        return (mark.start, mark.reach) == claim.period and not mark.assumed
    if mark.end is not None and mark.end != claim.end:
        return False
    if mark.ending or claim.lone:
        return mark.ending
    if mark.start >= claim.start:
        return mark.start < claim.end
    if (mark.end is None and claim.end != FOREVER) or (mark.reach or FOREVER) < claim.start:
        return False
    earlier = Period(mark.start, claim.start)
    return mark.assumed or not any(
        each.period.shared(earlier) and _rivals(space.rivalry, claim.triple, each.triple)
        for each in plan.stretches.values()
    )
