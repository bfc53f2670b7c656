"""Runs a command for as long as its own standard input stays open.

Doxa holds the other end of that pipe, so the command stops with Doxa however Doxa ends, even by `kill -9`.
This file is run as a script and imports nothing but the standard library.
"""

import os
import signal
import subprocess
import sys
import threading

STOP_SECONDS = 60


def watched(command: list[str]) -> list[str]:
    """The command to start instead, with a pipe as its standard input."""
    return [sys.executable, "-I", __file__, *command]


def main(command: list[str]) -> int:
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())

    def stop_when_orphaned() -> None:
        os.read(0, 1)
        child.terminate()
        try:
            child.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()

    threading.Thread(target=stop_when_orphaned, daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
