"""The files of an export, in its zip or its folder. Nothing is unpacked to disk, and no more than the zip declares."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, limit_exceeded
from doxa.importer.readers.conversations.turns import Transcript

ZIP_BYTES = 16 * 1024 * 1024 * 1024
ZIP_RATIO = 200
_RATIO_FROM_BYTES = 16 * 1024 * 1024
_INNER_ZIPS = 100
_HEAD_BYTES = 64 * 1024
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class Member(NamedTuple):
    name: str
    """Its path in the folder, or in the innermost zip."""
    size: int
    packed: int
    open: Callable[[], IO[bytes]]

    @contextmanager
    def text(self, encoding: str) -> Iterator[IO[str]]:
        """An error that is raised meanwhile names this file."""
        try:
            with io.TextIOWrapper(self.open(), encoding, "replace") as stream:
                yield stream
        except DoxaError as error:
            raise error.within(self.name) from None
        except _ZIP_FAULTS:
            raise bad_input(f"{self.name} is damaged. Download the export again.") from None

    def head(self) -> str:
        """Empty if it cannot be read."""
        try:
            with self.open() as stream:
                return stream.read(_HEAD_BYTES).decode("utf-8-sig", "replace")
        except (DoxaError, *_ZIP_FAULTS):
            return ""


@contextmanager
def members_of(path: Path) -> Iterator[list[Member]]:
    """A folder gives its own files, and a zip also those of the zips of conversations in it."""
    with ExitStack() as opened:
        if path.is_dir():
            # Only Slack has folders of its own, and any other folder may be large.
            files = [*path.iterdir(), *(path.glob("*/*.json") if (path / "users.json").is_file() else ())]
            yield [_on_disk(path, each) for each in files if each.is_file()]
            return
        try:
            outer = _listed(opened.enter_context(zipfile.ZipFile(path)))
        except _ZIP_FAULTS:
            raise bad_input("The zip is damaged or cut short. Download the export again.") from None
        zips, inner = _inner_zips(outer), list[Member]()
        _check_unpacked_size(path, zips)
        for each in zips:
            try:
                inner += _listed(opened.enter_context(zipfile.ZipFile(opened.enter_context(each.open()))))
            except _ZIP_FAULTS:
                raise bad_input(f"{each.name} is damaged. Download the export again.") from None
        yield outer + inner


def will_read(file: Transcript, members: Iterable[Member]) -> None:
    """Sets the file's size to theirs. Refuses a zip in which they are too large."""
    members = list(members)
    file.size = sum(each.size for each in members)
    if not file.path.is_dir():
        _check_unpacked_size(file.path, members)


def _check_unpacked_size(path: Path, members: list[Member]) -> None:
    size, packed = sum(each.size for each in members), sum(each.packed for each in members)
    limits.at_most("Bytes in the zip's conversations", size, ZIP_BYTES, "Unpack it, and import the folder.")
    if size > max(_RATIO_FROM_BYTES, ZIP_RATIO * min(packed, path.stat().st_size)):
        raise limit_exceeded(
            f"It unpacks to over {ZIP_RATIO} times its size. If you trust it, unpack it and import the folder."
        )


def _inner_zips(members: list[Member]) -> list[Member]:
    """OpenAI's privacy portal puts `Conversations__….zip` beside zips of uploads. Any other zip is an attachment,
    unless it is all that there is."""
    zips = [each for each in members if each.name.lower().endswith(".zip")]
    named = [each for each in zips if PurePosixPath(each.name).name.lower().startswith("conversations")]
    zips = named if named or len(zips) < len(members) else zips
    limits.at_most("Zips in the zip", len(zips), _INNER_ZIPS, "Unpack it, and import those.")
    return zips


def _on_disk(folder: Path, path: Path) -> Member:
    size = path.stat().st_size
    return Member(path.relative_to(folder).as_posix(), size, size, lambda: path.open("rb"))


def _listed(archive: zipfile.ZipFile) -> list[Member]:
    return [
        Member(each.filename, each.file_size, each.compress_size, partial(_unpacked, archive, each))
        for each in archive.infolist()
        if not each.filename.endswith("/") and not each.filename.startswith("__MACOSX/")
    ]


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    try:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError  # zipfile unpacks the others without a bound
        return archive.open(entry)
    except _ZIP_FAULTS:
        raise bad_input("It cannot be unpacked. Unpack the zip with another program, and import the folder.") from None
