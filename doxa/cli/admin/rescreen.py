"""`doxa rescreen`."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from doxa.cli.common import (
    server,
    write_options,
)
from doxa.cli.output import print_json, say

_COUNTS = ("screened", "flagged", "cleared", "redacted")
_RESCREEN = f"""mutation($space: String!, $after: String, $reason: String, $dry_run: Boolean!) {{
  rescreen(space: $space, after: $after, reason: $reason, dryRun: $dry_run) {{ {" ".join(_COUNTS)} next }} }}"""


@click.command()
@write_options
def rescreen(as_json: bool, home: Path | None, **options: Any) -> None:
    """Screen a space's stored text again, by this release's rules."""
    total = Counter(dict.fromkeys(_COUNTS, 0))
    with server(home) as connection:
        after = None
        while True:
            page = connection.ask(_RESCREEN, after=after, **options)
            total.update({name: page[name] for name in _COUNTS})
            if not (after := page["next"]):
                break
    if as_json:
        print_json({"dryRun": options["dry_run"], **total})
    else:
        counts = ", ".join(f"{count:,} {name}" for name, count in total.items())
        say(f"Dry run: {counts}." if options["dry_run"] else f"{counts}.")
