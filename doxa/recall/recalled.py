"""What one recall has found. Its answer, its prompt and its other fields are worked out from this when asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from doxa.queries.views import ClaimView
from doxa.recall.candidates import Candidate, CandidatePool, Quotation
from doxa.recall.graph_activation import GraphActivation
from doxa.recall.phrase_similarity import PhraseSimilarity
from doxa.recall.signal_weights import Weights
from doxa.recall.staleness import current_of


class TextAnswer(NamedTuple):
    quotation: Quotation
    confidence: float
    earlier: list[Quotation]
    """What it has replaced, the latest first."""
    later: Quotation | None
    """For a question about the past, what has replaced it."""


class Doubt(NamedTuple):
    """A believed claim, and later text that says otherwise."""

    claim: ClaimView
    by: Quotation
    confidence: float


class Fit(Enum):
    """How well some claims match a question."""

    WHOLE = auto()
    """They account for all its words."""
    PARTIAL = auto()
    """Some words are left over, or some claim has none of them."""
    REWORDED = auto()
    """The predicate is only near to it in meaning."""


class PathMatch(NamedTuple):
    fit: Fit = Fit.WHOLE
    equals: Sequence[ClaimView] = ()
    """Those that answer as well as the path's last claim does, the best first."""
    unshown: str | None = None
    """A word of the question that says more than the claims do, as "mother" does of a parent."""


@dataclass(slots=True)
class Recalled:
    pool: CandidatePool
    graph: GraphActivation
    similarity: PhraseSimilarity
    hits: list[Candidate]
    weights: Weights
    degraded: list[str]
    path: list[ClaimView] | None = None
    """The claims that answer the question, once they have been looked for."""
    path_match: PathMatch = field(default_factory=PathMatch)
    text_answer: TextAnswer | None = None
    doubt: Doubt | None = None
    is_confirmed: bool = False
    """Whether the last sure word in the text agrees with the claim that answers."""
    quoted: dict[str, Quotation] = field(default_factory=dict)
    """By observation, the answer that the reader found in it."""

    def current(self) -> list[list[ClaimView]]:
        """For each hit, what holds now instead."""
        return current_of(self.pool, self.hits)

    @property
    def notice(self) -> str | None:
        if self.hits or not self.pool.question.request.first:
            return None
        if not self.pool.question.statistics.passages or not self.pool.snapshot.revision:
            return "The space is empty."
        return "Nothing that passes the filters is related to the question."
