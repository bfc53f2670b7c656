"""Opens a text file however it was saved, or says why it cannot."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from doxa.core import limits
from doxa.core.charsets import encoding_of
from doxa.core.errors import bad_input, shown
from doxa.ingest.inputfile import InputFile

_BINARY = {
    b"\xd0\xcf\x11\xe0": "an xls workbook, or one with a password",
    b"\x1f\x8b": "compressed",
    b"%PDF": "a PDF",
}
# UTF-8 sequences, or the long runs of high bytes that other alphabets make.
_NOT_WESTERN = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\x80-\xff]{4}")
_CHUNK = 1 << 20


@dataclass(slots=True)
class TextFile(InputFile):
    encoding: str = "utf-8"
    overlong: set[int] = field(default_factory=set)
    """The lines that are over the limit, which `lines` gives as empty."""

    def chunks(self) -> Iterator[str]:
        """With every kind of line end as a line feed."""
        with self.path.open(encoding=self.encoding) as file:
            while chunk := file.read(_CHUNK):
                self.position = os.lseek(file.fileno(), 0, os.SEEK_CUR)
                yield chunk

    def lines(self) -> Iterator[str]:
        with self.path.open(encoding=self.encoding, newline="") as file:
            number = 0
            while line := file.readline(limits.IMPORT_LINE_CHARS + 1):
                number += 1
                if len(line) > limits.IMPORT_LINE_CHARS:
                    while line and not line.endswith(("\n", "\r")):
                        line = file.readline(_CHUNK)
                    self.overlong.add(number)
                    line = "\n"
                if not number % 256:
                    self.position = os.lseek(file.fileno(), 0, os.SEEK_CUR)
                yield line.removeprefix("\ufeff")  # files joined together have a mark at each seam
        self.position = self.size


def as_text(file: InputFile, start: bytes, encoding: str | None, cut_short: bool = False) -> TextFile:
    """Reads it through once, so that a wrong encoding is found before any row is imported.

    With `cut_short`, it may end in the middle of a character.
    """
    path = file.path
    text = TextFile(path, file.name, file.fingerprint, file.size, encoding=encoding or _declared_encoding(start))
    try:
        if (line := _undecodable_line(path, text.encoding, cut_short)) is None:
            return text
        if not encoding and text.encoding == "utf-8" and _looks_western(path):
            text.encoding = "cp1252"
            text.notices["encoding"] = (
                "It is not UTF-8, so it was read as Windows-1252. If that is wrong, give --encoding."
            )
            return text
    except LookupError:
        raise bad_input(f"--encoding {shown(encoding)} is unknown. Give one such as utf-8 or cp1251.") from None
    raise bad_input(f"Line {line} is not valid {text.encoding}. Save the file as UTF-8, or name its --encoding.")


def _declared_encoding(start: bytes) -> str:
    for signature, kind in _BINARY.items():
        if start.startswith(signature):
            raise bad_input(f"It is {kind}, not text. Save it as CSV, JSON or xlsx.")
    return encoding_of(start)


def _chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(_CHUNK), b"")


def _undecodable_line(path: Path, encoding: str, cut_short: bool = False) -> int | None:
    "".encode(encoding)  # raises LookupError for a codec that is not for text
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    try:
        for chunk in _chunks(path):
            line += decoder.decode(chunk).count("\n")
        decoder.decode(b"", final=not cut_short)
    except UnicodeDecodeError as error:
        return line + error.object[: error.start].count(b"\n")
    except UnicodeError:
        return line
    return None


def _looks_western(path: Path) -> bool:
    return _undecodable_line(path, "cp1252") is None and not any(map(_NOT_WESTERN.search, _chunks(path)))
