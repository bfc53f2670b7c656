"""API keys as they are stored, and the caller that a secret stands for."""

import hashlib
import threading
import time
from functools import cache
from typing import NamedTuple

from doxa.core.access import LOCAL, Caller, Scope
from doxa.core.errors import Code, DoxaError, shown
from doxa.core.text import fold
from doxa.core.time import Instant, rfc3339
from doxa.operations.files import cypher
from doxa.queries.snapshot import clock
from doxa.store.database import SHARED, Connection, Database
from doxa.store.rows import Row

FRESH_SECONDS = 1.0
"""How long another server's change of keys can go unnoticed."""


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
    """With `former_hash`, of the secret that the last rotation replaced."""

    def usable(self, now: Instant) -> bool:
        return self.revoked_at is None and (self.expires_at is None or now < self.expires_at)

    def stored(self) -> dict[str, object]:
        return self._asdict() | {"scope": self.scope.name}


def secret_hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def read_keys(connection: Connection, known: int = -1) -> tuple[int, list[ApiKey] | None]:
    """How often they have changed, and unless that is `known`, all of them, oldest first."""
    version, rows = connection.run(cypher("keys"), space=SHARED, known=known)[0]
    return version, None if rows is None else [key_of(row) for row in rows]


def key_of(row: Row) -> ApiKey:
    return ApiKey(**row | {"scope": Scope[row["scope"]]})


def unauthenticated(message: str) -> DoxaError:
    return DoxaError(Code.UNAUTHENTICATED, message)


class Keyring:
    """A copy of the keys, so that a request costs no statement."""

    def __init__(self, database: Database) -> None:
        self._database, self._version, self._read_at = database, -1, -FRESH_SECONDS
        self._by_hash: dict[str, tuple[ApiKey, Caller]] = {}
        self._reading = threading.Lock()

    @property
    def required(self) -> bool:
        """From the first key on, for good: revoking them all does not open the door."""
        return bool(self._by_hash)

    def any_usable(self) -> bool:
        return any(key.usable(clock()) for key, _ in self._by_hash.values())

    def stale(self, secret: str | None) -> bool:
        """An unknown secret may be one that another server has just made."""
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
                version, keys = read_keys(connection, self._version)
            if keys is not None:
                reserved = frozenset((LOCAL, *(fold(key.name) for key in keys)))
                pairs = ((key, _caller(key, reserved)) for key in keys)
                self._by_hash = {hash: pair for pair in pairs for hash in (pair[0].hash, pair[0].former_hash) if hash}
            self._version, self._read_at = version, started

    def authenticate(self, secret: str) -> tuple[ApiKey, Caller]:
        hash, now = secret_hash(secret), clock()
        if not (found := self._by_hash.get(hash)):
            raise unauthenticated("The API key is not known. Check it, or ask an admin for one.")
        key = found[0]
        replaced = None if hash == key.hash else key.former_until
        for what, end in (("was revoked", key.revoked_at), ("expired", key.expires_at), ("was rotated", replaced)):
            # What was ended at once stays ended if the clock steps back.
            if end is not None and (end <= now or what == "was revoked"):
                raise unauthenticated(f"The key {shown(key.name)} {what} at {rfc3339(end)}. Ask an admin for another.")
        return found


def _caller(key: ApiKey, reserved: frozenset[str]) -> Caller:
    spaces = None if key.spaces is None else frozenset(key.spaces)
    return Caller(key.name, key.scope, spaces, frozenset(map(fold, key.sources or ())), key.max_trust, reserved, key.id)


@cache
def keyring(database: Database) -> Keyring:
    return Keyring(database)
