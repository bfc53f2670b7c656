"""From options and files of any format to reports."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path

from doxa.core.errors import DoxaError, bad_input
from doxa.core.text import check_filled, check_name, fold
from doxa.core.time import parse_time, rfc3339
from doxa.importer import mappings
from doxa.importer.batches import import_rows
from doxa.importer.carried_ontology import carry_ontology
from doxa.importer.changed_files import RowsToSend, compare_with_earlier
from doxa.importer.channel import Channel
from doxa.importer.conversations import TranscriptOptions, import_transcript
from doxa.importer.known_sources import KnownSources
from doxa.importer.options import Options, flag_of
from doxa.importer.read_options import read_options_of
from doxa.importer.readers.claim_formats import check_file, open_file, read_claims, read_rows, table_sample
from doxa.importer.readers.conversations.observations import Attribution
from doxa.importer.readers.conversations.turns import Format, Transcript
from doxa.importer.readers.documents.opening import observed_format, open_observed
from doxa.importer.readers.input_file import InputFile
from doxa.importer.readers.vocabulary import Vocabulary
from doxa.importer.reading import Reading, partial_options, settle_reading
from doxa.importer.report import Report
from doxa.importer.snapshots import SnapshotOptions, import_snapshot
from doxa.importer.stored import has_key_prefix
from doxa.ingest.commit.screen import check_own_id
from doxa.language.written_dates import iso_date

_TABLE_OPTIONS = (
    "snapshot",
    "yes",
    "append",
    "column",
    "object",
    "object_key",
    "value",
    "split",
    "default",
    "ignore_column",
    "until_inclusive",
    "decimal",
    "sheet",
)
_INAPPLICABLE_OPTIONS = {
    "claims": ("extract", "user", "session", "close"),
    "git": (*_TABLE_OPTIONS, "date_order", "user", "encoding"),
}


class Importer:
    """Raises at once for an option that is wrong whatever the files hold."""

    def __init__(self, options: Options, most_listed: int | None = None) -> None:
        self._options, self._most_listed = options, most_listed
        self._transcript_options, self._read_options = _transcript_options(options), partial_options(options)
        if options.append and options.snapshot:
            raise bad_input("--append keeps what the file lacks, and --snapshot ends it. Give one of them.")
        self._readings: dict[tuple[Path, str], Reading] = {}
        self._snapshot_date = None if options.snapshot is None else _snapshot_date(options.snapshot, options.date_order)
        self.confirm: Callable[[str], bool] = lambda _: False
        """Asks the user whether a doubtful snapshot is to go on."""

    @property
    def source(self) -> str | None:
        """The one that the options give to rows that name none."""
        return self._read_options.defaults.get("source")

    def open(
        self, path: Path, name: str | None = None, location: str | None = None, sources: KnownSources | None = None
    ) -> InputFile:
        """Reads a file of claims through, so that one that cannot be read is found before any is imported.

        A `name` stands for the path's own in everything: the default source, the keys and what its suffix hints at.
        The file is then a copy, and `location` may say where the original is.
        Without `sources`, no mapping is used or remembered.
        """
        encoding, read_options = self._options.encoding, self._read_options
        format = self._options.format or observed_format(path, encoding, read_options, name) or "claims"
        if format != "claims":
            return open_observed(path, Format(format), encoding, name, location, read_options.date_order)
        file = open_file(path, encoding, name)
        if sources:
            reading = settle_reading(file, self._options, sources)
        else:
            reading = Reading(file, self._options, read_options_of(self._options))
            check_file(file, reading.read_options)
        self._readings[path, file.name] = reading
        return reading.file

    def sample(self, path: Path, name: str, sources: KnownSources) -> dict[str, object]:
        """A table's `header`, its first rows as `sample`, and the `mapping` that the options and its source give."""
        options, known = self._options, sources.named(self.source or check_name("The file's name", name))
        kept = mappings.options_of(known.mapping) if known and known.mapping else Options()
        if mappings.is_wide(kept) and not mappings.names_subject(options):
            options = mappings.amended(kept, options)
        header, sample = table_sample(open_file(path, options.encoding, name), partial_options(options))
        return {"header": header, "sample": sample, "mapping": mappings.parameters_of(options)}

    def check_options_apply(self, files: Sequence[InputFile]) -> None:
        """An option must serve at least one of the files."""
        options = self._options
        formats = [file.format.value if isinstance(file, Transcript) else "claims" for file in files]
        for name in (each.name for each in fields(options)):
            if getattr(options, name) and all(
                name in _INAPPLICABLE_OPTIONS.get(format, _TABLE_OPTIONS) for format in formats
            ):
                raise bad_input(
                    f"{files[0].name}: {flag_of(name)} does not apply to the format {formats[0]}. "
                    "Leave it out, or give --format if the file holds something else."
                )
        if options.snapshot and len({fold(self.source or file.name) for file in files}) < len(files):
            raise bad_input("Each file would correct the one before, as the source's whole word. Import one at a time.")
        if options.close and not options.session and set(formats) <= {"git", "claims"}:
            raise bad_input("--close has nothing to close, since a git history is in no session. Give it a --session.")

    def send(
        self,
        channel: Channel,
        space: str,
        file: InputFile,
        vocabulary: Vocabulary,
        progress: Callable[[Report], None] = lambda _: None,
    ) -> Report:
        """What stops the import is the report's `error`, and is not raised."""
        if isinstance(file, Transcript):
            return import_transcript(channel, space, file, self._transcript_options, progress, self._most_listed)
        reading = self._readings.get((file.path, file.name)) or Reading(file, self._options, self._read_options)
        asks = cache(partial(has_key_prefix, channel, space))
        read_options = replace(reading.read_options, vocabulary=vocabulary, has_key_prefix=asks)
        reading = replace(reading, file=file, read_options=read_options)
        if file.ontologies:
            present = carry_ontology(channel, space, file, self._options.dry_run, trusted=not self._options.untrusted)
            reading = replace(reading, read_options=replace(reading.read_options, has_its_ontology=present))
        if date := self._snapshot_date:
            options, source = self._options, self.source or file.name
            snapshot = SnapshotOptions(
                source,
                date,
                options.dry_run,
                options.untrusted,
                options.yes,
                self.confirm,
                lambda: reading.mapping(date),
            )
            claims = read_claims(file, reading.read_options)
            report = import_snapshot(channel, space, file, claims, snapshot, progress, self._most_listed)
        else:
            report = self._send_plainly(channel, space, reading, progress)
        report.mapping = reading.options if reading.is_remembered else None
        return report

    def _send_plainly(
        self, channel: Channel, space: str, reading: Reading, progress: Callable[[Report], None]
    ) -> Report:
        file, options, source = reading.file, self._options, self.source or reading.file.name
        try:
            verdict = compare_with_earlier(channel, space, file, source, reading.read_options, options.append)
        except DoxaError as error:
            return Report(file.shown_name, error=error)
        rows = RowsToSend(read_rows(file, reading.read_options), verdict.known)

        def notes() -> object:
            """A file of which no row can be read says nothing of the next."""
            found = {"mapping": reading.mapping(), "edition": verdict.edition} if rows.count else {}
            return {"source": source, **found} if any(each is not None for each in found.values()) else None

        report = import_rows(
            channel,
            space,
            file,
            iter(rows),
            progress,
            dry_run=options.dry_run,
            untrusted_source=source if options.untrusted else None,
            most_listed=self._most_listed,
            notes=notes,
        )
        report.known += rows.skipped
        return report


def _snapshot_date(text: str, order: str | None) -> str:
    try:
        return rfc3339(
            parse_time(datetime.now(UTC).date().isoformat() if text == "today" else iso_date(text, order)).start
        )
    except DoxaError as error:
        raise error.within("--snapshot") from None


def _transcript_options(options: Options) -> TranscriptOptions:
    user, source, session = options.user, options.source, options.session
    attribution = Attribution(
        None if user is None else check_name("--user", user),
        None if source is None else check_name("--source", source),
        None if session is None else check_own_id("--session", check_filled("--session", session)),
    )
    return TranscriptOptions(attribution, options.extract, options.close, options.dry_run, options.untrusted)
