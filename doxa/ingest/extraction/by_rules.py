"""Claims from the words of an observation, by the phrasings in the ontology."""

from contextlib import suppress
from functools import lru_cache

from doxa.core.errors import DoxaError
from doxa.core.properties import Ontology, Role
from doxa.core.text import fold
from doxa.core.time import LAST, MINUTE, Instant, Time
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.extraction.lexicon import english
from doxa.language.extraction.aspect import Aspect
from doxa.language.extraction.findings import Finding, findings_in
from doxa.language.extraction.own_words import by_machine
from doxa.language.extraction.periods import DatedFinding, statements
from doxa.language.extraction.phrasebook import Phrasebook
from doxa.queries.texts.observations import ObservationView

_UNDER_WAY_CONFIDENCE = 0.6
_BUILT_IN, _DECLARED, _EVERYDAY = "urn:doxa:", "urn:doxa:declared:", "urn:doxa:everyday:"


def extracted_claims(
    text: str,
    speaker: str | None,
    observed_at: Instant | None,
    ontology: Ontology,
    metadata: object = None,
    utc_offset_minutes: int = 0,
) -> list[ClaimInput]:
    """Each has its quote and span. With no `observed_at`, relative dates are left out. It never raises."""
    if by_machine(speaker, metadata):
        return []
    claims, offset = [], utc_offset_minutes * MINUTE
    on_their_clock = None if observed_at is None else observed_at + offset
    found = _without_catch_alls(findings_in(text, on_their_clock, phrasebook(ontology), english()), ontology)
    for each in statements(found, on_their_clock):
        if observed_at is not None:
            each = each._replace(
                start=in_utc(each.start, observed_at, offset), end=in_utc(each.end, observed_at, offset)
            )
        with suppress(DoxaError):  # such as a name that is too long
            claims.append(_claim(each, text, speaker or "user", ontology))
    return [each for each in claims if fold(each.subject) != fold(each.object or "")]


def claims_in_stored(observation: ObservationView, ontology: Ontology) -> list[ClaimInput]:
    when = None if observation.undated else observation.observed_at
    return extracted_claims(
        observation.text, observation.speaker, when, ontology, observation.metadata, observation.utc_offset_minutes
    )


def in_utc(local: Instant | None, now: Instant, offset: int) -> Instant | None:
    """A past day of the speaker's calendar is that date in UTC, like any date with no zone, but never lies ahead."""
    if local is None:
        return None
    return min(local, now) if local < now + offset else min(local - offset, LAST)


@lru_cache(maxsize=16)
def phrasebook(ontology: Ontology) -> Phrasebook:
    return Phrasebook(ontology.properties.values(), ontology.word_lists)


def _without_catch_alls(found: list[Finding], ontology: Ontology) -> list[Finding]:
    """An everyday property gives way to one of the space's own that reads the same words: `hasVehicle` to `drives`."""
    iris = [ontology.iris.get(each.property.name, "") for each in found]
    own = {
        each.span[0]
        for each, iri in zip(found, iris, strict=True)
        if iri.startswith(_DECLARED) or not iri.startswith(_BUILT_IN)
    }
    return [
        each for each, iri in zip(found, iris, strict=True) if not (iri.startswith(_EVERYDAY) and each.span[0] in own)
    ]


def _claim(stated: DatedFinding, text: str, speaker: str, ontology: Ontology) -> ClaimInput:
    found = stated.finding
    claim = ClaimInput(
        found.subject or speaker,
        ontology.name_of(Role(found.property.name, found.backwards)) or found.property.name,
        object=None if found.is_value else str(found.target),
        value=found.target if found.is_value else None,
        valid_from=_time(stated.start),
        valid_until=_time(stated.end),
        context=found.context,
        confidence=_UNDER_WAY_CONFIDENCE if found.aspect is Aspect.UNDER_WAY else None,
        quote=text[slice(*found.span)],
        negated=stated.denied,
    )
    claim.span = found.span
    claim.begins = found.aspect in (Aspect.BEGAN, Aspect.UNDER_WAY)
    holds = stated.end is None and not stated.denied
    claim.replaces = holds and found.property.functional and not ontology[found.property.name].functional
    return claim


def _time(instant: Instant | None) -> Time | None:
    return None if instant is None else Time.exactly(instant)
