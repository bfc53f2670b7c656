"""A document or a folder that has been opened."""

from dataclasses import dataclass
from typing import Literal

from doxa.core.errors import DoxaError
from doxa.importer.readers.conversations.turns import Transcript

Kind = Literal["pdf", "docx"]
DOCUMENT_SUFFIXES = frozenset(".md .markdown .mdx .txt .text .rst .org .adoc .pdf .docx .doc".split())
_UNREADABLE = "unreadable"
_NAMED_UNREADABLE = 100
_NAMED = 3


@dataclass(slots=True)
class Document(Transcript):
    location: str = ""
    """`//host/path`. Of an upload or a pipe, as much of a path as is known, which may be only a name."""
    local: bool = False
    """Whether it was read where it lies, so that this process can see what lies beside it."""
    kind: Kind | None = None
    markdown: str = ""
    """What a file with a `kind` holds."""


@dataclass(slots=True)
class Folder(Transcript):
    """Also a zip of one."""

    location: str = ""
    local: bool = False
    given_encoding: str | None = None

    def skip(self, name: str, why: str) -> None:
        """The first few of each kind are named in a notice."""
        self.skipped[why] += 1
        if (count := self.skipped[why]) == 1:
            self.notices[why] = f"Skipped as {why}: {name}"
        elif count <= _NAMED + 1:
            self.notices[why] += f", {name}" if count <= _NAMED else " and more"

    def skip_unreadable(self, name: str, error: DoxaError) -> None:
        self.skipped[_UNREADABLE] += 1
        if self.skipped[_UNREADABLE] <= _NAMED_UNREADABLE:
            self.notices[f"{_UNREADABLE} {name}"] = f"Skipped {name}: {error.message}"
