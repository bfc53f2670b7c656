"""Brings beliefs and statuses up to date with a plan, for the claims that it reaches and no others."""

from collections import defaultdict
from collections.abc import Collection, Generator, Iterable
from typing import TypeVar

from doxa.core import limits
from doxa.core.belief.canon import check_belief
from doxa.core.belief.edges import Edge, FirstEnds, counted
from doxa.core.belief.strength import Argument, Belief, Network
from doxa.core.belief.trust import SourceWeights, base_score, source_weights_of
from doxa.core.planner.causes import Cause, Why
from doxa.core.planner.plan import Plan
from doxa.core.planner.status import status_of
from doxa.core.planner.workspace import StoredBelief, Wants, Workspace

T = TypeVar("T")
Steps = Generator[Wants, None, T]
"""Yields what must be read into the workspace before it can go on."""


def read_trusts(workspace: Workspace, sources: Iterable[str]) -> Steps[None]:
    if unknown := set(sources) - workspace.beliefs.trusts.keys():
        yield Wants(trusts=unknown)


def read_source_weights(workspace: Workspace, plan: Plan, ids: Collection[str]) -> Steps[dict[str, SourceWeights]]:
    """As they are after the plan. Also reads their sources' trust."""
    kept = {
        id: each.source_weights for id in ids if (each := workspace.beliefs.weighed.get(id)) and each.source_weights
    }
    partial = {
        id
        for id in ids
        if (id in plan.partial if id in plan.derived_claims else not workspace.claims[id].summary.whole)
    }
    if unread := partial - kept.keys() - workspace.statements.keys():
        yield Wants(statements_of=unread)
    found = {}
    for id in ids:
        claim = plan.after(id, workspace)
        timings = list(plan.derived_claims[id].timings if id in plan.derived_claims else claim.summary.timings)
        if id in partial and id not in kept:
            timings += (entry.timing for entry in workspace.statements[id])
        found[id] = source_weights_of(timings, claim.lone, kept.get(id) if id in partial else None)
    yield from read_trusts(workspace, (source for source_weights in found.values() for source in source_weights))
    return found


def weigh(workspace: Workspace, plan: Plan) -> Steps[None]:
    return _BeliefUpdate(workspace, plan).run()


