"""Each cell of a wide table's mapped columns gives its own claims."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.errors import DoxaError
from doxa.importer.options import Options
from doxa.importer.read_options import read_options_of
from doxa.importer.readers.claim_formats import column_names, open_file, read_rows
from doxa.importer.readers.input_file import ReadOptions
from doxa.importer.readers.vocabulary import Vocabulary
from tests.support.wide import as_parquet, opened, rows_of, triples
from tests.support.workbooks import saved, workbook

HEADER = ["Name", "Home Town", "Pay = net", "Desk"]
CELLS = [["Zoë", "Oslo, Norway", 12.5, 4], ["Ben", None, 7, 5]]
ITEMS = [dict(zip(HEADER, cells, strict=True)) for cells in CELLS]
CSV = 'Name,Home Town,Pay = net,Desk\nZoë,"Oslo, Norway",12.5,4\nBen,,7,5\n'
MAPPING = {"object": ["livesIn=home town"], "value": ["paid=Pay = net"]}
EXPECTED = [("Zoë", "livesIn", "Oslo, Norway"), ("Zoë", "paid", 12.5), ("Ben", "paid", 7)]
FILES = {
    "CSV": CSV,
    "semicolons": "Name;Home Town;Pay = net;Desk\nZoë;Oslo, Norway;12,5;4\nBen;;7;5\n",
    "a title": "Staff,,,\nExported:,today,,\n\n" + CSV,
    "a header on two lines": CSV.replace("Home Town", '"Home\nTown"'),
    "the header again, and a total": CSV + CSV.splitlines()[0] + "\nTotal,,19.5,\n",
    "a delimiter after each row": CSV.replace("4\n", "4,\n").replace("5\n", "5,\n"),
    "UTF-16": CSV.encode("utf-16"),
    "JSON": json.dumps(ITEMS, indent=1),
    "JSON Lines": "\n".join(map(json.dumps, ITEMS)),
    "xlsx": saved(workbook(["Staff"], [], HEADER, *CELLS)),
    "Parquet": as_parquet(ITEMS),
}


def values(folder, *cells, header="X", **options):
    content = f"Name\t{header}\n" + "".join(f"N{n}\t{cell}\n" for n, cell in enumerate(cells))
    rows, file = rows_of(folder, content, column=["subject=Name"], value=[f"p={header}"], **options)
    return [row if isinstance(row, str) else row["value"] for row in rows], " ".join(file.notices.values())


@pytest.mark.parametrize("way", FILES)
def test_every_format_gives_the_same_claims_and_names_what_it_skipped(tmp_path, way):
    assert triples(tmp_path, FILES[way], "stdin", **MAPPING) == EXPECTED
    _, file = rows_of(tmp_path, FILES[way], "stdin", column=["subject=Name"], **MAPPING)
    assert (file.wide.rows, file.wide.skipped_columns) == (2, ["Desk"])
    assert column_names(open_file(tmp_path / "stdin"), ReadOptions()) == HEADER


def test_a_column_may_serve_twice_and_a_name_may_be_in_two(tmp_path):
    mapping = {"column": ["subject=First+Last", "subject_key=Last"], "value": ["surname=Last"]}
    (row,), _ = rows_of(tmp_path, "First,Last\nAda,Example\n", **mapping)
    assert (row["subject"], row["subject_key"], row["value"]) == ("Ada Example", "Example", "Example")


def test_a_bad_cell_refuses_its_own_claim_and_a_bad_subject_those_of_its_row(tmp_path):
    assert triples(tmp_path, "Name,A,B,C\nAda,#REF!,1,#N/A\n,2,,\n", value=["a=A", "b=B"]) == [
        "line 2, column 'A': The cell shows the error '#REF!'. Correct it.",
        ("Ada", "b", 1),
        "line 3, column 'A': subject is missing. Fill it in.",
    ]


@pytest.mark.parametrize(
    ("rows", "saying"),
    [
        ("Cy,Oslo, Norway,7,4\n", "under no column"),
        ("Cy,Oslo, Norway,7,\n", "has 5 cells"),
        ('Cy,"Oslo,7,4\nDee,Rome",8,5\n', "join 2 lines"),
        ("Cy,Os", "cut short"),
    ],
)
def test_a_row_whose_cells_have_moved_is_refused(tmp_path, rows, saying):
    *others, refusal = triples(tmp_path, CSV + rows, **MAPPING)
    assert others == EXPECTED and refusal.startswith("line 4: ") and saying in refusal


def test_columns_named_as_fields_hold_for_the_row_unless_the_name_is_an_everyday_word(tmp_path):
    content = "Subject,Valid From,context,Source,Town\nAda,Mar 2019,summer,referral,Oslo\n"
    (row,), file = rows_of(tmp_path, content, object=["livesIn=Town"])
    assert (row["valid_from"], row["context"], "source" in row) == ("2019-03", "summer", False)
    assert "--column source=" in file.notices["skipped source"]
    (row,), _ = rows_of(tmp_path, content, value=["about=context"], column=["source=Source"])
    assert (row["source"], row["value"], "context" in row) == ("referral", "summer", False)


@pytest.mark.parametrize(
    ("content", "options", "saying"),
    [
        ("Name,Town,valid_form\nAda,Oslo,2020\n", {}, "Did you mean valid_from"),
        ("Name,Town,Valid to\nAda,Oslo,2020\n", {}, "Did you mean valid_until"),
        ("Name,Towns\nAda,Oslo\n", {}, "no column 'Town' for --object livesIn. Did you mean 'Towns'"),
        ('{"Name": "Ada", "Age": 3}', {}, "Its columns are 'Name', 'Age'"),
        ("Name,Town,Town\nAda,Oslo,Rome\n", {}, "'Town' twice"),
        ("Name,Town\nAda,Oslo\n", {"column": []}, "No column is the subject"),
        ("Name,Town,valid_from\nAda,Oslo,15/03/2019\nBen,Rome,03/15/2019\n", {}, "two orders"),
        ("// staff\n[]", {"name": "staff.json"}, "not valid JSON"),
        ("<urn:a> <urn:b> <urn:c> .", {}, "It is RDF"),
        (CSV, {"value": ["Desk"]}, "not a predicate, = and a column"),
        (CSV, {"column": ["key=Desk"]}, "no one key"),
        (CSV, {"object_key": ["worksAt=Desk"]}, "no --object for the predicate"),
        (CSV, {"split": ["Desk=;"]}, "which no --object or --value reads"),
        (CSV, {"split": ["Town"]}, "one character"),
    ],
)
def test_a_mapping_that_does_not_fit_stops_before_any_row(tmp_path, content, options, saying):
    with pytest.raises(DoxaError, match=saying):
        opened(tmp_path, content, **{"column": ["subject=Name"], "object": ["livesIn=Town"]} | options)


def test_a_cell_is_cut_only_where_the_user_says(tmp_path):
    cells = ["chess; tennis;", '"""Smith; Jones Ltd""; Acme"', '"1 Main St, Flat 2\nOslo, Norway"', '["a;b", "c"]']
    whole, notices = values(tmp_path, *cells)
    assert whole == ["chess; tennis;", '"Smith; Jones Ltd"; Acme', "1 Main St, Flat 2\nOslo, Norway", "a;b", "c"]
    assert "--split 'X=;'" in notices
    assert values(tmp_path, *cells, split=["X=;"]) == (["chess", "tennis", "Smith; Jones Ltd", "Acme", *whole[2:]], "")
    assert values(tmp_path, '"1\n2"', split=["X=\\n"])[0] == [1, 2]


