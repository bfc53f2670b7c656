"""Finds the server that a command should use, and starts one if there is none."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from doxa.client.connection import Connection
from doxa.core.errors import Code, DoxaError, unavailable
from doxa.store.ownership import Owner, Ownership
from doxa.store.settings import cache_folder, outside_neo4j, setting

_PATIENCE_SECONDS = 900


@contextmanager
def connect(home: Path, tell: Callable[[str], None]) -> Iterator[Connection]:
    with reach(home, tell) as (url, key), Connection(url, key, setting("DOXA_AGENT")) as connection:
        yield connection


@contextmanager
def reach(home: Path, tell: Callable[[str], None]) -> Iterator[tuple[str, str]]:
    """The URL and key for DOXA_URL, else for the owner of the home. One started here stops when its last user ends."""
    key = setting("DOXA_API_KEY")
    if url := setting("DOXA_URL"):
        yield url, key
        return
    ownership = Ownership(home)
    started: list[subprocess.Popen[bytes]] = []
    try:
        with ownership.lease():
            owner = _await_server(ownership, home, started, tell)
            yield owner.url, key or owner.secret
    except KeyboardInterrupt:
        started.clear()  # it stops by itself, and nobody wants to wait for that
        raise
    finally:
        while started and started[0].poll() is None and not ownership.leased():
            time.sleep(0.05)


def _await_server(
    ownership: Ownership, home: Path, started: list[subprocess.Popen[bytes]], tell: Callable[[str], None]
) -> Owner:
    log = ownership.folder / "server.log"
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if owner := ownership.owner():
            with Connection(owner.url) as connection:
                if not connection.starting():
                    return owner
        elif not ownership.owned() and not (started and started[0].poll() is None):
            if started:
                raise _why_it_failed(log)
            tell(f"No Doxa is running for {home}, so one starts for this command. `doxa serve` keeps one running.")
            started.append(_start(home, log))
        time.sleep(0.1)
    raise unavailable(f"The Doxa that owns {home} does not answer. Stop it and try again.")


def _start(home: Path, log: Path) -> subprocess.Popen[bytes]:
    if not outside_neo4j():
        from doxa.store.jars import ensure_jars, pinned_jars

        ensure_jars(cache_folder(), pinned_jars())  # here, where the progress can be seen
    with log.open("wb") as output:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "doxa", "serve", "--home", str(home), "--port", "0", "--on-demand"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )


def _why_it_failed(log: Path) -> DoxaError:
    said = log.read_text(errors="replace")
    for code in Code:
        if f"error [{code}]: " in said:
            return DoxaError(code, said.rpartition(f"error [{code}]: ")[2].strip())
    return unavailable(f"Doxa did not start. See {log}.")
