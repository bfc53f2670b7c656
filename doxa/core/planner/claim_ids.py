"""Which id each derived claim gets. An id stays with the claim that holds the first of its statements."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from doxa.core.ids import founded_by
from doxa.core.planner.workspace import Workspace
from doxa.core.timeline.periods import Stretch
from doxa.core.timeline.statements import Mark


class Join(NamedTuple):
    claim: str
    into: str
    statement: str
    """The first statement of the younger claim, which its id follows from now on."""


def assign_ids(
    space: Workspace, stretches: Sequence[Stretch], former: Mapping[str, str], new_id: Callable[[], str]
) -> tuple[dict[str, Stretch], list[Join]]:
    anchors: dict[str, tuple[Mark, Stretch]] = {}
    for stretch in stretches:
        for mark in stretch.marks:
            id = former.get(mark.id)
            if id and (id not in anchors or mark.seniority < anchors[id][0].seniority):
                anchors[id] = mark, stretch

    contenders: dict[Stretch, list[str]] = defaultdict(list)
    for id, (mark, stretch) in sorted(anchors.items(), key=lambda item: item[1][0].seniority):
        before = space.claims.get(id)
        was_lone = before is not None and before.lone
        if not mark.ending or stretch.lone or was_lone:  # a left-over ending does not keep a claim alive
            contenders[stretch].append(id)

    named = {ids[0]: stretch for stretch, ids in contenders.items()}
    joins = [Join(id, ids[0], anchors[id][0].id) for ids in contenders.values() for id in ids[1:]]
    taken = {id for ids in contenders.values() for id in ids}
    for stretch in stretches:
        if stretch not in contenders:
            founder = min(stretch.marks, key=lambda mark: mark.seniority)
            id = founded_by(founder.rank)
            if founder.id in former:
                space.need_claim(id)  # a claim that a join swallowed gets its id back, if that is free
            named[new_id() if id in taken or id in named else id] = stretch
    return named, joins