@pytest.mark.parametrize("written", [json.dumps, as_parquet])
def test_lists_and_nested_fields_keep_their_types(tmp_path, written):
    items = [
        {"Name": "Ada", "tags": [], "home": None},
        {"Name": "Ben", "tags": ["a; b", None, "7"], "home": {"floor": 3, "lift": False}},
    ]
    found = triples(tmp_path, written(items), value=["tag=tags", "floor=home.floor", "lift=home.lift"])
    assert json.dumps([each[2] for each in found]) == '["a; b", "7", 3, false]'


def test_objects_take_their_keys_in_turn(tmp_path):
    content = "Name,Boss,Boss ID\nAda,Kim; Kim,7; 8\nBen,,9\nCy,Kim; Lee,7\n"
    mapping = {"object": ["boss=Boss"], "object_key": ["boss=Boss ID"], "split": ["Boss=;"]}
    (*rows, refusal), _ = rows_of(tmp_path, content, column=["subject=Name"], **mapping)
    assert [(row.get("object"), row["object_key"]) for row in rows] == [("Kim", "7"), ("Kim", "8"), (None, "9")]
    assert "differ in number" in refusal


@pytest.mark.parametrize(
    "cells", [("12345", "02134"), ("3.9", "3.10"), ("3.1", "3.1.4"), ("12", "9" * 20), ("90210", "02134-1234")]
)
def test_a_column_is_all_text_if_a_number_would_lose_something(tmp_path, cells):
    found, notices = values(tmp_path, *cells)
    assert found == list(cells) and "All its values were read as text" in notices


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (("3.10", "3.90"), [3.1, 3.9]),
        (("12.5", "1255.00", "12.00"), [12.5, 1255, 12]),
        (("0", "0.5"), [0, 0.5]),
        (("1902", "2013 (1888)"), [1902, "2013 (1888)"]),
    ],
)
def test_other_columns_keep_their_numbers(tmp_path, cells, expected):
    assert values(tmp_path, *cells)[0] == expected


