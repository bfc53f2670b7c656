"""Imports a conversation, a document or a git history as observations."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from doxa.core import limits
from doxa.core.errors import Code, DoxaError, bad_input
from doxa.core.text import check_filled, check_name, check_space
from doxa.importer.batches import BatchSender
from doxa.importer.channel import Channel
from doxa.importer.extraction import extract_observations
from doxa.importer.readers.conversations.formats import check_date_order, format_of, open_transcript
from doxa.importer.readers.conversations.observations import Attribution, observation_rows
from doxa.importer.readers.conversations.threads import Threads
from doxa.importer.readers.conversations.turns import Format, Transcript
from doxa.importer.readers.input_file import Rows
from doxa.importer.report import Report

SHOWN_FIELDS = ("session", "speaker", "observedAt", "text", "paths")
_MUTATION = """
mutation($space: String!, $name: String!, $fingerprint: String!, $rows: JSON!, $last: Boolean!, $dry: Boolean!,
         $extract: Boolean!) {
  importObservations(space: $space, name: $name, fingerprint: $fingerprint, rows: $rows, last: $last, dryRun: $dry,
                     extract: $extract) {
    added known refused { index code message }
    commit { revision importId warnings observations { id } claims { id } }
  }
}"""
_SESSIONS = """
query($space: String!, $first: Int!, $skip: Int!) {
  space(name: $space) { sessions(first: $first, skip: $skip) { name } }
}"""
_KEYS = """
query($space: String!, $session: String!, $first: Int!, $after: String) {
  space(name: $space) {
    observations(session: $session, first: $first, after: $after) { nodes { key } pageInfo { hasNextPage endCursor } }
  }
}"""
_CLOSE = "mutation($space: String!, $session: String!) { closeSession(space: $space, session: $session) { revision } }"


@dataclass(frozen=True, slots=True)
class TranscriptOptions:
    attribution: Attribution = field(default_factory=Attribution)
    extract: Literal["rules", "model", "none"] | None = None
    """By default, rules for a conversation and none for a document or a history."""
    close: bool = False
    dry_run: bool = False
    untrusted: bool = False
    skip: int = 0
    """So many of the first turns are passed over."""


def import_conversation(
    channel: Channel,
    space: str,
    path: Path,
    *,
    extract: bool = True,
    close: bool = False,
    user: str | None = None,
    session: str | None = None,
    encoding: str | None = None,
    skip: int = 0,
) -> Report:
    """Raises if the path cannot be opened. What stops the import later is the report's `error`.

    Claims are extracted from conversations only, never from a document or a history.
    """
    attribution = Attribution(user and check_name("user", user), None, session and check_filled("session", session))
    try:
        file = open_conversation(path, encoding)
    except DoxaError as error:
        raise error.within(str(path)) from None
    options = TranscriptOptions(attribution, None if extract else "none", close, skip=skip)
    return import_transcript(channel, check_space(space), file, options)


def open_conversation(path: Path, encoding: str | None, name: str | None = None) -> Transcript:
    """Refuses a file of claims. An empty file counts as a conversation in which nothing has been said."""
    has_content = path.is_file() and path.stat().st_size > 0
    format = format_of(path, encoding, name=name)
    if not format and has_content:
        raise bad_input("It is not a conversation, a document or a git history. `doxa import` takes claims too.")
    file = open_transcript(path, format or Format.MESSAGES, encoding, name)
    check_date_order(file)
    return file


def import_transcript(
    channel: Channel,
    space: str,
    file: Transcript,
    options: TranscriptOptions,
    progress: Callable[[Report], None] = lambda _: None,
    most_listed: int | None = None,
) -> Report:
    extract = options.extract or ("rules" if file.format.spoken else "none")
    sender = BatchSender(
        channel, file, progress, most_listed, space=space, dry=options.dry_run, extract=extract != "none"
    )
    report, attribution = sender.report, options.attribution
    report.format, report.skipped = file.format.value, file.skipped
    report.encoding = None if file.format is Format.GIT else file.encoding
    if options.untrusted:
        attribution = replace(attribution, source=attribution.source or file.name)
    threads = Threads(
        lambda: _session_names(sender.idle_channel(), space),
        lambda session: _observation_keys(sender.idle_channel(), space, session),
    )
    rows = _skip_first(options.skip, observation_rows(file, attribution, threads, report.sessions), report)
    sender.send(_MUTATION, rows, SHOWN_FIELDS, attribution.source if options.untrusted else None)
    if options.close and not (report.error or options.dry_run):
        try:
            for session in report.sessions:
                if closed := channel.ask_if_found(_CLOSE, space=space, session=session):
                    report.revision = closed["revision"]
        except DoxaError as error:
            report.error = error
    if extract == "model" and report.observations and not (report.error or options.dry_run):
        _extract_by_model(channel, space, report)
    return report


def _skip_first(skip: int, rows: Rows, report: Report) -> Rows:
    for number, row in enumerate(rows):
        if number < skip:
            report.known += 1
        else:
            yield row


def _extract_by_model(channel: Channel, space: str, report: Report) -> None:
    """The observations are in, whatever the model does."""
    again = "The observations are stored: `doxa extract` can have the model read them later."
    try:
        found = extract_observations(channel, space, report.observations, by_model=True)
    except DoxaError as error:
        report.error = DoxaError(error.code, f"{error.message} {again}")
        return
    report.claims.update(each["id"] for each in found.claims)
    report.warnings.update(dict.fromkeys(found.warnings))
    report.revision = found.revision or report.revision
    if found.failed:
        first = found.failed[0]
        untried = ", and the rest were not tried" if found.gave_up else ""
        report.error = DoxaError(
            Code(first.code),
            f"The model failed on {len(found.failed):,} of the observations{untried}. {first.message} {again}",
        )


def _session_names(channel: Channel, space: str) -> Iterator[str]:
    skip = 0
    while found := channel.ask_if_found(_SESSIONS, space=space, first=limits.PAGE_SIZE, skip=skip):
        yield from (each["name"] for each in found["sessions"])
        if len(found["sessions"]) < limits.PAGE_SIZE:
            return
        skip += limits.PAGE_SIZE


def _observation_keys(channel: Channel, space: str, session: str) -> Iterator[str]:
    after = None
    while found := channel.ask_if_found(_KEYS, space=space, session=session, first=limits.PAGE_SIZE, after=after):
        page = found["observations"]
        yield from (each["key"] for each in page["nodes"] if each["key"])
        if not page["pageInfo"]["hasNextPage"]:
            return
        after = page["pageInfo"]["endCursor"]
