"""Files as people save them give the same rows as clean ones, or a message that names the cause."""

import csv
import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.errors import DoxaError
from doxa.importer.readers.claim_formats import open_file, read_rows
from doxa.importer.readers.input_file import ReadOptions
from tests.support.tables import CLEAN, EXPECTED, JSON_LINES, MEMORY, cells, read

SAVED = {
    "clean": lambda text: text,
    "a byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "decomposed letters": lambda text: text.replace("ë", "e\u0308"),
}
SAVED_AS_CSV = {
    "semicolons and decimal commas": lambda text: (
        text.replace(",", ";").replace("Oslo;", "Oslo,").replace("12.5", "12,5")
    ),
    "tabs": lambda text: text.replace(",", "\t").replace("Oslo\t", "Oslo,"),
    "spaces after commas": lambda text: text.replace(",", ", "),
    "other header spellings": lambda text: text.replace("subject", " Subject").replace("valid_from", "Valid From"),
    "title rows": lambda text: "sep=,\nMy facts,,,,\n\n" + text,
    "empty rows and columns": lambda text: text.replace("\n", ",,\n") + ",,,,,,\n",
    "a repeated header": lambda text: text + text.splitlines()[0] + "\n",
}


@pytest.mark.parametrize("way", SAVED | SAVED_AS_CSV)
def test_csv_as_people_save_it(tmp_path, way):
    assert read(tmp_path, (SAVED | SAVED_AS_CSV)[way](CLEAN)) == EXPECTED


@pytest.mark.parametrize("way", SAVED)
def test_json_lines_as_people_save_them(tmp_path, way):
    assert read(tmp_path, SAVED[way](JSON_LINES), "claims.txt") == EXPECTED


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("way", SAVED)
def test_a_json_array_as_people_save_it(tmp_path, way, indent):
    text = json.dumps(list(map(json.loads, JSON_LINES.splitlines())), indent=indent, ensure_ascii=False)
    assert read(tmp_path, SAVED[way](text), "claims.txt") == EXPECTED


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("7", 7),
        ("-1.50", -1.5),
        ("TRUE", True),
        ("007", "007"),
        ("1e5", "1e5"),
        ('"""7"""', "7"),
        ("9" * 30, "9" * 30),
        ("NaN", "NaN"),
        ("12345678901234567.89", "12345678901234567.89"),
    ],
)
def test_a_csv_value_is_a_number_or_boolean_only_if_it_plainly_is_one(tmp_path, cell, value):
    ((*_, found, _),) = read(tmp_path, f"subject,predicate,value\na,b,{cell}\n")
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("row", "saying"),
    [
        ("a,b,c,,03/04/2020", "valid_from: In '03/04/2020' the day and the month could be either way round"),
        ("a,b,Oslo, Norway,,2020", "under no column"),
        ('a,b,"Oslo,,2020', "quote is not closed"),
        ('a,b,,"1,234",2020', "more than one number"),
        (",b,c,,2020", "subject is missing"),
        ("a,b,,,2020", "neither"),
        ("a,b,c\x00,,2020", "NUL"),
    ],
)
def test_a_bad_row_is_refused_by_line_and_costs_no_other(tmp_path, row, saying):
    header, rest = CLEAN.split("\n", 1)
    (line, message), *others = read(tmp_path, f"{header}\n\n{row}\n{rest}")
    assert line == 3 and saying in message and others == EXPECTED


def test_lines_are_counted_through_cells_with_line_breaks_and_a_cut_file_is_noticed(tmp_path):
    rows = read(tmp_path, 'subject,predicate,value,valid_from\na,b,"two\nlines",2020\na,b,cut sh')
    assert rows[0][3] == "two\nlines" and rows[1][0] == 4 and "cut short" in rows[1][1]


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("{not json", "not valid JSON"),
        ("7", "not an object"),
        ('{"subject": "a", "predicate": "b", "value": NaN}', "finite"),
        ('{"subject": "a", "subject": "b"}', "twice"),
        ('{"subject": "a", "predicate": "b", "objet": "c"}', "Did you mean object?"),
        ('{"subject": ["a"], "predicate": "b", "object": "c"}', "not text"),
        ('{"a": ' * 50_000, "too deep"),
    ],
    ids=lambda each: each[:20],
)
def test_a_bad_json_line_is_refused_by_line(tmp_path, line, saying):
    *others, (number, message) = read(tmp_path, JSON_LINES + line, "claims.jsonl")
    assert number == 3 and saying in message and others == EXPECTED


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        ("", "It is empty"),
        ("a,b,c\n", "no header"),
        ("subject,predicate\n", "neither an object nor a value"),
        ("subject,predicate,object,valid_form\n", "Did you mean valid_from"),
        ("subject,predicate,object,validFrom,valid_from\n", "twice"),
        ('{"claims": [{"subject": "a"}]}', "inside 'claims'"),
        (b"PK\x03\x04", "not an xlsx workbook"),
        (b"\xd0\xcf\x11\xe0", "an xls workbook"),
    ],
    ids=lambda each: str(each[:20]),
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, saying):
    with pytest.raises(DoxaError, match=saying):
        read(tmp_path, content)


