"""How much of a reviewer's attention consolidation may ask for unbidden, and for what first."""

from collections.abc import Mapping

from doxa.core.proposals import Proposal, Step

ITEMS, TURNS = 10, 1_000
"""So many suggestions reach the queue for so many turns."""

_RANKS = {
    Step.DRIFT: 5,
    Step.DOUBTS: 4,
    Step.CONTRADICTIONS: 4,
    Step.SYNTHESIZE: 3,
    Step.IDENTITIES: 3,
    Step.DISCOVER: 2,
    Step.DUPLICATES: 2,
    Step.RELEASE: 1,
    Step.EXTRACT: 1,
}
"""First what may be giving a wrong answer now, then what keeps an answer back. The rest only adds to what is right."""
_OPTIONAL = 1


def importance(proposal: Proposal) -> float:
    return _RANKS.get(proposal.step, 0) + proposal.confidence / 2


def deferred(waiting: Mapping[str, float], decided: int) -> list[str]:
    """Of these suggestions, each with its importance, the ids of those that the queue has no room for.

    `decided` counts those that were decided within the last `TURNS`. What is optional gets only the first half of the
    room, so that a doubt that comes later still finds some.
    """
    ranked = sorted(waiting, key=lambda id: (-waiting[id], id))
    return [
        id for used, id in enumerate(ranked, decided) if used >= (ITEMS if waiting[id] >= _OPTIONAL else ITEMS // 2)
    ]
