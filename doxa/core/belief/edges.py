"""Support and rebuttal edges."""

from collections.abc import Iterable
from typing import NamedTuple


class FirstEnds(NamedTuple):
    """The two ends that an edge was made for, before a join moved it."""

    by: str
    claim: str
    by_statement: str = ""
    claim_statement: str = ""
    """For each end that has moved, the statement that it follows from claim to claim."""


class Edge(NamedTuple):
    id: str
    rebuts: bool
    by: str
    """A claim or an observation."""
    claim: str
    weight: float
    source: str | None = None
    """Set if `by` is an observation."""
    first_ends: FirstEnds | None = None
    """Set if a join has moved it."""

    @property
    def voice(self) -> str:
        """Edges with the same voice count once: a source's observations are one voice."""
        return self.source or self.by


def counted(edges: Iterable[Edge]) -> list[Edge]:
    """Of the edges to one claim, the heaviest of each voice and kind. A join can leave one from a claim to itself."""
    heaviest: dict[tuple[str, bool], Edge] = {}
    for edge in sorted(edges, key=lambda each: (-each.weight, each.id)):
        if edge.by != edge.claim:
            heaviest.setdefault((edge.voice, edge.rebuts), edge)
    return list(heaviest.values())
