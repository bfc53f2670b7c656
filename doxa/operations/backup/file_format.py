"""The backup format: gzipped JSON Lines, closed by a count and a hash. docs/guides/operations.md describes it."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, conflict

FORMAT, VERSION = "doxa-backup", 1
Record = dict[str, Any]
_encode = json.JSONEncoder(separators=(",", ":")).encode


def write_records(file: IO[bytes], header: Record, records: Iterable[Record]) -> None:
    digest, count = hashlib.sha256(), 0
    with gzip.GzipFile("", "wb", 3, file) as packed:
        for record in chain([{"format": FORMAT, "version": VERSION, **header}], records):
            line = _encode(record).encode() + b"\n"
            digest.update(line)
            packed.write(line)
            count += 1
        packed.write(_encode({"end": count, "sha256": digest.hexdigest()}).encode() + b"\n")


def damaged(why: str) -> DoxaError:
    return bad_input(f"The backup is damaged: {why}. Nothing was restored. Use another copy of it.")


def read_records(file: IO[bytes]) -> Iterator[Record]:
    """The header comes first. Only at its end is the file known to be whole. It need not be gzipped."""
    file.seek(0)
    packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    lines = gzip.GzipFile(fileobj=file, mode="rb") if packed else file
    digest, count = hashlib.sha256(), 0
    try:
        while line := lines.readline(limits.BACKUP_LINE_BYTES if count else 4096):
            record = json.loads(line) if count else _header(line)
            if "end" in record.keys():  # noqa: SIM118 - what is no object must fail
                if (record["end"], record.get("sha256")) != (count, digest.hexdigest()) or lines.read(1):
                    raise damaged("its contents do not match its hash")
                return
            digest.update(line)
            count += 1
            yield record
    except EOFError:
        pass
    except (ValueError, AttributeError, RecursionError, zlib.error, gzip.BadGzipFile):
        raise damaged(f"line {count + 1:,} cannot be read") from None
    raise damaged(f"it is cut off after line {count:,}" if count else "it is empty, or cut off at its start")


def _header(line: bytes) -> Record:
    try:
        header: Record = json.loads(line)
        known, newer = header["format"] == FORMAT, header["version"] > VERSION
    except (ValueError, TypeError, KeyError, RecursionError):
        known = False
    if not known:
        raise bad_input("This is not a Doxa backup. Give a file that `doxa backup` wrote.")
    if newer:
        raise conflict(
            f"The backup has version {header['version']}, and this Doxa reads up to {VERSION}. Upgrade Doxa."
        )
    return header
