"""Finds a model's files, and completes a download of them that was interrupted. It needs no torch.

The libraries notice missing weights, but take a missing tokenizer or settings file for one that the model does not
have. They then load something that gives wrong results. So those files are checked against the hub's list of the
model's files, which huggingface_hub keeps in its cache.
"""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from huggingface_hub import get_cached_repo_tree, model_info, snapshot_download
from huggingface_hub.errors import CachedRepoTreeNotFoundError, LocalEntryNotFoundError

from doxa.models.model import Kind
from doxa.models.runner import ModelError, described

CACHE = os.environ.get("SENTENCE_TRANSFORMERS_HOME")
"""Where that library keeps models, if not in Hugging Face's own cache."""
_ORGANIZATIONS = {Kind.EMBEDDER: "sentence-transformers", Kind.RERANKER: "cross-encoder", Kind.JUDGE: "cross-encoder"}
_SETTINGS = ["*config.json", "config_sentence_transformers.json", "modules.json"]
_TOKENIZER = ["*tokenizer.json", "*special_tokens_map.json", "*added_tokens.json", "*vocab.*", "*merges.txt", "*.model"]
_UNUSED = ["data_config.json", "onnx/*", "openvino/*"]
_HUB_SECONDS = 5
_small_files = partial(
    snapshot_download, cache_dir=CACHE, allow_patterns=_SETTINGS + _TOKENIZER, ignore_patterns=_UNUSED
)


def source_folder(kind: Kind, name: str) -> Path:
    """It has all the files but perhaps the weights. No server is asked about a model that is known to have them."""
    if Path(name).exists():
        if not any(Path(name).glob("*.json")):
            raise ModelError("that is not a folder with a model")
        return Path(name).absolute()
    in_full = [f"{_ORGANIZATIONS[kind]}/{name}"] if kind in _ORGANIZATIONS and "/" not in name else []
    for repository in (*in_full, name):
        try:
            _fetch_missing_files(repository)
        except OSError as error:  # as the hub's errors are, which are not to be taken for faults of Doxa's own cache
            raise ModelError(described(error)) from error
        if folder := _cached_folder(repository):
            return folder
    raise ModelError("it has not been downloaded, and Hugging Face either has no such model or cannot be reached")


def _fetch_missing_files(repository: str) -> None:
    """Raises if a file is known to be missing and cannot be fetched."""
    if _is_listed(repository):
        with suppress(LocalEntryNotFoundError):
            _small_files(repository, local_files_only=True)
            return
    elif not _hub_knows(repository):
        return
    begun = _cached_folder(repository)  # that revision is completed, though the hub may have a newer one
    _small_files(repository, revision=begun.name if begun else None)


def _is_listed(repository: str) -> bool:
    try:
        return bool(get_cached_repo_tree(repository, cache_dir=CACHE))
    except CachedRepoTreeNotFoundError:
        return False


def _hub_knows(repository: str) -> bool:
    """Asked first because it has a time limit. The request for the list of files has none."""
    try:
        return bool(model_info(repository, timeout=_HUB_SECONDS))
    except Exception:  # noqa: BLE001 - however the hub is out of reach, a model that is here must load
        return False


def _cached_folder(repository: str) -> Path | None:
    try:
        return Path(snapshot_download(repository, cache_dir=CACHE, allow_patterns=[], local_files_only=True))
    except LocalEntryNotFoundError:
        return None
