"""What the worker needs of a model, whichever library runs it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

import numpy
from numpy.typing import NDArray

Floats = NDArray[numpy.float32]
BATCH = 16


class Kind(StrEnum):
    EMBEDDER = "embedder"
    RERANKER = "reranker"
    JUDGE = "judge"
    """Of entailment. Like a reranker it is a cross-encoder, which gives logits for a pair of texts."""
    READER = "reader"
    TAGGER = "tagger"
    """It marks the facts that a speaker states."""


BY_TOKEN = (Kind.READER, Kind.TAGGER)
"""These give scores for each token, and are never left to torch."""


class Traits(NamedTuple):
    max_tokens: int
    prompts: dict[str, str]
    """Those in an embedder's own settings."""
    labels: list[str]
    """Of a judge's logits, in lower case, or of the scores that the tagger gives a token."""


class Model(Protocol):
    traits: Traits

    def tokens(self, *texts: str) -> int:
        """Of one text or of a pair, with the special tokens that the model adds."""

    def vectors(self, texts: Sequence[str], prefix: str, question: bool) -> Floats:
        """An embedder's unit vectors."""

    def logits(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """A cross-encoder's, with a row for each pair. Of a pair that is too long, the longer text is shortened."""
