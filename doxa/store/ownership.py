"""Which server owns a home, and which commands are using it. File locks, so that `kill -9` releases them."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from doxa.core.text import digest
from doxa.store.settings import outside_neo4j, private_folder, write_private


class Owner(NamedTuple):
    url: str
    pid: int
    on_demand: bool
    """A command started it, and it stops when no command is using it."""
    secret: str = ""
    """Stands for an admin's key. Whoever can read it can read Neo4j's password beside it."""


class Ownership:
    """Kept apart for each outside Neo4j, so that a command never reaches a server with other data."""

    def __init__(self, home: Path) -> None:
        outside = outside_neo4j()
        store = digest(outside.uri, outside.database)[:12] if outside else "managed"
        self.folder = private_folder(private_folder(private_folder(home) / "run") / store)
        self._notice = self.folder / "server.json"
        self._lock = FileLock(self.folder / "server.lock")

    def take(self, patience_seconds: float) -> bool:
        try:
            self._lock.acquire(timeout=patience_seconds)
        except Timeout:
            return False
        self.withdraw_notice()
        return True

    def release(self) -> None:
        if self._lock.is_locked:
            self.withdraw_notice()
            self._lock.release()

    def announce(self, owner: Owner) -> None:
        write_private(self._notice, json.dumps(owner._asdict()))

    def withdraw_notice(self) -> None:
        self._notice.unlink(missing_ok=True)

    def owned(self) -> bool:
        return _held(Path(self._lock.lock_file))

    def owner(self) -> Owner | None:
        """None also while the owner is starting or stopping."""
        with suppress(FileNotFoundError):
            return Owner(**json.loads(self._notice.read_text())) if self.owned() else None
        return None

    @contextmanager
    def lease(self) -> Iterator[None]:
        """Keeps a server that was started on demand running."""
        path = self.folder / f"command-{os.getpid()}-{secrets.token_hex(4)}.lock"
        try:
            with FileLock(path):
                yield
        finally:
            path.unlink(missing_ok=True)

    def leased(self) -> bool:
        return any(_held(path) for path in self.folder.glob("command-*.lock"))


def _held(path: Path) -> bool:
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True
