"""Output types about belief that load nothing further."""

from typing import Self

import strawberry

from doxa.core.belief import canon, conflicts
from doxa.core.belief.strength import Belief as Scores
from doxa.core.belief.trust import DIGITS
from doxa.queries.belief import lineage
from doxa.queries.belief import strength as stored
from doxa.queries.belief.sources import SourceView
from doxa.schema.enums import Action, EpistemicType, Rule
from doxa.schema.plain import moment
from doxa.schema.scalars import JSON, Moment


@strawberry.type
class Source:
    name: str
    trust: float = strawberry.field(description="What counts: as set, else as learned, else 0.5.")
    assigned_trust: float | None
    learned_trust: float | None
    untrusted: bool = strawberry.field(description="What it says from now on goes to quarantine.")

    @classmethod
    def of(cls, view: SourceView) -> Self:
        trust = view.trust
        return cls(
            name=view.name,
            trust=trust.level,
            assigned_trust=trust.assigned,
            learned_trust=trust.learned,
            untrusted=trust.untrusted,
        )


@strawberry.type(description="What one source adds to a claim. It counts once, however often it repeats.")
class Voice:
    source: Source
    epistemic_types: list[EpistemicType]
    evidence_count: int
    odds: float = strawberry.field(description="The odds of all sources add up to those of the base score.")

    @classmethod
    def of(cls, voice: stored.SourceWeight) -> Self:
        types = [each for each in EpistemicType if each in voice.types]
        return cls(
            source=Source.of(voice.source),
            epistemic_types=types,
            evidence_count=voice.statements,
            odds=round(voice.odds, DIGITS),
        )


@strawberry.type(description="How a claim's strength comes about.")
class Belief:
    base: float = strawberry.field(description="From its sources alone.")
    support: float = strawberry.field(description="The sum of its supporters' contributions.")
    rebuttal: float = strawberry.field(description="The sum of its rebutters' contributions.")
    merit: float = strawberry.field(description="The base, moved by support and rebuttal. It rebuts rivals with this.")
    rivalry: float = strawberry.field(description="The sum of its rivals' merits.")
    strength: float = strawberry.field(description="The merit, lowered by rivalry.")

    @classmethod
    def of(cls, belief: Scores) -> Self:
        return cls(**{name: score for name, score in belief._asdict().items() if name != "cyclic"})


@strawberry.type
class RuleCheck:
    rule: Rule
    required: JSON
    actual: JSON
    met: bool

    @classmethod
    def of(cls, check: canon.Check) -> Self:
        return cls(rule=check.rule, required=JSON(check.required), actual=JSON(check.actual), met=check.met)


@strawberry.type
class Comment:
    id: strawberry.ID
    text: str
    author: str
    recorded_at: Moment
    revision: int

    @classmethod
    def of(cls, view: lineage.CommentView) -> Self:
        return cls(**view._asdict())


@strawberry.type(description="Arguments for `resolveConflict`.")
class Resolution:
    action: Action
    keep: strawberry.ID | None
    at: Moment | None
    contexts: list[str | None] | None
    summary: str

    @classmethod
    def of(cls, proposal: conflicts.Resolution, summary: str) -> Self:
        action, keep, at, contexts = proposal
        return cls(
            action=action,
            keep=strawberry.ID(keep) if keep else None,
            at=moment(at),
            contexts=list(contexts) if contexts else None,
            summary=summary,
        )
