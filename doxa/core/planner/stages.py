"""The whole of planning: timelines, then quarantine and release, then belief."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from doxa.core.planner.belief_updates import Steps, weigh
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.plan import Plan, make_plan
from doxa.core.planner.quarantine import harmed, holds_for, protected
from doxa.core.planner.release import Corroboration, corroborated, displacing, periods_of
from doxa.core.planner.workspace import Wants, Workspace
from doxa.core.timeline.statements import Hold


@dataclass(slots=True)
class Planner:
    workspace: Workspace
    new_id: Callable[[], str]
    guarded: bool
    """Whether canonical claims are to be guarded. A reviewer's decision and an ontology edit pass."""
    has_quarantine: bool
    own_source: str | None = None
    holds: dict[str, Hold] = field(default_factory=dict)
    """The added statements that were held back from a canonical claim."""
    released: list[str] = field(default_factory=list)
    """The stored statements that earned release."""
    blocked: list[str] = field(default_factory=list)
    """The protected claims that the plan would still change. If there are any, it must not be stored."""
    guarded_claims: list[str] = field(default_factory=list)
    """The canonical claims that the write would have changed as it came."""

    def run(self, read: Callable[[Wants], None]) -> Plan:
        steps = self._steps()
        while True:
            try:
                wants = next(steps)
            except StopIteration as done:
                return cast(Plan, done.value)
            read(wants)

    def _steps(self) -> Steps[Plan]:
        workspace = self.workspace
        plan = yield from self._plan()
        self.guarded_claims = sorted(claim.id for claim in harmed(workspace, plan))
        while (
            self.guarded and self.guarded_claims and (holds := (yield from holds_for(workspace, plan, self.own_source)))
        ):
            self.holds |= holds
            workspace.causes.update((id, Cause(Why.QUARANTINED, hold)) for id, hold in holds.items())
            workspace.added = [
                each.held(holds[each.timing.id]) if each.timing.id in holds else each for each in workspace.added
            ]
            plan = yield from self._plan()
        self.blocked = self._protected(plan) if self.guarded else []
        if self.has_quarantine and not self.blocked:
            plan = yield from self._release(plan)
        yield from weigh(workspace, plan)
        return plan

    def _plan(self) -> Steps[Plan]:
        while not (plan := make_plan(self.workspace, self.new_id)):
            yield self.workspace.wants
        return plan

    def _protected(self, plan: Plan) -> list[str]:
        return sorted(claim.id for claim in harmed(self.workspace, plan) if protected(self.workspace, claim))

    def _release(self, plan: Plan) -> Steps[Plan]:
        workspace = self.workspace
        while (found := (yield from corroborated(workspace, plan))) is None:
            plan = yield from self._plan()
        # What this very write sent to quarantine, for a reason other than its source or type, stays there.
        found = {id: each for id, each in found.items() if id not in workspace.causes}
        if not found:
            return plan
        harmed_anyway, added = self._protected(plan), workspace.added
        kept = dict(workspace.withdrawn), dict(workspace.returning), dict(workspace.causes)
        while found:
            tried = yield from self._try(found)
            entries = [each.entry for each in found.values()]
            disturbed = displacing(workspace, periods_of(workspace, plan), periods_of(workspace, tried), entries)
            for id in set(self._protected(tried)) - set(harmed_anyway):
                disturbed.add(workspace.claims[id].version.triple.subject)
            if not disturbed:
                self.released = [id for id, each in found.items() if each.claim]
                return tried
            workspace.added, (workspace.withdrawn, workspace.returning, workspace.causes) = (
                added,
                (dict(kept[0]), dict(kept[1]), dict(kept[2])),
            )
            clear = {id: each for id, each in found.items() if each.entry.triple.subject not in disturbed}
            found = clear if len(clear) < len(found) else {}
        return (yield from self._plan())

    def _try(self, found: dict[str, Corroboration]) -> Steps[Plan]:
        workspace = self.workspace
        workspace.added = [each.held(None) if each.timing.id in found else each for each in workspace.added]
        for entry, claim, witness in found.values():
            if claim:
                workspace.move(entry.held(None), claim, Cause(Why.RELEASED, witness))
        return self._plan()
