"""A Doxa that is there to be killed, and started again on the same port."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import httpx
import psutil

PATIENCE_SECONDS = 180


class Violation(Exception):
    """A promise was broken so that the run cannot go on."""


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise Violation(f"{what} did not happen within {PATIENCE_SECONDS} s")
        time.sleep(0.02)


def java_under(pid: int) -> psutil.Process:
    """Only ever a descendant of a process that this script started."""
    (java,) = (each for each in psutil.Process(pid).children(recursive=True) if each.name().startswith("java"))
    return java


class Server:
    def __init__(self, home: Path, log: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self.home, self._log, self.url = home, log, f"http://127.0.0.1:{self._port}"
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE_SECONDS, trust_env=False)
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self.http.close()

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid

    def start(self, settings: dict[str, str]) -> None:
        command = [sys.executable, "-m", "doxa", "serve", "--home", str(self.home), "--port", str(self._port)]
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(command, env=os.environ | settings, stderr=log)
        wait_for("Doxa's start", self.healthy)

    def healthy(self) -> bool:
        if not self._process or self._process.poll() is not None:
            raise Violation("Doxa has exited")
        try:
            return self.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def kill(self) -> None:
        assert self._process
        self._process.kill()
        self._process.wait()

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait(PATIENCE_SECONDS)

    def send(self, query: str, **variables: object) -> dict[str, Any]:
        return self.http.post("/graphql", json={"query": query, "variables": variables}).json()

    def ask(self, query: str, **variables: object) -> Any:
        if "errors" in (answer := self.send(query, **variables)):
            raise Violation(f"a read failed: {answer['errors'][0]['message']}")
        return next(iter(answer["data"].values()))
