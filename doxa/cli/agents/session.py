"""`doxa session`: list and close sessions."""

from pathlib import Path

import click

from doxa.cli.common import home_option, json_option, server, space_option, space_options
from doxa.cli.output import print_json, print_table, say, tell
from doxa.core import limits

_LIST = """
query($space: String!, $first: Int!, $skip: Int!) {
  space(name: $space) { sessions(first: $first, skip: $skip) { name observationCount startedAt lastObservedAt closed } }
}"""
_CLOSE = """
mutation($space: String!, $session: String!) { closeSession(space: $space, session: $session) { revision warnings } }"""


@click.group()
def session() -> None:
    """List and close sessions."""


@session.command("list")
@space_option
@click.option("--first", type=click.IntRange(1, limits.PAGE_SIZE), default=100, show_default=True, help="How many.")
@click.option("--skip", type=click.IntRange(0, 2**31 - 1), default=0, help="Leave out this many of the latest.")
@json_option
@home_option
def list_sessions(space: str, first: int, skip: int, as_json: bool, home: Path | None) -> None:
    """List a space's sessions, latest first."""
    with server(home) as connection:
        found = connection.ask(_LIST, space=space, first=first, skip=skip)["sessions"]
    if as_json:
        print_json({"sessions": found})
        return
    rows = [
        [
            each["name"],
            each["observationCount"],
            *(f"{each[time][:19]}Z" for time in ("startedAt", "lastObservedAt")),
            "closed" if each["closed"] else "open",
        ]
        for each in found
    ]
    print_table(("session", "observations", "started", "last", "state"), rows)
    if len(found) == first:
        tell(f"There may be more: give --skip {skip + first}.")


@session.command()
@click.argument("name")
@space_options
def close(name: str, space: str, as_json: bool, home: Path | None) -> None:
    """Mark a session as over. A later turn opens it again."""
    with server(home) as connection:
        commit = connection.ask(_CLOSE, space=space, session=name)
    if as_json:
        print_json(commit)
    else:
        say(f"The session {name} is closed, at revision {commit['revision']}.")
