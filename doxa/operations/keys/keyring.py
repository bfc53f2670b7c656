"""API keys as they are stored, and the caller that a secret stands for."""

import hashlib
import threading
import time
from typing import NamedTuple

from doxa.core.access import LOCAL, Caller, Scope
from doxa.core.errors import Code, DoxaError, shown
from doxa.core.text import fold
from doxa.core.time import Instant, rfc3339
from doxa.operations.cypher_files import cypher
from doxa.queries.snapshot import clock
from doxa.store.database import SHARED, Connection, Database
from doxa.store.rows import Row

FRESH_SECONDS = 1.0
"""How long another server's change of keys can go unnoticed."""
_NO_VERSION = -1


class ApiKey(NamedTuple):
    id: str
    name: str
    scope: Scope
    requests_per_minute: int
    created_at: Instant
    hash: str
    """A secret has 256 random bits, so a fast hash is as safe as a slow one."""
    spaces: list[str] | None = None
    sources: list[str] | None = None
    max_trust: float | None = None
    expires_at: Instant | None = None
    revoked_at: Instant | None = None
    former_hash: str | None = None
    former_until: Instant | None = None
    """The secret that the last rotation replaced has the hash `former_hash`, and works until this time."""

    def usable(self, now: Instant) -> bool:
        return self.revoked_at is None and (self.expires_at is None or now < self.expires_at)

    def stored(self) -> dict[str, object]:
        return self._asdict() | {"scope": self.scope.name}


def secret_hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def read_keys(connection: Connection) -> list[ApiKey]:
    """All of them, oldest first."""
    (found,) = connection.run(cypher("keys"), space=SHARED, known=_NO_VERSION)
    return [key_of(each) for each in found["keys"]]


def key_of(row: Row) -> ApiKey:
    return ApiKey(**row | {"scope": Scope[row["scope"]]})


def unauthenticated(message: str) -> DoxaError:
    return DoxaError(Code.UNAUTHENTICATED, message)


class Keyring:
    """A copy of the keys, so that a request costs no statement."""

    def __init__(self, database: Database) -> None:
        self._database, self._version, self._read_at = database, _NO_VERSION, -FRESH_SECONDS
        self._by_hash: dict[str, tuple[ApiKey, Caller]] = {}
        self._reading = threading.Lock()

    @property
    def required(self) -> bool:
        """Whether requests need a key. They do from the first key on, even if all keys have since been revoked."""
        return bool(self._by_hash)

    def any_usable(self) -> bool:
        return any(key.usable(clock()) for key, _ in self._by_hash.values())

    def stale(self, secret: str | None) -> bool:
        """Whether to read the keys again first. An unknown secret may be one that another server has just made."""
        unknown = secret is not None and secret_hash(secret) not in self._by_hash
        return unknown or time.monotonic() > self._read_at + FRESH_SECONDS

    def refresh(self) -> None:
        """Requests that arrive together share one read."""
        asked = time.monotonic()
        with self._reading:
            if self._read_at > asked:
                return
            started = time.monotonic()
            with self._database.connect() as connection:
                (found,) = connection.run(cypher("keys"), space=SHARED, known=self._version)
            if found["keys"] is not None:  # else they have not changed
                self._by_hash = _by_hash([key_of(each) for each in found["keys"]])
            self._version, self._read_at = found["version"], started

    def authenticate(self, secret: str) -> tuple[ApiKey, Caller]:
        hash, now = secret_hash(secret), clock()
        if not (found := self._by_hash.get(hash)):
            raise unauthenticated("The API key is not known. Check it, or ask an admin for one.")
        key, _ = found
        if key.revoked_at is not None:  # whatever the time, so that it stays revoked if the clock steps back
            raise _ended(key, "was revoked", key.revoked_at)
        if key.expires_at is not None and key.expires_at <= now:
            raise _ended(key, "expired", key.expires_at)
        if hash != key.hash and key.former_until is not None and key.former_until <= now:
            raise _ended(key, "was rotated", key.former_until)
        return found


def _ended(key: ApiKey, how: str, at: Instant) -> DoxaError:
    return unauthenticated(f"The key {shown(key.name)} {how} at {rfc3339(at)}. Ask an admin for another.")


def _by_hash(keys: list[ApiKey]) -> dict[str, tuple[ApiKey, Caller]]:
    """A key that has been rotated is also found by its former secret."""
    reserved = frozenset((LOCAL, *(fold(key.name) for key in keys)))
    found = {}
    for key in keys:
        found[key.hash] = key, _caller(key, reserved)
        if key.former_hash:
            found[key.former_hash] = found[key.hash]
    return found


def _caller(key: ApiKey, reserved: frozenset[str]) -> Caller:
    spaces = None if key.spaces is None else frozenset(key.spaces)
    return Caller(key.name, key.scope, spaces, frozenset(map(fold, key.sources or ())), key.max_trust, reserved, key.id)
