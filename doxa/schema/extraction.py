"""What the API says of extraction."""

import strawberry

from doxa.ingest.extraction.extract import Extractor
from doxa.ingest.extraction.model_proposals import Drop
from doxa.models.chat_reply import FailureCode

__all__ = ["DroppedProposals", "Extractor", "FailedObservation"]

strawberry.enum(
    Extractor,
    description="LOCAL is the small models on the server, which read what RULES cannot. "
    "MODEL is the server's language model.",
)
strawberry.enum(Drop, name="DropReason")


@strawberry.type(description="It is still stored, and can be extracted again.")
class FailedObservation:
    observation: strawberry.ID
    code: str = strawberry.field(
        description=f"NOT_FOUND, FORBIDDEN or CONFLICT; or of a model, {', '.join(FailureCode)}."
    )
    message: str


@strawberry.type
class DroppedProposals:
    reason: Drop
    count: int
