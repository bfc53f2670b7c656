"""The cache of converted models. One is made again when the files that it was made from have changed."""

import json
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from doxa.core.errors import DoxaError
from doxa.core.text import hash_of
from doxa.models.model import BY_TOKEN, Kind, Model, Traits
from doxa.models.onnx_model import OnnxModel
from doxa.models.runner import ModelError
from doxa.models.tagger import adapter_digest
from doxa.store import watchdog
from doxa.store.settings import cache_folder, private_folder, write_private

_FORMAT = 1
"""Raise it when `conversion.py` comes to make something else."""
_RECORD = "conversion.json"
DID_NOT_LOAD = 3
"""The exit status of a conversion whose model is at fault."""


class _NotConverted(ModelError):
    """For a reason that may pass, such as a lack of memory or of room."""


class Conversion(NamedTuple):
    """It is written last, so a folder without it is one whose conversion was interrupted."""

    source: str
    files: str
    traits: Traits
    in_onnx: bool

    def write(self, folder: Path) -> None:
        write_private(folder / _RECORD, json.dumps(self))


def files_of(kind: Kind, folder: Path) -> str:
    """A digest of their names, sizes and times, and for the tagger of its adapter too."""
    files = ((each, each.stat()) for each in sorted(folder.rglob("*")) if each.is_file())
    digest = hash_of([[str(file), status.st_size, status.st_mtime_ns] for file, status in files])
    return hash_of(digest, adapter_digest()) if kind is Kind.TAGGER else digest


def open_model(kind: Kind, name: str) -> Model:
    """The first time, this downloads and converts it. If the cache or the conversion fails, torch runs it for now."""
    folder = _folder(kind, name)
    try:
        conversion = _current(kind, folder) or _convert_once(kind, name, folder)
    except (OSError, DoxaError, _NotConverted):
        if kind in BY_TOKEN:
            raise
        conversion = None
    if conversion and conversion.in_onnx:
        try:
            return OnnxModel(folder, kind, conversion.traits)
        except Exception:
            shutil.rmtree(folder, ignore_errors=True)  # it is damaged, so the next attempt makes it again
            raise
    from doxa.models.torch_model import TorchModel

    return TorchModel(kind, name)


def _folder(kind: Kind, name: str) -> Path:
    place = str(Path(name).absolute()) if Path(name).exists() else name
    return cache_folder() / "models" / hash_of(_FORMAT, kind, place)[:16]


def _read(folder: Path) -> Conversion:
    source, files, traits, in_onnx = json.loads((folder / _RECORD).read_text(encoding="utf-8"))
    return Conversion(source, files, Traits(*traits), in_onnx)


def _current(kind: Kind, folder: Path) -> Conversion | None:
    with suppress(OSError, ValueError):
        if (conversion := _read(folder)).files == files_of(kind, Path(conversion.source)):
            return conversion
    return None


def _convert_once(kind: Kind, name: str, folder: Path) -> Conversion:
    """Another process may be at it already."""
    private_folder(folder.parent)
    with FileLock(f"{folder}.lock"):
        return _current(kind, folder) or _convert(kind, name, folder)


def _convert(kind: Kind, name: str, folder: Path) -> Conversion:
    from doxa.models.downloads import source_folder  # slow to import, and not needed once a model is converted

    source_folder(kind, name)  # a model that is not to be had then fails at once, and not after importing torch
    shutil.rmtree(folder, ignore_errors=True)
    command = [sys.executable, "-P", "-m", "doxa.models.conversion", kind, name, str(private_folder(folder))]
    with subprocess.Popen(
        watchdog.watched(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        said = process.stdout.readlines() if process.stdout else []
        if status := process.wait():
            shutil.rmtree(folder, ignore_errors=True)
            error = ModelError if status == DID_NOT_LOAD else _NotConverted
            raise error(said[-1].strip() if said else "the process that converts it has ended")
    return _read(folder)
