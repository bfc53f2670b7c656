"""How given options amend a remembered mapping, and how a column keeps its type."""

import shlex
from dataclasses import replace

import pytest

from doxa.cli.transfer.import_files import import_files
from doxa.core.errors import DoxaError
from doxa.core.source_mapping import SourceMapping
from doxa.importer.known_sources import KnownSource
from doxa.importer.mappings import amended, command_line, kept_form, options_of
from doxa.importer.options import Options
from doxa.importer.readers.claim_formats import open_file, read_rows
from doxa.importer.reading import settle_reading

CLAIMS = "--object knows=Pal --object-key knows=Ref --value pay=Pay --split 'Pal=;'"
KEPT = f"--column subject=Name {CLAIMS} --decimal comma"


def options(line):
    given = import_files.make_context("import", ["-", *shlex.split(line)]).params
    return Options(**{name: given[name] for name in Options.__slots__})


@pytest.mark.parametrize(
    ("given", "old", "new"),
    [
        ("", "", ""),
        ("--value desk=Desk", "pay=Pay", "pay=Pay --value desk=Desk"),
        ("--value wage=Pay", "pay=", "wage="),
        ("--object knows=Mate", "Pal", "Mate"),
        ("--object-key knows=ID", "Ref", "ID"),
        ("--split 'pal=='", "'Pal=;'", "pal=="),
        ("--column subject=Who", "Name", "Who"),
        ("--ignore-column pal", CLAIMS, "--value pay=Pay --ignore-column pal"),
        ("--decimal point --until-inclusive", "--decimal comma", "--until-inclusive --decimal point"),
        ("--default source=x", "", ""),
    ],
)  # fmt: skip
def test_a_given_option_replaces_only_its_like(given, old, new):
    kept = options_of(SourceMapping(kept_form(options(KEPT)), [], [], False))
    assert command_line(amended(kept, options(given))) == KEPT.replace(old, new)


class OneSource:
    """It remembers what the last file left."""

    def __init__(self, folder):
        self.path, self.mapping = folder / "a.csv", None

    def named(self, _):
        return KnownSource(self.mapping, None)

    def values(self, text, line="", encoding="utf-8"):
        self.path.write_text(text, encoding)
        given = replace(options(line), snapshot="2020")
        reading = settle_reading(open_file(self.path, given.encoding), given, self)
        values = [row["value"] for _, row in read_rows(reading.file, reading.read_options)]
        self.mapping = SourceMapping(**reading.mapping())
        return values


@pytest.mark.parametrize(
    ("months", "last"),
    [
        (["0420 77", "77"], ["77"]),
        (["77", "0420 77"], ["0420", 77]),
        (["none", "0420 77"], ["0420", "77"]),
        (["3.9", "3.9 3.10", "3.10"], ["3.10"]),
    ],
)
def test_a_column_keeps_its_type_also_where_the_mapping_is_given_again(tmp_path, months, last):
    source = OneSource(tmp_path)
    for cells in months:
        text = "Name,X\n" + "".join(f"P{n},{cell}\n" for n, cell in enumerate(cells.split()))
        values = source.values(text, "--column subject=Name --value x=X")
    assert values == last


def test_a_remembered_encoding_only_takes_the_place_of_a_guess(tmp_path):
    source, text = OneSource(tmp_path), "Name,X\nAda,Plzeň\n"
    source.values(text, "--column subject=Name --value x=X --encoding cp852", "cp852")
    assert [source.values(text, "", each) for each in ("utf-8", "cp852")] == [["Plzeň"]] * 2


def test_a_column_that_is_a_field_by_its_name_may_not_go_missing_either(tmp_path):
    source = OneSource(tmp_path)
    source.values("First,Last,valid_from,X\nAda,E,2020,1\n", "--column subject=First+Last --value x=X")
    with pytest.raises(DoxaError, match="lacks the columns 'Last', 'valid_from'"):
        source.values("First,X\nAda,1\n")