def test_an_overlong_line_costs_no_other(tmp_path):
    header, rest = CLEAN.split("\n", 1)
    *others, (line, message) = read(tmp_path, f"{header}\n{'x' * 2_500_000}\n{rest}")
    assert line == 2 and "over the limit" in message and others == EXPECTED


def test_two_stray_quotes_do_not_swallow_rows_unnoticed(tmp_path):
    ((line, message),) = read(tmp_path, 'subject,predicate,object\nAda,likes,"Jazz\nBob,livesIn,Rome\nCy,hasTv,55"\n')
    assert line == 2 and "join 3 lines" in message


def test_lines_that_each_leave_a_quote_open_are_not_parsed_again_and_again(tmp_path, monkeypatch):
    parsed, reader = [], csv.reader
    monkeypatch.setattr(csv, "reader", lambda lines, **how: reader((parsed.append(1) or it for it in lines), **how))
    *refused, last = read(tmp_path, "subject,predicate,object\n" + 'a","b\n' * 200 + "Ada,likes,tea\n")
    assert [line for line, _ in refused] == list(range(2, 202)) and last[:3] == ("Ada", "likes", "tea")
    assert len(parsed) < 3 * 200


def test_options_settle_what_the_file_cannot(tmp_path):
    content = "subject,predicate,object,notes\nИван,livesIn,Москва,x\n".encode("cp1251")
    assert read(tmp_path, content, encoding="cp1251", ignored=["notes"]) == [("Иван", "livesIn", "Москва", None, None)]


@given(
    st.sampled_from([CLEAN, JSON_LINES, f"[{JSON_LINES.replace(chr(10), chr(44), 1)}]", MEMORY]),
    st.integers(0, 150),
    st.binary(max_size=6) | st.text('",;\r\n{}[\\', max_size=6).map(str.encode),
)
def test_damage_never_crashes_a_reader(tmp_path_factory, text, at, junk):
    content = text.encode()
    try:
        assert len(read(tmp_path_factory.getbasetemp(), content[:at] + junk + content[at:])) >= 1
    except DoxaError as error:
        assert error.code == "BAD_INPUT"


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("Mar 2019", "2019-03"),
        ("Sept. 2019", "2019-09"),
        ("03/2019", "2019-03"),
        ("15.03.2019", "2019-03-15"),
        ("3/15/2019 12:05 AM", "2019-03-15T00:05Z"),
        ("4/4/2019", "2019-04-04"),
        ("2019/3/4", "2019-03-04"),
        ("Monday, March 4th, 2019", "2019-03-04"),
        ("04-MAR-2019", "2019-03-04"),
        ("2019-03-04 09:30:00+01:00", "2019-03-04T09:30:00+01:00"),
        ("2019.0", "2019"),
        ("Present", None),
    ],
)
def test_dates_as_people_write_them(tmp_path, text, iso):
    assert cells(tmp_path, "valid_until", text) == ([iso], [])


@pytest.mark.parametrize(
    ("text", "order", "saying"),
    [
        ("03.04.2019", None, "--date-order dmy or mdy"),
        ("15/03/2019", "mdy", "'15/03/2019' with --date-order mdy"),
        ("31 Feb 2019", None, "does not exist"),
        ("Mar-19", None, "century"),
        ("15/03/19", "dmy", "century"),
        ("43539", None, "count of days"),
        ("2011/12", None, "season"),
        ("Marathon 2019", None, "not a time"),
        ("present", None, "not a time"),
    ],
)
def test_an_unclear_start_is_refused(tmp_path, text, order, saying):
    assert saying in cells(tmp_path, "valid_from", text, date_order=order)[0][0]


@given(st.dates(date(1000, 1, 1)), st.sampled_from("./-"), st.sampled_from(["dmy", "mdy"]))
def test_a_date_is_read_rightly_or_refused_and_the_option_always_settles_it(tmp_path_factory, day, gap, order):
    folder = tmp_path_factory.getbasetemp()
    text = gap.join(str({"d": day.day, "m": day.month, "y": day.year}[each]) for each in order)
    assert cells(folder, "valid_from", text, date_order=order)[0] == [day.isoformat()]
    ((found,), _) = cells(folder, "valid_from", text)
    assert "--date-order" in found if day.day <= 12 and day.day != day.month else found == day.isoformat()


@given(st.integers(-(10**9), 10**9), st.integers(0, 3), st.sampled_from([",.", ".,", " ,"]))
def test_a_number_is_read_rightly_or_reported_and_the_option_always_settles_it(tmp_path_factory, digits, places, marks):
    folder, number = tmp_path_factory.getbasetemp(), digits / 10**places
    text = f"{number:,.{places}f}".translate(str.maketrans(",.", marks))
    assert cells(folder, "value", text, decimal="point" if marks[1] == "." else "comma") == ([number], [])
    ((found,), warnings) = cells(folder, "value", text, delimiter=";")
    assert found == number or "--decimal" in f"{found}{warnings}"


