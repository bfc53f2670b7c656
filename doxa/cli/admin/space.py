"""`doxa space`: list, create and drop spaces."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from doxa.cli.common import home_option, json_option, server
from doxa.cli.output import print_json, print_table, say
from doxa.core import limits

if TYPE_CHECKING:
    from doxa.home.connection import ServerConnection

_FIELDS = "name revision recordedAt hash unfinished"
_LIST = f"query($first: Int!, $skip: Int!) {{ spaces(first: $first, skip: $skip) {{ {_FIELDS} }} }}"
_DROP = f"mutation($name: String!, $dry: Boolean!) {{ dropSpace(space: $name, dryRun: $dry) {{ {_FIELDS} }} }}"


def all_spaces(connection: "ServerConnection") -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    while page := connection.ask(_LIST, first=limits.PAGE_SIZE, skip=len(found)):
        found += page
    return found


@click.group()
def space() -> None:
    """List, create and drop spaces."""


@space.command("list")
@json_option
@home_option
def list_spaces(as_json: bool, home: Path | None) -> None:
    """List the spaces that your key is for."""
    with server(home) as connection:
        found = all_spaces(connection)
    if as_json:
        print_json({"spaces": found})
        return
    rows = [
        [each["name"], each["revision"], f"being {each['unfinished']}" if each["unfinished"] else each["recordedAt"]]
        for each in found
    ]
    print_table(("space", "revision", "last commit"), rows)


@space.command()
@click.argument("name")
@json_option
@home_option
def create(name: str, as_json: bool, home: Path | None) -> None:
    """Make an empty space."""
    with server(home) as connection:
        commit = connection.ask("mutation($name: String!) { createSpace(space: $name) { revision hash } }", name=name)
    if as_json:
        print_json(commit)
    else:
        say(f"Made the space {name}.")


@space.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask.")
@json_option
@home_option
def drop(name: str, yes: bool, as_json: bool, home: Path | None) -> None:
    """Delete a space with all its history, for good."""
    with server(home) as connection:
        if not yes:
            commits = connection.ask(_DROP, name=name, dry=True)["revision"]
            click.confirm(f"Delete this space and its {commits:,} commits for good?", abort=True, err=True)
        connection.remove_time_limit()
        dropped = connection.ask(_DROP, name=name, dry=False)
    if as_json:
        print_json(dropped)
    else:
        say(f"Dropped the space {name}, at revision {dropped['revision']}.")
