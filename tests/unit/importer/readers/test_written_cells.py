"""Cells that would be misread one at a time: mixed orders of dates, error values, and other digits."""

import json

import pytest

from doxa.core.errors import DoxaError
from doxa.importer.files import Importer
from doxa.importer.options import Options
from doxa.importer.readers.claim_formats import open_file, read_rows
from doxa.importer.readers.input_file import ReadOptions
from tests.support.tables import cells, read
from tests.support.workbooks import HEADER, saved, workbook

DATED = {
    "a.csv": lambda dates: "subject,predicate,value,valid_from\n" + "".join(f"a,b,c,{each}\n" for each in dates),
    "a.xlsx": lambda dates: saved(workbook(HEADER, *(["a", "b", "c", each] for each in dates))),
    "a.json": lambda dates: json.dumps(
        [{"subject": "a", "predicate": "b", "value": 1, "validUntil": each} for each in dates]
    ),
    "chat.json": lambda dates: json.dumps([{"role": "user", "content": "ok", "timestamp": each} for each in dates]),
    "chat.txt": lambda dates: "".join(f"[{each} 09:00] User: ok\n[{each} 09:01] Assistant: ok\n" for each in dates),
}


def opened(path, dates, **options):
    content = DATED[path.name](dates)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Importer(Options(**options)).open(path)


@pytest.mark.parametrize("name", DATED)
def test_a_file_has_one_order_of_day_and_month(tmp_path, name):
    path = tmp_path / name
    for order in (None, "dmy"):
        with pytest.raises(DoxaError, match=r"two orders: .* day first in '15/03/2019.* month first in '04/16/2019"):
            opened(path, ["15/03/2019", "03/04/2019", "04/16/2019"], date_order=order)
    with pytest.raises(DoxaError, match=r"--date-order is dmy, but .* month first in '04/16/2019"):
        opened(path, ["03/04/2019", "04/16/2019"], date_order="dmy")
    assert opened(path, ["15/03/2019", "03/04/2019", "2019-04-16", "02/31/2019"], date_order="dmy").name == name


def test_another_fault_in_its_row_does_not_hide_a_date(tmp_path):
    (path := tmp_path / "a.csv").write_text(
        'subject,predicate,value,valid_from,valid_until\na,b,1,15/03/2019,\na,b,"1,250",,04/16/2019\n'
    )
    with pytest.raises(DoxaError, match="two orders"):
        Importer(Options()).open(path)


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#NAME?", "#SPILL!", "#¡VALOR!", "#NV", "Err:502", "########"])
def test_a_spreadsheets_error_is_refused_in_any_column(tmp_path, error):
    for column in ("value", "context"):
        assert f"shows the error {error!r}" in cells(tmp_path, column, error)[0][0]
    assert cells(tmp_path, "value", f'"""{error}"""')[0] == [error]


def test_an_error_pasted_as_text_is_refused_and_other_text_with_a_hash_is_kept(tmp_path):
    book = workbook(HEADER, ["a", "b", "#DIV/0!"])
    book.active["C2"].data_type = "s"
    assert "shows the error" in read(tmp_path, saved(book))[0][1]
    texts = ["#1", "#FF0000", "#general", "#yes!", "C#"]
    assert cells(tmp_path, "value", *texts)[0] == texts
    assert read(tmp_path, "subject,predicate,value,notes\na,b,1,#REF!\n", ignored=["notes"])[0][3] == 1


def test_an_error_in_json_keeps_its_type_and_is_reported(tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"subject": "a", "predicate": "b", "value": "#REF!"}')
    ((_, row),) = read_rows(file := open_file(path), ReadOptions())
    assert row["value"] == "#REF!" and "'#REF!' was read as the value" in file.notices["placeholder value"]


@pytest.mark.parametrize(
    ("column", "text", "meant"),
    [
        ("value", "\uff15\uff12\uff10\uff10\uff10\uff0e\uff15", 52000.5),
        ("value", "\uff0d\uff13", -3),
        ("value", "\u0661\u066b\u0662\u0665\u0660", 1.25),
        ("value", "\uff10\uff10\uff17", "\uff10\uff10\uff17"),
        ("value", "10²", "10²"),
        ("confidence", "\uff10\uff0e\uff18", 0.8),
        ("valid_from", "\uff12\uff10\uff11\uff19", "2019"),
        ("valid_from", "\uff12\uff10\uff11\uff19\uff0d\uff10\uff13", "2019-03"),
        ("valid_from", "\uff12\uff10\uff11\uff19\uff0f\uff13\uff0f\uff11\uff15", "2019-03-15"),
        ("valid_from", "\uff12\uff10\uff11\uff19年\uff13月", "2019-03"),
    ],
)
def test_digits_of_any_width_or_script_are_digits(tmp_path, column, text, meant):
    assert cells(tmp_path, column, text)[0] == [meant]


def test_other_digits_do_not_settle_what_is_unclear(tmp_path):
    assert "more than one number" in cells(tmp_path, "value", "\uff11\uff0c\uff12\uff15\uff10")[0][0]
    assert "another calendar" in cells(tmp_path, "valid_from", "\u0e52\u0e55\u0e56\u0e57/3/15")[0][0]
