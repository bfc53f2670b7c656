"""What the commands share."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from doxa.cli.output import tell
from doxa.core.charsets import decoded
from doxa.core.errors import DoxaError

if TYPE_CHECKING:
    from doxa.home.connection import ServerConnection

home_option = click.option(
    "--home",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The data folder. Default: DOXA_HOME, else your user's.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="That of the file, such as windows-1250. Default: what its bytes show."
)
reason_option = click.option("--reason", metavar="TEXT", help="Why, for the log.")
space_option = click.option("--space", default="default", show_default=True, metavar="NAME", help="The space to use.")

Command = Callable[..., None]


def space_options(command: Command) -> Command:
    """--space, --json and --home, for a command that works in one space."""
    return space_option(json_option(home_option(command)))


def write_options(command: Command) -> Command:
    """--reason and --dry-run as well, for a command that makes a commit."""
    return reason_option(dry_run_option(space_options(command)))


def server(home: Path | None) -> AbstractContextManager["ServerConnection"]:
    from doxa.home.server_discovery import connect
    from doxa.store.settings import home_folder

    return connect(home_folder(home), tell)


def text_argument(text: str) -> str:
    """`-` stands for standard input."""
    if text != "-":
        return text
    try:
        return decoded(sys.stdin.buffer.read())
    except DoxaError as error:
        raise error.within("Standard input") from None


def mutation(field: str, selection: str, **types: str) -> str:
    """With a variable of each of these types, for the argument of its name."""
    declared = ", ".join(f"${name}: {type}" for name, type in types.items())
    passed = ", ".join(f"{name}: ${name}" for name in types)
    return f"mutation({declared}) {{ {field}({passed}) {{ {selection} }} }}"
