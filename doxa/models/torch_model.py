"""A model as its own library runs it. That is what is converted, and what runs where converting would not serve."""

from collections.abc import Sequence
from typing import Any

import torch
from sentence_transformers import CrossEncoder, SentenceTransformer
from transformers import AutoModelForQuestionAnswering, AutoModelForTokenClassification, AutoTokenizer

from doxa.models.downloads import CACHE, source_folder
from doxa.models.model import BATCH, Floats, Kind, Traits
from doxa.models.runner import ModelError
from doxa.models.tagger import ADAPTER, AdapterCard, fingerprint

_MOST_TOKENS = 100_000
"""For a model that states no limit."""


class _Reader(torch.nn.Module):  # type: ignore[misc]  # mypy does not read torch
    """An extractive model of question answering, in the shape of sentence-transformers' models.

    It must have been trained with unanswerable questions, as those of SQuAD 2.0 are.
    """

    def __init__(self, name: str, model_kwargs: dict[str, str], local_files_only: bool = False) -> None:
        super().__init__()
        place = {"cache_dir": CACHE, "local_files_only": local_files_only}
        self.tokenizer = AutoTokenizer.from_pretrained(name, **place)
        self.model = AutoModelForQuestionAnswering.from_pretrained(name, **place, **model_kwargs)
        self.max_seq_length = self.tokenizer.model_max_length

    def forward(self, tokens: dict[str, Any]) -> dict[str, Any]:
        output = self.model(**tokens)
        return {"scores": torch.stack([output.start_logits, output.end_logits], dim=1)}


def token_classifier(name: str, labels: int, layers: int, **options: Any) -> Any:
    """The first layers of a model, under a new last layer that gives each token a score for each label."""
    options = {"dtype": "float32", "ignore_mismatched_sizes": True, **options}
    return AutoModelForTokenClassification.from_pretrained(name, num_labels=labels, num_hidden_layers=layers, **options)


class _Tagger(torch.nn.Module):  # type: ignore[misc]  # mypy does not read torch
    """The entailment model with Doxa's adapter merged into it, in the same shape."""

    def __init__(self, name: str, model_kwargs: dict[str, str], local_files_only: bool = False) -> None:
        from peft import PeftConfig, PeftModel  # slow to import, and the other models do without it

        super().__init__()
        place, card = {"cache_dir": CACHE, "local_files_only": local_files_only}, AdapterCard.read()
        self.tokenizer, self.labels = AutoTokenizer.from_pretrained(name, **place), card.labels
        base = token_classifier(name, len(card.labels), card.layers, **place, **model_kwargs)
        if fingerprint(base) != card.base:
            trained_on = PeftConfig.from_pretrained(ADAPTER).base_model_name_or_path
            raise ModelError(f"it is not a copy of {trained_on}, for which Doxa's adapter was trained")
        self.model = PeftModel.from_pretrained(base, ADAPTER).merge_and_unload()
        self.max_seq_length = self.tokenizer.model_max_length

    def forward(self, tokens: dict[str, Any]) -> dict[str, Any]:
        return {"scores": self.model(**tokens).logits.transpose(1, 2)}


class TorchModel:
    def __init__(self, kind: Kind, name: str) -> None:
        self.kind, self.source = kind, source_folder(kind, name)
        self.module = _load(kind, name)
        self.traits = Traits(
            max_tokens=min(self.module.max_seq_length or _MOST_TOKENS, _MOST_TOKENS),
            prompts=dict(self.module.prompts) if kind is Kind.EMBEDDER else {},
            labels=_labels(kind, self.module),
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


def _load(kind: Kind, name: str) -> Any:
    """The library fetches the weights if they are missing."""
    classes = {Kind.EMBEDDER: SentenceTransformer, Kind.READER: _Reader, Kind.TAGGER: _Tagger}
    model_class = classes.get(kind, CrossEncoder)
    # Weights that are stored in 16 bits would stay so, which is five times slower on a CPU.
    options = {} if kind is Kind.EMBEDDER else {"dtype": "float32"}
    try:
        return _checked(model_class(name, model_kwargs=options, local_files_only=True))
    except Exception:  # noqa: BLE001 - what a missing file raises depends on the file
        return _checked(model_class(name, model_kwargs=options))


def _checked(model: Any) -> Any:
    """Without its files, a tokenizer knows only its special tokens, and all texts look alike to the model."""
    if len(model.tokenizer.get_vocab()) <= len(getattr(model.tokenizer, "all_special_tokens", ())):
        raise FileNotFoundError("the files of its tokenizer are missing")
    return model


def _labels(kind: Kind, module: Any) -> list[str]:
    if kind is Kind.JUDGE:
        return [label.lower() for _, label in sorted(module.model.config.id2label.items())]
    return list(module.labels) if kind is Kind.TAGGER else []
