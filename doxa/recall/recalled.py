"""What one recall has found. Its answer, its prompt and its other fields are worked out from this when asked for."""

from dataclasses import dataclass, field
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
    text_answer: TextAnswer | None = None
    doubt: Doubt | None = None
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
