"""The rules of canonization, each with what it asks and what a claim has."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from doxa.core.belief.strength import Belief
from doxa.core.properties import CanonRules
from doxa.core.time import SECOND, Duration, Instant, iso_duration
from doxa.core.timeline.statements import EpistemicType


class Rule(Enum):
    BELIEVED = "BELIEVED"
    NO_DISPUTE = "NO_DISPUTE"
    MIN_SOURCES = "MIN_SOURCES"
    MIN_STRENGTH = "MIN_STRENGTH"
    MAX_TENSION = "MAX_TENSION"
    MIN_AGE = "MIN_AGE"
    ALLOWED_TYPES = "ALLOWED_TYPES"
    MIN_HELPFUL = "MIN_HELPFUL"


class Check(NamedTuple):
    rule: Rule
    required: object
    actual: object
    met: bool

    def __str__(self) -> str:
        return f"{self.rule.name} (required {_plain(self.required)}, actual {_plain(self.actual)})"


def _plain(value: object) -> str:
    return (
        " or ".join(value) or "none"
        if isinstance(value, list)
        else str(value).replace("True", "true").replace("False", "false")
    )


class Candidate(NamedTuple):
    believed: bool
    """Stored, and neither retracted nor in quarantine."""
    types: Mapping[str, set[EpistemicType]]
    """How each of its sources knows, leaving out those that are untrusted."""
    belief: Belief
    rivals: int
    recorded_at: Instant
    """Of its first version."""
    helpful: int
    """Its helpful feedback, less its unhelpful."""


def check_rules(rules: CanonRules, claim: Candidate, now: Instant) -> list[Check]:
    """The first two cannot be waived. Where types are restricted, only statements of those types give sources."""
    allowed = {EpistemicType[name] for name in rules.allowed_types or EpistemicType.__members__}
    sources = sum(bool(types & allowed) for types in claim.types.values())
    disputes = claim.rivals + claim.belief.rebutted
    checks = [
        Check(Rule.BELIEVED, True, claim.believed, claim.believed),
        Check(Rule.NO_DISPUTE, 0, disputes, not disputes),
    ]
    if rules.min_sources is not None:
        checks.append(Check(Rule.MIN_SOURCES, rules.min_sources, sources, sources >= rules.min_sources))
    checks += check_belief(rules, claim.belief)
    if rules.min_age is not None:
        age = Duration(fixed=max(0, now - claim.recorded_at) // SECOND * SECOND)
        old_enough = rules.min_age == Duration() or rules.min_age.after(claim.recorded_at) <= now
        checks.append(Check(Rule.MIN_AGE, iso_duration(rules.min_age), iso_duration(age), old_enough))
    if rules.allowed_types is not None:
        present = sorted({each.name for types in claim.types.values() for each in types})
        checks.append(Check(Rule.ALLOWED_TYPES, list(rules.allowed_types), present, sources > 0))
    if rules.min_helpful is not None:
        checks.append(Check(Rule.MIN_HELPFUL, rules.min_helpful, claim.helpful, claim.helpful >= rules.min_helpful))
    return checks


def check_belief(rules: CanonRules, belief: Belief) -> list[Check]:
    checks = []
    if (least := rules.min_strength) is not None:
        checks.append(Check(Rule.MIN_STRENGTH, least, belief.strength, belief.strength >= least))
    if (most := rules.max_tension) is not None:
        checks.append(Check(Rule.MAX_TENSION, most, belief.tension, belief.tension <= most))
    return checks