def test_a_point_is_unclear_in_a_file_with_decimal_commas(tmp_path):
    (unclear, clear), _ = cells(tmp_path, "value", "52.000", "12,5")
    assert "--decimal comma" in unclear and clear == 12.5
    assert cells(tmp_path, "value", "52.125", "12.5")[0] == [52.125, 12.5]
    assert cells(tmp_path, "value", "09,5", delimiter=";")[0] == ["09.5"]
    assert "not a number with --decimal comma" in cells(tmp_path, "value", "12.5", decimal="comma")[0][0]


@pytest.mark.parametrize("text", ["(12.25)", "$5", "15%", "52 000", "N/A"])
def test_a_value_that_may_not_be_meant_as_text_is_reported(tmp_path, text):
    (found, (warning,)) = cells(tmp_path, "value", text)
    assert found == [text] and "line 2" in warning and repr(text) in warning


def test_an_inclusive_end_takes_in_its_year_month_or_day(tmp_path):
    texts = ("2022", "Feb 2024", "31.12.2022", "2022-05-01T10:00Z", "9999", "2020")
    (*ends, early), _ = cells(tmp_path, "valid_until", *texts, until_inclusive=True, defaults={"valid_from": "2021"})
    assert ends == [
        "2023-01-01T00:00:00Z",
        "2024-03-01T00:00:00Z",
        "2023-01-01T00:00:00Z",
        "2022-05-01T10:00:00Z",
        None,
    ]
    assert "The end '2020' is not after the start" in early


@pytest.mark.parametrize(
    "content",
    [
        "Staff\nName;Home Town;Since;Desk\nAda;Oslo;2020;4\n",
        '[{"name": "Ada", "homeTown": "Oslo", "since": 2020, "desk": 4}]',
    ],
)
def test_columns_of_other_names_are_mapped(tmp_path, content):
    columns = {"subject": "name", "object": "home town", "valid_from": "Since"}
    rows = read(tmp_path, content, columns=columns, defaults={"predicate": "livesIn"}, ignored=["desk"])
    assert rows == [("Ada", "livesIn", "Oslo", None, "2020")]


def test_a_mapped_column_must_be_there(tmp_path):
    with pytest.raises(DoxaError, match="no column 'Left' for --column valid_until"):
        read(tmp_path, CLEAN, columns={"valid_until": "Left"})


@pytest.mark.parametrize(
    ("rest", "place", "saying"),
    [
        (", 7]", "line 2, item 2", "not an object"),
        (', {"key": 1, "key": 2}]', "line 2, item 2", "twice"),
        (',\n{"key":\n oops}]', "line 4, item 2", "Expecting value at 'oops}]'"),
        ("\n{}]", "line 3, item 2", "comma is missing"),
        (",", "line 2, item 1", "cut short"),
        (', {"quote": "' + "x" * 3_000_000 + '"}]', "line 2, item 2", "over the limit"),
    ],
    ids=lambda each: each[:20],
)
def test_a_bad_item_of_an_array_is_refused_by_line_and_number(tmp_path, rest, place, saying):
    (path := tmp_path / "claims.json").write_text(f"[\n{JSON_LINES.splitlines()[0]}{rest}", encoding="utf-8")
    (_, good), (found, error) = read_rows(open_file(path), ReadOptions())
    assert good["object"] == "Oslo, Norway" and str(found) == place and saying in error.message


def test_an_array_on_one_line_is_read_a_part_at_a_time(tmp_path):
    rows = [{"subject": "a", "predicate": "b", "value": f"{n} {'x' * 9000}"} for n in range(600)]
    (path := tmp_path / "claims.json").write_text(json.dumps(rows))
    file = open_file(path)
    found = read_rows(file, ReadOptions())
    first = next(found)
    assert file.position < file.size / 2
    assert [row["value"] for _, row in (first, *found)] == [row["value"] for row in rows]


def test_a_memory_file_gives_types_notes_and_relations(tmp_path):
    odd = '{"type":"entity","name":"Cy","observations":[7,"Tall"]}\n{"type":"relation","from":"Cy","to":"Zoë"}'
    assert read(tmp_path, MEMORY + odd, "memory.json") == [
        ("Zoë", "rdf:type", None, "person", None),
        ("Zoë", "hasNote", None, "Speaks Spanish", None),
        ("Zoë", "hasNote", None, " 3.10 ", None),
        ("Zoë", "works_at", "Acme", None, None),
        (3, "The observation 7 is not text. Put it in quotes."),
        ("Cy", "hasNote", None, "Tall", None),
        (4, "The relation has no relationType. Fill it in."),
    ]
