"""Files as people save them give the same rows as clean ones, or a message that names the cause."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.errors import DoxaError
from doxa.ingest.inputfile import Reading
from doxa.ingest.readers import open_file, read_rows
from doxa.ingest.rows import claim_from_row

CLEAN = 'subject,predicate,object,value,valid_from\nZoë,livesIn,"Oslo, Norway",,2020\nZoë,paid,,12.5,2021-03-04\n'
EXPECTED = [("Zoë", "livesIn", "Oslo, Norway", None, "2020"), ("Zoë", "paid", None, 12.5, "2021-03-04")]
JSON_LINES = "".join(
    json.dumps(
        dict(zip(("subject", "predicate", "object", "value", "validFrom"), row, strict=True)), ensure_ascii=False
    )
    + "\n"
    for row in EXPECTED
)


def read(folder, content, name="claims.csv", encoding=None, **options):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    rows = []
    for (line, _), row in read_rows(open_file(path, encoding), Reading(**options)):
        if isinstance(row, DoxaError):
            rows.append((line, row.message))
        else:
            claim = claim_from_row({key: cell for key, cell in row.items() if key != "rank"})
            rows.append(
                (claim.subject, claim.predicate, claim.object, claim.value, claim.valid_from and claim.valid_from.text)
            )
    return rows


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
        ("subject,predicate,object\nИван,livesIn,Москва\n".encode("cp1251"), "Line 2 is not valid utf-8"),
        (CLEAN.encode() + b"caf\xe9,b,c,,\n", "Line 4 is not valid utf-8"),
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


def test_options_settle_what_the_file_cannot(tmp_path):
    content = "subject,predicate,object,notes\nИван,livesIn,Москва,x\n".encode("cp1251")
    assert read(tmp_path, content, encoding="cp1251", ignored=["notes"]) == [("Иван", "livesIn", "Москва", None, None)]


@given(
    st.sampled_from([CLEAN, JSON_LINES]),
    st.integers(0, 150),
    st.binary(max_size=6) | st.text('",;\r\n{}[\\', max_size=6).map(str.encode),
)
def test_damage_never_crashes_a_reader(tmp_path_factory, text, at, junk):
    content = text.encode()
    try:
        assert len(read(tmp_path_factory.getbasetemp(), content[:at] + junk + content[at:])) >= 1
    except DoxaError as error:
        assert error.code == "BAD_INPUT"
