"""The steps that rest on graph analytics: assemblies, centrality and duplicate entities."""

from collections.abc import Iterator
from math import log1p

from doxa.consolidation.graph import Graph
from doxa.consolidation.run_context import RunContext
from doxa.core import limits
from doxa.core.proposals import PLAUSIBLE, Assemble, Merge, Proposal, Step, Tune
from doxa.core.timeline.time_filters import ANYTIME
from doxa.language import duplicate_names
from doxa.queries.entities.near_matches import near_matches
from doxa.queries.texts import remarks

ASSEMBLIES, MEMBERS, CENTRAL = 200, 200, 500
_COMPARED = 20


def assemble(context: RunContext) -> Iterator[Proposal]:
    if not context.has_grown():
        return
    with _graph(context).projected(context.run.id) as graph:
        found = graph.communities(ASSEMBLIES, MEMBERS)
    wanted = [(name, [each.id for each in entities], claims) for name, entities, claims in found]
    stored = [(each.name, each.entities, each.claims) for each in remarks.assemblies(context.snapshot, ASSEMBLIES)]
    if sorted(wanted) != sorted(stored):
        yield Proposal(Step.ASSEMBLE, Assemble(wanted), f"Gather the claims into {len(wanted):,} assemblies")


def centrality(context: RunContext) -> Iterator[Proposal]:
    """PageRank has a long tail, so it goes by the logarithm, from the least central to the most."""
    if not context.has_grown():
        return
    with _graph(context).projected(context.run.id) as graph:
        ranks = {id: log1p(score) for id, score in graph.centrality().items()}
    low, high = min(ranks.values(), default=0), max(ranks.values(), default=0)
    if low < high:
        values = {id: round((rank - low) / (high - low), 2) for id, rank in list(ranks.items())[:CENTRAL]}
        yield Proposal(
            Step.CENTRALITY, Tune(remarks.CENTRALITY, values), f"Rank {len(values):,} entities by centrality"
        )


def duplicate_entities(context: RunContext) -> Iterator[Proposal]:
    if not context.has_grown():
        return
    matches, _, _ = near_matches(context.snapshot, None, limits.PAGE_SIZE, 0)
    pairs = [(a, b, similarity) for a, b, similarity in matches if a]
    if not pairs:
        return
    with _graph(context).projected(context.run.id) as graph:
        alike = graph.similarity({each.id for a, b, _ in pairs for each in (a, b)}, _COMPARED)
    linked = {frozenset((edge.subject, edge.object)) for edge in graph.edges}
    for a, b, similarity in pairs:
        shared = alike.get((min(a.id, b.id), max(a.id, b.id)), 0)
        confidence = duplicate_names.confidence(a.name, b.name, similarity, shared, frozenset((a.id, b.id)) in linked)
        if confidence >= PLAUSIBLE:
            into, entity = sorted((a, b), key=lambda each: (-graph.degrees[each.id], each.id))
            summary = f"Merge \u201c{entity.name}\u201d into \u201c{into.name}\u201d"
            yield Proposal(Step.DUPLICATES, Merge(entity.id, into.id), summary, confidence)


def _graph(context: RunContext) -> Graph:
    graph = Graph(context.snapshot, ANYTIME, context.resources.capacity)
    context.read = len(graph.edges)
    if graph.truncated:
        context.notes.append(f"Only {len(graph.edges):,} claims were looked at.")
    return graph
