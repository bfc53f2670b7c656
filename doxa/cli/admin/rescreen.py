"""`doxa rescreen`."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from doxa.cli.common import dry_run_option, home_option, json_option, reason_option, server, space_option
from doxa.cli.output import print_json, say

_TALLY = ("screened", "flagged", "cleared", "redacted")
_RESCREEN = f"""mutation($space: String!, $after: String, $reason: String, $dry_run: Boolean!) {{
  rescreen(space: $space, after: $after, reason: $reason, dryRun: $dry_run) {{ {" ".join(_TALLY)} next }} }}"""


@click.command()
@reason_option
@dry_run_option
@space_option
@json_option
@home_option
def rescreen(as_json: bool, home: Path | None, **options: Any) -> None:
    """Screen a space's stored text again, by this release's rules."""
    total = Counter(dict.fromkeys(_TALLY, 0))
    with server(home) as connection:
        after = None
        while True:
            page = connection.ask(_RESCREEN, after=after, **options)
            total.update({name: page[name] for name in _TALLY})
            if not (after := page["next"]):
                break
    if as_json:
        print_json({"dryRun": options["dry_run"], **total})
    else:
        say("Dry run: " * options["dry_run"] + ", ".join(f"{count:,} {name}" for name, count in total.items()) + ".")
