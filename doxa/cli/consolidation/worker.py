"""`doxa worker`."""

import sys
from pathlib import Path

import click

from doxa.cli.common import home_option
from doxa.cli.server_imports import importing_server


@click.command()
@click.option("--space", "spaces", multiple=True, metavar="NAME", help="Work on this space only. May be repeated.")
@home_option
def worker(spaces: tuple[str, ...], home: Path | None) -> None:
    """Consolidate in a process of its own, until it is stopped."""
    with importing_server():
        from doxa.server.logs import start_logging
        from doxa.server.worker_process import run_worker
        from doxa.store.settings import home_folder

    start_logging(not sys.stderr.isatty(), False)
    run_worker(home_folder(home), list(spaces))
