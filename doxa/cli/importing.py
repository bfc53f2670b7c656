"""`doxa import`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from doxa.cli.common import home_option, json_option, server, space_option
from doxa.cli.output import plain, print_error, print_json, say, tell
from doxa.core.errors import DoxaError

if TYPE_CHECKING:
    from doxa.client.connection import Connection
    from doxa.client.importer import Report, Rows
    from doxa.ingest.textfile import TextFile

_LOGGED_EVERY_ROWS = 10_000


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@space_option
@click.option("--encoding", metavar="NAME", help="For files that are not UTF-8, UTF-16 or Windows-1252.")
@click.option("--ignore-column", "ignored", multiple=True, metavar="NAME", help="Skip this column. May be repeated.")
@json_option
@home_option
def import_files(
    files: Sequence[Path], space: str, encoding: str | None, ignored: Sequence[str], as_json: bool, home: Path | None
) -> None:
    """Import claims from CSV or JSON Lines. Safe to run twice, and to run again after an interruption.

    The columns are subject, predicate, object or value, and optionally valid_from, valid_until, context,
    source, epistemic_type, confidence, quote and key. The exit status is 1 if any row did not go in.
    """
    from doxa.core.text import check_space

    check_space(space)
    opened = [_open(path, encoding, ignored) for path in files]
    reports = []
    with server(home) as connection:
        for file, rows in opened:
            reports.append(report := _import(connection, space, file, rows))
            if not as_json:
                _print(report, space)
            if report.error:
                print_error(report.error.within(report.file))
                tell("The rows counted so far are in. Import the file again to go on from there.")
                break
    if as_json:
        print_json({"space": space, "files": [_as_json(each) for each in reports]}, compact=True)
    sys.exit(1 if any(each.refused or each.error for each in reports) else 0)


def _open(path: Path, encoding: str | None, ignored: Sequence[str]) -> tuple["TextFile", "Rows"]:
    """Reads as far as the first row, so that a file that cannot be read stops the command before any is imported."""
    from doxa.ingest.readers import read_rows
    from doxa.ingest.textfile import open_text

    try:
        file = open_text(path, encoding)
        next(read_rows(file, ignored), None)
        return file, read_rows(file, ignored)
    except DoxaError as error:
        raise error.within(str(path)) from None


def _import(connection: "Connection", space: str, file: "TextFile", rows: "Rows") -> "Report":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    from doxa.client.importer import import_rows

    console, name = Console(stderr=True), plain(file.path.name)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task, logged = bar.add_task(name, total=file.size), 0

        def progress(report: "Report") -> None:
            nonlocal logged
            bar.update(task, completed=file.position, description=f"{name}: {report.rows:,} rows")
            if not console.is_terminal and report.rows - logged >= _LOGGED_EVERY_ROWS:
                logged = report.rows
                tell(f"{name}: {report.rows:,} rows so far")

        return import_rows(connection, space, file, rows, progress)


def _print(report: "Report", space: str) -> None:
    for refusal in report.refused:
        say(f"{report.file}, line {refusal.line}: [{refusal.code}] {refusal.message}")
    for warning in report.warnings:
        tell(f"warning: {warning}")
    stored = f" This is import {report.import_id} of the space {space}, up to revision {report.revision}."
    say(
        f"{report.file}: {report.rows:,} rows: {report.added:,} added, {report.known:,} already known, "
        f"{len(report.refused):,} refused.{stored if report.import_id else ''}"
    )


def _as_json(report: "Report") -> dict[str, object]:
    return {
        "file": report.file,
        "rows": report.rows,
        "added": report.added,
        "known": report.known,
        "refused": [each._asdict() for each in report.refused],
        "warnings": list(report.warnings),
        "importId": report.import_id,
        "revision": report.revision,
        "error": report.error and report.error.formatted(),
    }
