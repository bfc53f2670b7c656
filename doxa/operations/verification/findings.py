"""What verification finds."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

_LISTED = 100


class Fault(Enum):
    ALTERED = "ALTERED"
    DROPPED = "DROPPED"
    REORDERED = "REORDERED"
    INSERTED = "INSERTED"
    HEAD_DIFFERS = "HEAD_DIFFERS"
    HEAD_BEHIND = "HEAD_BEHIND"
    NOT_DERIVED = "NOT_DERIVED"


class Problem(NamedTuple):
    fault: Fault
    revision: int
    id: str | None
    message: str


@dataclass(slots=True)
class Findings:
    """Keeps the earliest problems. Those of claims come last, since they are often an effect of the others."""

    problems: list[Problem] = field(default_factory=list)
    count: int = 0

    def add(self, fault: Fault, revision: object, message: str, id: object = None) -> None:
        self.count += 1
        at = revision if isinstance(revision, int) else 0
        self.problems.append(Problem(fault, at, str(id) if id else None, message))
        if len(self.problems) > 2 * _LISTED:
            self.problems = self.earliest()

    def earliest(self) -> list[Problem]:
        return sorted(self.problems, key=lambda each: (each.fault is Fault.NOT_DERIVED, each.revision))[:_LISTED]
