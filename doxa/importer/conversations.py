"""Imports a conversation, a document, a folder of them or a git history as observations."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from doxa.core.errors import Code, DoxaError, bad_input
from doxa.core.text import check_filled, check_name, check_space
from doxa.importer.batches import BatchSender
from doxa.importer.channel import Channel
from doxa.importer.edits import edit_of
from doxa.importer.extraction import extract_observations
from doxa.importer.readers.conversations.observations import Attribution, observation_rows
from doxa.importer.readers.conversations.threads import Threads
from doxa.importer.readers.conversations.turns import Format, Transcript
from doxa.importer.readers.documents.files import Document, Folder
from doxa.importer.readers.documents.folders import files_in
from doxa.importer.readers.documents.opening import observed_format, open_observed
from doxa.importer.readers.input_file import Rows
from doxa.importer.report import Report
from doxa.importer.stored import keyed_observations, session_names, stored_documents
from doxa.importer.stored_documents import StoredDocuments

SHOWN_FIELDS = ("session", "speaker", "observedAt", "text", "paths")
_MUTATION = """
mutation($space: String!, $name: String!, $fingerprint: String!, $rows: JSON!, $last: Boolean!, $dry: Boolean!,
         $extract: Boolean!, $removed: [ID!], $refused: Int! = 0) {
  importObservations(space: $space, name: $name, fingerprint: $fingerprint, rows: $rows, last: $last, dryRun: $dry,
                     extract: $extract, removed: $removed, refusedCount: $refused) {
    added known stale refused { index code message }
    commit { revision importId warnings observations { id } claims { id } }
  }
}"""
_FAULTS_OF_A_FILE = (Code.BAD_INPUT, Code.LIMIT_EXCEEDED)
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


def open_conversation(
    path: Path, encoding: str | None, name: str | None = None, location: str | None = None
) -> Transcript:
    """Refuses a file of claims. An empty file counts as a conversation in which nothing has been said."""
    has_content = path.is_file() and path.stat().st_size > 0
    format = observed_format(path, encoding, name=name)
    if not format and has_content:
        raise bad_input("It is not a conversation, a document or a git history. `doxa import` takes claims too.")
    return open_observed(path, format or Format.MESSAGES, encoding, name, location)


def import_transcript(
    channel: Channel,
    space: str,
    file: Transcript,
    options: TranscriptOptions,
    progress: Callable[[Report], None] = lambda _: None,
    most_listed: int | None = None,
) -> Report:
    if options.untrusted and not options.attribution.source:
        options = replace(options, attribution=replace(options.attribution, source=file.name))
    documents = stored_documents(channel, space)
    if isinstance(file, Folder):
        return _import_folder(channel, space, file, options, documents, progress, most_listed)
    return _import_file(channel, space, file, options, documents, progress, most_listed)


def _import_folder(
    channel: Channel,
    space: str,
    folder: Folder,
    options: TranscriptOptions,
    documents: StoredDocuments,
    progress: Callable[[Report], None],
    most_listed: int | None,
) -> Report:
    """All its files are one import, so that one revert undoes them."""
    sender = BatchSender(channel, folder, progress, most_listed, space=space, dry=options.dry_run, extract=False)
    report = sender.report
    report.format, report.files = "folder", 0
    untrusted_source = options.attribution.source if options.untrusted else None
    if untrusted_source and sender.send(_MUTATION, iter(()), (), untrusted_source, finish=False).error:
        return report
    try:
        for file in files_in(folder):
            own = _import_file(channel, space, file, options, documents, lambda _: None, most_listed, folder)
            if own.error and own.error.code not in _FAULTS_OF_A_FILE:
                report.include(own)
                raise own.error.within(own.file)
            if own.rows or not own.error:
                report.include(own)
            if own.error:
                folder.skip_unreadable(file.name, own.error)
            progress(report)
    except DoxaError as error:
        report.error = error
    report.skipped += folder.skipped
    report.warnings = dict.fromkeys([*folder.notices.values(), *report.warnings])
    return report if report.error else sender.send(_MUTATION, iter(()), (), None)


def _import_file(
    channel: Channel,
    space: str,
    file: Transcript,
    options: TranscriptOptions,
    documents: StoredDocuments,
    progress: Callable[[Report], None],
    most_listed: int | None,
    folder: Folder | None = None,
) -> Report:
    extract = options.extract or ("rules" if file.format.spoken else "none")
    whole = folder or file
    sender = BatchSender(
        channel,
        file,
        progress,
        most_listed,
        space=space,
        dry=options.dry_run,
        extract=extract != "none",
        name=whole.name,
        fingerprint=whole.fingerprint,
    )
    report, attribution = sender.report, options.attribution
    report.file = file.name if folder else report.file
    report.format, report.skipped = file.format.value, file.skipped
    report.encoding = None if file.format is Format.GIT else file.encoding
    rows: Rows
    removed: Sequence[str] = ()
    if isinstance(file, Document):
        report.format, report.encoding = file.kind or report.format, None if file.kind else file.encoding
        try:
            edit = edit_of(file, attribution, documents)
        except DoxaError as error:
            report.error = error
            return report
        rows, removed, report.known = iter(edit.rows), edit.removed, edit.known
        report.sessions = dict.fromkeys(filter(None, [edit.session]))
    else:
        threads = Threads(
            lambda: session_names(sender.idle_channel(), space),
            lambda session: (each["key"] for each in keyed_observations(sender.idle_channel(), space, session, "key")),
        )
        rows = _skip_first(options.skip, observation_rows(file, attribution, threads, report.sessions), report)
    untrusted_source = attribution.source if options.untrusted and not folder else None
    sender.send(_MUTATION, rows, SHOWN_FIELDS, untrusted_source, finish=not folder, removed=removed)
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
