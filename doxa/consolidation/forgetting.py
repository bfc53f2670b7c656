"""Moves memories between tiers as they fade, and back as they are used.

Each has a note of when it could next sink, so a run looks only at what is due, new or newly recalled.
"""

from collections.abc import Iterator

from doxa.consolidation.cypher_files import cypher
from doxa.consolidation.run_context import WINDOW, RunContext
from doxa.core import forgetting_curve
from doxa.core.forgetting_curve import Tier
from doxa.core.proposals import Move, Proposal, Step
from doxa.core.time import DAY, Instant
from doxa.queries.claims.tiers import tier_placements
from doxa.queries.texts.remarks import CENTRALITY, tuned
from doxa.recall import log
from doxa.recall.use import use_of

_LOOK_AGAIN = 90 * DAY
"""A memory that never fades is still looked at this often, in case the reason for that has gone."""


def forget(context: RunContext) -> Iterator[Proposal]:
    snapshot, now = context.snapshot, context.run.options.at or context.snapshot.now
    context.resources.recall_log.flush()
    changes, recalls = context.changes(), log.recalls_after(snapshot, context.watermark.get("recall", ""), WINDOW)
    due = [row["id"] for row in snapshot.run(cypher("due"), now=now, first=WINDOW)]
    context.watermark["recall"] = recalls[-1].id if recalls else context.watermark.get("recall", "")
    context.more |= len(due) == WINDOW or len(recalls) == WINDOW
    recalled = {id for each in recalls for id in each.hits}
    found = tier_placements(
        snapshot, {*changes.observations, *changes.claims, *changes.may_fade_again, *due, *recalled}
    )
    found |= tier_placements(
        snapshot, {id for each in found.values() if each.lasting for id in each.evidence} - found.keys()
    )
    used = use_of(snapshot, [(id, each.claim) for id, each in found.items()], tuned(snapshot, CENTRALITY))
    context.read = len(found)
    context.due_dates += ((id, None) for id in due if id not in found)
    for id, placed in sorted(found.items()):
        use = used[id]
        kept = use.retention(placed.renewed, now)
        tier = Tier.HOT if placed.lasting else forgetting_curve.tier_at(kept)
        if placed.archived and not placed.lasting:
            tier = Tier.COLD  # only a caller brings back what a caller put away
        if placed.lasting:
            later: Instant | None = now + _LOOK_AGAIN
        else:
            later = forgetting_curve.next_move(use.renewed(placed.renewed), use.half_life, tier)
        context.due_dates.append((id, later))
        if tier is not placed.tier:
            why = placed.lasting or f"its retention is {kept:.2f}"
            yield Proposal(Step.FORGET, Move(id, tier.name, why, placed.renewed), f"Move {id} to {tier.name}: {why}")
    stored = [row["at"] for row in snapshot.run(cypher("next_due"), now=now)]
    context.again_at([*stored, *(at for _, at in context.due_dates if at is not None)])
