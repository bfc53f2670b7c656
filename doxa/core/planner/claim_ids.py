"""Which id each derived claim gets. An id stays with the claim that holds the first of its statements."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from doxa.core.ids import founded_by
from doxa.core.planner.workspace import Workspace
from doxa.core.timeline.periods import DerivedClaim
from doxa.core.timeline.statements import Timing


class Join(NamedTuple):
    claim: str
    into: str
    statement: str
    """The first statement of the younger claim, which its id follows from now on."""


class _Anchor(NamedTuple):
    """Where the first statement of a stored claim is now."""

    claim: str
    first: Timing
    derived: DerivedClaim


def assign_ids(
    workspace: Workspace, derived_claims: Sequence[DerivedClaim], former: Mapping[str, str], new_id: Callable[[], str]
) -> tuple[dict[str, DerivedClaim], list[Join]]:
    anchors: dict[str, _Anchor] = {}
    for derived in derived_claims:
        for timing in derived.timings:
            id = former.get(timing.id)
            if id and (id not in anchors or timing.seniority < anchors[id].first.seniority):
                anchors[id] = _Anchor(id, timing, derived)

    contenders: dict[DerivedClaim, list[str]] = defaultdict(list)
    for id, first, derived in sorted(anchors.values(), key=lambda anchor: anchor.first.seniority):
        before = workspace.claims.get(id)
        was_lone = before is not None and before.lone
        if not first.ending or derived.lone or was_lone:  # a left-over ending does not keep a claim alive
            contenders[derived].append(id)

    named = {ids[0]: derived for derived, ids in contenders.items()}
    joins = [Join(id, ids[0], anchors[id].first.id) for ids in contenders.values() for id in ids[1:]]
    taken = {id for ids in contenders.values() for id in ids}
    for derived in derived_claims:
        if derived not in contenders:
            founder = min(derived.timings, key=lambda timing: timing.seniority)
            id = founded_by(founder.rank)
            if founder.id in former:
                workspace.need_claim(id)  # a claim that a join swallowed gets its id back, if that is free
            named[new_id() if id in taken or id in named else id] = derived
    return named, joins