def test_the_name_the_ontology_and_the_decimal_mark_settle_a_column(tmp_path):
    assert values(tmp_path, "3.9", "3.10", decimal="point")[0] == [3.9, 3.1]
    assert values(tmp_path, "12345", header="ZIP code") == (["12345"], "")
    assert "'about 3' was not read as one" in values(tmp_path, "about 3", "4")[1]
    options = read_options_of(Options(column=["subject=Name"], value=["p=X"]))
    rows = read_rows(
        open_file(tmp_path / "staff.csv"), replace(options, vocabulary=Vocabulary({"p": "p"}, textual="p"))
    )
    assert [row["value"] for _, row in rows] == ["about 3", "4"]


@pytest.mark.parametrize("cell", ["15/03/2019", "3/15/2019", "15.03.2019", "15 March 2019", "2019/3/15", "2019-03-15"])
def test_a_day_in_any_form_is_a_date(tmp_path, cell):
    assert values(tmp_path, cell) == (["2019-03-15"], "")
    assert triples(tmp_path, json.dumps({"Name": "Ada", "X": cell}), value=["p=X"]) == [("Ada", "p", "2019-03-15")]


@pytest.mark.parametrize("cell", ["12 Elm 2019", "May 2019", "45-67-8901", "10-11-4567", "20/30/40", "2011/12"])
def test_what_names_no_day_stays_text(tmp_path, cell):
    assert values(tmp_path, cell)[0] == [cell]


def test_a_column_of_text_and_a_quoted_cell_keep_their_days_as_written(tmp_path):
    assert values(tmp_path, "15.03.2019", "03.15.2019", header="Version")[0] == ["15.03.2019", "03.15.2019"]
    assert values(tmp_path, '"""15/03/2019"""', "16/03/2019 2:30 PM")[0] == ["15/03/2019", "2019-03-16T14:30Z"]


