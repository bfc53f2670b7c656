"""From a workspace to the difference that a commit stores."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from doxa.core.belief.edges import Edge
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.claim_ids import Join, assign_ids
from doxa.core.planner.derivation import Derivation
from doxa.core.planner.statement_summary import Omitted, condense
from doxa.core.planner.status import status_of
from doxa.core.planner.workspace import LiveClaim, StoredBelief, Version, Wants, Workspace
from doxa.core.time import FOREVER, Instant, Period
from doxa.core.timeline.disputes import Disputes
from doxa.core.timeline.periods import DerivedClaim
from doxa.core.timeline.rivalry import Contest, Triple
from doxa.core.timeline.statements import Timing, Wording


@dataclass(slots=True)
class Plan:
    claims: dict[str, LiveClaim] = field(default_factory=dict)
    """The claims that are live afterwards and may have to be stored again."""
    derived_claims: dict[str, DerivedClaim] = field(default_factory=dict)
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
    weighed: dict[str, StoredBelief] = field(default_factory=dict)
    """What has changed in the belief network."""
    moved_edges: list[Edge] = field(default_factory=list)

    @property
    def gone(self) -> set[str]:
        """The claims that are retracted, or joined to another."""
        return {*self.retracted, *(join.claim for join in self.joins)}

    def after(self, id: str, workspace: Workspace) -> LiveClaim:
        """A claim that is live afterwards."""
        return self.claims.get(id) or workspace.claims[id]


def make_plan(workspace: Workspace, new_id: Callable[[], str]) -> Plan | None:
    """None when more must be read first: `workspace.wants` then says what."""
    workspace.wants = Wants()
    derivation = Derivation(workspace)
    if workspace.wants:
        return None
    planner = _TimelinePlanner(workspace, derivation, new_id)
    return None if workspace.wants else planner.plan()


class _TimelinePlanner:
    def __init__(self, workspace: Workspace, derivation: Derivation, new_id: Callable[[], str]) -> None:
        self._workspace, self._derivation = workspace, derivation
        self._claims, self._joins = assign_ids(workspace, derivation.derived_claims, derivation.former, new_id)
        self._disputes = Disputes(self._claims, workspace.rivalry, workspace.labels)
        self._added = {entry.timing.id for entry in workspace.added}
        self._wordings = {entry.timing.id: entry.wording for entry in workspace.added}
        for entries in workspace.statements.values():
            self._wordings.update((entry.timing.id, entry.wording) for entry in entries)
        self._placed: dict[str, str] = {}
        self._affected: dict[Contest, set[Instant]] = defaultdict(set)
        """The instants at which a statement came, went or changed claims: successors there may differ."""

        for triple, timing in derivation.gone:
            for contest in workspace.rivalry[triple].seats:
                self._affected[contest].add(timing.start)
        for id, derived in self._claims.items():
            self._place(id, derived)
        for id in {*workspace.claims, *self._claims}:
            self._need_rivals(workspace.claims.get(id), self._claims.get(id))
        self._successors = {id: self._successor(id, derived) for id, derived in self._claims.items()}

    def _place(self, id: str, derived: DerivedClaim) -> None:
        workspace, rules = self._workspace, self._workspace.rivalry[derived.triple]
        for timing in derived.timings:
            former = self._derivation.former.get(timing.id)
            if timing.id in self._added or former != id:
                self._placed[timing.id] = id
                if former and timing.id not in self._added:
                    workspace.need_statements(former)
                if not timing.ending:
                    workspace.need(rules.rivals, timing.start, timing.start)
                    for contest in rules.seats:
                        self._affected[contest].add(timing.start)

    def _need_rivals(self, before: LiveClaim | None, after: DerivedClaim | None) -> None:
        """Disputes begin or cease only where a claim's period has changed."""
        changed: list[tuple[Triple, Period]] = []
        if before and after and before.version.triple == after.triple and before.version.period.shared(after.period):
            for old_bound, new_bound in zip(before.version.period, after.period, strict=True):
                changed.append((after.triple, Period(min(old_bound, new_bound), max(old_bound, new_bound))))
        else:
            if before:
                changed.append((before.version.triple, before.version.period))
            if after:
                changed.append((after.triple, after.period))
        for triple, (start, end) in changed:
            if start < end:
                self._workspace.need(self._workspace.rivalry[triple].rivals, start, end)

    def _successor(self, id: str, derived: DerivedClaim) -> str | None:
        workspace, before = self._workspace, self._workspace.claims.get(id)
        rules = workspace.rivalry[derived.triple]
        if derived.end == FOREVER or not rules.seats:
            return None
        affected = any(derived.end in self._affected.get(contest, ()) for contest in rules.seats)
        same = before and (before.version.triple, before.version.period) == (derived.triple, derived.period)
        if before and same and not affected and not workspace.rederive:
            return before.version.successor
        workspace.need(rules.rivals, derived.end, derived.end)
        for contest, own_seat in rules.seats.items():
            for seat, rival in self._derivation.partial_rivals.get(contest, ()):
                omitted = rival.summary.omitted
                in_sight = any(timing.start == derived.end and not timing.ending for timing in rival.summary.timings)
                if seat != own_seat and omitted.first_start <= derived.end <= omitted.last_start and not in_sight:
                    workspace.need_statements(rival.id)
        return self._disputes.successor(derived)

    def plan(self) -> Plan:
        workspace, plan = self._workspace, Plan(derived_claims=self._claims, joins=self._joins, placed=self._placed)
        plan.partial = {id for id, claim in workspace.claims.items() if workspace.partial(claim)}
        plan.donors = {
            former for id, former in self._derivation.former.items() if self._placed.get(id, former) != former
        }
        conflicts = self._disputes.conflicts()
        lost = {claim: statement for statement, claim in workspace.withdrawn.items()}
        shrunk = {self._derivation.former.get(statement) for statement in self._placed.keys() - self._added}
        first_of = {each.triple: id for id, each in self._claims.items()} if self._derivation.cascaded else {}
        for id, derived in self._claims.items():
            before = workspace.claims.get(id)
            after = self._live_claim(id, derived, conflicts.get(id, set()))
            old_conflicts = before.conflicts if before else frozenset()
            plan.opened_conflicts.update(_pair(id, other) for other in after.conflicts - old_conflicts)
            plan.closed_conflicts.update(_pair(id, other) for other in old_conflicts - after.conflicts)
            gained = [timing for timing in derived.timings if timing.id in self._placed]
            revised = not before or before.version != after.version or old_conflicts != after.conflicts
            if revised or gained or id in lost or id in shrunk:
                dependency = self._derivation.cascaded.get(derived.triple)
                cascade = Cause(Why.CASCADE, first_of.get(dependency)) if dependency else None
                plan.causes[id] = self._cause(before, after, gained, lost.get(id), cascade)
            if after != before or workspace.rederive:
                plan.claims[id] = after
            if derived.triple.quarantined:
                plan.holds.update((timing.id, timing.hold) for timing in gained if timing.hold)
            plan.idle_endings += (timing.id for timing in gained if self._ended_nothing(timing, derived))

        joined = {join.claim for join in self._joins}
        for id in workspace.claims.keys() - self._claims.keys():
            plan.closed_conflicts.update(_pair(id, other) for other in workspace.claims[id].conflicts)
            if id not in joined:
                plan.retracted.append(id)
                plan.causes[id] = workspace.causes.get(id) or Cause(
                    Why.ONTOLOGY if workspace.rederive else Why.WITHDRAWN, lost.get(id)
                )
        return plan

    def _live_claim(self, id: str, derived: DerivedClaim, overlapping: set[str]) -> LiveClaim:
        workspace, before = self._workspace, self._workspace.claims.get(id)
        # A rival that was not read lies where this claim has not changed, so its dispute stands.
        unseen = {other for other in before.conflicts if other not in workspace.claims} if before else set()
        conflicts = frozenset(overlapping | unseen)
        summary = condense(
            derived.timings, before.summary.omitted if before and workspace.partial(before) else Omitted()
        )
        weighed, property = workspace.beliefs.weighed.get(id), workspace.rivalry[derived.triple].property
        belief = weighed.belief if weighed else None
        status = status_of(derived.triple, property, summary, bool(conflicts), belief, workspace.canonical(id))
        wording: Wording
        if before and before.version.triple == derived.triple and not workspace.rederive:
            wording = before.version.wording
        else:
            wording = self._wordings[summary.timings[0].id]
        return LiveClaim(
            id, Version(derived.triple, wording, derived.period, status, self._successors[id]), summary, conflicts
        )

    def _cause(
        self, before: LiveClaim | None, after: LiveClaim, gained: list[Timing], lost: str | None, cascade: Cause | None
    ) -> Cause:
        if self._workspace.rederive:
            return Cause(Why.ONTOLOGY)
        known = self._workspace.causes
        if known and (
            cause := next((known[each] for each in (after.id, *(m.id for m in gained)) if each in known), None)
        ):
            return cause
        if own := [timing for timing in gained if timing.id in self._added]:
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
        return Cause(Why.WITHDRAWN if self._workspace.withdrawn else Why.STATED)

    def _ended_nothing(self, ending: Timing, derived: DerivedClaim) -> bool:
        if not ending.ending or ending.hold or ending.id not in self._added or ending.id in self._workspace.returning:
            return False
        return not any(
            timing.reach == ending.end and (timing.end is None or timing.id in self._workspace.returning)
            for timing in derived.timings
        )


def _pair(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one < other else (other, one)
