"""`doxa trust`: list sources, rate one, or learn from their agreement."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from doxa.cli.common import (
    server,
    write_options,
)
from doxa.cli.output import COMMIT, print_commit, print_json, print_table
from doxa.core import limits
from doxa.core.errors import bad_input, not_found, shown

if TYPE_CHECKING:
    from doxa.home.connection import ServerConnection

_COLUMNS = ("name", "trust", "assignedTrust", "learnedTrust", "untrusted")
_FIELDS = " ".join(_COLUMNS)
_ALL = f"""query($space: String!, $skip: Int!, $first: Int!) {{
  space(name: $space) {{ sources(first: $first, skip: $skip) {{ {_FIELDS} }} }} }}"""
_ONE = f"query($space: String!, $name: String!) {{ space(name: $space) {{ source(name: $name) {{ {_FIELDS} }} }} }}"
_SET = f"""mutation(
  $space: String!, $reason: String, $dry_run: Boolean!, $source: String!, $level: Float, $untrusted: Boolean,
  $reset: Boolean!
) {{ setTrust(
  space: $space, reason: $reason, dryRun: $dry_run, source: $source, trust: $level, untrusted: $untrusted, reset: $reset
) {{ {COMMIT} }} }}"""
_LEARN = f"""mutation($space: String!, $reason: String, $dry_run: Boolean!) {{
  learnTrust(space: $space, reason: $reason, dryRun: $dry_run) {{ {COMMIT} }} }}"""


@click.command()
@click.argument("source", required=False)
@click.option("--set", "level", type=float, metavar="0..1", help="The trust in SOURCE.")
@click.option("--untrusted/--trusted", default=None, help="Whether what SOURCE says from now on is quarantined.")
@click.option("--reset", is_flag=True, help="Forget what was set or learned about SOURCE.")
@click.option("--learn", is_flag=True, help="Estimate the trust in every source from how they agree.")
@write_options
def trust(source: str | None, learn: bool, as_json: bool, home: Path | None, **options: Any) -> None:
    """Show the trust in SOURCE or in all sources, or change it."""
    rating = {name: options.pop(name) for name in ("level", "untrusted", "reset")}
    changes_rating = rating["reset"] or rating["level"] is not None or rating["untrusted"] is not None
    if (changes_rating and source is None) or (learn and source is not None):
        raise click.UsageError("--set, --untrusted, --trusted and --reset need a SOURCE, and --learn takes none.")
    if rating["level"] is not None and not 0 <= rating["level"] <= 1:
        raise bad_input(f"--set is {rating['level']}. Give a number from 0 to 1.")
    with server(home) as connection:
        if changes_rating:
            print_commit(connection.ask(_SET, source=source, **rating, **options), options["dry_run"], as_json)
        elif learn:
            print_commit(connection.ask(_LEARN, **options), options["dry_run"], as_json)
        else:
            _print_sources(_sources(connection, options["space"], source), as_json)


def _sources(connection: "ServerConnection", space: str, name: str | None) -> list[dict[str, Any]]:
    """The one of this name, or else all."""
    if name is not None:
        if not (source := connection.ask(_ONE, space=space, name=name)["source"]):
            raise not_found(f"There is no source {shown(name)} in space {shown(space)}. `doxa trust` lists them.")
        return [source]
    found: list[dict[str, Any]] = []
    while page := connection.ask(_ALL, space=space, skip=len(found), first=limits.PAGE_SIZE)["sources"]:
        found += page
    return found


def _print_sources(found: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        print_json({"sources": found})
        return
    print_table(
        ("source", "trust", "set", "learned", "untrusted"), [[each[name] for name in _COLUMNS] for each in found]
    )
