"""A workbook gives the rows that it shows, or a message that names the cause."""

import io
import re
from datetime import date, datetime
from zipfile import ZipFile

import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from doxa.core import limits
from doxa.core.errors import DoxaError
from tests.support.tables import read
from tests.support.workbooks import HEADER, saved, workbook

SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize(
    ("cell", "shown_as", "start"),
    [
        (date(2019, 3, 4), "dd/mm/yyyy", "2019-03-04"),
        (date(2019, 3, 1), "m/d/yy", "2019-03-01"),
        (date(2019, 3, 1), "[$-409]mmm-yy", "2019-03"),
        (date(2019, 1, 1), "yyyy", "2019"),
        (datetime.fromisoformat("2019-03-04T09:30"), "yyyy-mm-dd", "2019-03-04T09:30:00Z"),
        (2019, "General", "2019"),
        ("15.03.2019", "@", "2019-03-15"),
    ],
)
def test_a_date_cell_has_the_precision_that_it_shows(tmp_path, cell, shown_as, start):
    book = workbook(["My facts"], [], HEADER, [], [1984, "b", "c", cell])
    book.active["D5"].number_format = shown_as
    assert read(tmp_path, saved(book)) == [("1984", "b", None, "c", start)]


def test_number_cells_are_numbers_whatever_the_decimal_mark(tmp_path):
    book = workbook(HEADER, *(["a", "b", cell] for cell in (150, 1.234, 0.1 + 0.7, 0, False, "1.234", "007")))
    book.active["C2"].number_format = "0000"
    values = [row[3] for row in read(tmp_path, saved(book), decimal="comma")]
    assert list(map(repr, values)) == ["'0150'", "1.234", "0.8", "0", "False", "1234", "'007'"]


def test_errors_and_formulas_without_a_result_are_refused_by_cell(tmp_path):
    book = workbook(HEADER, ["a", "b", "#N/A"], ["a", "b", 1, "=TODAY()"], ["a", "b", "=1+1"])
    content = saved(book, SHEET, lambda xml: re.sub(rb"(1\+1</f>)<v ?(/>|></v>)", rb"\1<v>2</v>", xml))
    error, formula, result = read(tmp_path, content)
    assert error == (2, "Cell C2 shows the error '#N/A'. Correct it.") and result[3] == 2
    assert formula[0] == 3 and "D3 is a formula with no saved result" in formula[1]


def test_a_cell_merged_down_counts_for_each_row(tmp_path):
    book = workbook(HEADER, ["Ada", "b", 1, 2020], [None, "b", 2], ["Ben", "b", 3])
    for cells in ("A2:A3", "D2:D3"):
        book.active.merge_cells(cells)
    assert [(row[0], row[4]) for row in read(tmp_path, saved(book))] == [
        ("Ada", "2020"),
        ("Ada", "2020"),
        ("Ben", None),
    ]


def test_the_sheet_is_the_one_with_a_header_or_the_one_named(tmp_path):
    book = workbook(["Read me"])
    for title, value in (("Old", 1), ("New", 2)):
        sheet = book.create_sheet(title)
        sheet.append(HEADER)
        sheet.append(["a", "b", value])
    with pytest.raises(DoxaError, match=r"'Old', 'New' all hold claims\. Choose one with --sheet"):
        read(tmp_path, saved(book))
    with pytest.raises(DoxaError, match="no sheet 'Newer'"):
        read(tmp_path, saved(book), sheet="Newer")
    assert read(tmp_path, saved(book), sheet="old")[0][3] == 1
    book["Old"].sheet_state = "hidden"
    assert read(tmp_path, saved(book))[0][3] == 2


@pytest.mark.parametrize(
    ("part", "change", "saying"),
    [
        (SHEET, lambda xml: xml + b" " * limits.XLSX_PART_BYTES, "is compressed: .* over the limit of 100"),
        (SHEET, lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "damaged"),
        ("xl/workbook.xml", lambda xml: xml[:50], "damaged"),
    ],
)
def test_a_workbook_that_is_damaged_or_unpacks_too_far_is_refused(tmp_path, part, change, saying):
    with pytest.raises(DoxaError, match=saying):
        read(tmp_path, saved(workbook(HEADER, ["a", "b", 1]), part, change))


@pytest.mark.parametrize("limit", ["XLSX_BYTES", "XLSX_PART_BYTES", "XLSX_ROWS"])
def test_each_size_is_limited(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    monkeypatch.setattr(limits, "XLSX_RATIO", 1000)
    with pytest.raises(DoxaError, match="over the limit of 1"):
        read(tmp_path, saved(workbook(HEADER, ["a", "b", 1])))


def test_texts_in_a_shared_table_as_excel_saves_them(tmp_path, monkeypatch):
    book = saved(workbook(HEADER, ["a", "b", 0]), SHEET, lambda xml: xml.replace(b't="n"', b't="s"'))
    listed = f'<Override PartName="/texts.xml" ContentType="{SHARED_STRINGS}"/></Types>'.encode()
    with ZipFile(io.BytesIO(book)) as before, ZipFile(content := io.BytesIO(), "w") as after:
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(b"</Types>", listed))
        after.writestr("texts.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>two_x000D_\nlines</t></si></sst>')
    assert read(tmp_path, content.getvalue())[0][3] == "two\r\nlines"
    monkeypatch.setattr(limits, "XLSX_TEXT_BYTES", 50)
    with pytest.raises(DoxaError, match="over the limit of 50"):
        read(tmp_path, content.getvalue())


def test_damage_far_down_keeps_the_rows_before_it_and_says_so(tmp_path):
    book = workbook(HEADER, *(["a", "b", n] for n in range(30)))
    *rows, (line, message) = read(tmp_path, saved(book, SHEET, lambda xml: xml.replace(b"<v>29<", b"<v>x<")))
    assert len(rows) == 29 and line == 31 and "Nothing from here on was read" in message
