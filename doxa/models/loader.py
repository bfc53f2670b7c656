"""Loads a model, and first completes a download of it that was interrupted.

The libraries notice missing weights, but take a missing tokenizer or settings file for one that the model does not
have. They then load something that gives wrong results. So those files are checked against the hub's list of the
model's files, which huggingface_hub keeps in its cache.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import sentence_transformers
from huggingface_hub import get_cached_repo_tree, model_info, snapshot_download
from huggingface_hub.errors import CachedRepoTreeNotFoundError, LocalEntryNotFoundError

from doxa.models.span_reader import SpanReader

_SETTINGS = ["*config.json", "config_sentence_transformers.json", "modules.json"]
_TOKENIZER = ["*tokenizer.json", "*special_tokens_map.json", "*added_tokens.json", "*vocab.*", "*merges.txt", "*.model"]
_SMALL_FILES = _SETTINGS + _TOKENIZER
_UNUSED = ["data_config.json", "onnx/*", "openvino/*"]
_HUB_SECONDS = 5


def load_model(kind: str, name: str) -> Any:
    """`kind` is the name of its class. No server is asked about a model that is known to be complete."""
    model_class = SpanReader if kind == "SpanReader" else getattr(sentence_transformers, kind)
    if not Path(name).exists():
        organization = getattr(model_class, "default_huggingface_organization", None)
        _fetch_missing_files(name if "/" in name or not organization else f"{organization}/{name}")
    # Weights that are stored in 16 bits would stay so, which is five times slower on a CPU.
    options: dict[str, Any] = {"model_kwargs": {"dtype": "float32"}} if kind == "CrossEncoder" else {}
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
