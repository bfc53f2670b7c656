"""Finds the server that a command should use, and starts one if there is none."""

import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from doxa.core.errors import Code, DoxaError, bad_input, shown, unavailable
from doxa.home.connection import ServerConnection
from doxa.home.detached_process import DOXA, detach, running
from doxa.store.ownership import Owner, Ownership
from doxa.store.settings import cache_folder, outside_neo4j, setting

PATIENCE_SECONDS = 900
_LAUNCH_SECONDS = 30
_IDLE_MINUTES = "60"


@contextmanager
def connect(home: Path, tell: Callable[[str], None]) -> Iterator[ServerConnection]:
    with reach(home, tell) as (url, key), ServerConnection(url, key, setting("DOXA_AGENT")) as connection:
        yield connection


@contextmanager
def reach(
    home: Path, tell: Callable[[str], None], *, linger: bool = False, patience: float = PATIENCE_SECONDS
) -> Iterator[tuple[str, str]]:
    """The URL and key for DOXA_URL, else for the owner of the home.

    One that was started on demand stops when its last user ends; or, once any has asked it to linger, when long idle.
    """
    key = setting("DOXA_API_KEY")
    if url := setting("DOXA_URL"):
        yield url, key
        return
    ownership = Ownership(home)
    started: list[int] = []  # the id of the server, once this call has started one
    try:
        with ownership.lease():
            owner = _await_server(ownership, home, started, tell, idle_seconds() if linger else 0, patience)
            yield owner.url, key or owner.secret
    except KeyboardInterrupt:
        started.clear()  # it stops by itself, and nobody wants to wait for that
        raise
    finally:
        while started and running(started[0]) and not (linger or ownership.leased() or ownership.idle_timeout()):
            time.sleep(0.05)


def idle_seconds() -> float:
    given = setting("DOXA_IDLE_MINUTES", _IDLE_MINUTES)
    try:
        minutes = float(given)
    except ValueError:
        minutes = 0
    if not 0 < minutes < math.inf:
        raise bad_input(f"DOXA_IDLE_MINUTES is {shown(given)}. Give a number above 0, such as {_IDLE_MINUTES}.")
    return minutes * 60


def _await_server(
    ownership: Ownership, home: Path, started: list[int], tell: Callable[[str], None], linger: float, patience: float
) -> Owner:
    log = ownership.folder / "server.log"
    deadline, was_announced = time.monotonic() + patience, False
    while True:
        if linger:
            ownership.set_idle_timeout(linger)
        if owner := ownership.owner():
            was_announced = True
            with ServerConnection(owner.url) as connection:
                if not connection.is_starting():
                    return owner
        elif not (ownership.owned() or ownership.handover_requested() or (started and running(started[0]))):
            # Where one has just failed, also one that another command started, the next would fail too.
            if (started or was_announced) and (failure := _logged_error(log)):
                raise failure
            if started:
                raise unavailable(f"Doxa did not start. See {log}.")
            started += _start(ownership, home, log, tell, bool(linger))
        if time.monotonic() >= deadline:
            raise _timeout_error(ownership, home, log, patience)
        time.sleep(0.1)


def _start(ownership: Ownership, home: Path, log: Path, tell: Callable[[str], None], linger: bool) -> list[int]:
    """Gives its id, unless another is starting one."""
    if not (linger or outside_neo4j()):
        from doxa.store.jars import ensure_jars, pinned_jars

        ensure_jars(cache_folder(), pinned_jars())  # here, where the progress can be seen
    with ownership.starting() as first:
        if not first or ownership.owned():
            return []
        if not linger:
            ownership.clear_idle_timeout()  # one that was killed may have left it
        tell(
            f"No Doxa is running for {home}, so one starts. It stops when long idle, or with `doxa stop`."
            if linger
            else f"No Doxa is running for {home}, so one starts for this command. `doxa serve` keeps one running."
        )
        log.unlink(missing_ok=True)
        command = [*DOXA, "serve", "--home", str(home), "--port", "0", "--on-demand"]
        if linger:  # a project's folder may be deleted long before such a server stops
            pid = detach(command, log, folder=home, env=os.environ | {"DOXA_CACHE": str(cache_folder())})
        else:
            pid = detach(command, log)
        deadline = time.monotonic() + _LAUNCH_SECONDS
        while running(pid) and not ownership.owner() and time.monotonic() < deadline:
            time.sleep(0.05)
    return [pid]


def _logged_error(log: Path) -> DoxaError | None:
    text = log.read_text(errors="replace") if log.exists() else ""
    for code in Code:
        if f"error [{code}]: " in text:
            return DoxaError(code, text.rpartition(f"error [{code}]: ")[2].strip())
    return None


def _timeout_error(ownership: Ownership, home: Path, log: Path, patience: float) -> DoxaError:
    from doxa.store.jars import missing_jars, pinned_jars

    if patience >= PATIENCE_SECONDS:
        return unavailable(f"The Doxa that owns {home} does not answer. Run `doxa stop`, and try again.")
    if not ownership.owner():
        doing = "is starting, stopping or being compacted"
    elif not outside_neo4j() and missing_jars(cache_folder(), pinned_jars()):
        doing = "is downloading Neo4j for its first start, which may take some minutes"
    else:
        doing = "is still starting its database"
    return unavailable(f"Doxa {doing}. Nothing was read or written. Try again in half a minute. Its log is {log}.")
