"""How a note proves that Doxa made it, and that nobody has changed it since.

The proof is in the note: a hash of its path and text. So there is no list of files that could be lost, go stale in a
run that is cut short, or be made to name a file of someone else's.
"""

import hashlib
import re
import unicodedata
from typing import NamedTuple

_SEAL = re.compile(r"^doxa-seal: *[\"']?([0-9a-f]{8})-([0-9a-f]{24})[\"']? *\n", re.MULTILINE)
_ID = re.compile(r"^doxa-id: *[\"']?([\w-]+)", re.MULTILINE)
_OPENING = "---\n"


class Seal(NamedTuple):
    id: str
    space: str
    """As `space_mark` gives it."""
    hash: str
    """Of the note as it was written."""
    intact: bool


def space_mark(space: str) -> str:
    return _hash(space)[:8]


def sealed(space: str, path: str, text: str) -> str:
    """`text` opens with front matter that has a `doxa-id`."""
    mark = space_mark(space)
    return f"{_OPENING}doxa-seal: {mark}-{_hash(mark, path, text)}\n{text.removeprefix(_OPENING)}"


def decoded(data: bytes) -> str:
    """Without what editors and git change unasked: the kind of line ends, the last one, and a byte-order mark."""
    return re.sub(r"\r\n?", "\n", data.decode("utf-8-sig", "surrogateescape")).rstrip("\n") + "\n"


def seal_of(path: str, text: str) -> Seal | None:
    """None for a file that Doxa never made. A note that was copied or renamed is not intact."""
    front = text[: text.find("\n---\n") + 1]
    seal, id = _SEAL.search(front), _ID.search(front)
    if not seal or not id:
        return None
    return Seal(id[1], seal[1], seal[2], seal[2] == _hash(seal[1], path, text[: seal.start()] + text[seal.end() :]))


def composed(path: str) -> str:
    """As Doxa spells it, whatever a file system has made of its accents."""
    return unicodedata.normalize("NFC", path)


def _hash(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode("utf-8", "surrogateescape"), digest_size=12).hexdigest()
