"""`doxa compact`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from doxa.cli.common import home_option, json_option
from doxa.cli.output import print_json, say, tell


@click.command()
@json_option
@home_option
def compact(as_json: bool, home: Path | None) -> None:
    """Write the store afresh, so that its files keep nothing that was erased. Stop `doxa serve` first.

    This rewrites Neo4j's files and changes no memory; `doxa consolidate --step compact` summarises observations.
    """
    from doxa.operations.backup.store_compaction import compact
    from doxa.store.settings import home_folder

    with _without_on_demand_server(home := home_folder(home)):
        before, after = compact(home, tell)
    if as_json:
        print_json({"bytesBefore": before, "bytesAfter": after})
    else:
        say(f"The store is rewritten: {before:,} bytes before, {after:,} now.")


@contextmanager
def _without_on_demand_server(home: Path) -> Iterator[None]:
    """A server that was started on demand makes way, and agents start no other meanwhile."""
    from doxa.store.ownership import Ownership
    from doxa.store.settings import outside_neo4j

    if outside_neo4j() or not (home / "run").is_dir():
        yield
        return
    ownership = Ownership(home)
    with ownership.request_handover():
        if (owner := ownership.owner()) and owner.on_demand:
            tell("Waiting for the Doxa that was started on demand to stop.")
            while ownership.owned() and ownership.owner() in (None, owner):
                time.sleep(0.1)
        yield
