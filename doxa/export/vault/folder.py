"""The vault's folder: what lies in it, and writes that follow no link and replace nothing of a user's."""

import os
import re
import secrets
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from doxa.core.errors import conflict
from doxa.export.vault.file_names import FOLDERS, folded
from doxa.export.vault.seal import Seal, composed, decoded, seal_of, space_mark

_DRAFT = re.compile(r"\.doxa-draft-[0-9a-f]{16}\.tmp")
_HEAD_BYTES = 64 * 1024
_NOTE_BYTES = 32 * 1024 * 1024
"""More than Doxa writes to one file, so what is longer has been edited."""
_READING = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class SealedFile(NamedTuple):
    file: Path
    seal: Seal


@dataclass(frozen=True, slots=True)
class Survey:
    """By path within the vault."""

    intact: dict[str, SealedFile] = field(default_factory=dict)
    edited: dict[str, SealedFile] = field(default_factory=dict)
    others: set[str] = field(default_factory=set)
    drafts: list[Path] = field(default_factory=list)
    """Left by a run that was killed."""
    blocked: list[str] = field(default_factory=list)
    """The folders whose name a file or a link has."""


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Makes the folder, and keeps other runs out of it. The lock is no file, and ends with the process."""
    root.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        yield
        return
    import fcntl

    handle = os.open(root, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise conflict(f"Another `doxa vault` is writing to {root}. Run this one when it has ended.") from None
        except OSError:
            pass  # some network file systems cannot lock a folder, and each write checks its file anyway
        yield
    finally:
        os.close(handle)


def survey(root: Path, space: str) -> Survey:
    """Refuses a folder that is the vault of another space."""
    found, mark, foreign = Survey(), space_mark(space), []
    for path, file in _files(root, found):
        seal = _seal_at(path, file) if path.endswith(".md") else None
        if _DRAFT.fullmatch(file.name) and stat.S_ISREG(file.lstat().st_mode):
            found.drafts.append(file)
        elif seal and seal.space == mark and path not in found.intact and path not in found.edited:
            (found.intact if seal.intact else found.edited)[path] = SealedFile(file, seal)
        else:
            found.others.add(path)
            if seal and seal.intact:
                foreign.append(path)
    if foreign and not found.intact:
        raise conflict(
            f"{root} holds the vault of another space than {space!r}: see `doxa-space` in {foreign[0]}. "
            "Give that space as --space, or choose another folder."
        )
    return found


def create(file: Path, text: str) -> bool:
    """False, with nothing done, if something has taken the name since the survey."""
    with _draft(file, text) as draft:
        try:
            os.link(draft, file)
        except OSError:  # it exists, or this file system has no hard links
            if os.path.lexists(file):
                return False
            draft.rename(file)
    return True


def replace(path: str, old: SealedFile, text: str) -> bool:
    """False, with nothing done, if the note has changed since the survey."""
    with _draft(old.file, text, like=old.file) as draft:
        if _seal_at(path, old.file) != old.seal:
            return False
        draft.replace(old.file)
    return True


def remove(path: str, old: SealedFile) -> bool:
    """False, with nothing done, if the note has changed since the survey."""
    if _seal_at(path, old.file) != old.seal:
        return not os.path.lexists(old.file)
    old.file.unlink()
    return True


def _seal_at(path: str, file: Path) -> Seal | None:
    """None for what cannot be a note: a link, a pipe, a file that cannot be read or has no seal near its start."""
    try:
        if not stat.S_ISREG(file.lstat().st_mode):
            return None
        with os.fdopen(os.open(file, _READING), "rb") as stream:
            data = stream.read(_HEAD_BYTES)
            if b"doxa-seal:" not in data:
                return None
            if len(data) == _HEAD_BYTES:
                data += stream.read(_NOTE_BYTES)
    except OSError:
        return None
    return seal_of(path, decoded(data))


def _files(root: Path, found: Survey) -> Iterator[tuple[str, Path]]:
    """Of the folders that notes go to, and none below them."""
    if not root.exists():
        return
    top = sorted(root.iterdir())
    yield from ((composed(file.name), file) for file in top)
    for name in FOLDERS[1:]:
        own = root / name
        if own.is_symlink() or (own.exists() and not own.is_dir()):
            found.blocked.append(name)
            continue
        if own.exists():
            yield from ((f"{name}/{composed(each)}", own / each) for each in sorted(os.listdir(own)))  # noqa: PTH208
        # Obsidian's links ignore case, also where the file system tells `entities` from `Entities`.
        for twin in (each for each in top if folded(each.name) == folded(name) and each.is_dir()):
            if not (own.exists() and twin.samefile(own)):
                found.others.update(f"{twin.name}/{each.name}" for each in twin.iterdir())


@contextmanager
def _draft(file: Path, text: str, like: Path | None = None) -> Iterator[Path]:
    """A note takes its name only once it is whole."""
    draft = file.with_name(f".doxa-draft-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as stream:
            if like:
                with suppress(OSError):
                    draft.chmod(stat.S_IMODE(like.lstat().st_mode))
            stream.write(text.encode())
        yield draft
    finally:
        draft.unlink(missing_ok=True)
