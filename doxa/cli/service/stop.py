"""`doxa stop`."""

import time
from pathlib import Path

import click

from doxa.cli.common import home_option
from doxa.cli.output import say
from doxa.core.errors import unavailable

_PATIENCE_SECONDS = 300


@click.command()
@home_option
def stop(home: Path | None) -> None:
    """Stop the Doxa that serves this home. An agent that is still connected starts it again when it next asks."""
    from doxa.store.ownership import Ownership
    from doxa.store.settings import home_folder

    home = home_folder(home)
    if not (home / "run").is_dir() or not (ownership := Ownership(home)).owned():
        say(f"No Doxa is running for {home}.")
        return
    deadline = time.monotonic() + _PATIENCE_SECONDS
    terminated_pid = None
    with ownership.request_handover():
        while ownership.owned():
            if time.monotonic() > deadline:
                raise unavailable(f"The Doxa for {home} has not stopped yet. It may be busy compacting; try again.")
            if owner := ownership.owner():
                if terminated_pid is None:
                    _terminate(owner.pid, ownership.folder)
                    terminated_pid = owner.pid
                elif owner.pid != terminated_pid:
                    break  # another `doxa serve` was waiting for its turn
            time.sleep(0.1)
    say("Doxa has stopped.")


def _terminate(pid: int, folder: Path) -> None:
    """A home may be shared with a container, where the same id is another process."""
    import psutil

    try:
        process = psutil.Process(pid)
        if any(Path(each.path).parent == folder for each in process.open_files()):
            process.terminate()
            return
    except psutil.Error:
        pass
    raise unavailable(f"That Doxa (process {pid}) belongs to another user or container. Stop it there.")