def test_the_days_in_a_column_follow_the_order_of_the_file(tmp_path):
    assert values(tmp_path, "03/04/2019", date_order="dmy")[0] == ["2019-04-03"]
    (unclear, short, impossible), _ = values(tmp_path, "03/04/2019", "15/03/19", "31 June 2019")
    assert "either way round. Give --date-order" in unclear and "century" in short and "31 June 2019" in impossible
    with pytest.raises(DoxaError, match="--date-order is mdy, but line 3"):
        values(tmp_path, "03/04/2019", "15/03/2019", date_order="mdy")
    with pytest.raises(DoxaError, match="two orders"):
        triples(tmp_path, "Name,X,valid_from\nAda,15/03/2019,03/16/2019\n", value=["p=X"])


def test_a_count_of_days_is_refused_where_the_cells_or_the_predicate_show_dates(tmp_path):
    (count, *others), _ = values(tmp_path, "43539", "2019-03-16", "1987", "unknown")
    assert "since line 3 has '2019-03-16'. '43539' may be a spreadsheet's count of days" in count
    assert others == ["2019-03-16", 1987, "unknown"]
    assert values(tmp_path, "43539", "43540.5") == ([43539, 43540.5], "")
    for content in (saved(workbook(["Name", "X"], ["Ada", 43539])), '{"Name": "Ada", "X": 43539}'):
        *refusals, sales = triples(tmp_path, content, value=["hasBirthday=X", "startDate=X", "salesToDate=X"])
        assert [("count of days" in each) for each in refusals] == [True, True] and sales[2] == 43539


def test_two_rows_of_one_name_are_reported(tmp_path):
    _, file = rows_of(tmp_path, "subject,A\nKim,1\nkim,2\n", value=["a=A"])
    assert "line 3" in file.notices["repeat"]


def test_the_sheet_with_the_mapped_columns_is_read(tmp_path):
    book = workbook(["Key", "Meaning", "Unit", "Since", "By"], ["a", "b", "c", "d", "e"])
    for row in (HEADER, *CELLS):
        (book["Staff"] if "Staff" in book else book.create_sheet("Staff")).append(row)
    assert triples(tmp_path, saved(book), **MAPPING) == EXPECTED


@pytest.mark.parametrize(
    ("rows", "options", "saying"),
    [
        ("a,b,c,2019,\nd,e,f,,\n", {}, "On line 3, valid_from is blank, so it was taken as today."),
        ("d,e,f,,9000\nd,e,g,,\na,b,c,2019,\n", {}, "On line 2 and further on"),
        ("a,b,c,2019,\nd,e,f,,\n", {"snapshot": "2020"}, "taken as the date of the snapshot"),
        ("a,b,c,,\nd,e,f,,\n", {}, None),
        ("a,b,c,2019,\nd,e,f,,2020\n", {}, None),
        ("a,b,c,2019,\nd,e,f,,\n", {"defaults": {"valid_from": "2018"}}, None),
    ],
)
def test_a_blank_start_among_others_is_reported(tmp_path, rows, options, saying):
    file = opened(tmp_path, "subject,predicate,object,valid_from,valid_until\n" + rows)
    list(read_rows(file, ReadOptions(**options)))
    assert saying in file.notices["blank start"] if saying else not file.notices


@given(
    st.sampled_from([CSV.encode(), FILES["JSON Lines"].encode(), FILES["Parquet"]]),
    st.floats(0, 1),
    st.binary(min_size=1, max_size=4) | st.text('",;\r\n{}[\\', min_size=1, max_size=4).map(str.encode),
    st.sampled_from([{}, {"column": ["subject=Name"], "split": ["Home Town=,"], **MAPPING}]),
)
def test_damage_never_crashes_the_reader_or_the_proposal(tmp_path_factory, content, share, junk, options):
    at = int(share * len(content))
    try:
        rows_of(tmp_path_factory.getbasetemp(), content[:at] + junk + content[at + 1 :], **options)
    except DoxaError as error:
        assert error.code in ("BAD_INPUT", "LIMIT_EXCEEDED")
