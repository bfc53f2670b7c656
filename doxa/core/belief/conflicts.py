"""What kind of conflict two overlapping rivals are in, and what would settle it."""

from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from doxa.core.properties import Ontology, Role
from doxa.core.text import Value, fold
from doxa.core.time import BEGINNING, Instant, Period
from doxa.core.timeline.rivalry import Triple


class ConflictKind(Enum):
    TEMPORAL_UPDATE = "TEMPORAL_UPDATE"
    PREFERENCE_CHANGE = "PREFERENCE_CHANGE"
    SCOPE = "SCOPE"
    PRECISION = "PRECISION"
    LOGICAL_CONTRADICTION = "LOGICAL_CONTRADICTION"
    SOURCE_CONFLICT = "SOURCE_CONFLICT"


class Action(Enum):
    SUPERSEDE = "SUPERSEDE"
    MERGE = "MERGE"
    COEXIST = "COEXIST"
    REJECT = "REJECT"
    TRIM = "TRIM"


class Side(NamedTuple):
    id: str
    triple: Triple
    value: Value | None
    period: Period
    merit: float
    sources: frozenset[str]
    tags: frozenset[str]
    """Of the observations behind it."""
    dated: bool
    """Whether a source gave it a start."""
    revision: int
    """Of its latest statement."""
    label: str
    """The end in which it differs from the other, in words."""


class Resolution(NamedTuple):
    action: Action
    keep: str | None = None
    at: Instant | None = None
    contexts: tuple[str | None, str | None] | None = None


class Judgement(NamedTuple):
    kind: ConflictKind
    reason: str
    proposal: Resolution


def judge(ontology: Ontology, a: Side, b: Side, narrower: str | None) -> Judgement:
    """`narrower` is the side whose object lies within the other's, if one does."""
    judgement = _first_fit(ontology, a, b, narrower)
    if (contexts := judgement.proposal.contexts) and len({fold(each or "") for each in contexts} - {""}) < 2:
        judgement = judgement._replace(proposal=_last_word(a, b))
    if _takes_undisputed_time(ontology, judgement.proposal, a, b):
        return judgement._replace(proposal=Resolution(Action.TRIM, judgement.proposal.keep))
    return judgement


def _takes_undisputed_time(ontology: Ontology, proposal: Resolution, a: Side, b: Side) -> bool:
    """Whether the loser would lose more than the overlap, though it need not. A start counts if a source gave it."""
    kept, other = (a, b) if proposal.keep == a.id else (b, a)
    behaviour = ontology[other.triple.property]
    if proposal.action not in (Action.REJECT, Action.SUPERSEDE) or behaviour.timeless or behaviour.append_only:
        return False
    before = proposal.action is Action.REJECT and other.dated and other.period.start < kept.period.start
    return before or other.period.end > kept.period.end


def _first_fit(ontology: Ontology, a: Side, b: Side, narrower: str | None) -> Judgement:
    properties = ontology[a.triple.property], ontology[b.triple.property]
    denial = a.triple.negated or b.triple.negated
    if not denial and (precise := narrower or _more_digits(a, b)):
        return Judgement(
            ConflictKind.PRECISION, "One is a more precise form of the other.", Resolution(Action.MERGE, precise)
        )
    if a.tags and b.tags and not a.tags & b.tags:
        contexts = min(a.tags), min(b.tags)
        return Judgement(
            ConflictKind.SCOPE, "They were said under different tags.", Resolution(Action.COEXIST, contexts=contexts)
        )

    older, newer = sorted((a, b), key=lambda side: (side.period.start, side.revision))
    starts_later = BEGINNING < older.period.start < newer.period.start
    one_voice = a.sources == b.sources
    can_end = not any(each.timeless or each.append_only for each in properties)
    supersede = Resolution(Action.SUPERSEDE, newer.id, newer.period.start if starts_later else None)
    said_later = one_voice and older.revision < newer.revision
    if can_end and all(each.preference for each in properties) and (starts_later or said_later):
        proposal = supersede if starts_later else Resolution(Action.REJECT, newer.id)
        return Judgement(ConflictKind.PREFERENCE_CHANGE, "One is a later preference than the other.", proposal)
    if denial or not _compete(ontology, a.triple, b.triple):
        why = "One denies the other." if denial else "The ontology says that they exclude each other."
        return Judgement(ConflictKind.LOGICAL_CONTRADICTION, why, _by_strength(a, b))
    window = ontology[older.triple.property].dispute_window
    if (
        can_end
        and starts_later
        and (newer.dated or one_voice or newer.period.start >= window.after(older.period.start))
    ):
        return Judgement(ConflictKind.TEMPORAL_UPDATE, "One starts while the other was said to go on.", supersede)
    if not one_voice:
        return Judgement(ConflictKind.SOURCE_CONFLICT, "Sources disagree about the same time.", _by_strength(a, b))
    if can_end and not said_later:
        why = "The same source said both at once, so each may hold somewhere."
        return Judgement(ConflictKind.SCOPE, why, Resolution(Action.COEXIST, contexts=(a.label, b.label)))
    return Judgement(ConflictKind.LOGICAL_CONTRADICTION, "A source contradicts itself.", _by_strength(a, b))


def _compete(ontology: Ontology, one: Triple, other: Triple) -> bool:
    """Whether they are two answers to a question that has one, instead of opposites."""
    single = {Role(each.property, backwards) for each in (one, other) for backwards in (False, True)}
    return {one.subject, one.object} != {other.subject, other.object} and bool(single & ontology.single_valued)


def _more_digits(a: Side, b: Side) -> str | None:
    """The side whose number the other's is a rounding of."""
    numbers = [
        each.value for each in (a, b) if isinstance(each.value, int | float) and not isinstance(each.value, bool)
    ]
    if len(numbers) < 2:
        return None
    decimals = [Decimal(repr(number)).normalize() for number in numbers]
    places = [max(0, -int(each.as_tuple().exponent)) for each in decimals]
    if places[0] == places[1] or abs(decimals[0] - decimals[1]) * 2 > Decimal(10) ** -min(places):
        return None
    return a.id if places[0] > places[1] else b.id


def _by_strength(a: Side, b: Side) -> Resolution:
    """Where neither is stronger, each stands as its sources' word; or from one source, its last word does."""
    if a.merit != b.merit:
        return Resolution(Action.REJECT, max(a, b, key=lambda side: side.merit).id)
    if a.sources - b.sources and b.sources - a.sources:
        return Resolution(Action.COEXIST, contexts=(min(a.sources - b.sources), min(b.sources - a.sources)))
    return _last_word(a, b)


def _last_word(a: Side, b: Side) -> Resolution:
    return Resolution(Action.REJECT, max(a, b, key=lambda side: (len(side.sources), side.revision, side.id)).id)
