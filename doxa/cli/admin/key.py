"""`doxa key`: make, list, rotate and revoke API keys."""

from pathlib import Path
from typing import Any

import click

from doxa.cli.common import home_option, json_option, server
from doxa.cli.output import print_json, print_table, say, tell

_KEY = "id name scope spaces sources maxTrust requestsPerMinute createdAt expiresAt revokedAt usable"
_CREATE = f"""mutation(
  $name: String!, $scope: Scope!, $spaces: [String!], $sources: [String!], $max_trust: Float, $rate: Int, $expires: Time
) {{ createKey(
  name: $name, scope: $scope, spaces: $spaces, sources: $sources, maxTrust: $max_trust, requestsPerMinute: $rate,
  expiresAt: $expires
) {{ secret key {{ {_KEY} }} }} }}"""
_ROTATE = f"""mutation($name: String!, $grace: String, $expires: Time) {{
  rotateKey(key: $name, grace: $grace, expiresAt: $expires) {{ secret key {{ {_KEY} }} }} }}"""
_REVOKE = f"mutation($name: String!) {{ revokeKey(key: $name) {{ {_KEY} }} }}"
_LOG_COLUMNS = ("at", "action", "author", "subject", "detail")
_LOG = f"query($first: Int!) {{ auditLog(first: $first) {{ {' '.join(_LOG_COLUMNS)} }} }}"
_expires_option = click.option("--expires", metavar="TIME", help="When it stops working, such as 2027-06-30.")


@click.group()
def key() -> None:
    """Manage API keys. From the first one on, every request needs a key."""


@key.command()
@click.argument("name")
@click.option("--scope", required=True, type=click.Choice(["read", "write", "review", "admin"], case_sensitive=False))
@click.option("--space", "spaces", multiple=True, metavar="NAME", help="May be repeated. Default: all spaces.")
@click.option("--source", "sources", multiple=True, metavar="NAME", help="One that it may speak as. May be repeated.")
@click.option("--max-trust", type=float, metavar="0..1", help="It may speak as any source trusted no more than this.")
@click.option("--requests-per-minute", "rate", type=int, metavar="N", help="Its rate limit.")
@_expires_option
@json_option
@home_option
def create(scope: str, spaces: tuple[str, ...], as_json: bool, home: Path | None, **options: Any) -> None:
    """Make a key, and print its secret."""
    with server(home) as connection:
        _print_issued(connection.ask(_CREATE, scope=scope.upper(), spaces=spaces or None, **options), as_json)


@key.command()
@click.argument("name")
@click.option(
    "--grace", metavar="DURATION", help="How long the old secret works on, such as PT1H. Default: not at all."
)
@_expires_option
@json_option
@home_option
def rotate(as_json: bool, home: Path | None, **options: Any) -> None:
    """Give a key a new secret, and print it."""
    with server(home) as connection:
        _print_issued(connection.ask(_ROTATE, **options), as_json)


def _print_issued(issued: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(issued)
        return
    say(issued["secret"])
    tell(f"That is the secret of {issued['key']['name']}. It is shown this once. Give it to commands as DOXA_API_KEY.")


@key.command()
@click.argument("name")
@json_option
@home_option
def revoke(name: str, as_json: bool, home: Path | None) -> None:
    """End a key for good. What it wrote stays."""
    with server(home) as connection:
        revoked = connection.ask(_REVOKE, name=name)
    if as_json:
        print_json(revoked)
    else:
        say(f"{revoked['name']} ({revoked['id']}) no longer works.")


@key.command("list")
@json_option
@home_option
def list_keys(as_json: bool, home: Path | None) -> None:
    """List the keys, without their secrets."""
    with server(home) as connection:
        found = connection.ask(f"{{ keys {{ {_KEY} }} }}")
    if as_json:
        print_json({"keys": found})
        return
    print_table(("name", "id", "scope", "spaces", "expires", "state"), [_row(each) for each in found])


def _row(key: dict[str, Any]) -> list[object]:
    if key["usable"]:
        state = "works"
    elif key["revokedAt"]:
        state = "revoked"
    else:
        state = "expired"
    return [key["name"], key["id"], key["scope"], ", ".join(key["spaces"] or ["(all)"]), key["expiresAt"], state]


@key.command()
@click.option("--first", default=50, show_default=True, metavar="N", help="The most entries to list.")
@json_option
@home_option
def log(first: int, as_json: bool, home: Path | None) -> None:
    """List the changes of keys, and the drops, backups and restores of spaces, newest first."""
    with server(home) as connection:
        found = connection.ask(_LOG, first=first)
    if as_json:
        print_json({"auditLog": found})
    else:
        print_table(_LOG_COLUMNS, [[each[name] for name in _LOG_COLUMNS] for each in found])
