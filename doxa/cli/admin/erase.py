"""`doxa erase`."""

from pathlib import Path
from typing import Any

import click

from doxa.cli.common import dry_run_option, home_option, json_option, reason_option, server, space_option
from doxa.cli.output import print_json, say, tell

_COUNTS = "claims statements observations sentences entities sources edges remarks logEntries".split()
_ERASE = f"""mutation($space: String!, $target: EraseTarget!, $keep: Boolean!, $reason: String, $dry: Boolean!,
  $look: Boolean!) {{
  erase(space: $space, target: $target, keepObservations: $keep, reason: $reason, dryRun: $dry) {{
    revision recordedAt hash changedCount warnings
    erasure {{ {" ".join(_COUNTS)} examples erasedSentences {{ id text }}
      residue @include(if: $look) {{ totalCount nodes {{ place id field excerpt }} }} }}
  }} }}"""


@click.command()
@click.argument("kind", type=click.Choice(["observation", "claim", "entity", "source", "session", "phrase"]))
@click.argument("target")
@click.option("--keep-observations", "keep", is_flag=True, help="Leave observations and comments as they are.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@reason_option
@dry_run_option
@space_option
@json_option
@home_option
def erase(kind: str, target: str, yes: bool, dry_run: bool, as_json: bool, home: Path | None, **options: Any) -> None:
    """Delete TARGET from every revision, with all that was derived from it. This cannot be undone."""
    with server(home) as connection:
        connection.remove_time_limit()
        if not (yes or dry_run):
            preview = connection.ask(_ERASE, target={kind: target}, dry=True, look=False, **options)["erasure"]
            tell("\n".join([f"This erases {_counted(preview)}.", *_examples(preview)]))
            click.confirm("Erase for good?", abort=True, err=True)
        commit = connection.ask(_ERASE, target={kind: target}, dry=dry_run, look=True, **options)
    if as_json:
        print_json(commit)
        return
    erasure = commit["erasure"]
    say(f"{'Dry run: this would erase' if dry_run else 'Erased'} {_counted(erasure)}.")
    for line in _examples(erasure):
        say(line)
    say(f"Other claims that {'would change' if dry_run else 'changed'}: {commit['changedCount']:,}.")
    say(f"Texts that stay and may still tell of it: {erasure['residue']['totalCount']:,}.")
    for each in erasure["residue"]["nodes"]:
        say(f"  {each['place'].lower()} {each['id']}, {each['field']}: {each['excerpt'] or '(it was found there)'}")
    if not dry_run:
        say(f"Receipt: revision {commit['revision']} at {commit['recordedAt']}, hash {commit['hash']}")
        say("Neo4j's files keep it until `doxa compact`, and earlier backups keep it.")


def _examples(erasure: dict[str, Any]) -> list[str]:
    lines, sentences = [f"  {each}" for each in erasure["examples"]], erasure["erasedSentences"]
    if sentences:
        some = f"The first {len(sentences)} sentences" if len(sentences) < erasure["sentences"] else "Sentences"
        lines.append(f"{some} that become [erased]:")
    return lines + [f"  {each['id']}: {' '.join(each['text'].split())}" for each in sentences]


def _counted(erasure: dict[str, Any]) -> str:
    return (
        ", ".join(f"{name.replace('logE', 'log e')}: {erasure[name]:,}" for name in _COUNTS if erasure[name])
        or "nothing"
    )
