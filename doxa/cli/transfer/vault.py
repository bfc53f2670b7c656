"""`doxa vault`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from doxa.cli.common import dry_run_option, server, space_options
from doxa.cli.output import print_json, say, warn
from doxa.core.unprintable import spell_out

if TYPE_CHECKING:
    from doxa.export.vault.sync import Report

_LISTED = 10


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--at", metavar="TIME", help="Count as current the claims that hold at this valid time. Default: now.")
@click.option("--revision", type=int, metavar="N", help="As known at this revision.")
@click.option("--known-at", metavar="TIME", help="As known at this system time.")
@dry_run_option
@space_options
def vault(
    folder: str,
    at: str | None,
    revision: int | None,
    known_at: str | None,
    dry_run: bool,
    space: str,
    as_json: bool,
    home: Path | None,
) -> None:
    """Write a space to DIR as Markdown notes for Obsidian. Your own files, and notes that you edit, are left alone."""
    from doxa.export.vault.contents_query import pin
    from doxa.export.vault.sync import export

    if not folder:
        raise click.UsageError("DIR is empty. Name a folder, or give . for this one.")
    if Path(folder).is_file():
        raise click.UsageError(f"{spell_out(folder)} is a file. Name a folder, which need not exist yet.")
    with server(home) as connection:
        snapshot = pin(connection, space, at, revision, known_at)
        report = export(connection, snapshot, Path(folder), dry_run)
    if as_json:
        fields = report._asdict() | {"kept": [each._asdict() for each in report.kept]}
        fields["reviewItems"] = fields.pop("review_items")
        print_json({"space": snapshot.space, "revision": snapshot.revision, "dryRun": dry_run, **fields})
    else:
        _print(report, f"{snapshot.space} at revision {snapshot.revision}, in {folder}", dry_run)


def _print(report: "Report", what: str, dry_run: bool) -> None:
    changes = {"created": report.created, "updated": report.updated, "removed": report.removed}
    heading, tense = ("Dry run. ", "to be ") if dry_run else ("", "")
    counts = ", ".join(f"{len(paths):,} {tense}{verb}" for verb, paths in changes.items())
    say(f"{heading}The notes of {what}: {counts}, {report.unchanged:,} unchanged.")
    for verb, paths in changes.items():
        if len(paths) <= _LISTED:
            for path in paths:
                say(f"  {tense}{verb}: {path}")
    warn(*(spell_out(f"Left {each.path} alone. {each.message}") for each in report.kept))
