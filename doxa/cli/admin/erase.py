"""`doxa erase`."""

from pathlib import Path
from typing import Any

import click

from doxa.cli.common import (
    server,
    write_options,
)
from doxa.cli.output import print_json, say, tell

_COUNTS = "claims statements observations sentences entities sources edges remarks logEntries".split()
_LABELS = {"logEntries": "log entries"}
_ERASE = f"""mutation($space: String!, $target: EraseTarget!, $keep: Boolean!, $reason: String, $dry: Boolean!,
  $residue: Boolean!) {{
  erase(space: $space, target: $target, keepObservations: $keep, reason: $reason, dryRun: $dry) {{
    revision recordedAt hash changedCount warnings
    erasure {{ {" ".join(_COUNTS)} examples erasedSentences {{ id text }}
      residue @include(if: $residue) {{ totalCount nodes {{ place id field excerpt }} }} }}
  }} }}"""


@click.command()
@click.argument("kind", type=click.Choice(["observation", "claim", "entity", "source", "session", "phrase"]))
@click.argument("target")
@click.option("--keep-observations", "keep", is_flag=True, help="Leave observations and comments as they are.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@write_options
def erase(kind: str, target: str, yes: bool, dry_run: bool, as_json: bool, home: Path | None, **options: Any) -> None:
    """Delete TARGET from every revision, with all that was derived from it. This cannot be undone."""
    with server(home) as connection:
        connection.remove_time_limit()
        if not (yes or dry_run):
            preview = connection.ask(_ERASE, target={kind: target}, dry=True, residue=False, **options)["erasure"]
            tell("\n".join([f"This erases {_counts(preview)}.", *_examples(preview)]))
            click.confirm("Erase for good?", abort=True, err=True)
        commit = connection.ask(_ERASE, target={kind: target}, dry=dry_run, residue=True, **options)
    if as_json:
        print_json(commit)
        return
    erasure = commit["erasure"]
    say(f"{'Dry run: this would erase' if dry_run else 'Erased'} {_counts(erasure)}.")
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


def _counts(erasure: dict[str, Any]) -> str:
    counts = [f"{_LABELS.get(name, name)}: {erasure[name]:,}" for name in _COUNTS if erasure[name]]
    return ", ".join(counts) or "nothing"
