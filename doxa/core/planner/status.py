"""A claim's status."""

from enum import Enum

from doxa.core.belief.strength import Belief
from doxa.core.planner.statement_summary import StatementSummary
from doxa.core.properties import Property
from doxa.core.timeline.rivalry import Triple


class Status(Enum):
    PROVISIONAL = "PROVISIONAL"
    SUPPORTED = "SUPPORTED"
    CANONICAL = "CANONICAL"
    DISPUTED = "DISPUTED"
    DEPRECATED = "DEPRECATED"
    QUARANTINED = "QUARANTINED"


def status_of(
    triple: Triple,
    property: Property,
    summary: StatementSummary,
    rivalled: bool,
    belief: Belief | None,
    canonical: bool,
) -> Status:
    """Of a claim that has statements. One that stops being canonical never becomes so again by itself."""
    if triple.quarantined:
        return Status.QUARANTINED
    if rivalled or (belief and belief.rebutted and not (canonical and property.protected)):
        return Status.DISPUTED
    if canonical:
        return Status.CANONICAL
    periods = [timing for timing in summary.timings if not timing.ending]
    sources = {timing.source for timing in periods or summary.timings}  # endings count only where there is no more
    return Status.SUPPORTED if len(sources) > 1 or (belief and belief.support) else Status.PROVISIONAL
