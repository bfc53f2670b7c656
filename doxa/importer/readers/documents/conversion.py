"""Turns a PDF or a docx into Markdown in a process of its own, since a small file can take any time or memory."""

import json
import logging
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import Code, DoxaError, limit_exceeded

_ADVICE = "Split it, or save it as text."


class Converted(NamedTuple):
    markdown: str
    warnings: list[str]


def as_markdown(path: Path, kind: str) -> Converted:
    command = [sys.executable, "-P", "-m", __name__, kind, str(path.absolute())]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=limits.DOCUMENT_SECONDS)
    except subprocess.TimeoutExpired:
        raise limit_exceeded(f"Reading it takes over the limit of {limits.DOCUMENT_SECONDS} s. {_ADVICE}") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200] or f"status {done.returncode}"
        raise DoxaError(Code.BAD_INPUT, f"The reader of {kind} files stopped on it ({cause}). {_ADVICE}")
    answer = json.loads(done.stdout)
    if "code" in answer:
        raise DoxaError(Code(answer["code"]), answer["message"])
    return Converted(**answer)


def _convert(path: Path, kind: str) -> Converted:
    """Each library takes a while to import, so only the one that is needed is."""
    if kind == "pdf":
        from doxa.importer.readers.documents.pdf import read_pdf as read
    else:
        from doxa.importer.readers.documents.docx import read_docx as read
    try:
        converted = read(path)
    except MemoryError:
        most = limits.DOCUMENT_MEMORY_BYTES >> 20
        raise limit_exceeded(f"Reading it takes over the limit of {most} MiB of memory. {_ADVICE}") from None
    limits.at_most("Characters in its text", len(converted.markdown), limits.DOCUMENT_CHARS, "Split it.")
    return converted


def _main(kind: str, path: str) -> None:
    logging.disable()
    if sys.platform == "linux":  # the others do not enforce it
        import resource

        given = resource.getrlimit(resource.RLIMIT_AS)[0]
        most = limits.DOCUMENT_MEMORY_BYTES if given < 0 else min(given, limits.DOCUMENT_MEMORY_BYTES)
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    try:
        json.dump(_convert(Path(path), kind)._asdict(), sys.stdout)
    except DoxaError as error:
        json.dump({"code": error.code.value, "message": error.message}, sys.stdout)


if __name__ == "__main__":
    _main(*sys.argv[1:])
