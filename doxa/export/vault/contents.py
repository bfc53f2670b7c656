"""What a vault tells of: a space at one revision, as plain values."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from doxa.core.text import Value


class Period(NamedTuple):
    start: datetime | None
    end: datetime | None


class Entity(NamedTuple):
    id: str
    name: str
    aliases: tuple[str, ...]
    keys: tuple[str, ...]


class Evidence(NamedTuple):
    source: str
    epistemic_type: str
    observed_at: datetime
    stated: Period
    ending: bool
    quote: str | None
    observation: str | None


class Version(NamedTuple):
    recorded_at: datetime
    period: Period
    status: str


class Rival(NamedTuple):
    claim: str
    during: Period


@dataclass(frozen=True, slots=True)
class Claim:
    """It names entities and other claims by id. The fields called `more_` count what was over a limit."""

    id: str
    subject: str
    predicate: str
    object: str | None
    value: Value | None
    context: str | None
    negated: bool
    period: Period
    status: str
    strength: float
    superseded_by: str | None
    corrected_by: str | None
    evidence: tuple[Evidence, ...]
    more_evidence: int
    rivals: tuple[Rival, ...]
    more_rivals: int
    earlier: tuple[Version, ...]
    more_earlier: int


class ReviewItem(NamedTuple):
    id: str
    kind: str
    summary: str
    reason: str
    on_accept: str
    on_reject: str
    entities: tuple[str, ...]


class Snapshot(NamedTuple):
    space: str
    revision: int
    at: datetime
    """The valid time at which claims count as current."""
    named: bool
    """The caller chose the time or the revision, so the notes may state them and still be the same on every run."""
    hash: str | None = None
    """Of the space's last commit. None if the caller chose the revision, which a later erasure can still change."""


class Contents(NamedTuple):
    snapshot: Snapshot
    entities: dict[str, Entity]
    claims: dict[str, Claim]
    queue: list[ReviewItem]
    queue_count: int
