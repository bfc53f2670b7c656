"""The documents and conversations in a folder or a zip, one at a time. What is left out is noted on the folder."""

import os
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input
from doxa.importer.readers.conversations.observations import storable_name
from doxa.importer.readers.conversations.turns import Transcript
from doxa.importer.readers.documents.files import DOCUMENT_SUFFIXES, Document, Folder
from doxa.importer.readers.documents.opening import observed_format, open_observed
from doxa.importer.readers.input_file import refusing_unreadable

IN_ZIP = "!/"
"""In a location, it stands between a zip and the name of a file in it."""
_SUFFIXES = DOCUMENT_SUFFIXES | {".json", ".jsonl", ".ndjson", ".vtt"}
_OF_PROGRAMS = ("node_modules", "__pycache__", "__MACOSX")
_HIDDEN, _LINK, _EMPTY, _OTHER = "hidden", "links", "empty", "not a document or conversation"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


def files_in(folder: Folder) -> Iterator[Transcript]:
    """In the order of their names. Each is good until the next is asked for. Raises if there is none."""
    is_zip, found = not folder.path.is_dir(), False
    for name, path in _unpacked(folder) if is_zip else _listed(folder):
        try:
            if file := _opened(folder, path, name, folder.location + (IN_ZIP if is_zip else "/") + name):
                found = True
                yield file
        except DoxaError as error:
            folder.skip_unreadable(name, error)
    if not found:
        causes = "".join(f" {each.rstrip('.')}." for each in list(folder.notices.values())[:5])
        raise bad_input(f"It holds no document or conversation that can be read.{causes} Name a file of claims itself.")


def _opened(folder: Folder, path: Path, name: str, location: str) -> Transcript | None:
    with refusing_unreadable():
        if not path.stat().st_size:
            folder.skip(name, _EMPTY)
            return None
    if not (format := observed_format(path, folder.given_encoding, name=name)):
        folder.skip(name, _OTHER)
        return None
    file = open_observed(path, format, folder.given_encoding, name, location, folder.date_order)
    if isinstance(file, Folder):  # a zip under another suffix
        folder.skip(name, _OTHER)
        return None
    if isinstance(file, Document):
        file.local = folder.local
    return file


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _OF_PROGRAMS  # Word's lock files start with ~$


def _listed(folder: Folder) -> list[tuple[str, Path]]:
    """It follows no link. What a link within the folder leads to is read under its own name."""
    found, unread = list[tuple[str, Path]](), [folder.path]
    while unread:
        try:
            with refusing_unreadable(), os.scandir(inner := unread.pop()) as listing:
                entries = sorted(listing, key=lambda each: each.name)
        except DoxaError as error:
            folder.skip_unreadable(storable_name(inner.relative_to(folder.path).as_posix()), error)
            continue
        for entry in entries:
            path = Path(entry.path)
            name = storable_name(path.relative_to(folder.path).as_posix())
            if _is_hidden(entry.name):
                folder.skip(name, _HIDDEN)
            elif entry.is_symlink() or path.resolve() != inner.resolve() / entry.name:  # or a junction
                folder.skip(name, _LINK)
            elif entry.is_dir():
                unread.append(path)
            elif entry.is_file() and path.suffix.lower() in _SUFFIXES:
                found.append((name, path))
            else:
                folder.skip(name, _OTHER)
        _check_count(len(found))
    return sorted(found)


def _unpacked(folder: Folder) -> Iterator[tuple[str, Path]]:
    """Each in turn goes to one temporary file, so a member's name is never used as a path."""
    with (
        refusing_unreadable(),
        zipfile.ZipFile(folder.path) as archive,
        tempfile.TemporaryDirectory(prefix="doxa-") as temporary,
    ):
        path = Path(temporary, "member")
        for name, member in _members(folder, archive):
            try:
                _unpack(archive, member, path)
            except DoxaError as error:
                folder.skip_unreadable(name, error)
            else:
                yield name, path


def _members(folder: Folder, archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
    found = {}
    for member in archive.infolist():
        path = PurePosixPath(member.filename.replace("\\", "/"))
        name = storable_name(path.as_posix().lstrip("/"))
        if member.is_dir():
            continue
        if any(map(_is_hidden, path.parts)):
            folder.skip(name, _HIDDEN)
        elif stat.S_ISLNK(member.external_attr >> 16):
            folder.skip(name, _LINK)
        elif path.suffix.lower() in _SUFFIXES:
            found[name] = member
        else:
            folder.skip(name, _OTHER)
    _check_count(len(found))
    size, advice = sum(each.file_size for each in found.values()), "Unpack it, and import the folder."
    limits.at_most("Bytes in the zip's files", size, limits.ZIPPED_FOLDER_BYTES, advice)
    return sorted(found.items())


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> None:
    limits.at_most("Bytes in a file of a zip", member.file_size, limits.DOCUMENT_BYTES, "Import it by itself.")
    if member.flag_bits & 1:
        raise bad_input("It is encrypted. Unpack the zip with its password, and import the folder.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack without a bound
        raise bad_input("It is packed by another method than deflate. Unpack the zip, and import the folder.")
    try:
        with archive.open(member) as packed, path.open("wb") as copy:
            shutil.copyfileobj(packed, copy)
    except _DAMAGE as error:
        raise bad_input(f"It cannot be unpacked ({error}). Make the zip again.") from None


def _check_count(count: int) -> None:
    limits.at_most("Files in a folder", count, limits.FOLDER_FILES, "Import the folders in it one by one.")
