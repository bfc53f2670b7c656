"""Settles how one file of claims is read: by the options that were given, or by its source's mapping."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from doxa.core.errors import DoxaError, shown
from doxa.core.source_mapping import SourceMapping
from doxa.core.text import check_name, fold_predicate
from doxa.core.time import parse_time
from doxa.importer import mappings
from doxa.importer.choices import Choice, must_choose
from doxa.importer.known_sources import KnownSource, KnownSources
from doxa.importer.options import Options
from doxa.importer.read_options import read_options_of
from doxa.importer.readers.claim_formats import check_file, column_names, is_table, open_file
from doxa.importer.readers.input_file import PIPE, InputFile, ReadOptions
from doxa.importer.readers.table import check_header
from doxa.importer.readers.wide.unmapped import asks_for_long_table
from doxa.ingest.commit.rows import letters

_LIKENESS = 2 / 3
"""The share of their columns that two tables must have in common to be taken for exports of one."""
_LISTED = 5
_UNKNOWN = KnownSource(None, None)


@dataclass(frozen=True, slots=True)
class Reading:
    file: InputFile
    options: Options
    read_options: ReadOptions
    columns: Sequence[str] = ()
    """Empty if it leaves no mapping."""
    known: KnownSource = _UNKNOWN
    is_remembered: bool = False
    """The options are those of the source's mapping, with any that were given."""

    def mapping(self, snapshot_date: str | None = None) -> dict[str, object] | None:
        """The `MappingInput` that it leaves for the next file, once it has been read."""
        if not self.columns:
            return None
        earlier, read = self.known.mapping, self.file.wide.types if self.file.wide else {}
        types = {(predicate, column): kind for predicate, column, kind in earlier.types} if earlier else {}
        for each in self.read_options.claim_columns:
            if each in read:
                types[each.predicate, each.column] = read[each]
        listed = [[*own, kind] for own, kind in types.items()]
        latest = self.known.latest_snapshot
        if earlier and latest and snapshot_date and parse_time(snapshot_date).start < parse_time(latest).start:
            return earlier._replace(types=listed)._asdict()  # an older export says nothing of the next one's columns
        present = set(map(letters, self.columns))
        options = replace(
            self.options, ignore_column=[it for it in self.options.ignore_column if letters(it) in present]
        )
        is_snapshot = bool(options.snapshot or (earlier and earlier.snapshot))
        return SourceMapping(mappings.kept_form(options), list(self.columns), listed, is_snapshot)._asdict()


def partial_options(given: Options) -> ReadOptions:
    """Without those that may be meant for a column which only the source's mapping names."""
    return read_options_of(given if mappings.names_subject(given) else replace(given, split=(), object_key=()))


def settle_reading(file: InputFile, given: Options, sources: KnownSources) -> Reading:
    """Reads the file through, and raises for a fault of the whole file."""
    own = partial_options(given)
    is_nameless = file.name == PIPE and "source" not in own.defaults
    known = None if is_nameless else sources.named(own.defaults.get("source", check_name("The file's name", file.name)))
    earlier = known.mapping if known else None
    has_options = bool(given.snapshot or mappings.kept_form(given))
    columns = _columns(file, own) if (has_options or earlier) and is_table(file, own) else None
    if known and earlier and columns is not None and (reading := _by_mapping(file, given, earlier, columns)):
        return replace(reading, known=known)

    is_new = not known and "source" not in own.defaults
    is_special = bool(given.snapshot or mappings.is_wide(given))
    if is_new and columns and is_special:
        _refuse_known_columns(file, columns, sources)
    read_options = _with_types(read_options_of(given), earlier)
    try:
        check_file(file, read_options)
    except DoxaError:
        if is_new and not is_special and is_table(file, own) and not _is_long_table(found := _columns(file, own), own):
            _refuse_known_columns(file, found, sources)
        raise
    # A long table in a plain import leaves one only where that displaces no other, and needs no source of its own.
    is_aside = not is_special and (_is_firm(earlier) or "source" in map(own.field_of, columns or ()))
    if is_nameless or is_aside or not (columns and has_options):
        return Reading(file, given, read_options)
    if earlier:
        _notice_changes(file, given, earlier, columns)
    return Reading(file, given, read_options, columns, known or _UNKNOWN)


