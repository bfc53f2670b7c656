"""`doxa end`, `doxa retract`, `doxa correct` and `doxa revert`: changing your mind."""

import json
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

import click

from doxa.cli.common import dry_run_option, home_option, json_option, mutation, reason_option, server, space_option
from doxa.cli.output import COMMIT, print_commit
from doxa.core.errors import bad_input, not_found, shown

_CLAIM = """query($space: String!, $id: ID!) { space(name: $space) { claim(id: $id) {
  subject { id } predicate object { id } value context negated validFrom validUntil
  evidence(first: 1000) { validUntil withdrawn } } } }"""
_COMMON = {"space": "String!", "reason": "String", "dryRun": "Boolean!"}


def _writing(command: Callable[..., None]) -> Callable[..., None]:
    options = (home_option, json_option, space_option, dry_run_option, reason_option)
    return reduce(lambda inner, option: option(inner), options, command)


def _commit(query: str, dry_run: bool, as_json: bool, home: Path | None, **variables: Any) -> None:
    with server(home) as connection:
        print_commit(connection.ask(query, dryRun=dry_run, **variables), dry_run, as_json)


@click.command()
@click.argument("claim")
@click.option("--at", metavar="TIME", help="When it stopped being true. Default: now.")
@click.option("--source", metavar="NAME", help="Who says so.")
@_writing
def end(**options: Any) -> None:
    """Say that the claim with this id was true, and no longer is."""
    _commit(mutation("end", COMMIT, claim="ID!", at="Time", source="String", **_COMMON), **options)


@click.command()
@click.argument("claim")
@_writing
def retract(**options: Any) -> None:
    """Say that the claim with this id was never true. Earlier revisions keep it."""
    _commit(mutation("retract", COMMIT, claim="ID!", **_COMMON), **options)


@click.command()
@click.option("--revision", type=int, metavar="N", help="One commit.")
@click.option("--import-id", metavar="ID", help="All the commits of an import.")
@_writing
def revert(revision: int | None, import_id: str | None, **options: Any) -> None:
    """Undo a commit or an import, in a new commit."""
    if (revision is None) == (import_id is None):
        raise bad_input("Say what to revert: give either --revision or --import-id.")
    target = {"importId": import_id} if revision is None else {"revision": revision}
    _commit(mutation("revert", COMMIT, target="RevertTarget!", **_COMMON), target=target, **options)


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
@_writing
def correct(
    claim: str, space: str, reason: str | None, dry_run: bool, as_json: bool, home: Path | None, **fields: str | None
) -> None:
    """Retract the claim with this id, and record it again with these fields changed."""
    changes: dict[str, object] = {name: text or None for name, text in fields.items() if text is not None}
    if not changes:
        raise bad_input("Nothing would change. Give a field to correct, such as --object or --valid-from.")
    if (value := fields["value"]) is not None:
        changes["value"] = _value(value)
    with server(home) as connection:
        if not (old := connection.ask(_CLAIM, space=space, id=claim)["claim"]):
            raise not_found(f"There is no claim {shown(claim)} in the space {shown(space)}. Check both.")
        replacement = _as_said(old) | (
            dict.fromkeys(("object", "value")) if changes.keys() & {"object", "value"} else {}
        )
        query = mutation("correct", COMMIT, claim="ID!", replacement="ClaimInput!", **_COMMON)
        given = {"claim": claim, "replacement": replacement | changes, "space": space, "reason": reason}
        print_commit(connection.ask(query, dryRun=dry_run, **given), dry_run, as_json)


def _as_said(claim: dict[str, Any]) -> dict[str, object]:
    """Entities go by id, since others may share a name. An end that only follows from a rival is left open."""
    stated = any(each["validUntil"] == claim["validUntil"] and not each["withdrawn"] for each in claim["evidence"])
    return {
        **{name: claim[name] for name in ("predicate", "value", "context", "negated", "validFrom")},
        "subject": claim["subject"]["id"],
        "object": claim["object"] and claim["object"]["id"],
        "validUntil": claim["validUntil"] if stated else None,
    }


def _value(text: str) -> object:
    try:
        value = json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        return text
    return value if isinstance(value, str | int | float) else text
