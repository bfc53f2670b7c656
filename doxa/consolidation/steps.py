"""The steps, and which of them run unless others are asked for."""

from collections.abc import Callable, Iterator

from doxa.consolidation import analytics, belief_steps
from doxa.consolidation.canonization import propose_canon
from doxa.consolidation.compaction import compact
from doxa.consolidation.contradictions import find_contradictions
from doxa.consolidation.doubts import queue_doubts
from doxa.consolidation.drift import catch_drift
from doxa.consolidation.forgetting import forget
from doxa.consolidation.identities import propose_merges
from doxa.consolidation.reextraction import extract_again
from doxa.consolidation.release import release
from doxa.consolidation.replay import tune
from doxa.consolidation.revision import revise
from doxa.consolidation.run_context import RunContext
from doxa.consolidation.runs import in_order
from doxa.consolidation.synthesis import synthesize
from doxa.core.errors import bad_input, shown
from doxa.core.proposals import Proposal, Step
from doxa.store.settings import setting

STEPS: dict[Step, Callable[[RunContext], Iterator[Proposal]]] = {
    Step.EXTRACT: extract_again,
    Step.TRUST: belief_steps.relearn_trust,
    Step.RELEASE: release,
    Step.CONTRADICTIONS: find_contradictions,
    Step.DOUBTS: queue_doubts,
    Step.SYNTHESIZE: synthesize,
    Step.CANONIZE: propose_canon,
    Step.DRIFT: catch_drift,
    Step.DISCOVER: belief_steps.discover,
    Step.COMPACT: compact,
    Step.REVISE: revise,
    Step.ASSEMBLE: analytics.assemble,
    Step.CENTRALITY: analytics.centrality,
    Step.IDENTITIES: propose_merges,
    Step.DUPLICATES: analytics.duplicate_entities,
    Step.FORGET: forget,
    Step.TUNE: tune,
}
_DEFAULT = (
    Step.EXTRACT,
    Step.TRUST,
    Step.CONTRADICTIONS,
    Step.DOUBTS,
    Step.DISCOVER,
    Step.COMPACT,
    Step.IDENTITIES,
    Step.DUPLICATES,
    Step.SYNTHESIZE,
    Step.FORGET,
)
"""docs/internals/benchmarks.md shows what each gains."""


def default_steps() -> list[Step]:
    """DOXA_CONSOLIDATION_STEPS is a list of names, among which `default` and `all` may stand."""
    groups: dict[str, tuple[Step, ...]] = {each.name: (each,) for each in Step} | {
        "DEFAULT": _DEFAULT,
        "ALL": tuple(Step),
    }
    names = setting("DOXA_CONSOLIDATION_STEPS", "default").upper().replace(",", " ").split()
    if unknown := [each for each in names if each not in groups]:
        raise bad_input(f"DOXA_CONSOLIDATION_STEPS has {shown(unknown[0])}. Give some of {', '.join(groups).lower()}.")
    return in_order({step for name in names for step in groups[name]})
