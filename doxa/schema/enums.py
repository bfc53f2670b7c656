"""The enums of the layers below, as GraphQL types. Importing this module registers them."""

from enum import Enum

import strawberry

from doxa.core.allen import Allen
from doxa.core.statements import EpistemicType
from doxa.core.workspace import Status
from doxa.queries.commits import ChangeKind, Operation
from doxa.queries.steps import Direction
from doxa.queries.totals import Grouping

__all__ = ["Allen", "ChangeKind", "Direction", "EpistemicType", "Grouping", "Operation", "Order", "Side", "Status"]

strawberry.enum(Allen, description="How one period lies against another. Exactly one of the 13 holds for any two.")
strawberry.enum(Direction, description="OUT goes from subject to object, IN from object to subject.")
strawberry.enum(EpistemicType, description="How the source knows. REPORTED by default.")
strawberry.enum(Grouping, description="What to group claims by.")
strawberry.enum(Operation, description="The mutation that made a commit.")
strawberry.enum(
    Status,
    description="PROVISIONAL has one source and SUPPORTED more. DISPUTED overlaps a rival. DEPRECATED was retracted.",
)
strawberry.enum(
    ChangeKind,
    description="REVISED has a new version. EVIDENCE has the same one, but its evidence or conflicts were touched.",
)


@strawberry.enum(description="By validFrom, with null as the earliest, then by id.")
class Order(Enum):
    OLDEST_FIRST = "OLDEST_FIRST"
    NEWEST_FIRST = "NEWEST_FIRST"


@strawberry.enum(description="One end of a claim.")
class Side(Enum):
    SUBJECT = "SUBJECT"
    OBJECT = "OBJECT"
