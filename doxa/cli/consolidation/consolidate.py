"""`doxa consolidate` and `doxa runs`."""

import sys
from pathlib import Path
from typing import Any

import click

from doxa.cli.common import (
    dry_run_option,
    server,
    space_options,
    write_options,
)
from doxa.cli.output import COMMIT, print_commit, print_json, print_table, say
from doxa.core.errors import not_found, shown

_RUN = """id state trigger queuedAt finishedAt attempts watermark revision more gate { recalls before after }
  steps { step read applied queued held dropped notes }"""
_RUN_WITH_REPORT = f"{_RUN} report(examples: $examples) items {{ step fate why summary about }}"
_CONSOLIDATE = f"""mutation($space: String!, $steps: [ConsolidationStep!], $at: Time, $wait: Boolean!,
  $dry_run: Boolean!, $examples: Int!) {{
  consolidate(space: $space, steps: $steps, at: $at, wait: $wait, dryRun: $dry_run) {{ {_RUN_WITH_REPORT} }} }}"""
_LIST = f"query($space: String!, $first: Int!) {{ space(name: $space) {{ runs(first: $first) {{ {_RUN} }} }} }}"
_ONE = f"""query($space: String!, $id: ID!, $examples: Int!) {{
  space(name: $space) {{ run(id: $id) {{ {_RUN_WITH_REPORT} }} }} }}"""
_ROLL_BACK = f"""mutation($space: String!, $id: ID!, $reason: String, $dry_run: Boolean!) {{
  rollBackRun(space: $space, run: $id, reason: $reason, dryRun: $dry_run) {{ {COMMIT} }} }}"""

_examples_option = click.option(
    "--examples", type=click.IntRange(0, 50), default=5, show_default=True, help="The items to show of each step."
)


@click.command()
@click.option("--step", "names", multiple=True, metavar="NAME", help="Run this step, or `all`. May be repeated.")
@click.option("--at", metavar="TIME", help="Memories and disputes are as old as they will be then.")
@click.option("--wait/--no-wait", default=True, help="With --no-wait it is only queued, for a worker.")
@_examples_option
@dry_run_option
@space_options
def consolidate(names: tuple[str, ...], as_json: bool, home: Path | None, **options: Any) -> None:
    """Summarise what is new, keep belief up to date, and propose what is doubtful for review.

    The step `compact` summarises related observations; `doxa compact` is another thing, and rewrites Neo4j's files.
    """
    from doxa.core.proposals import Step

    asked = [name for each in names for name in each.upper().replace(",", " ").split()]
    if unknown := [each for each in asked if each not in (*Step.__members__, "ALL")]:
        raise click.UsageError(
            f"There is no step {shown(unknown[0])}. Give {', '.join(Step.__members__).lower()} or all."
        )
    steps = list(Step.__members__) if "ALL" in asked else asked
    done: list[dict[str, Any]] = []
    with server(home) as connection:
        while not done or (done[-1]["more"] and not options["dry_run"]):
            done.append(connection.ask(_CONSOLIDATE, steps=steps or None, **options))
            if not as_json:
                _print(done[-1], options["space"])
    if as_json:
        print_json({"runs": done})
    sys.exit(done[-1]["state"] == "FAILED")


def _print(run: dict[str, Any], space: str) -> None:
    if run["state"] == "DRY_RUN":
        say(f"A dry run at revision {run['watermark']}. Nothing was changed.")
    else:
        outcome = f"Run {run['id']} is {run['state'].lower().replace('_', ' ')}"
        if run["revision"]:
            outcome += f", as revision {run['revision']}"
        elif run["finishedAt"]:
            outcome += ", with no commit"
        say(f"{outcome}.")
    for line in run["report"].splitlines():
        say(line)
    if run["state"] in ("DONE", "HELD") and any(each["queued"] or each["held"] for each in run["steps"]):
        say(f"`doxa review` lists what waits in the space {space}.")


@click.group(invoke_without_command=True)
@click.option("--first", type=click.IntRange(1, 1000), default=20, show_default=True, help="How many.")
@space_options
@click.pass_context
def runs(context: click.Context, first: int, space: str, as_json: bool, home: Path | None) -> None:
    """List the runs of consolidation, newest first; show one, or roll it back."""
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"space": space, "as_json": as_json, "home": home}}
        return
    with server(home) as connection:
        found = connection.ask(_LIST, space=space, first=first)["runs"]
    if as_json:
        print_json({"runs": found})
        return
    rows = [
        [each["id"], f"{each['queuedAt'][:19]}Z", each["trigger"], each["state"], each["revision"]]
        + [sum(step[fate] for step in each["steps"]) for fate in ("applied", "queued", "held")]
        for each in found
    ]
    print_table(("run", "queued", "trigger", "state", "revision", "applied", "for review", "held"), rows)


@runs.command()
@click.argument("id")
@_examples_option
@space_options
def show(as_json: bool, home: Path | None, **options: Any) -> None:
    """Print a run's report."""
    with server(home) as connection:
        if not (run := connection.ask(_ONE, **options)["run"]):
            raise not_found(f"There is no run {shown(options['id'])} in that space. `doxa runs` lists them.")
    if as_json:
        print_json(run)
    else:
        _print(run, options["space"])


@runs.command()
@click.argument("id")
@write_options
def rollback(as_json: bool, home: Path | None, **options: Any) -> None:
    """Undo a run, as a new commit."""
    with server(home) as connection:
        print_commit(connection.ask(_ROLL_BACK, **options), options["dry_run"], as_json)
