"""Claims from the words of an observation, by rules alone."""

import re
from contextlib import suppress

from doxa.core.errors import DoxaError
from doxa.core.properties import Ontology
from doxa.core.time import Instant
from doxa.ingest.inputs import ClaimInput

_SAID = re.compile(r"\bI (live in|moved to|work at) ([A-Z]\w+(?: [A-Z]\w+){0,3})(?=[.!]|$)")


def extracted_claims(
    text: str, speaker: str | None, observed_at: Instant | None, ontology: Ontology
) -> list[ClaimInput]:
    """Each has its quote and span. It never raises."""
    claims = []
    for found in () if speaker in ("assistant", "system", "tool") else _SAID.finditer(text):
        with suppress(DoxaError):
            predicate = "worksAt" if found[1] == "work at" else "livesIn"
            claims.append(claim := ClaimInput(speaker or "user", predicate, found[2], quote=found[0]))
            claim.span = found.span()
    return claims
