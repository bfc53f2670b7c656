"""`doxa memory`: pin, unpin, archive and restore, and the log of such moves."""

from pathlib import Path
from typing import Any

import click

from doxa.cli.common import (
    mutation,
    server,
    space_options,
    write_options,
)
from doxa.cli.output import COMMIT, print_commit, print_json, print_table
from doxa.core import limits

_COLUMNS = ("memory", "tier", "pinned", "why", "author", "revision", "standing")
_MOVES = f"""query($space: String!, $id: ID, $first: Int!) {{
  space(name: $space) {{ moves(about: $id, first: $first) {{ {" ".join(_COLUMNS)} recordedAt }} }} }}"""
_HELP = {
    "pin": "Keep these claims or observations from fading, with a claim's evidence.",
    "unpin": "Let them fade again.",
    "archive": "Take them out of recalls about now. Every other read still gives them.",
    "restore": """Bring them back into recall, with a claim's evidence.

    This is the `restore` mutation, for what has faded or been archived; `doxa restore` loads spaces from a backup.
    """,
}


@click.group()
def memory() -> None:
    """Pin, unpin, archive and restore claims and observations."""


def _add_move_command(name: str) -> None:
    query = mutation(name, COMMIT, space="String!", ids="[ID!]!", reason="String", dryRun="Boolean!")

    @memory.command(name, help=_HELP[name])
    @click.argument("ids", nargs=-1, required=True)
    @write_options
    def move(dry_run: bool, as_json: bool, home: Path | None, **options: Any) -> None:
        with server(home) as connection:
            print_commit(connection.ask(query, dryRun=dry_run, **options), dry_run, as_json)


for _name in _HELP:
    _add_move_command(_name)


@memory.command()
@click.argument("id", required=False)
@click.option("--first", type=click.IntRange(1, limits.PAGE_SIZE), default=50, show_default=True, help="How many.")
@space_options
def moves(as_json: bool, home: Path | None, **options: Any) -> None:
    """List the moves between tiers, newest first: of the memory with this ID, or of all."""
    with server(home) as connection:
        found = connection.ask(_MOVES, **options)["moves"]
    if as_json:
        print_json({"moves": found})
    else:
        print_table(_COLUMNS, [[each[name] for name in _COLUMNS] for each in found])
