"""The claims that were found in observations, and where in their text."""

from collections.abc import Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.time import Instant
from doxa.language.sentences import Span
from doxa.queries.claims.details import claims_by_id
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.store.codec import read_time


class Finding(NamedTuple):
    observation: str
    claim: ClaimView
    span: Span | None
    stands: bool
    """False once the statement has been withdrawn, rejected or retracted."""
    ending: bool
    """The text says only that the claim has stopped holding."""
    stated_end: Instant | None
    """The end that the text itself gave."""


def findings(snapshot: Snapshot, observations: Sequence[str]) -> list[Finding]:
    """One for each statement. A statement that was amended gives way to its amendment."""
    if not observations:
        return []
    rows = snapshot.run(cypher("findings"), ids=list(observations), limit=limits.FINDINGS)
    claims = claims_by_id(snapshot, [(row["claim"], snapshot.revision) for row in rows])
    return [
        Finding(
            observation=row["observation"],
            claim=claim,
            span=(row["span"][0], row["span"][1]) if row["span"] else None,
            stands=row["stands"],
            ending=row["ending"],
            stated_end=read_time(row["statedEnd"]) if row["statedEnd"] else None,
        )
        for row, claim in zip(rows, claims, strict=True)
        if claim
    ]


def in_reading_order(snapshot: Snapshot, observations: Sequence[str]) -> list[Finding]:
    """One for each quote and claim. Of several statements, one that still stands is kept."""
    places = {id: place for place, id in enumerate(dict.fromkeys(observations))}
    found = sorted(findings(snapshot, list(places)), key=lambda each: each.stands)
    by_place = {(places[each.observation], each.span or (0, 0), each.claim.id): each for each in found}
    return [by_place[place] for place in sorted(by_place)]
