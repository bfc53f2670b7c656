"""A thread that repeats one task for as long as the process serves."""

import logging
import threading
from collections.abc import Callable

from doxa.core.errors import DoxaError

_log = logging.getLogger(__name__)


class BackgroundLoop:
    """Runs `task`, pauses, and runs it again. It skips the pause if the task returns something true.

    No error ends the loop. One that is not expected is logged with the message `failure`.
    """

    def __init__(self, name: str, task: Callable[[], object], pause_seconds: float, failure: str) -> None:
        self._name, self._task, self._pause_seconds, self._failure = name, task, pause_seconds, failure
        self._thread: threading.Thread | None = None
        self.stopping = threading.Event()
        """A long task should look at this now and then."""
        self._woken = threading.Event()

    def start(self, after_seconds: float = 0) -> None:
        """A second call does nothing."""
        if not self._thread:
            self._thread = threading.Thread(target=self._run, args=(after_seconds,), name=self._name, daemon=True)
            self._thread.start()

    def wake(self) -> None:
        """Ends the pause that is under way, or else the next one."""
        self._woken.set()

    def stop(self, wait_seconds: float = 0) -> None:
        """Waits at most that long for a task that is under way."""
        self.stopping.set()
        self.wake()
        if self._thread:
            self._thread.join(wait_seconds)

    def _run(self, pause_seconds: float) -> None:
        while self._pause(pause_seconds):
            pause_seconds = self._pause_seconds
            try:
                if self._task():
                    pause_seconds = 0
            except DoxaError:
                pass  # Neo4j is away, or its disk is full
            except Exception:  # noqa: BLE001 - the thread must outlive a fault
                if not self.stopping.is_set():
                    _log.exception(self._failure)

    def _pause(self, seconds: float) -> bool:
        """Whether to go on."""
        if not self.stopping.is_set():
            self._woken.wait(seconds)
            self._woken.clear()
        return not self.stopping.is_set()
