"""Proposes a mapping for a wide table that was given without one."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any

from doxa.core.errors import DoxaError, shown
from doxa.core.text import fold_predicate
from doxa.importer.readers.grid import Grid
from doxa.importer.readers.input_file import ReadOptions
from doxa.importer.readers.table import subject_columns
from doxa.importer.readers.wide.layout import FIELDS_BY_NAME, is_ignored, misspelt_field, position
from doxa.importer.readers.wide.predicates import Field, builtin_for, own_predicate
from doxa.importer.readers.wide.profiles import Profile
from doxa.importer.readers.wide.sample import sample_of
from doxa.importer.readers.wide.unmapped import Proposal
from doxa.ingest.commit.rows import DATE_FIELDS, field_named, letters

_PROFILED_CELLS = 200_000
_WHOLE_NAMES = (["name"], ["full", "name"], ["display", "name"])
_GIVEN = ("firstname", "givenname", "forename", "first")
_FAMILY = ("lastname", "familyname", "surname", "last")
_PARTS_OF_NAMES = frozenset("first last middle given family surname firstname lastname forename".split())


def propose(grid: Grid, options: ReadOptions) -> Proposal | None:
    """From the first rows. What `options` say of the fields stands. None if it has nothing to map."""
    records = islice(grid.records(), _PROFILED_CELLS // max(len(grid.names), 1))
    if not (rows := [cells for _, cells in records if not isinstance(cells, DoxaError)]):
        return None
    counts = Counter(grid.names)
    columns = [
        Profile(name, [cells[at] for cells in rows])
        for at, name in enumerate(grid.names)
        if name and counts[name] == 1 and not is_ignored(name, options)
    ]
    columns = [each for each in columns if each.is_readable]
    fields = _fields(grid.names, columns, options)
    used = {*fields.values(), *subject_columns(grid.names, fields.get("subject", ""))}
    rest = [each for each in columns if each.name not in used]
    if not rest or not {"subject", "subject_key"} & {*fields, *options.defaults}:
        return None
    proposal = Proposal(grid.names, sample_of(rows), grid.sheet)
    proposal.options["column"] = [f"{name}={own}" for name, own in fields.items() if name not in options.columns]
    subject = next((each for each in columns if each.name == fields.get("subject")), None)
    _add_claim_columns(proposal, rest, subject)
    is_dated = bool({*fields, *options.defaults} & {*DATE_FIELDS})
    proposal.suits_snapshot = not is_dated and _has_row_for_each_subject(grid.names, rows, fields)
    return proposal


def _fields(names: Sequence[str], columns: list[Profile], options: ReadOptions) -> dict[str, str]:
    """The column of each."""
    fields = {
        name: "+".join(names[position(names, each, f"--column {name}")] for each in subject_columns(names, own))
        for name, own in options.columns.items()
    }
    for find in (field_named, misspelt_field):
        for each in columns:
            if (name := find(each.name)) and name in FIELDS_BY_NAME and each.name not in fields.values():
                fields.setdefault(name, each.name)
    if "subject" in options.defaults:
        return fields
    free = [each for each in columns if each.name not in fields.values() and not each.has_lists]
    key = None if "subject_key" in fields else _key(free)
    named = [each for each in free if each is not key and each.filled_share > 0.6]
    subject = fields.get("subject") or _subject(named, bool(key) or "subject_key" in fields)
    return ({"subject": subject} if subject else {}) | ({"subject_key": key.name} if key else {}) | fields


def _key(columns: list[Profile]) -> Profile | None:
    """Further to the right, a column of ids is more likely of something else, as Manager ID is."""
    named = (each for at, each in enumerate(columns) if each.is_named_as_id and (at < 3 or each.words == ["id"]))
    coded = (each for each in columns[:1] if each.has_codes and each.words not in _WHOLE_NAMES)
    return next((each for each in (*named, *coded) if each.could_be_key), None)


def _subject(columns: list[Profile], has_key: bool) -> str | None:
    """With a key, there need be none: the key is then the name too."""
    whole = [each for each in columns if _PARTS_OF_NAMES.isdisjoint(each.words)]
    telling = [each for each in whole if each.distinct_share > 0.9]
    given, family = ([each.name for each in columns if "".join(each.words) in names] for names in (_GIVEN, _FAMILY))
    if given and family and not any(each.words == ["full", "name"] for each in whole):
        return f"{given[0]}+{family[0]}"
    choices = [
        *(each for each in whole if each.words in _WHOLE_NAMES),
        *(each for each in telling[:1] if each.has_names),
        *(each for each in telling if each.words[-1:] in (["name"], ["title"]) and each.words != ["job", "title"]),
        *(each for each in telling if "mail" in "".join(each.words)),
    ]
    if not has_key:
        named = [each for each in columns if each.has_names]
        first = [each for each in columns[:1] if each in telling]
        choices += [*(each for each in named if each.distinct_share > 0.5), *first, *named, *columns]
    return choices[0].name if choices else None


def _add_claim_columns(proposal: Proposal, columns: list[Profile], subject: Profile | None) -> None:
    keys = {tuple(each.words[:-1]): each for each in columns if each.is_named_as_id}
    keyed = {
        each.name: key
        for each in columns
        if each.has_names and (key := keys.get(tuple(word for word in each.words if word != "name")))
        if key is not each and key.words[-1] == "id" and not each.has_lists
    }
    taken: set[str] = set()
    for column in columns:
        if column in keyed.values():
            continue
        predicate, kind = builtin_for(column) or ("", _field_for(column, subject))
        if not predicate or fold_predicate(predicate) in taken:
            predicate = own_predicate(column, taken)
        taken.add(fold_predicate(predicate))
        proposal.options["object" if column.name in keyed else kind].append(f"{predicate}={column.name}")
        if column.name in keyed:
            proposal.options["object_key"].append(f"{predicate}={keyed[column.name].name}")
        if column.separator:
            proposal.options["split"].append(f"{column.name}={column.separator}".replace("\n", "\\n"))
            proposal.notes.append(f"--split reads a cell such as {shown(column.list_example())} as several values.")


def _field_for(column: Profile, subject: Profile | None) -> Field:
    """Names that repeat are entities, and so are those of other rows."""
    if not column.has_names or not _PARTS_OF_NAMES.isdisjoint(column.words):
        return "value"
    are_subjects = subject and len(column.distinct & subject.distinct) > len(column.distinct) / 2
    return "object" if are_subjects or column.distinct_share <= 0.8 else "value"


def _has_row_for_each_subject(names: Sequence[str], rows: list[list[Any]], fields: dict[str, str]) -> bool:
    """A log has many."""
    identity = set(map(letters, subject_columns(names, fields.get("subject_key") or fields.get("subject", ""))))
    positions = [at for at, name in enumerate(names) if letters(name) in identity]
    return len({str([cells[at] for at in positions]) for cells in rows}) > 0.9 * len(rows)
