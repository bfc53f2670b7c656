"""`doxa end`, `doxa retract`, `doxa correct` and `doxa revert`: changing your mind."""

import json
from pathlib import Path
from typing import Any

import click

from doxa.cli.common import (
    mutation,
    server,
    write_options,
)
from doxa.cli.output import COMMIT, print_commit
from doxa.core.errors import bad_input

_COMMON_TYPES = {"space": "String!", "reason": "String", "dryRun": "Boolean!"}


def _commit(query: str, dry_run: bool, as_json: bool, home: Path | None, **variables: Any) -> None:
    with server(home) as connection:
        print_commit(connection.ask(query, dryRun=dry_run, **variables), dry_run, as_json)


@click.command()
@click.argument("claim")
@click.option("--at", metavar="TIME", help="When it stopped being true. Default: now.")
@click.option("--source", metavar="NAME", help="Who says so.")
@write_options
def end(**options: Any) -> None:
    """Say that the claim with this id was true, and no longer is."""
    _commit(mutation("end", COMMIT, claim="ID!", at="Time", source="String", **_COMMON_TYPES), **options)


@click.command()
@click.argument("claim")
@write_options
def retract(**options: Any) -> None:
    """Say that the claim with this id was never true. Earlier revisions keep it."""
    _commit(mutation("retract", COMMIT, claim="ID!", **_COMMON_TYPES), **options)


@click.command()
@click.option("--revision", type=int, metavar="N", help="One commit.")
@click.option("--import-id", metavar="ID", help="All the commits of an import.")
@write_options
def revert(revision: int | None, import_id: str | None, **options: Any) -> None:
    """Undo a commit or an import, in a new commit."""
    if (revision is None) == (import_id is None):
        raise bad_input("Say what to revert: give either --revision or --import-id.")
    target = {"importId": import_id} if revision is None else {"revision": revision}
    _commit(mutation("revert", COMMIT, target="RevertTarget!", **_COMMON_TYPES), target=target, **options)


@click.command()
@click.argument("claim")
@click.option("--subject", metavar="NAME")
@click.option("--predicate", metavar="NAME")
@click.option("--object", metavar="NAME", help="An entity.")
@click.option(
    "--value", metavar="TEXT", help="A number, true, false or text. Put text that looks like those in quotes."
)
@click.option("--valid-from", "validFrom", metavar="TIME", help="Empty for none.")
@click.option("--valid-until", "validUntil", metavar="TIME", help="Empty for none.")
@click.option("--context", metavar="NAME", help="Empty for none.")
@write_options
def correct(
    claim: str, space: str, reason: str | None, dry_run: bool, as_json: bool, home: Path | None, **fields: str | None
) -> None:
    """Put these details of the claim with this id right. If only dates were wrong, it keeps its evidence."""
    changes: dict[str, object] = {name: text or None for name, text in fields.items() if text is not None}
    if not changes:
        raise bad_input("Nothing would change. Give a field to correct, such as --object or --valid-from.")
    if (value := fields["value"]) is not None:
        changes["value"] = _value(value)
    query = mutation("amend", COMMIT, claim="ID!", kind="AmendKind!", to="Amendment!", **_COMMON_TYPES)
    _commit(query, dry_run, as_json, home, claim=claim, kind="MISTAKEN", to=changes, space=space, reason=reason)


def _value(text: str) -> object:
    try:
        value = json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        return text
    return value if isinstance(value, str | int | float) else text
