"""From a workspace to the difference that a commit stores."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from doxa.core.belief.edges import Link
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.claim_ids import Join, assign_ids
from doxa.core.planner.derivation import Derivation
from doxa.core.planner.statement_summary import Omitted, condense
from doxa.core.planner.status import status_of
from doxa.core.planner.workspace import Held, Version, Wants, Weighed, Workspace
from doxa.core.time import FOREVER, Instant, Period
from doxa.core.timeline.disputes import Contention
from doxa.core.timeline.periods import Stretch
from doxa.core.timeline.rivalry import Contest
from doxa.core.timeline.statements import Mark, Wording


@dataclass(slots=True)
class Plan:
    claims: dict[str, Held] = field(default_factory=dict)
    """The claims that are live afterwards and may have to be stored again."""
    stretches: dict[str, Stretch] = field(default_factory=dict)
    """Every claim in sight afterwards, with the statements that were in sight."""
    partial: set[str] = field(default_factory=set)
    """Those of them that have more statements than that."""
    donors: set[str] = field(default_factory=set)
    """The claims that statements have moved out of."""
    holds: dict[str, str] = field(default_factory=dict)
    """For each placed statement that is in quarantine, why."""
    retracted: list[str] = field(default_factory=list)
    joins: list[Join] = field(default_factory=list)
    placed: dict[str, str] = field(default_factory=dict)
    """The claim of each statement that was added or has moved."""
    opened_conflicts: set[tuple[str, str]] = field(default_factory=set)
    closed_conflicts: set[tuple[str, str]] = field(default_factory=set)
    causes: dict[str, Cause] = field(default_factory=dict)
    """Every claim that was created or altered in a way that a reader can see."""
    idle_endings: list[str] = field(default_factory=list)
    weighed: dict[str, Weighed] = field(default_factory=dict)
    """What has changed in the belief network."""
    moved_links: list[Link] = field(default_factory=list)

    @property
    def gone(self) -> set[str]:
        """The claims that are retracted, or joined to another."""
        return {*self.retracted, *(join.claim for join in self.joins)}

    def after(self, id: str, space: Workspace) -> Held:
        """A claim that is live afterwards."""
        return self.claims.get(id) or space.claims[id]


def make_plan(space: Workspace, new_id: Callable[[], str]) -> Plan | None:
    """None when more must be read first: `space.wants` then says what."""
    space.wants = Wants()
    derivation = Derivation(space)
    if space.wants:
        return None
    planner = _Planner(space, derivation, new_id)
    return None if space.wants else planner.plan()


class _Planner:
    def __init__(self, space: Workspace, derivation: Derivation, new_id: Callable[[], str]) -> None:
        self._space, self._derivation = space, derivation
        self._claims, self._joins = assign_ids(space, derivation.stretches, derivation.former, new_id)
        self._contention = Contention(self._claims, space.rivalry, space.labels)
        self._added = {entry.mark.id for entry in space.added}
        self._wordings = {entry.mark.id: entry.wording for entry in space.added}
        for entries in space.statements.values():
            self._wordings.update((entry.mark.id, entry.wording) for entry in entries)
        self._placed: dict[str, str] = {}
        self._stirred: dict[Contest, set[Instant]] = defaultdict(set)
        """The instants at which a statement came, went or changed claims: successors there may differ."""

        for triple, mark in derivation.gone:
            for contest in space.rivalry[triple].seats:
                self._stirred[contest].add(mark.start)
        for id, stretch in self._claims.items():
            self._place(id, stretch)
        for id in {*space.claims, *self._claims}:
            self._need_rivals(space.claims.get(id), self._claims.get(id))
        self._successors = {id: self._successor(id, stretch) for id, stretch in self._claims.items()}

    def _place(self, id: str, stretch: Stretch) -> None:
        space, standing = self._space, self._space.rivalry[stretch.triple]
        for mark in stretch.marks:
            former = self._derivation.former.get(mark.id)
            if mark.id in self._added or former != id:
                self._placed[mark.id] = id
                if former and mark.id not in self._added:
                    space.need_statements(former)
                if not mark.ending:
                    space.need(standing.rivals, mark.start, mark.start)
                    for contest in standing.seats:
                        self._stirred[contest].add(mark.start)

    def _need_rivals(self, before: Held | None, after: Stretch | None) -> None:
        """Disputes begin or cease only where a claim's period has changed."""
        old = [(before.version.triple, before.version.period)] if before else []
        new = [(after.triple, after.period)] if after else []
        if old and new and old[0][0] == new[0][0] and old[0][1].shared(new[0][1]):
            changed = [(old[0][0], Period(min(edges), max(edges))) for edges in zip(old[0][1], new[0][1], strict=True)]
        else:
            changed = old + new
        for triple, (start, end) in changed:
            if start < end:
                self._space.need(self._space.rivalry[triple].rivals, start, end)

    def _successor(self, id: str, stretch: Stretch) -> str | None:
        space, before = self._space, self._space.claims.get(id)
        standing = space.rivalry[stretch.triple]
        if stretch.end == FOREVER or not standing.seats:
            return None
        stirred = any(stretch.end in self._stirred.get(contest, ()) for contest in standing.seats)
        same = before and (before.version.triple, before.version.period) == (stretch.triple, stretch.period)
        if before and same and not stirred and not space.rederive:
            return before.version.successor
        space.need(standing.rivals, stretch.end, stretch.end)
        for contest, own_seat in standing.seats.items():
            for seat, rival in self._derivation.partial_rivals.get(contest, ()):
                omitted = rival.digest.omitted
                in_sight = any(mark.start == stretch.end and not mark.ending for mark in rival.digest.marks)
                if seat != own_seat and omitted.first_start <= stretch.end <= omitted.last_start and not in_sight:
                    space.need_statements(rival.id)
        return self._contention.successor(stretch)

    def plan(self) -> Plan:
        space, plan = self._space, Plan(stretches=self._claims, joins=self._joins, placed=self._placed)
        plan.partial = {id for id, claim in space.claims.items() if space.partial(claim)}
        plan.donors = {
            former for id, former in self._derivation.former.items() if self._placed.get(id, former) != former
        }
        conflicts = self._contention.conflicts()
        lost = {claim: statement for statement, claim in space.withdrawn.items()}
        shrunk = {self._derivation.former.get(statement) for statement in self._placed.keys() - self._added}
        first_of = {each.triple: id for id, each in self._claims.items()} if self._derivation.cascaded else {}
        for id, stretch in self._claims.items():
            before = space.claims.get(id)
            after = self._held(id, stretch, conflicts.get(id, set()))
            old_conflicts = before.conflicts if before else frozenset()
            plan.opened_conflicts.update(_pair(id, other) for other in after.conflicts - old_conflicts)
            plan.closed_conflicts.update(_pair(id, other) for other in old_conflicts - after.conflicts)
            gained = [mark for mark in stretch.marks if mark.id in self._placed]
            revised = not before or before.version != after.version or old_conflicts != after.conflicts
            if revised or gained or id in lost or id in shrunk:
                dependency = self._derivation.cascaded.get(stretch.triple)
                cascade = Cause(Why.CASCADE, first_of.get(dependency)) if dependency else None
                plan.causes[id] = self._cause(before, after, gained, lost.get(id), cascade)
            if after != before or space.rederive:
                plan.claims[id] = after
            if stretch.triple.quarantined:
                plan.holds.update((mark.id, mark.hold) for mark in gained if mark.hold)
            plan.idle_endings += (mark.id for mark in gained if self._ended_nothing(mark, stretch))

        joined = {join.claim for join in self._joins}
        for id in space.claims.keys() - self._claims.keys():
            plan.closed_conflicts.update(_pair(id, other) for other in space.claims[id].conflicts)
            if id not in joined:
                plan.retracted.append(id)
                plan.causes[id] = space.causes.get(id) or Cause(
                    Why.ONTOLOGY if space.rederive else Why.WITHDRAWN, lost.get(id)
                )
        return plan

    def _held(self, id: str, stretch: Stretch, overlapping: set[str]) -> Held:
        space, before = self._space, self._space.claims.get(id)
        # A rival that was not read lies where this claim has not changed, so its dispute stands.
        unseen = {other for other in before.conflicts if other not in space.claims} if before else set()
        conflicts = frozenset(overlapping | unseen)
        digest = condense(stretch.marks, before.digest.omitted if before and space.partial(before) else Omitted())
        weighed, property = space.beliefs.weighed.get(id), space.rivalry[stretch.triple].property
        belief = weighed.belief if weighed else None
        status = status_of(stretch.triple, property, digest, bool(conflicts), belief, space.canonical(id))
        wording: Wording
        if before and before.version.triple == stretch.triple and not space.rederive:
            wording = before.version.wording
        else:
            wording = self._wordings[digest.marks[0].id]
        return Held(
            id, Version(stretch.triple, wording, stretch.period, status, self._successors[id]), digest, conflicts
        )

    def _cause(
        self, before: Held | None, after: Held, gained: list[Mark], lost: str | None, cascade: Cause | None
    ) -> Cause:
        if self._space.rederive:
            return Cause(Why.ONTOLOGY)
        known = self._space.causes
        if known and (
            cause := next((known[each] for each in (after.id, *(m.id for m in gained)) if each in known), None)
        ):
            return cause
        if own := [mark for mark in gained if mark.id in self._added]:
            if own[-1].hold:
                return Cause(Why.QUARANTINED, own[-1].hold)
            return Cause(Why.ENDING if own[-1].ending else Why.STATED, own[-1].id)
        if lost:
            return Cause(Why.WITHDRAWN, lost)
        if cascade and not after.version.successor:
            return cascade
        rivals = after.conflicts ^ (before.conflicts if before else frozenset())
        successors = [each.version.successor for each in (after, before) if each and each.version.successor]
        if before and before.version.successor == after.version.successor:
            successors = []
        if rival := next(iter([*successors, *sorted(rivals)]), None):
            return Cause(Why.RIVAL, rival)
        return Cause(Why.WITHDRAWN if self._space.withdrawn else Why.STATED)

    def _ended_nothing(self, ending: Mark, stretch: Stretch) -> bool:
        if not ending.ending or ending.hold or ending.id not in self._added or ending.id in self._space.returning:
            return False
        return not any(
            mark.reach == ending.end and (mark.end is None or mark.id in self._space.returning)
            for mark in stretch.marks
        )


def _pair(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one < other else (other, one)
