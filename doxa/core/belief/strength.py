"""How strongly claims are believed: the quadratic energy semantics of weighted bipolar argumentation.

A claim's *merit* is its base score moved by the claims and observations that support and rebut it. Its *strength* is
its merit moved, by the same formula, by the merits of its rivals. Rivals so act on each other once instead of back
and forth, which keeps a write to one end of a long disputed timeline from touching the other.

Where edges form a cycle, rebuttals go round it until they settle, and support does not: no claim is fed by support
that it gave. An edge in a ring of support alone counts for nothing.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from math import fsum
from typing import NamedTuple

import networkx

from doxa.core.belief.trust import DIGITS

SERIOUS = 0.5
"""Rebuttals are serious when they add up to this share of the case for the claim."""

_SETTLED = 1e-13
_ROUNDS = 2_000
_PATIENCE = 10
_LEAST_STEP = 1 / 64

Vertex = tuple[str, bool]
"""A claim's strength if True, else its merit."""


def influence(base: float, energy: float) -> float:
    push = energy * energy / (1 + energy * energy)
    return base + (1 - base) * push if energy > 0 else base - base * push


class Belief(NamedTuple):
    base: float
    merit: float
    strength: float
    support: float = 0
    rebuttal: float = 0
    rivalry: float = 0
    cyclic: tuple[tuple[str, bool, float], ...] = ()
    """For each edge in a cycle: its claim, whether it rebuts, and the strength that it acts with."""

    @classmethod
    def alone(cls, base: float) -> "Belief":
        return cls(base, base, base)

    @property
    def case(self) -> float:
        """What its strength would be with nothing against it."""
        return influence(self.base, self.support)

    @property
    def tension(self) -> float:
        """The weaker of its two sides."""
        return round(min(self.case, self.rebuttal + self.rivalry), DIGITS)

    @property
    def rebutted(self) -> bool:
        return self.rebuttal > 0 and self.rebuttal >= SERIOUS * self.case


class Argument(NamedTuple):
    base: float
    supporters: Mapping[str, float]
    """The weight of the edge from each."""
    rebutters: Mapping[str, float]


class Network:
    """`arguments` are the claims whose merit is to be worked out, and `rivals` those whose strength is.

    Whatever else they name must be in `merits` or `strengths`.
    """

    def __init__(
        self,
        arguments: Mapping[str, Argument],
        rivals: Mapping[str, Collection[str]],
        merits: Mapping[str, float],
        strengths: Mapping[str, float],
    ) -> None:
        self._arguments, self._rivals = arguments, rivals
        self._merits, self._strengths = dict(merits), dict(strengths)
        self._cyclic: dict[str, dict[tuple[str, bool], float]] = defaultdict(dict)
        for group in self._groups():
            if len(group) > 1:
                self._go_round(group)
            for id, final in sorted(group, key=lambda vertex: vertex[1]):
                (self._strengths if final else self._merits)[id] = round(self._value(id, final), DIGITS)

    def belief(self, id: str, stored: Belief | None) -> Belief:
        """`stored` gives the parts that were not worked out."""
        rivalry = round(self._rivalry(id), DIGITS)
        if stored and id not in self._arguments:
            return stored._replace(strength=self._strengths[id], rivalry=rivalry)
        support, rebuttal = (round(self._side(id, rebuts), DIGITS) for rebuts in (False, True))
        cyclic = tuple(sorted((*edge, force) for edge, force in self._cyclic.get(id, {}).items()))
        base = self._arguments[id].base
        return Belief(base, self._merits[id], self._strengths[id], support, rebuttal, rivalry, cyclic)

    def _groups(self) -> list[Collection[Vertex]]:
        """Each cycle as one group, and every group after those that it depends on."""
        edges = [
            ((parent, True), (id, False))
            for id, each in self._arguments.items()
            for parent in (*each.supporters, *each.rebutters)
            if parent in self._rivals
        ]
        vertices = [*((id, False) for id in self._arguments), *((id, True) for id in self._rivals)]
        if not edges:
            return [[each] for each in vertices]
        acting = {parent for (parent, _), _ in edges}
        edges += (
            ((other, False), (id, True))
            for id in acting
            for other in (id, *self._rivals[id])
            if other in self._arguments
        )
        graph = networkx.DiGraph(edges)
        cycles = networkx.condensation(graph)
        groups = [cycles.nodes[each]["members"] for each in networkx.topological_sort(cycles)]
        return groups + [[each] for each in vertices if each not in graph]

    def _value(self, id: str, final: bool) -> float:
        if final:
            return influence(self._merits[id], -self._rivalry(id))
        return influence(self._arguments[id].base, self._side(id, False) - self._side(id, True))

    def _rivalry(self, id: str) -> float:
        return fsum(map(self._merits.__getitem__, self._rivals[id]))

    def _side(self, id: str, rebuts: bool) -> float:
        argument, fixed = self._arguments[id], self._cyclic.get(id, {})
        edges = argument.rebutters if rebuts else argument.supporters
        return fsum(
            weight * (fixed[parent, rebuts] if (parent, rebuts) in fixed else self._strengths[parent])
            for parent, weight in edges.items()
        )

    def _go_round(self, group: Collection[Vertex]) -> None:
        """Settles the cycle without its own support, and fixes the force of each of its edges at that."""
        members = [id for id, final in group if not final]
        acting = {id for id, final in group if final}
        supports = [(parent, id) for id in members for parent in self._arguments[id].supporters if parent in acting]
        for parent, id in supports:
            self._cyclic[id][parent, False] = 0
        self._settle(members, acting)
        forces = {id: round(self._strengths[id], DIGITS) for id in acting}
        rings = networkx.strongly_connected_components(networkx.DiGraph(supports))
        ring_of = {id: number for number, ring in enumerate(rings) for id in ring}
        for parent, id in supports:
            self._cyclic[id][parent, False] = 0 if ring_of[parent] == ring_of[id] else forces[parent]
        for id in members:
            self._cyclic[id].update(
                ((each, True), forces[each]) for each in self._arguments[id].rebutters if each in acting
            )

    def _settle(self, members: list[str], acting: Iterable[str]) -> None:
        """Follows the semantics' differential equation from the base scores, in smaller steps if it swings.

        The rounds are bounded, so even a network built to swing for ever gets one repeatable answer.
        """
        merits, step, last_gap = self._merits, 0.5, 1.0
        merits.update((id, self._arguments[id].base) for id in members)
        for number in range(1, _ROUNDS + 1):
            self._strengths.update([(id, self._value(id, True)) for id in acting])
            gaps = [self._value(id, False) - merits[id] for id in members]
            if (gap := max(map(abs, gaps))) < _SETTLED:
                return
            if number % _PATIENCE == 0:
                step, last_gap = step if gap < last_gap else max(step / 2, _LEAST_STEP), gap
            for id, each in zip(members, gaps, strict=True):
                merits[id] += step * each
