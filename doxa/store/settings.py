"""Where the data lives, as the environment says."""

import math
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from doxa.core.errors import bad_input, shown, unavailable


@dataclass(frozen=True, slots=True)
class Address:
    """How to reach a Neo4j database."""

    uri: str
    user: str
    password: str = field(repr=False)
    database: str
    folder: Path | None = None
    """Where its data is, if Doxa manages it."""


def setting(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def span_setting(name: str, default: int, forever: str) -> float | None:
    """A number of minutes or days, or None if the setting is the word `forever`."""
    if (given := setting(name, str(default))).lower() == forever:
        return None
    with suppress(ValueError):
        if 0 <= float(given) < math.inf:
            return min(float(given), 1e8)
    raise bad_input(f"{name} is {shown(given)}. Give a number such as {default}, or {forever}.")


def home_folder(given: Path | None = None) -> Path:
    default = platformdirs.user_data_dir("doxa", appauthor=False)
    return (given or Path(setting("DOXA_HOME", default))).expanduser().resolve()


def cache_folder() -> Path:
    """Shared by all homes."""
    return Path(setting("DOXA_CACHE", platformdirs.user_cache_dir("doxa", appauthor=False))).expanduser().resolve()


def outside_neo4j() -> Address | None:
    if not (uri := setting("DOXA_NEO4J_URI")):
        return None
    user, database = setting("DOXA_NEO4J_USER", "neo4j"), setting("DOXA_NEO4J_DATABASE", "neo4j")
    return Address(uri, user, os.environ.get("DOXA_NEO4J_PASSWORD", ""), database)


def memory_size(name: str, default: str) -> str:
    size = setting(name, default)
    if not re.fullmatch(r"[1-9]\d*[mMgG]", size):
        raise bad_input(f"{name} is {shown(size)}. Give a size such as 512m or 4g.")
    return size


def private_folder(path: Path) -> Path:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise bad_input(f"Cannot use the folder {path} ({error.strerror}). Choose another.") from None
    return path


def write_private(path: Path, text: str) -> None:
    """Readable by its owner only, and never seen half written."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise unavailable(f"Cannot write {path}: {error.strerror}. Check that disk, and try again.") from None
    draft.replace(path)
