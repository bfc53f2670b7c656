"""A model as its own library runs it. That is what is converted, and what runs where converting would not serve."""

from collections.abc import Sequence
from typing import Any

import torch

from doxa.models.loader import load_model
from doxa.models.model import BATCH, Floats, Kind, Traits

_MOST_TOKENS = 100_000
"""For a model that states no limit."""


class TorchModel:
    def __init__(self, kind: Kind, name: str) -> None:
        self.kind, self.module = kind, load_model(kind, name)
        self.traits = Traits(
            max_tokens=min(self.module.max_seq_length or _MOST_TOKENS, _MOST_TOKENS),
            prompts=dict(self.module.prompts) if kind is Kind.EMBEDDER else {},
            labels=_labels(self.module.model.config) if kind is Kind.JUDGE else [],
        )

    def tokens(self, *texts: str) -> int:
        return len(self.module.tokenizer.encode(*texts))

    def vectors(self, texts: Sequence[str], prefix: str, question: bool) -> Floats:
        encode = self.module.encode_query if question else self.module.encode_document
        vectors: Floats = encode(
            list(texts), prompt=prefix, batch_size=BATCH, normalize_embeddings=True, show_progress_bar=False
        )
        return vectors

    def logits(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        logits: Floats = self.module.predict(
            list(pairs), batch_size=BATCH, activation_fn=torch.nn.Identity(), show_progress_bar=False
        )
        return logits.reshape(len(pairs), -1)


def _labels(config: Any) -> list[str]:
    return [label.lower() for _, label in sorted(config.id2label.items())]
