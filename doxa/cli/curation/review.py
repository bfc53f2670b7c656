"""`doxa review`: the queue, and decisions on it."""

from pathlib import Path
from typing import Any

import click

from doxa.cli.common import (
    mutation,
    server,
    write_options,
)
from doxa.cli.output import COMMIT, print_commit, print_json, say

_QUEUE = """query($space: String!, $kinds: [ReviewKind!], $first: Int!, $skip: Int!) { space(name: $space) {
  reviewQueue(kinds: $kinds, first: $first, skip: $skip) {
    totalCount deferredCount items { id kind summary reason onAccept onReject claims { id } }
  } } }"""
_KINDS = ("change", "quarantine", "rebuttal", "conflict", "unsure", "dismissed")


@click.command()
@click.argument("decision", required=False, type=click.Choice(["list", "accept", "reject"]))
@click.argument("items", nargs=-1)
@click.option(
    "--kind", "kinds", multiple=True, type=click.Choice(_KINDS, case_sensitive=False), help="List only these."
)
@click.option("--first", default=20, show_default=True, metavar="N", help="The most items to list.")
@click.option("--skip", default=0, metavar="N", help="Start after this many.")
@write_options
def review(decision: str | None, items: tuple[str, ...], home: Path | None, **options: Any) -> None:
    """List what waits for review, or accept or reject the ITEMS with these ids, each in a commit of its own."""
    if (decision in ("accept", "reject")) != bool(items):
        raise click.UsageError("Give accept or reject with the ids of items, or neither to list them.")
    with server(home) as connection:
        for item in items:
            query = mutation(str(decision), COMMIT, space="String!", item="ID!", reason="String", dryRun="Boolean!")
            given = {"space": options["space"], "reason": options["reason"], "dryRun": options["dry_run"]}
            print_commit(connection.ask(query, item=item, **given), options["dry_run"], options["as_json"])
        if not items:
            given = {name: options[name] for name in ("space", "first", "skip")}
            queue = connection.ask(_QUEUE, kinds=[each.upper() for each in options["kinds"]] or None, **given)
            _print_queue(queue["reviewQueue"], options["as_json"])


def _print_queue(queue: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(queue)
        return
    for item in queue["items"]:
        say(f"{item['id']}  {item['kind']}")
        for line in (item["summary"], item["reason"], f"accept: {item['onAccept']}", f"reject: {item['onReject']}"):
            say(f"  {line}")
        say("")
    count = queue["totalCount"]
    say(f"{len(queue['items']):,} of {count:,} shown." if count else "Nothing waits for review.")
    if deferred := queue["deferredCount"]:
        say(f"Suggestions that are less pressing: {deferred:,}. `--kind change` lists them.")
