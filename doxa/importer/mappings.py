"""The options that say how a table is read: how a space keeps them, and how given ones amend those that it kept."""

import shlex
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from doxa.core.errors import bad_input, shown
from doxa.core.source_mapping import SourceMapping
from doxa.core.text import fold_predicate
from doxa.importer.options import CHOICES, Options, flag_of, parameter_of
from doxa.importer.readers.input_file import ClaimColumn
from doxa.importer.readers.table import subject_columns
from doxa.importer.readers.wide.layout import FIELDS_BY_NAME
from doxa.importer.readers.wide.mapping import claim_columns_of
from doxa.ingest.commit.rows import field_named, letters

_PAIRED = ("column", "object", "object_key", "value", "split", "default")
_SINGLE = ("date_order", "decimal", "sheet", "encoding")


def is_wide(options: Options) -> bool:
    return bool(options.object or options.value)


def names_subject(options: Options) -> bool:
    return "subject" in map(_field, (*options.column, *options.default))


def kept_form(options: Options) -> list[list[str]]:
    """A pair is kept in its two parts, since `password=Password` would be taken for a credential."""
    paired = [[name, *_parts(name, pair)] for name in _PAIRED for pair in getattr(options, name)]
    return [
        *(each for each in paired if each[0] != "default" or field_named(each[1]) != "source"),
        *(["ignore_column", column] for column in options.ignore_column),
        *([["until_inclusive"]] if options.until_inclusive else []),
        *([name, text] for name in _SINGLE if (text := getattr(options, name))),
    ]


def options_of(mapping: SourceMapping) -> Options:
    found: dict[str, Any] = {}
    for name, *parts in mapping.options:
        text = "=".join(parts)
        if name in (*_PAIRED, "ignore_column"):
            found.setdefault(name, []).append(text)
        elif name == "until_inclusive" or (name in _SINGLE and text in CHOICES.get(name, [text])):
            found[name] = text if name in _SINGLE else True
        else:
            raise bad_input(f"Its source's mapping has the unknown option {shown(name)}. Give a whole mapping.")
    return Options(**found)


def arguments_of(options: Options) -> dict[str, list[str]]:
    """By the name of each option of the mapping, its texts. A flag that takes no value has none."""
    arguments: dict[str, list[str]] = {}
    for name, *parts in kept_form(options):
        arguments.setdefault(name, []).extend(["=".join(parts)] if parts else [])
    return arguments


def parameters_of(options: Options) -> dict[str, list[str]]:
    """The same as `POST /import` takes them."""
    return {parameter_of(name): texts or ["true"] for name, texts in arguments_of(options).items()}


def command_line(options: Options) -> str:
    return shlex.join(
        word
        for name, texts in arguments_of(options).items()
        for word in [each for text in texts for each in (flag_of(name), text)] or [flag_of(name)]
    )


def amended(kept: Options, given: Options) -> Options:
    """A given option takes the place of those for the same field, predicate or column."""
    ignored = set(map(letters, given.ignore_column))
    columns = [pair for pair in kept.column if letters(_parts("column", pair)[1]) not in ignored]
    mapped = {letters(each.partition("=")[2]) for each in (*given.column, *given.object, *given.value)}
    whole: dict[str, Any] = {
        "column": _by_field(columns, given.column),
        "default": _by_field([pair for pair in kept.default if _field(pair) != "source"], given.default),
        "ignore_column": [
            *(it for it in kept.ignore_column if letters(it) not in mapped | ignored),
            *given.ignore_column,
        ],
        **{name: getattr(given, name) or getattr(kept, name) for name in (*_SINGLE, "until_inclusive")},
    }
    return replace(given, **whole, **_claim_options(kept, given, ignored))


def _by_field(kept: Sequence[str], given: Sequence[str]) -> list[str]:
    return [*(pair for pair in kept if _field(pair) not in map(_field, given)), *given]


def _claim_options(kept: Options, given: Options, ignored: Collection[str]) -> dict[str, Any]:
    """A column that takes another's place also takes its keys and its separator, as it has most likely been renamed."""
    old, new = claim_columns_of(kept), claim_columns_of(replace(given, object_key=()))
    separators = {letters(column): mark for column, mark in (_parts("split", each) for each in kept.split)}
    found = [each for each in old if letters(each.column) not in ignored and not _rivals(each, new)]
    for each in new:
        rivals = _rivals(each, old)
        before = [it for it in rivals if letters(it.column) == letters(each.column)]
        if not before and len(rivals) == 1 == len(_rivals(rivals[0], new)):
            before = rivals
        if before and (mark := separators.get(letters(before[0].column))):
            separators.setdefault(letters(each.column), mark)
        found.append(each._replace(key_column=before[0].key_column) if before and each.field == "object" else each)

    rekeyed = {fold_predicate(pair.partition("=")[0]) for pair in given.object_key}
    keyed = [
        each
        for each in found
        if each.key_column and letters(each.key_column) not in ignored and fold_predicate(each.predicate) not in rekeyed
    ]
    found.sort(key=lambda each: each not in keyed)  # the keys of a predicate go to its objects in turn
    resplit = {letters(_parts("split", each)[0]) for each in given.split}
    cut = {letters(each.column): each.column for each in found if letters(each.column) in separators.keys() - resplit}
    return {
        "object": [f"{each.predicate}={each.column}" for each in found if each.field == "object"],
        "value": [f"{each.predicate}={each.column}" for each in found if each.field == "value"],
        "object_key": [*(f"{each.predicate}={each.key_column}" for each in keyed), *given.object_key],
        "split": [*(f"{column}={separators[key]}" for key, column in cut.items()), *given.split],
    }


def _rivals(one: ClaimColumn, others: Sequence[ClaimColumn]) -> list[ClaimColumn]:
    predicate, column = fold_predicate(one.predicate), letters(one.column)
    return [each for each in others if fold_predicate(each.predicate) == predicate or letters(each.column) == column]


def columns_read(options: Options, columns: Sequence[str]) -> list[str]:
    """Those of a table's columns that the mapping needs. A long table may lack any that goes by its own name."""
    read = set(map(letters, _named_columns(options, columns)))
    if is_wide(options):
        own, ignored = set(FIELDS_BY_NAME) - set(map(_field, options.column)), set(map(letters, options.ignore_column))
        read |= {letters(each) for each in columns if field_named(each) in own} - ignored
    return [each for each in columns if letters(each) in read]


def _named_columns(options: Options, columns: Sequence[str]) -> Iterator[str]:
    for pair in options.column:
        own = _parts("column", pair)[1]
        yield from subject_columns(columns, own) if _field(pair) == "subject" else [own]
    for each in claim_columns_of(options):
        yield from filter(None, (each.column, each.key_column))


def _field(pair: str) -> str | None:
    return field_named(pair.partition("=")[0])


def _parts(option: str, pair: str) -> tuple[str, str]:
    if option == "split":  # both its column and its character may be =
        at = pair.rfind("=", 0, -1)
        return pair[:at].strip(), pair[at + 1 :]
    first, _, second = pair.partition("=")
    return first.strip(), second.strip()
