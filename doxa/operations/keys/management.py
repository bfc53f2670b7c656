"""Making, rotating and revoking API keys. Each change is stored together with its entry in the audit log."""

import math
import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.access import LOCAL, Scope
from doxa.core.errors import bad_input, conflict, not_found, shown
from doxa.core.ids import Kind, timed_id
from doxa.core.text import check_name, check_new_name, check_space, fold
from doxa.core.time import DAY, Duration, Instant, rfc3339
from doxa.operations.audit import AuditAction, audit
from doxa.operations.cypher_files import cypher
from doxa.operations.keys.keyring import ApiKey, Keyring, read_keys, secret_hash
from doxa.queries.snapshot import clock
from doxa.store.database import SHARED, Connection


class Grant(NamedTuple):
    """What a new key may do."""

    scope: Scope
    spaces: Sequence[str] | None = None
    sources: Sequence[str] = ()
    max_trust: float | None = None
    requests_per_minute: int | None = None
    expires_at: Instant | None = None


def all_keys(connection: Connection) -> list[ApiKey]:
    connection.caller.require_everything("Listing keys")
    return read_keys(connection)


def own_key(connection: Connection) -> ApiKey | None:
    return next((key for key in read_keys(connection) if key.id == connection.caller.key), None)


def create_key(connection: Connection, keyring: Keyring, name: str, grant: Grant) -> tuple[ApiKey, str]:
    """Gives the secret, which is stored nowhere."""
    secret = _new_secret()

    def change(keys: list[ApiKey], now: Instant) -> tuple[ApiKey, str]:
        key = _new_key(check_new_name("name", check_name("name", name)), grant, secret, now)
        limits.at_most("Keys", len(keys) + 1, limits.API_KEYS, "Rotate one that there is.")
        _check_name_free(key, keys, now)
        spaces = "all spaces" if key.spaces is None else f"the spaces {', '.join(key.spaces)}"
        terms = {
            "sources": key.sources,
            "maxTrust": key.max_trust,
            "expires": key.expires_at and rfc3339(key.expires_at),
        }
        return key, f"{key.scope.name} in {spaces}" + "".join(f"; {a} {b}" for a, b in terms.items() if b is not None)

    return _change(connection, keyring, AuditAction.CREATE_KEY, change), secret


def _check_name_free(key: ApiKey, keys: list[ApiKey], now: Instant) -> None:
    if fold(key.name) in (LOCAL, *(fold(each.name) for each in keys if each.usable(now) and each.id != key.id)):
        raise conflict(f"The name {shown(key.name)} is taken. Choose another, or rotate the key that has it.")


def _new_key(name: str, grant: Grant, secret: str, now: Instant) -> ApiKey:
    rate = limits.DEFAULT_REQUESTS_PER_MINUTE if grant.requests_per_minute is None else grant.requests_per_minute
    if rate < 1:
        raise bad_input(f"requestsPerMinute is {rate}. Give 1 or more.")
    limits.at_most("requestsPerMinute", rate, limits.REQUESTS_PER_MINUTE, "Give fewer.")
    limits.at_most("Spaces and sources", len(grant.spaces or ()) + len(grant.sources), limits.KEY_NAMES, "Name fewer.")
    if grant.spaces is not None and not grant.spaces:
        raise bad_input("spaces is empty. Name some, or leave it out for all.")
    if grant.max_trust is not None and not 0 <= grant.max_trust <= 1:
        raise bad_input(f"maxTrust is {shown(grant.max_trust)}. Give a number from 0 to 1.")
    return ApiKey(
        id=timed_id(Kind.KEY, now, secrets.randbits(30)),
        name=name,
        scope=grant.scope,
        requests_per_minute=rate,
        created_at=now,
        hash=secret_hash(secret),
        spaces=None if grant.spaces is None else sorted(set(map(check_space, grant.spaces))),
        sources=[check_name("source", each) for each in grant.sources] or None,
        max_trust=grant.max_trust,
        expires_at=_check_expiry(grant.expires_at, now),
    )


def _check_expiry(expires_at: Instant | None, now: Instant) -> Instant | None:
    if expires_at is not None and expires_at <= now:
        raise bad_input(f"expiresAt {rfc3339(expires_at)} has passed. Give a later time.")
    return expires_at


def rotate_key(
    connection: Connection, keyring: Keyring, wanted: str, grace: Duration, expires_at: Instant | None
) -> tuple[ApiKey, str]:
    """The old secret works on for `grace`. An expired key can be renewed by giving it a new end."""
    secret = _new_secret()

    def change(keys: list[ApiKey], now: Instant) -> tuple[ApiKey, str]:
        key, until = _find(keys, wanted, now), grace.after(now)
        limits.at_most("Days of grace", math.ceil((until - now) / DAY), limits.ROTATION_GRACE_DAYS, "Give less.")
        kept = key.hash if until > now and key.usable(now) else None
        key = key._replace(expires_at=_check_expiry(expires_at, now) or key.expires_at)
        if not key.usable(now):
            raise conflict(f"The key {shown(wanted)} is revoked or has expired. Make a new one, or give expiresAt.")
        _check_name_free(key, keys, now)
        detail = f"The old secret works until {rfc3339(until)}" if kept else "The old secret no longer works"
        return key._replace(hash=secret_hash(secret), former_hash=kept, former_until=until if kept else None), detail

    return _change(connection, keyring, AuditAction.ROTATE_KEY, change), secret


def revoke_key(connection: Connection, keyring: Keyring, wanted: str) -> ApiKey:
    def change(keys: list[ApiKey], now: Instant) -> tuple[ApiKey, str]:
        key = _find(keys, wanted, now)
        return key._replace(revoked_at=key.revoked_at or now), "It no longer works"

    return _change(connection, keyring, AuditAction.REVOKE_KEY, change)


def _find(keys: list[ApiKey], wanted: str, now: Instant) -> ApiKey:
    """By id or name. Of several that have had a name, the one that works, else the newest."""
    if not (found := [key for key in keys if fold(check_name("key", wanted)) in (key.id, fold(key.name))]):
        raise not_found(f"There is no key {shown(wanted[:24])}. Give its name or id, as `keys` lists them.")
    return max(found, key=lambda key: (key.usable(now), key.id))


def _new_secret() -> str:
    return "doxa_" + secrets.token_hex(32)


def _change(
    connection: Connection,
    keyring: Keyring,
    action: AuditAction,
    change: Callable[[list[ApiKey], Instant], tuple[ApiKey, str]],
) -> ApiKey:
    """`change` is given all keys and the time, under a lock. It gives the key to store, and words for the audit log."""
    connection.caller.require_everything("Changing keys")
    with connection.transaction() as transaction:
        connection.run(cypher("lock_keys"), space=SHARED)
        key, detail = change(all_keys(connection), clock())
        connection.run(cypher("put_key"), space=SHARED, key=key.stored())
        audit(connection, action, f"{key.name} ({key.id})", detail + ".")
        transaction.commit()
    keyring.refresh()
    return key
