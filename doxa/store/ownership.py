"""Which server owns a home, and which commands are using it. File locks, so that `kill -9` releases them."""

import json
import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from doxa.core.text import hash_of
from doxa.store.settings import outside_neo4j, private_folder, write_private

_WRITING_IDLE_TIMEOUT = threading.Lock()


class Owner(NamedTuple):
    url: str
    pid: int
    on_demand: bool
    """A command or an agent started it, and it stops when it is no longer wanted."""
    secret: str = ""
    """It works like an admin's key. Whoever can read it can also read Neo4j's password beside it."""


class Ownership:
    """Kept apart for each outside Neo4j, so that a command never reaches a server with other data."""

    def __init__(self, home: Path) -> None:
        outside = outside_neo4j()
        store = hash_of(outside.uri, outside.database)[:12] if outside else "managed"
        self.folder = private_folder(private_folder(private_folder(home) / "run") / store)
        self._notice = self.folder / "server.json"
        self._idle_timeout = self.folder / "linger"
        self._lock = FileLock(self.folder / "server.lock")

    def take(self, wait_seconds: float) -> bool:
        try:
            self._lock.acquire(timeout=wait_seconds)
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

    def lease(self) -> AbstractContextManager[None]:
        """Keeps a server that was started on demand running."""
        return self._holding("command")

    def leased(self) -> bool:
        return self._any_holds("command")

    def request_handover(self) -> AbstractContextManager[None]:
        """Asks for the home: a server that was started on demand stops once it has no lease, and none is started."""
        return self._holding("heir")

    def handover_requested(self) -> bool:
        return self._any_holds("heir")

    @contextmanager
    def starting(self) -> Iterator[bool]:
        """Of all the processes that want to start a server, this gives True to only one at a time."""
        with ExitStack() as stack:
            try:
                stack.enter_context(FileLock(self.folder / "starting.lock", timeout=0))
                first = True
            except Timeout:
                first = False
            yield first

    def set_idle_timeout(self, seconds: float) -> None:
        """Asks a server that was started on demand to stay until it has been idle for that long."""
        with _WRITING_IDLE_TIMEOUT:
            if self.idle_timeout() != seconds:
                write_private(self._idle_timeout, repr(seconds))

    def idle_timeout(self) -> float:
        """In seconds. It is 0 if nobody has asked the server to stay."""
        try:
            return float(self._idle_timeout.read_text())
        except (OSError, ValueError):
            return 0

    def clear_idle_timeout(self) -> None:
        self._idle_timeout.unlink(missing_ok=True)

    @contextmanager
    def _holding(self, kind: str) -> Iterator[None]:
        path = self.folder / f"{kind}-{os.getpid()}-{secrets.token_hex(4)}.lock"
        try:
            with FileLock(path):
                yield
        finally:
            with suppress(OSError):
                path.unlink()

    def _any_holds(self, kind: str) -> bool:
        for path in self.folder.glob(f"{kind}-*.lock"):
            if _held(path):
                return True
            if not _exists(int(path.name.split("-")[1].removesuffix(".lock"))):  # its holder was killed
                with suppress(OSError):
                    path.unlink()
        return False


def _exists(pid: int) -> bool:
    import psutil

    return psutil.pid_exists(pid)


def _held(path: Path) -> bool:
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True
