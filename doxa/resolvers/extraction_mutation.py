"""Extracting claims from stored observations."""

import strawberry


@strawberry.type
class ExtractionMutation:
    pass
