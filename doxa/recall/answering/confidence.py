"""The chance that an answer from claims is right: that they are what was asked for, and that they are true."""

from math import prod

from doxa.core.belief.chance import chance_unopposed, share_against
from doxa.core.belief.strength import Belief
from doxa.core.belief.trust import DEFAULT_TRUST, Trust
from doxa.core.time import Instant
from doxa.core.timeline import time_filters as times
from doxa.queries.belief.strength import beliefs, rival_ids
from doxa.queries.claims.details import known_claims, neighbours
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.recall.recalled import Fit

_ASKED_FOR = {Fit.WHOLE: 0.99, Fit.PARTIAL: 0.98, Fit.REWORDED: 0.97}
"""The share that were right in half 1 of `benchmarks.answers`, with one right and one wrong added, rounded down."""
_OPEN = 0.5
_FAR_STRONGER = 3


def confidence_in(
    snapshot: Snapshot, path: list[ClaimView], others: list[ClaimView], at: Instant, fit: Fit, is_open: bool
) -> float:
    """`others` are named beside the path's last claim. `is_open` says that the claims leave the question undecided."""
    claims = [*path, *others]
    found = beliefs(snapshot, claims)
    shares = [
        share_against(belief, _rivals(snapshot, claim, at) if belief.rivalry else ())
        for claim, belief in zip(claims, found, strict=True)
    ]
    true = min(map(chance_unopposed, found)) * prod(shares[: len(path) - 1]) * min(shares[len(path) - 1 :])
    return round(true * _ASKED_FOR[fit] * (_OPEN if is_open else 1), 3)


def stronger_predecessor(snapshot: Snapshot, claim: ClaimView) -> ClaimView | None:
    """The claim that this one has ended, if this one has a weak case and that had one with over three times the odds.

    By the rules of time, the later word ends the earlier whoever gives it. So one poor source can end what many say.
    """
    (before,) = neighbours(snapshot, [claim], False, False)
    if not (before and before.successor) or before.period.end != claim.period.start:
        return None
    own, earlier = beliefs(snapshot, [claim, before])
    is_outweighed = _FAR_STRONGER * Trust(own.case).odds < Trust(earlier.case).odds
    return before if own.case < DEFAULT_TRUST and is_outweighed else None


def _rivals(snapshot: Snapshot, claim: ClaimView, at: Instant) -> list[Belief]:
    """One at another time has no say."""
    then = times.at(min(max(at, claim.period.start), claim.period.end - 1))
    rivals = known_claims(snapshot, rival_ids(snapshot, [claim])[0]).values()
    return beliefs(snapshot, [each for each in rivals if then.holds(each.period)])
