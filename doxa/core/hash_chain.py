"""The hashes of the log. Stores hold them, so they must never change. docs/guides/operations.md describes them."""

import base64
import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

COMMITMENT_CHARS = 43
_WORKING_STATE = frozenset(("seal", "fingerprint", "hash", "content", "freedIn", "restoredIn", "merged"))
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


class Seal(NamedTuple):
    """What an item carries: where in the log its commitment is, and the salt, which is erased with it."""

    revision: int
    at: int
    salt: str

    @property
    def place(self) -> str:
        return f"{self.revision}.{self.at}"

    @classmethod
    def parse(cls, text: object) -> "Seal | None":
        match text.split(".") if isinstance(text, str) else None:
            case [revision, at, salt] if (revision + at).isdecimal() and revision and at:
                return cls(int(revision), int(at), salt)
        return None


def commitment(salt: str, kind: str, properties: Mapping[str, object], ties: Sequence[object]) -> str:
    """`ties` are the ids of what the item is about. Times are given as they are stored."""
    content = {name: value for name, value in properties.items() if value is not None and name not in _WORKING_STATE}
    digest = hashlib.sha256(_canonical([salt, kind, content, ties]).encode()).digest()
    return base64.urlsafe_b64encode(digest)[:COMMITMENT_CHARS].decode()


def commit_hash(properties: Mapping[str, object]) -> str:
    """They take in the hash of the commit before, and the commitments to what this one stored."""
    content = {name: value for name, value in properties.items() if value is not None and name != "hash"}
    return hashlib.sha256(_canonical(content).encode()).hexdigest()
