"""The position on one subject and predicate at one instant."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from doxa.core import limits
from doxa.core.belief.position import Verdict, strengths_then, verdict_of
from doxa.core.time import BEGINNING, Instant, Period
from doxa.core.timeline import time_filters as times
from doxa.queries.belief.strength import beliefs, rival_ids
from doxa.queries.claims.details import known_claims
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView

_ENDED_LOOKED_AT = 100


class Position(NamedTuple):
    verdict: Verdict
    contested: bool
    held: list[ClaimView]
    dissent: list[ClaimView]
    denied: list[ClaimView]
    ended: list[ClaimView]
    rebutted: list[ClaimView]
    standings: list[tuple[ClaimView, float]]
    truncated: bool


def position(snapshot: Snapshot, where: ClaimFilter, at: Instant) -> Position:
    when, most = times.at(at), limits.PAGE_SIZE
    affirmed = Search(snapshot, replace(where, negated=False), when).find(most + 1)
    denials = Search(snapshot, replace(where, negated=True), when).find(most + 1)
    own = [*affirmed[:most], *denials[:most]]
    holding = {claim.id: claim for claim in own}
    rivals: dict[str, list[str]] = {}
    frontier = own
    for _ in range(2):  # its own claims' rivals, and theirs, may be about another subject or predicate
        overlapping = dict(zip((claim.id for claim in frontier), rival_ids(snapshot, frontier), strict=True))
        unread = sorted({id for ids in overlapping.values() for id in ids} - holding.keys())
        limits.at_most("Rivals of one position", len(unread), limits.VISITED_CLAIMS, "Resolve some of its conflicts.")
        frontier = [claim for claim in known_claims(snapshot, unread).values() if when.holds(claim.period)]
        holding.update((claim.id, claim) for claim in frontier)
        rivals.update((id, [each for each in ids if each in holding]) for id, ids in overlapping.items())
    scores = dict(zip(holding, beliefs(snapshot, list(holding.values())), strict=True))
    strengths = strengths_then({id: each.merit for id, each in scores.items()}, rivals)

    def ranked(ids: Iterable[str]) -> list[ClaimView]:
        return sorted(map(holding.__getitem__, ids), key=lambda claim: (-strengths[claim.id], claim.position()))

    standing = {claim.id for claim in own if all(strengths[id] <= strengths[claim.id] for id in rivals[claim.id])}
    beaten = {claim.id for claim in own if claim.id not in standing}
    beaten.update(each for id in standing for each in rivals[id] if each not in standing)
    rebutted = ranked(claim.id for claim in own if scores[claim.id].rebutted)
    contested = any(rivals[claim.id] for claim in own)
    ended = [] if affirmed else _ended(snapshot, where, at)
    return Position(
        verdict=verdict_of(contested or bool(rebutted), bool(affirmed), bool(denials), bool(ended)),
        contested=contested,
        held=ranked(id for id in standing if not holding[id].negated),
        dissent=ranked(beaten),
        denied=ranked(id for id in standing if holding[id].negated),
        ended=ended,
        rebutted=rebutted,
        standings=[(claim, strengths[claim.id]) for claim in ranked(strengths)],
        truncated=max(len(affirmed), len(denials)) > most,
    )


def _ended(snapshot: Snapshot, where: ClaimFilter, at: Instant) -> list[ClaimView]:
    """Those that ended last."""
    if at <= BEGINNING + 1:
        return []
    earlier = Search(snapshot, where, times.during(Period(BEGINNING, at))).find(_ENDED_LOOKED_AT, newest_first=True)
    last = max((claim.period.end for claim in earlier), default=None)
    return [claim for claim in earlier if claim.period.end == last]
