"""Loads a model, and first completes a download of it that was interrupted.

The libraries notice missing weights, but take a missing tokenizer or settings file for one that the model does not
have. They then load something that gives wrong results. So those files are checked against the hub's list of the
model's files, which huggingface_hub keeps in its cache.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import get_cached_repo_tree, model_info, snapshot_download
from huggingface_hub.errors import CachedRepoTreeNotFoundError, LocalEntryNotFoundError
from sentence_transformers import CrossEncoder, SentenceTransformer
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from doxa.models.model import Kind

_SETTINGS = ["*config.json", "config_sentence_transformers.json", "modules.json"]
_TOKENIZER = ["*tokenizer.json", "*special_tokens_map.json", "*added_tokens.json", "*vocab.*", "*merges.txt", "*.model"]
_SMALL_FILES = _SETTINGS + _TOKENIZER
_UNUSED = ["data_config.json", "onnx/*", "openvino/*"]
_HUB_SECONDS = 5


class _Reader(torch.nn.Module):  # type: ignore[misc]  # mypy does not read torch
    """An extractive model of question answering, in the shape of sentence-transformers' models.

    It must have been trained with unanswerable questions, as those of SQuAD 2.0 are.
    """

    default_huggingface_organization = None

    def __init__(self, name: str, model_kwargs: dict[str, str], local_files_only: bool = False) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name, local_files_only=local_files_only)
        self.model = AutoModelForQuestionAnswering.from_pretrained(
            name, local_files_only=local_files_only, **model_kwargs
        )
        self.max_seq_length = self.tokenizer.model_max_length

    def forward(self, tokens: dict[str, Any]) -> dict[str, Any]:
        output = self.model(**tokens)
        return {"scores": torch.stack([output.start_logits, output.end_logits], dim=1)}


_CLASSES = {
    Kind.EMBEDDER: SentenceTransformer,
    Kind.RERANKER: CrossEncoder,
    Kind.JUDGE: CrossEncoder,
    Kind.READER: _Reader,
}


def source_folder(kind: Kind, name: str) -> Path:
    """Where the files are of a model that has been loaded."""
    if Path(name).exists():
        return Path(name).absolute()
    return Path(snapshot_download(_repository(kind, name), allow_patterns=[], local_files_only=True))


def _repository(kind: Kind, name: str) -> str:
    organization = _CLASSES[kind].default_huggingface_organization
    return name if "/" in name or not organization else f"{organization}/{name}"


def load_model(kind: Kind, name: str) -> Any:
    """No server is asked about a model that is known to be complete."""
    if not Path(name).exists():
        _fetch_missing_files(_repository(kind, name))
    # Weights that are stored in 16 bits would stay so, which is five times slower on a CPU.
    model_class, options = _CLASSES[kind], {"model_kwargs": {} if kind is Kind.EMBEDDER else {"dtype": "float32"}}
    try:
        return _checked(model_class(name, local_files_only=True, **options))
    except Exception:  # noqa: BLE001 - what a missing file raises depends on the file
        return _checked(model_class(name, **options))


def _checked(model: Any) -> Any:
    """Without its files, a tokenizer knows only its special tokens, and all texts look alike to the model."""
    if len(model.tokenizer.get_vocab()) <= len(getattr(model.tokenizer, "all_special_tokens", ())):
        raise FileNotFoundError("the files of its tokenizer are missing")
    return model


def _fetch_missing_files(repository: str) -> None:
    """Raises if a file is known to be missing and cannot be fetched."""
    if _is_listed(repository):
        with suppress(LocalEntryNotFoundError):
            snapshot_download(repository, allow_patterns=_SMALL_FILES, ignore_patterns=_UNUSED, local_files_only=True)
            return
    elif not _hub_knows(repository):
        return
    snapshot_download(
        repository, revision=_cached_revision(repository), allow_patterns=_SMALL_FILES, ignore_patterns=_UNUSED
    )


def _is_listed(repository: str) -> bool:
    try:
        return bool(get_cached_repo_tree(repository))
    except CachedRepoTreeNotFoundError:
        return False


def _hub_knows(repository: str) -> bool:
    """Asked first because it has a time limit. The request for the list of files has none."""
    try:
        return bool(model_info(repository, timeout=_HUB_SECONDS))
    except Exception:  # noqa: BLE001 - however the hub is out of reach, a model that is here must load
        return False


def _cached_revision(repository: str) -> str | None:
    """The one that was begun is completed, though the hub may have a newer one."""
    try:
        return Path(snapshot_download(repository, allow_patterns=[], local_files_only=True)).name
    except LocalEntryNotFoundError:
        return None
