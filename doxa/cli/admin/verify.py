"""`doxa verify`."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from doxa.cli.admin.space import all_spaces
from doxa.cli.common import home_option, json_option, server, text_argument
from doxa.cli.output import print_json, say
from doxa.core.errors import Code, DoxaError, bad_input

_VERIFY = """query($space: String!, $head: SavedHead, $claims: Boolean!, $at: Int) {
  verify(space: $space, head: $head, claims: $claims, claimsAt: $at) {
    ok space revision hash items claims problemCount problems { fault revision id message } } }"""
_SHOWN = 10


@click.command()
@click.option("--space", "spaces", multiple=True, metavar="NAME", help="May be repeated. Default: all spaces.")
@click.option("--heads", metavar="FILE", help="Check against the heads in this file, which --json printed earlier.")
@click.option("--log-only", is_flag=True, help="Do not derive the claims again.")
@click.option("--revision", type=int, metavar="N", help="Derive the claims of this revision, not the latest.")
@json_option
@home_option
def verify(
    spaces: tuple[str, ...], heads: str | None, log_only: bool, revision: int | None, as_json: bool, home: Path | None
) -> None:
    """Check that no commit was altered, dropped or reordered, and that the claims follow from the statements."""
    saved = _saved_heads(heads) if heads else {}
    results = []
    with server(home) as connection:
        connection.remove_time_limit()
        present = [each["name"] for each in all_spaces(connection) if not each["unfinished"]]
        for name in spaces or sorted({*present, *saved}):
            try:
                found = connection.ask(_VERIFY, space=name, head=saved.get(name), claims=not log_only, at=revision)
            except DoxaError as error:
                if error.code is not Code.NOT_FOUND or name not in saved:
                    raise
                problem = {"fault": "DROPPED", "revision": 1, "id": None, "message": "The whole space is gone."}
                found = {"ok": False, "space": name, "problemCount": 1, "problems": [problem]}
            results.append(found)
            if not as_json:
                _print(found, name in saved)
    if as_json:
        print_json({"ok": all(each["ok"] for each in results), "spaces": results})
    elif not results:
        say("There are no spaces.")
    sys.exit(0 if all(each["ok"] for each in results) else 1)


def _saved_heads(name: str) -> dict[str, dict[str, Any]]:
    from doxa.core.charsets import decoded

    try:
        spaces = json.loads(text_argument(name) if name == "-" else decoded(Path(name).read_bytes()))["spaces"]
        return {
            each.get("space") or each["name"]: {"revision": each["revision"], "hash": each["hash"]}
            for each in spaces
            if each.get("hash")
        }
    except OSError as error:
        raise bad_input(f"Cannot read {name}: {error.strerror}. Check the path.") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise bad_input(
            f"{name} holds no heads. Save what `doxa verify --json` or `doxa space list --json` prints."
        ) from None


def _print(found: dict[str, Any], against_head: bool) -> None:
    if found["ok"]:
        claims = "" if found["claims"] is None else f", {found['claims']:,} claims"
        head = " It continues the saved head." if against_head else ""
        say(f"{found['space']}: intact. {found['revision']:,} commits, {found['items']:,} items{claims}.{head}")
        say(f"  head {found['hash']}")
        return
    say(f"{found['space']}: FAILED, first at commit {found['problems'][0]['revision']}.")
    for problem in found["problems"][:_SHOWN]:
        say(f"  {problem['fault']}: {problem['message']}")
    if found["problemCount"] > _SHOWN:
        say(f"  and {found['problemCount'] - _SHOWN:,} more")