class _BeliefUpdate:
    def __init__(self, workspace: Workspace, plan: Plan) -> None:
        self._workspace, self._plan, self._beliefs = workspace, plan, workspace.beliefs
        self._stored = workspace.beliefs.weighed
        self._gone = plan.gone
        self._edges: dict[str, Edge] = {}
        self._at: dict[str, set[str]] = defaultdict(set)
        """The ids of the edges to and from each claim."""
        self._closed = {edge.id for edge in workspace.beliefs.withdrawn_edges}
        self._merits: dict[str, Cause | None] = {}
        self._strengths: dict[str, Cause | None] = {}
        """The claims whose merit and strength may differ, each with the first reason found."""
        self._source_weights: dict[str, SourceWeights] = {}
        self._bases: dict[str, float] = {}
        self._heirs: set[str] = set()

    def run(self) -> Steps[None]:
        beliefs, plan = self._beliefs, self._plan
        for edge in beliefs.added_edges:
            self._put(edge)
        yield from self._follow_joins()
        yield from self._find_heirs()
        edited = [*beliefs.added_edges, *beliefs.withdrawn_edges, *plan.moved_edges]
        ends = {edge.claim for edge in edited} | {edge.by for edge in edited if not edge.source}
        yield from self._read_claims({*ends, *beliefs.affected})
        changed = (id for id, claim in plan.claims.items() if claim.conflicts or id in self._stored)
        seeds = {id for id in (*changed, *ends, *beliefs.affected, *self._heirs) if self._live(id)}
        seeds.update(id for id in plan.causes if id in self._stored and self._live(id))
        if not seeds and not self._gone & self._stored.keys():
            return
        yield from self._rebase(seeds)
        self._seed(seeds)
        yield from self._spread()
        yield from read_trusts(self._workspace, (edge.source for edge in self._edges.values() if edge.source))
        self._solve(seeds)

    def _live(self, id: str) -> bool:
        return id in self._plan.derived_claims or (id in self._workspace.claims and id not in self._gone)

    def _acting(self, id: str) -> bool:
        return self._live(id) and not self._plan.after(id, self._workspace).version.triple.quarantined

    def _put(self, edge: Edge) -> None:
        if old := self._edges.get(edge.id):
            self._at[old.by].discard(edge.id)
            self._at[old.claim].discard(edge.id)
        self._edges[edge.id] = edge
        self._at[edge.by].add(edge.id)
        self._at[edge.claim].add(edge.id)

    def _read_claims(self, ids: set[str]) -> Steps[None]:
        if unread := {id for id in ids if id not in self._workspace.claims and id not in self._plan.derived_claims}:
            limits.at_most("Claims that one change reaches", len(unread), limits.COMMIT_STATEMENTS, "Do it in parts.")
            yield Wants(claims=unread)

    def _read_edges(self, ids: Iterable[str]) -> Steps[None]:
        with_edges = {id for id in ids if id in self._stored and self._stored[id].has_edges}
        if unread := with_edges - self._beliefs.edges.keys():
            yield Wants(edges_of=unread)
        for edge in (edge for id in with_edges for edge in self._beliefs.edges[id]):
            if edge.id not in self._edges and edge.id not in self._closed:
                self._put(edge)

    def _follow_joins(self) -> Steps[None]:
        """A claim's edges go with it into the claim that it joins, and back when its id returns."""
        plan = self._plan
        joins = {join.claim: join for join in plan.joins}
        yield from self._read_edges({*joins, *plan.donors})

        def follow(first: str, statement: str, now: str) -> tuple[str, str]:
            if first in plan.derived_claims:
                return first, ""
            if now in joins:
                return plan.placed.get(statement, joins[now].into), statement or joins[now].statement
            return plan.placed.get(statement, now), statement

        for edge in list(self._edges.values()):
            first = edge.first_ends or FirstEnds(edge.by, edge.claim)
            by, by_statement = follow(first.by, first.by_statement, edge.by)
            claim, claim_statement = follow(first.claim, first.claim_statement, edge.claim)
            if (by, claim) != (edge.by, edge.claim):
                self._merits[edge.claim] = self._merits[claim] = None
                is_back = (by, claim) == (first.by, first.claim)
                first_ends = None if is_back else FirstEnds(first.by, first.claim, by_statement, claim_statement)
                self._put(edge._replace(by=by, claim=claim, first_ends=first_ends))
                plan.moved_edges.append(self._edges[edge.id])

    def _find_heirs(self) -> Steps[None]:
        """Canonical status passes through a join only if the rules held before it, and nothing was withdrawn."""
        workspace = self._workspace
        losing = {claim for id, claim in workspace.withdrawn.items() if id not in workspace.returning}
        joins = [
            join
            for join in self._plan.joins
            if workspace.canonical(join.claim) and not workspace.rederive and not {join.claim, join.into} & losing
        ]
        if joins:
            yield Wants(canon_checks={join.claim for join in joins})
        self._heirs = {join.into for join in joins if join.claim in self._beliefs.fit}

    def _rebase(self, seeds: set[str]) -> Steps[None]:
        workspace, holders = self._workspace, set(self._plan.placed.values())
        losing = {*workspace.withdrawn.values(), *self._plan.donors}
        stale = {
            id
            for id in seeds
            if id not in self._stored
            or id in holders
            or id in losing
            or id in self._beliefs.affected
            or workspace.rederive
        }
        self._source_weights = yield from read_source_weights(workspace, self._plan, stale)
        self._bases = {
            id: base_score(source_weights, self._beliefs.trusts) for id, source_weights in self._source_weights.items()
        }

    def _seed(self, seeds: set[str]) -> None:
        workspace, beliefs = self._workspace, self._beliefs
        for id in seeds:
            stored, before, after = self._stored.get(id), workspace.claims.get(id), self._plan.after(id, workspace)
            if not stored or not before or self._bases.get(id, stored.belief.base) != stored.belief.base:
                self._merits.setdefault(id, None)
            elif before.conflicts != after.conflicts or before.version.triple != after.version.triple:
                self._strengths[id] = None
        self._merits |= beliefs.affected
        self._merits.update((edge.claim, Cause(Why.UNLINKED, edge.by)) for edge in beliefs.withdrawn_edges)
        self._merits.update(
            (edge.claim, Cause(Why.REBUTTAL if edge.rebuts else Why.SUPPORT, edge.by)) for edge in beliefs.added_edges
        )
        self._strengths.update((id, None) for id in self._gone if id in self._stored)

    def _spread(self) -> Steps[None]:
        """A merit bears on its claim's strength and its rivals'; a strength on the merits that its edges lead to."""
        merits, strengths = dict(self._merits), dict(self._strengths)
        self._merits, self._strengths = {}, {}
        while merits or strengths:
            yield from self._read_claims({*merits} - self._gone)
            merits = {id: cause for id, cause in merits.items() if self._live(id)}
            self._merits |= merits
            strengths = {id: cause for id, cause in (strengths | merits).items() if id not in self._strengths}
            for id in sorted(merits):
                for rival in self._plan.after(id, self._workspace).conflicts:
                    if rival not in self._strengths and rival not in strengths:
                        strengths[rival] = Cause(Why.RIVAL, id)
            self._strengths |= strengths
            limits.at_most(
                "Claims that one change reaches", len(self._strengths), limits.COMMIT_STATEMENTS, "Do it in parts."
            )
            yield from self._read_claims({*strengths} - self._gone)
            yield from self._read_edges({*strengths, *merits})
            merits = {
                edge.claim: Cause(Why.INFLUENCE, id)
                for id in sorted(strengths, reverse=True)
                for edge in map(self._edges.__getitem__, self._at.get(id, ()))
                if edge.by == id and edge.claim not in self._merits
            }
            strengths = {}

    def _solve(self, seeds: set[str]) -> None:
        workspace, beliefs, stored = self._workspace, self._beliefs, self._stored
        rivals = {id: self._plan.after(id, workspace).conflicts for id in self._strengths if self._live(id)}
        merits = beliefs.merits | {id: each.belief.merit for id, each in stored.items()}
        forces = beliefs.forces | {source: trust.credence for source, trust in beliefs.trusts.items()}
        forces.update((id, each.belief.strength) for id, each in stored.items())
        network = Network({id: self._argument(id) for id in self._merits}, rivals, merits, forces)
        for id in {*rivals, *seeds}:
            before = stored.get(id)
            belief = network.belief(id, before and before.belief) if id in rivals or not before else before.belief
            self._settle(id, belief, before)

    def _argument(self, id: str) -> Argument:
        def acting(edge: Edge) -> bool:
            if edge.source:
                return True
            known = edge.by in self._plan.derived_claims or edge.by in self._workspace.claims
            return self._acting(edge.by) if known else self._beliefs.forces.get(edge.by, 0) > 0

        incoming = (edge for edge in map(self._edges.__getitem__, self._at.get(id, ())) if edge.claim == id)
        edges = counted(edge for edge in incoming if edge.weight and acting(edge))
        supporters = {each.voice: each.weight for each in edges if not each.rebuts}
        rebutters = {each.voice: each.weight for each in edges if each.rebuts}
        return Argument(self._bases[id] if id in self._bases else self._stored[id].belief.base, supporters, rebutters)

    def _settle(self, id: str, belief: Belief, stored: StoredBelief | None) -> None:
        workspace, plan = self._workspace, self._plan
        claim = plan.after(id, workspace)
        triple = claim.version.triple
        source_weights = None if claim.summary.whole else self._source_weights.get(id, stored and stored.source_weights)
        has_edges = bool(self._at.get(id) or (stored and stored.has_edges))
        if (weighed := StoredBelief(belief, has_edges, source_weights)) != stored:
            plan.weighed[id] = weighed
        canonical = workspace.canonical(id)
        if id in self._heirs and not canonical and not belief.rebutted:
            rules = workspace.rivalry.ontology.canon_rules(triple.property)
            # The heir's own feedback has not been read, and may outweigh what it inherits.
            canonical = rules.min_helpful is None and all(each.met for each in check_belief(rules, belief))
        status = status_of(
            triple, workspace.rivalry[triple].property, claim.summary, bool(claim.conflicts), belief, canonical
        )
        if status is not claim.version.status:
            plan.claims[id] = claim._replace(version=claim.version._replace(status=status))
        was = stored.belief if stored else Belief.alone(belief.base)
        cause = self._merits.get(id) or self._strengths.get(id)
        edited = cause and cause.why in (Why.SUPPORT, Why.REBUTTAL, Why.UNLINKED)
        if (
            edited
            or status is not claim.version.status
            or (was.strength, was.tension) != (belief.strength, belief.tension)
        ):
            plan.causes.setdefault(id, cause or Cause(Why.INFLUENCE))
