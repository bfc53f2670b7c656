"""The step that proposes the merges which owl:sameAs and owl:hasKey call for."""

from collections.abc import Iterator

from doxa.consolidation.run_context import RunContext
from doxa.core.proposals import Merge, Proposal, Step, pair_mark
from doxa.core.timeline.time_filters import ANYTIME
from doxa.ingest.cypher_files import cypher
from doxa.queries.inference.identity import same_entities
from doxa.queries.inference.reasoner import Reasoner

AT_ONCE = 1_000


def propose_merges(context: RunContext) -> Iterator[Proposal]:
    reasoner = Reasoner(context.snapshot, ANYTIME)
    pairs = {pair_mark(each.entity.id, each.into.id): each for each in same_entities(reasoner)}
    for row in context.snapshot.run(cypher("marks"), marks=list(pairs)) if pairs else ():
        del pairs[row["mark"]]
    context.more = len(pairs) > AT_ONCE
    if reasoner.truncated:
        context.notes.append("There were too many claims to look at them all.")
    for entity, into, why, premises in list(pairs.values())[:AT_ONCE]:
        context.read += len(premises)
        summary = f"Merge \u201c{entity.name}\u201d into \u201c{into.name}\u201d, by {why}"
        claims = tuple((each.id, each.number) for each in premises)
        yield Proposal(Step.IDENTITIES, Merge(entity.id, into.id), summary, claims=claims)
