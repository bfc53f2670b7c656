"""`doxa import`."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from doxa.cli.common import dry_run_option, home_option, json_option, server, space_option
from doxa.cli.output import plain, print_error, print_json, print_table, say, tell
from doxa.core.errors import DoxaError, bad_input, shown

if TYPE_CHECKING:
    from doxa.client.connection import Connection
    from doxa.client.conversations import Handling
    from doxa.client.importer import Report
    from doxa.ingest.inputfile import InputFile, Reading

_LOGGED_EVERY_ROWS = 10_000
_PIPE = "stdin"
_FORMATS = ("claims", "messages", "chatgpt", "claude-code", "codex", "chat", "document", "git")
_FOR_TABLES = ("columns", "defaults", "ignored", "until_inclusive", "decimal", "sheet")
_UNFIT = {
    "claims": ("extract", "user", "session", "close"),
    "document": (*_FOR_TABLES, "date_order"),
    "git": (*_FOR_TABLES, "date_order", "user", "encoding"),
}
_SHOWN_CHARS = 100


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(allow_dash=True))
@space_option
@click.option("--format", type=click.Choice(_FORMATS), help="What the files hold. Default: what their content shows.")
@click.option(
    "--source", metavar="NAME", help="For rows that name none. Default: a turn's speaker, or the file's name."
)
@click.option("--untrusted", is_flag=True, help="Mark that source untrusted, so that its rows go to quarantine.")
@click.option("--user", metavar="NAME", help='Who the user of a conversation is, or the "I" of a document.')
@click.option("--session", metavar="NAME", help="Put the observations in this session.")
@click.option("--close", is_flag=True, help="Close the sessions afterwards.")
@click.option(
    "--extract",
    type=click.Choice(["rules", "model", "none"]),
    help="How claims are found in new observations. Default: rules for conversations, else none.",
)
@click.option("--column", "columns", multiple=True, metavar="FIELD=NAME", help="Read a field from this column.")
@click.option("--default", "defaults", multiple=True, metavar="FIELD=TEXT", help="For rows that leave a field empty.")
@click.option("--ignore-column", "ignored", multiple=True, metavar="NAME", help="Skip this column. May be repeated.")
@click.option("--until-inclusive", is_flag=True, help="An end takes in all of its year, month or day.")
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="Whether 03/04/2020 has its day or month first.")
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark, which settles 1,250.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook. Default: the one with a header.")
@click.option("--encoding", metavar="NAME", help="For files that are not UTF-8, UTF-16 or Windows-1252.")
@dry_run_option
@json_option
@home_option
def import_files(
    files: Sequence[str],
    space: str,
    format: str | None,
    encoding: str | None,
    dry_run: bool,
    as_json: bool,
    home: Path | None,
    **options: Any,
) -> None:
    """Import claims, conversations, documents or a git history. A FILE of - is standard input.

    Safe to run twice, after an interruption, and on a file that has grown.

    Conversations are {role, content} messages, ChatGPT exports, Claude Code and Codex transcripts, or chats written
    as text. They, Markdown, plain text and the commits of a repository are stored word for word, as observations.

    Claims come from CSV, TSV, xlsx, JSON, JSON Lines, RDF or an MCP memory.jsonl. The columns are subject,
    predicate, object or value, and optionally valid_from, valid_until, context, source, epistemic_type, confidence,
    quote, key, negated, subject_type, object_type, subject_key and object_key. RDF is Turtle, TriG, N-Triples,
    N-Quads, RDF/XML or JSON-LD; its IRIs are the keys. The exit status is 1 if any row did not go in.
    """
    from doxa.client.importer import vocabulary_of
    from doxa.core.text import check_space

    check_space(space)
    handling, reports = _handling(options, dry_run), []
    reading = _reading(**options)
    with ExitStack() as stack:
        opened = [_open(stack, name, format, encoding, reading) for name in files]
        _check_options(opened)
        connection = stack.enter_context(server(home))
        reading = replace(reading, vocabulary=vocabulary_of(connection, space))
        for file in opened:
            reports.append(report := _import(connection, space, file, reading, handling))
            if not as_json:
                _print(report, space, dry_run)
            if report.error:
                print_error(report.error.within(report.file))
                if not dry_run:
                    tell("The rows counted so far are in. Import the file again to go on from there.")
                break
    if as_json:
        print_json({"space": space, "dryRun": dry_run, "files": list(map(_as_json, reports))}, compact=True)
    sys.exit(1 if any(each.refused or each.error for each in reports) else 0)


def _handling(options: dict[str, Any], dry_run: bool) -> "Handling":
    """Takes its own out of the options."""
    from doxa.client.conversations import Handling
    from doxa.core.text import check_filled, check_name
    from doxa.ingest.conversations.observations import Voices
    from doxa.ingest.screen import check_own_id

    user, session, source = options.pop("user"), options.pop("session"), options["source"]
    voices = Voices(
        None if user is None else check_name("--user", user),
        None if source is None else check_name("--source", source),
        None if session is None else check_own_id("--session", check_filled("--session", session)),
    )
    return Handling(voices, options.pop("extract"), options.pop("close"), dry_run, options["untrusted"])


def _check_options(files: Sequence["InputFile"]) -> None:
    """An option must serve at least one of the files."""
    from doxa.ingest.conversations.turns import Transcript

    context = click.get_current_context()
    formats = [file.format.value if isinstance(file, Transcript) else "claims" for file in files]
    for option in context.command.params:
        if context.params.get(option.name or "") and all(
            option.name in _UNFIT.get(format, _FOR_TABLES) for format in formats
        ):
            raise bad_input(
                f"{files[0].name}: {option.opts[0]} does not apply to the format {formats[0]}. "
                "Leave it out, or give --format if the file holds something else."
            )
    if context.params["close"] and not context.params["session"] and set(formats) <= {"git", "claims"}:
        raise bad_input("--close has nothing to close, since a git history is in no session. Give it a --session.")


def _reading(columns: Sequence[str], defaults: Sequence[str], source: str | None, **options: Any) -> "Reading":
    from doxa.core.text import check_name
    from doxa.ingest.inputfile import Reading
    from doxa.ingest.rows import letters

    named = _by_field("--column", columns)
    if len(set(map(letters, named.values()))) < len(named):
        raise bad_input("--column gives one column to two fields. Keep one.")
    filled = _by_field(
        "--default", [*defaults, *([] if source is None else [f"source={check_name('--source', source)}"])]
    )
    if unfit := filled.keys() & {"value", "key"}:
        raise bad_input(f"--default cannot fill {min(unfit)}. Give it a column.")
    return Reading(columns=named, defaults=filled, **options)


def _by_field(option: str, pairs: Sequence[str]) -> dict[str, str]:
    from doxa.ingest.rows import FIELDS, field_named

    found: dict[str, str] = {}
    for pair in pairs:
        name, _, text = pair.partition("=")
        if not (field := field_named(name)) or not text.strip():
            raise bad_input(f"{option} {shown(pair)} is not a field, = and text. The fields are {', '.join(FIELDS)}.")
        if field in found:
            raise bad_input(f"{option} gives {field} twice. Keep one.")
        found[field] = text.strip()
    return found


def _open(stack: ExitStack, name: str, format: str | None, encoding: str | None, reading: "Reading") -> "InputFile":
    """Reads as far as the first row, so that a file that cannot be read stops the command before any is imported."""
    from doxa.ingest.conversations.formats import format_of, open_transcript
    from doxa.ingest.conversations.turns import Format
    from doxa.ingest.inputfile import spooled
    from doxa.ingest.readers import open_file, read_rows

    try:
        if name == "-" and sys.stdin is None:
            raise bad_input("It is closed. Pipe a file into the command.")
        if name == "-" or Path(name).is_fifo():
            if reading.untrusted and "source" not in reading.defaults:
                raise bad_input("--untrusted would mark all that ever comes from a pipe. Name its --source.")
            with click.open_file(name, "rb") as stream:
                path, called = stack.enter_context(spooled(stream)), _PIPE
        else:
            path, called = Path(name), None
        if (format := format or format_of(path, encoding, reading) or "claims") != "claims":
            transcript = open_transcript(path, Format(format), encoding, called)
            return replace(transcript, date_order=reading.date_order)
        file = open_file(path, encoding, called)
        next(read_rows(replace(file, notices={}), reading), None)  # the ontology may yet change what is noticed
        return file
    except OSError as error:
        raise bad_input(f"{name}: It cannot be read: {error.strerror}.") from None
    except DoxaError as error:
        raise error.within(_PIPE if name == "-" else name) from None


def _import(
    connection: "Connection", space: str, file: "InputFile", reading: "Reading", handling: "Handling"
) -> "Report":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    from doxa.client.conversations import import_transcript
    from doxa.client.importer import import_rows
    from doxa.ingest.conversations.turns import Transcript
    from doxa.ingest.readers import read_rows

    console, name = Console(stderr=True), plain(file.name)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task, logged = bar.add_task(name, total=file.size or None), 0

        def progress(report: "Report") -> None:
            nonlocal logged
            bar.update(
                task, total=file.size or None, completed=file.position, description=f"{name}: {report.rows:,} rows"
            )
            if not console.is_terminal and report.rows - logged >= _LOGGED_EVERY_ROWS:
                logged = report.rows
                tell(f"{name}: {report.rows:,} rows so far")

        if isinstance(file, Transcript):
            return import_transcript(connection, space, file, handling, progress)
        untrusted = reading.defaults.get("source", file.name) if reading.untrusted else None
        rows = read_rows(file, reading)
        return import_rows(connection, space, file, rows, progress, dry_run=handling.dry_run, untrusted=untrusted)


def _print(report: "Report", space: str, dry_run: bool) -> None:
    from doxa.client.conversations import SHOWN_FIELDS
    from doxa.ingest.rows import FIELDS

    claims = report.format == "claims"
    if dry_run and report.sample:
        fields = [name for name in (FIELDS if claims else SHOWN_FIELDS) if any(name in row for row in report.sample)]
        sample = report.sample if claims else [{name: _cut(row[name]) for name in row} for row in report.sample]
        say(f"{report.file} starts with:")
        print_table(fields, [[row.get(name) for name in fields] for row in sample])
    for refusal in report.refused:
        say(f"{report.file}, {refusal.place}: [{refusal.code}] {refusal.message}")
    for warning in report.warnings:
        tell(f"warning: {warning}")
    stored = f" This is import {report.import_id} of the space {space}, up to revision {report.revision}."
    ending = " This was a dry run: nothing was stored." if dry_run else stored if report.import_id else ""
    rows = "rows" if claims else f"observations ({report.format})"
    say(
        f"{report.file}: {report.rows:,} {rows}: {report.added:,} {'to add' if dry_run else 'added'}, "
        f"{report.known:,} already known, {len(report.refused):,} refused.{ending}"
    )
    if report.sessions:
        more = len(report.sessions) - 3
        say(f"  Sessions: {', '.join(list(report.sessions)[:3])}" + (f" and {more:,} more" if more > 0 else ""))
    if report.claims:
        say(f"  Claims extracted: {len(report.claims):,}")
    if report.skipped:
        say(f"  Skipped: {', '.join(f'{count:,} {kind}' for kind, count in report.skipped.most_common())}")


def _cut(cell: object) -> str:
    text = ", ".join(cell) if isinstance(cell, list) else str(cell)
    return text if len(text) <= _SHOWN_CHARS else text[: _SHOWN_CHARS - 3] + "..."


def _as_json(report: "Report") -> dict[str, object]:
    observed = {
        "format": report.format,
        "sessions": list(report.sessions),
        "extracted": len(report.claims),
        "skipped": dict(report.skipped),
    }
    return {
        "file": report.file,
        **({} if report.format == "claims" else observed),
        "rows": report.rows,
        "added": report.added,
        "known": report.known,
        "refused": [
            {"line": line or None, "item": item or None, "code": code, "message": message}
            for (line, item), code, message in report.refused
        ],
        "sample": report.sample,
        "warnings": list(report.warnings),
        "importId": report.import_id,
        "revision": report.revision,
        "error": report.error and report.error.formatted(),
    }
