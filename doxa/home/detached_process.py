"""Starts a process that outlives whatever started it."""

import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from doxa.core.errors import unavailable

DOXA = (sys.executable, "-P", "-m", "doxa")

# Agents end a tool's whole tree of processes. A go-between that exits at once leaves this one in no tree but init's.
_GO_BETWEEN = """
import subprocess, sys
def start(**how):
    print(subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=sys.stderr, **how).pid)
if sys.platform != "win32":
    start(start_new_session=True)
else:
    apart = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    try:
        start(creationflags=apart | subprocess.CREATE_BREAKAWAY_FROM_JOB)
    except OSError:
        start(creationflags=apart)
"""


def detach(command: Sequence[str], log: Path, folder: Path | None = None, env: Mapping[str, str] | None = None) -> int:
    """Gives its id. It inherits no pipe, and adds its output to the log."""
    try:
        with log.open("ab") as output:
            done = subprocess.run(
                [sys.executable, "-I", "-S", "-c", _GO_BETWEEN, *command], stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE, stderr=output, cwd=folder, env=env, start_new_session=True, check=True,
            )  # fmt: skip
    except (OSError, subprocess.CalledProcessError) as error:
        reason = getattr(error, "strerror", None) or "it failed"
        raise unavailable(f"Cannot start {command[0]} ({reason}). See {log}.") from None
    return int(done.stdout)


def running(pid: int) -> bool:
    import psutil

    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
