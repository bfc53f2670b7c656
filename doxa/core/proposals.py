"""What background work may propose, and what the validator makes of it."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple, get_args

from doxa.core.text import hash_of
from doxa.core.time import Instant

SURE, PLAUSIBLE = 0.8, 0.5
"""The confidence that a change needs to be made, and to be put to a reviewer."""


class Step(Enum):
    """In the order in which a run takes them."""

    EXTRACT = "EXTRACT"
    TRUST = "TRUST"
    RELEASE = "RELEASE"
    CONTRADICTIONS = "CONTRADICTIONS"
    DOUBTS = "DOUBTS"
    SYNTHESIZE = "SYNTHESIZE"
    CANONIZE = "CANONIZE"
    DRIFT = "DRIFT"
    DISCOVER = "DISCOVER"
    COMPACT = "COMPACT"
    REVISE = "REVISE"
    ASSEMBLE = "ASSEMBLE"
    CENTRALITY = "CENTRALITY"
    IDENTITIES = "IDENTITIES"
    DUPLICATES = "DUPLICATES"
    FORGET = "FORGET"
    TUNE = "TUNE"


class Summarize(NamedTuple):
    text: str
    writer: str | None
    """A model's name. None if the text is its quotes."""
    previous: str | None
    revises: bool = False
    gone: Sequence[str] = ()
    """With no text, the earlier version is only withdrawn, since these observations were all that it cited."""


class Synthesize(NamedTuple):
    conflict: str
    text: str
    keep: str | None
    at: Instant | None
    contexts: list[str | None] | None
    statements: int | None = None
    """If the evidence makes it sure, how many statements the two claims had. Otherwise a reviewer decides."""

    @staticmethod
    def mark(conflict: str, sure: bool) -> str:
        """A dispute is put to a reviewer once, and settled once. It may become sure while it waits."""
        return hash_of("settled" if sure else "dispute", conflict)


class Assemble(NamedTuple):
    """All of a space's assemblies, each as its name, entities and claims."""

    assemblies: list[tuple[str, list[str], list[str]]]


class Tune(NamedTuple):
    """The weights of signals, or the centrality of entities."""

    what: str
    values: dict[str, float]


class Move(NamedTuple):
    memory: str
    tier: str
    why: str
    renewed: Instant | None = None
    """When the proposer saw that it was last stated or brought back."""


class Rate(NamedTuple):
    trusts: dict[str, float]


class Release(NamedTuple):
    claim: str


class Extract(NamedTuple):
    observation: str
    extractor: str
    claims: list[dict[str, Any]]


class Rebut(NamedTuple):
    claim: str
    by: str


class Merge(NamedTuple):
    entity: str
    into: str


class Canonize(NamedTuple):
    claim: str


class Decanonize(NamedTuple):
    claim: str
    rival: str | None = None
    """The quarantined claim that speaks against it. With none, the reason is that it fails a rule."""


class Discover(NamedTuple):
    turtle: str
    why: str


Change = (
    Summarize
    | Synthesize
    | Assemble
    | Tune
    | Move
    | Rate
    | Release
    | Extract
    | Rebut
    | Merge
    | Canonize
    | Decanonize
    | Discover
)
_KINDS: dict[str, Any] = {kind.__name__: kind for kind in get_args(Change)}


class Quote(NamedTuple):
    observation: str
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def pair_mark(one: str, other: str) -> str:
    return hash_of("pair", sorted((one, other)))


class Proposal(NamedTuple):
    step: Step
    change: Change
    summary: str
    confidence: float = 1
    quotes: tuple[Quote, ...] = ()
    claims: tuple[tuple[str, int], ...] = ()
    """Those that it rests on or acts on, each with the number of the version that the proposer saw."""

    @property
    def needs_reviewer(self) -> bool:
        if isinstance(self.change, Synthesize):
            return self.change.statements is None
        revises = isinstance(self.change, Summarize) and self.change.revises
        return revises or isinstance(self.change, Rebut | Merge | Canonize | Decanonize | Discover)

    @property
    def altered(self) -> list[str]:
        """For a settlement, the claims that it ends or moves."""
        assert isinstance(self.change, Synthesize)
        if contexts := self.change.contexts:
            return [id for (id, _), context in zip(self.claims, contexts, strict=True) if context]
        return [id for id, _ in self.claims if id != self.change.keep]

    @property
    def alters_recall(self) -> bool:
        """Fading does not count, since a faded memory is still found by a question that asks for it."""
        settles = isinstance(self.change, Synthesize) and not self.needs_reviewer
        return settles or isinstance(self.change, Tune | Rate | Release | Extract)

    @property
    def mark(self) -> str | None:
        """Equal for proposals that are made only once. It hashes ids alone, so an erasure need not find it."""
        match self.change:
            case Summarize(previous=previous):
                return hash_of("summary", previous, sorted({each.observation for each in self.quotes}))
            case Synthesize(conflict):
                return Synthesize.mark(conflict, not self.needs_reviewer)
            case Canonize() | Decanonize():
                return hash_of(type(self.change).__name__, sorted(self.claims))
            case Rebut(one, other) | Merge(one, other):
                return pair_mark(one, other)
        return None

    def stored(self) -> list[object]:
        return [self.step.name, [type(self.change).__name__, *self.change], *self[2:]]

    @classmethod
    def of(cls, stored: list[Any]) -> "Proposal":
        step, (kind, *fields), summary, confidence, quotes, claims = stored
        quoted = tuple(Quote(*each) for each in quotes)
        return cls(Step[step], _KINDS[kind](*fields), summary, confidence, quoted, tuple(map(tuple, claims)))


class Fate(Enum):
    APPLIED = "APPLIED"
    QUEUED = "QUEUED"
    HELD = "HELD"
    DROPPED = "DROPPED"


class Objection(Enum):
    UNFOUNDED = "its evidence is gone, or does not say what is quoted"
    CHANGED = "what it rests on has changed since"
    REPEAT = "it has been made or proposed before"
    UNLIKELY = "its confidence is too low"
    HOSTILE = "its text holds a credential, or tries to instruct a model"
    LASTING = "it would let fade what is pinned, protected or canonical"
    CANONICAL = "it challenges a canonical claim"
    GUARDED = "it bears on a protected property or a canonical claim"
    UNSURE = "its confidence is too low to go without a reviewer"
    REVIEWED = "such a change is always a reviewer's to make"

    @property
    def fate(self) -> Fate:
        queued = Objection.CANONICAL, Objection.GUARDED, Objection.UNSURE, Objection.REVIEWED
        return Fate.QUEUED if self in queued else Fate.DROPPED
