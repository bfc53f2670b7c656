"""Reads a git history. No setting of the repository can make git run a program or reach a network."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from doxa.core import limits
from doxa.core.errors import bad_input
from doxa.core.time import SECOND, finite
from doxa.importer.readers.conversations.turns import HELD_CHARS, Conversation, Conversations, Transcript, Turn
from doxa.importer.readers.input_file import Place

_GIT = ["git", "--no-pager", "-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}"]
# Without renames, git lists both names and reads no file. With -c, a merge lists only what it changed itself.
_LOG = """log --reverse --author-date-order -z --raw -c --root --no-renames --no-ext-diff --no-textconv
    --no-show-signature --no-notes --no-color --no-decorate --ignore-submodules=none --encoding=UTF-8
    --format=%H%x00%aN%x00%at%x00%B HEAD --""".split()


class _Commit(Place):
    def __str__(self) -> str:
        return f"commit {self.item}"


def is_repository(path: Path) -> bool:
    return (path / ".git").exists() or ((path / "HEAD").is_file() and (path / "objects").is_dir())


def head_of(path: Path) -> str:
    """Empty if nothing has been committed."""
    if not is_repository(path):
        raise bad_input("It is not a git repository. Give the folder that holds .git.")
    return b"".join(_git(path, ["rev-parse", "--quiet", "--verify", "HEAD"], allowed=1)).decode().strip()


def read_history(file: Transcript) -> Conversations:
    """The checked-out branch, oldest first."""
    if not head_of(file.path):
        file.notices["empty"] = "The repository has no commit yet."
        return
    edge = _shallow_edge(file.path)
    fields = map(_text, _git(file.path, _LOG))
    turns: list[Turn] = []
    paths: list[str] = []
    for each in fields:
        if each.lstrip("\n").startswith(":"):
            paths.append(next(fields, ""))
        elif commit := each.strip():
            if len(turns) == 1000:
                yield Conversation(turns=turns, unique=True)
                turns = []
            author, seconds, message = (next(fields, "") for _ in range(3))
            at = finite(int(seconds) * SECOND) if seconds.isdecimal() else None
            text, paths = message.strip("\n") if message.strip() else "(no message)", []
            file.position += 1
            place, metadata = _Commit(0, file.position), {"commit": commit}
            turns.append(Turn(place, text, None, author.strip() or None, at, None, paths, metadata))
            if commit in edge:  # git would list every file that there is
                turns[-1].paths = ()
                file.notices["shallow"] = (
                    "This is a shallow clone, so its oldest commit has no paths. `git fetch --unshallow` gets the rest."
                )
    yield Conversation(turns=turns, unique=True)


def _text(data: bytes) -> str:
    """A byte that is not UTF-8 is written like %E9."""
    return re.sub("[\udc80-\udcff]", lambda it: f"%{ord(it[0]) & 0xFF:X}", data.decode(errors="surrogateescape"))


def _shallow_edge(path: Path) -> set[str]:
    """The commits whose parents were not fetched."""
    name = b"".join(_git(path, ["rev-parse", "--git-path", "shallow"])).removesuffix(b"\n")
    listing = path / os.fsdecode(name)
    edge = listing.read_text(errors="replace").split() if listing.is_file() else []
    if len(edge) == 1 and edge[0].isalnum():  # a clone as deep as its history lists the first commit too
        header = b"".join(_git(path, ["cat-file", "commit", edge[0]])).partition(b"\n\n")[0]
        return set(edge) if b"\nparent " in header else set()
    return set(edge)


def _git(path: Path, arguments: list[str], allowed: int = 0) -> Iterator[bytes]:
    """Its output, split at NULs."""
    settings = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | {
        "GIT_CEILING_DIRECTORIES": str(path.resolve().parent),
        "GIT_ALLOW_PROTOCOL": "",  # a partial clone would fetch what it lacks, with a program of its choice
        "GIT_NO_LAZY_FETCH": "1",
        "GIT_OPTIONAL_LOCKS": "0",
    }
    with tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                [*_GIT, *arguments],
                cwd=path,
                env=settings,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        except OSError as error:
            raise bad_input(f"git cannot be run: {error.strerror}. Install it, or put it on the PATH.") from None
        with process:
            rest = b""
            while process.stdout and (chunk := process.stdout.read(max(1 << 16, len(rest)))):
                *whole, rest = (rest + chunk).split(b"\0")
                limits.at_most("Bytes in a commit's message", len(rest), HELD_CHARS, "Check out another branch.")
                yield from whole
        if process.returncode not in (0, allowed):
            errors.seek(0)
            said = errors.read(10_000).decode(errors="replace").strip().splitlines() or [""]
            fault = next((line for line in said if line.startswith("fatal")), said[0])
            raise bad_input(f"git cannot read it: {fault[:300]}. Give a full clone that your user owns.")
        yield rest