def _by_mapping(file: InputFile, given: Options, earlier: SourceMapping, as_given: list[str]) -> Reading | None:
    """None if the file is to be read as the given options alone say."""
    own = partial_options(given)
    stands_alone = _is_long_table(as_given, own)
    if mappings.names_subject(given) and (stands_alone or mappings.is_wide(given)):
        return None
    kept = mappings.options_of(earlier)
    if asks_for_long_table(own) if mappings.is_wide(kept) else mappings.is_wide(given):
        return None
    if stands_alone and not given.snapshot and not _is_firm(earlier):
        return None
    options = mappings.amended(kept, given)
    read_options = _with_types(read_options_of(options), earlier)
    source = own.defaults.get("source", file.name)
    try:
        if "encoding" in file.notices and options.encoding:  # it was only a guess
            file = open_file(file.path, options.encoding, file.name)
        columns = column_names(file, read_options)
        lacking = _others(mappings.columns_read(options, earlier.columns), columns)
        if lacking and stands_alone and (mappings.is_wide(kept) or not given.snapshot):
            return None  # it is another table of the same source
        if not lacking:
            check_file(file, read_options)
    except DoxaError as error:
        raise (error.within(f"By the mapping of {shown(source)}") if earlier.options else error) from None
    if lacking:
        raise _lacking(source, lacking, _others(columns, earlier.columns), options)
    _notice_changes(file, options, earlier, columns)
    return Reading(file, options, read_options, columns, is_remembered=bool(earlier.options))


def _is_firm(mapping: SourceMapping | None) -> bool:
    """Any other is that of a long table in a plain import, and serves only where a file cannot be read without it."""
    return bool(mapping and (mapping.snapshot or any(name in ("object", "value") for name, *_ in mapping.options)))


def _columns(file: InputFile, options: ReadOptions) -> list[str]:
    try:
        return column_names(file, options)
    except DoxaError:  # the mapping may settle it, as by naming a sheet; otherwise the check of the file meets it again
        return []


def _is_long_table(columns: Sequence[str], options: ReadOptions) -> bool:
    try:
        check_header(columns, options)
    except DoxaError:
        return False
    return not options.claim_columns


def _others(columns: Sequence[str], known: Sequence[str]) -> list[str]:
    spellings = set(map(letters, known))
    return [each for each in columns if letters(each) not in spellings]


def _with_types(options: ReadOptions, earlier: SourceMapping | None) -> ReadOptions:
    """A column that has been renamed is found by its predicate."""
    types = earlier.types if earlier else []
    by_predicate = {fold_predicate(predicate): kind for predicate, _, kind in types}
    by_both = {(fold_predicate(predicate), letters(column)): kind for predicate, column, kind in types}
    found = {
        each: by_both.get((predicate, letters(each.column)), by_predicate[predicate])
        for each in options.claim_columns
        if (predicate := fold_predicate(each.predicate)) in by_predicate
    }
    return replace(options, types=found)


def _notice_changes(file: InputFile, options: Options, earlier: SourceMapping, columns: Sequence[str]) -> None:
    if not (mappings.is_wide(options) and _is_firm(earlier)):
        return
    read = mappings.columns_read(options, columns)
    if new := _others(columns, [*earlier.columns, *read, *options.ignore_column]):
        file.notices["new columns"] = (
            f"New since this source's last file, and skipped: {_columns_named(new)}. "
            "To read one, add --object or --value."
        )
    was_read = (parts[-1] for name, *parts in earlier.options if name in ("object", "value") and parts)
    if dropped := _others(list(dict.fromkeys(was_read)), read):
        file.notices["dropped columns"] = (
            f"Read in this source's last file, but not in this: {_columns_named(dropped)}."
        )


def _columns_named(columns: Sequence[str]) -> str:
    return f"the column{'s' if len(columns) > 1 else ''} {', '.join(map(shown, columns))}"


def _lacking(source: str, lacking: list[str], new: list[str], options: Options) -> DoxaError:
    problem = (
        f"It lacks {_columns_named(lacking)}, which the mapping of {shown(source)} reads:\n\n"
        f"  {mappings.command_line(options)}\n"
    )
    choices = [
        Choice("ignore_column", "Go on without. In a snapshot, what came from there ends.", lacking),
        Choice("source", "This is another table.", placeholder="NAME"),
    ]
    note = "For a column that was renamed, give its option again with the new name."
    note += f" New in this file: {_columns_named(new)}." if new else ""
    return must_choose("LACKING_COLUMNS", problem, choices, note, source=source, columns=lacking, newColumns=new)


def _refuse_known_columns(file: InputFile, columns: Sequence[str], sources: KnownSources) -> None:
    own, likeness = set(map(letters, columns)), {}
    for source, mapping in sources.mappings() if columns else ():
        other = set(map(letters, mapping.columns))
        likeness[source] = len(own & other) / len(own | other)
    if not (alike := sorted((it for it in likeness if likeness[it] >= _LIKENESS), key=lambda it: -likeness[it])):
        return
    is_pipe, more = file.name == PIPE, f" and {len(alike) - 1:,} more" if alike[1:] else ""
    choices = [Choice("source", "It is another export of that source.", [each]) for each in alike[:_LISTED]]
    choices.append(Choice("source", "It is a new source.", [] if is_pipe else [file.name], "NAME" if is_pipe else None))
    problem = f"{'A pipe has no name' if is_pipe else 'Its name is new'}, but it has the columns of the source"
    raise must_choose("KNOWN_COLUMNS", f"{problem} {shown(alike[0])}{more}.", choices, sources=alike[:_LISTED])
