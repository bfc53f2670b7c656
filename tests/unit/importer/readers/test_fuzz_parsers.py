"""Whatever a parser is given, it gives a result or an error that was written for callers, and does not hang."""

import io
import json
import re
from contextlib import suppress
from datetime import date
from zipfile import ZipFile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from rdflib import Graph

from doxa.core.errors import DoxaError
from doxa.core.time import FIRST, LAST, iso_duration, parse_duration, parse_time, rfc3339
from doxa.importer.readers.claim_formats import open_file, read_rows
from doxa.importer.readers.input_file import ReadOptions
from doxa.language.written_dates import iso_date
from doxa.ontology.checks import check
from doxa.ontology.combined_document import whole_turtle
from doxa.ontology.compiler import compile_ontology
from doxa.ontology.documents import Document, parse
from doxa.ontology.files import read_ontology_file
from doxa.ontology.stored_form import decode_ontology, encode_ontology
from tests.support import nasty
from tests.support.memory import PREFIXES
from tests.support.rdf import FAMILY, HEAD, PEOPLE
from tests.support.tables import CLEAN, JSON_LINES, MEMORY
from tests.support.workbooks import HEADER, saved, workbook

pytestmark = pytest.mark.usefixtures("watchdog")

PIECES = [
    *(each.encode(errors="surrogatepass") for each in nasty.TEXTS),
    *(bytes([each]) for each in b"\"',;\t\r\n[]{}<>&#@^\\.:-"),
    *(b"\xff\xfe", b"\xef\xbb\xbf", b"\\ud83d", b"\\u0000", b"&#0;", b"[" * 3000, b"(" * 3000, b"<a>" * 3000),
]
READ_OPTIONS = st.builds(
    ReadOptions,
    date_order=st.sampled_from([None, "dmy"]),
    decimal=st.sampled_from([None, "comma"]),
    until_inclusive=st.booleans(),
)
COLUMNS = "subject predicate object value valid_from valid_until confidence context source key denied".split()
CELLS = nasty.texts | nasty.numbers | st.sampled_from([*nasty.TIMES, *nasty.BAD_TIMES, "1,5", "1.000,5", "31/12/9999"])
ROWS = st.dictionaries(st.sampled_from(COLUMNS), CELLS | nasty.json_values, min_size=1, max_size=2).map(
    lambda odd: {"subject": "Ada", "predicate": "paid", **({} if "object" in odd else {"value": 1}), **odd}
)
BOOK = saved(workbook(HEADER, ["Zoë", "paid", 12.5, date(2021, 3, 4)], ["Zoë", "paid", "=1+1", 2020]))


def in_each_syntax(turtle):
    """Sorted triples and no blank nodes' random names, so that a seed gives the same files each time."""
    graph = Graph().parse(data=turtle)
    lines = sorted(graph.serialize(format="nt").splitlines())
    plain = Graph().parse(data="\n".join(each for each in lines if "_:" not in each), format="nt")
    nodes = sorted(json.loads(plain.serialize(format="json-ld")), key=lambda node: node["@id"])
    return {"ttl": turtle, "jsonld": json.dumps(nodes, sort_keys=True), "rdf": XML}


XML = """<?xml version="1.0" encoding="utf-8"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
    xmlns:e="http://example.org/" xml:base="http://example.org/">
  <owl:FunctionalProperty rdf:about="#age"><owl:inverseOf rdf:resource="of"/></owl:FunctionalProperty>
  <e:Person rdf:ID="zoe"><e:age rdf:datatype="http://www.w3.org/2001/XMLSchema#integer">36</e:age>
    <e:name xml:lang="no">Zoë</e:name><e:has rdf:parseType="Collection"><e:Cat/></e:has></e:Person>
</rdf:RDF>"""
FILES = {"csv": CLEAN, "jsonl": JSON_LINES, "json": f"[{JSON_LINES.replace('}', '},', 1)}]", "memory.json": MEMORY}
FILES |= in_each_syntax(PEOPLE)
ONTOLOGIES = in_each_syntax(PREFIXES + FAMILY)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def read(folder, suffix, content, options):
    """The rows that are not refused, each of which must be fit to send."""
    (path := folder / f"claims.{suffix}").write_bytes(content)
    try:
        rows = [row for _, row in read_rows(open_file(path), options) if not isinstance(row, DoxaError)]
    except DoxaError:
        return []
    assert json.loads(json.dumps(rows, allow_nan=False, ensure_ascii=False).encode()) == rows
    return rows


def joined(*parts):
    return st.lists(st.sampled_from(parts), max_size=9).map("".join)


DATES = (
    st.from_regex(r"\A(000[01]|2024|9999)(-[01]\d(-[0-3]\d(T[0-2]\d:\d\d(:60|:59\.9{1,9})?(Z|[+-]\d\d)?)?)?)?\Z")
    | st.from_regex(r"\d\d?[./-]\d\d?[./-](0000|0001|2024|9999)( \d\d?:\d\d ?([ap]m)?([+-]\d{4})?)?", fullmatch=True)
    | joined("2024", "9999", "31", "2", "-", "/", " ", ", ", "Feb", "sept", "Mon", "th", "T", "23:59", "pm", "٣")
    | nasty.texts
)  # fmt: skip


@given(DATES, st.sampled_from([None, "dmy", "mdy"]))
def test_dates(text, order):
    for written in (lambda: text, lambda: iso_date(text, order)):
        try:
            time = parse_time(written())
        except DoxaError:
            continue
        assert FIRST <= time.start <= min(time.over, LAST) and parse_time(rfc3339(time.start)).start == time.start


@given(
    st.sampled_from(nasty.DURATIONS)
    | st.from_regex(r"P([0-9]{1,12}([.,][0-9])?[YMWD]){0,2}(T([0-9]{1,20}(\.[0-9]{1,9})?[HMS]){1,2})?", fullmatch=True)
    | joined("P", "T", "1", "9" * 30, ".", ",", "Y", "M", "D", "W", "S")
    | nasty.texts,
    st.sampled_from([FIRST, 0, LAST]),
)
@example(f"P{'9' * 60}Y", 0)
def test_durations(text, instant):
    try:
        duration = parse_duration(text)
    except DoxaError:
        return
    earliest, latest = duration.around(instant)
    assert FIRST <= earliest <= instant <= latest <= LAST and duration.after(instant) >= instant
    assert parse_duration(iso_duration(duration)).after(instant) == duration.after(instant)


def test_the_files_are_sound_before_they_are_damaged(folder):
    for suffix, text in FILES.items():
        assert read(folder, suffix, text.encode(), ReadOptions())
    assert read(folder, "xlsx", BOOK, ReadOptions())


@pytest.mark.parametrize("suffix", FILES)
@given(data=st.data(), options=READ_OPTIONS)
def test_damaged_files(folder, suffix, data, options):
    read(folder, suffix, data.draw(nasty.damaged(FILES[suffix].encode(), PIECES)), options)


@given(ROWS, READ_OPTIONS)
def test_odd_cells(folder, row, options):
    assert len(read(folder, "jsonl", json.dumps(row).encode(), options)) <= 1
    lines = (",".join('"' + str(cell).replace('"', '""') + '"' for cell in cells) for cells in (row, row.values()))
    assert len(read(folder, "csv", "\n".join(lines).encode(errors="surrogatepass"), options)) <= 1


@given(st.data(), READ_OPTIONS)
def test_damaged_workbooks(folder, data, options):
    with ZipFile(io.BytesIO(BOOK)) as before, ZipFile(changed := io.BytesIO(), "w") as after:
        part = data.draw(st.sampled_from([name for name in before.namelist() if not re.search("theme|Props", name)]))
        for name in before.namelist():
            content = before.read(name)
            after.writestr(name, data.draw(damaged_part(content)) if name == part else content)
    read(folder, "xlsx", changed.getvalue(), options)
    read(folder, "xlsx", data.draw(nasty.damaged(BOOK, PIECES)), options)


def damaged_part(content):
    """Also XML that is still well formed, with another value in one place."""
    places = [each.span(each.lastindex) for each in re.finditer(rb'="([^"]*)"|>([^<]+)<', content)]
    values = [b"", b"-1", b"0", b"1e999", b"nan", b"9" * 30, b"XFE1", b"A0", b"A1:XFD1048576", b"s", b"d", b"b", b"e"]
    swapped = st.tuples(st.sampled_from(places), st.sampled_from(values))
    return swapped.map(lambda each: content[: each[0][0]] + each[1] + content[each[0][1] :]) | nasty.damaged(
        content, PIECES
    )


def triples(subjects, predicates, objects):
    one = st.tuples(*(st.sampled_from(each.split()) for each in (subjects, predicates, objects)))
    return st.lists(one.map(lambda terms: " ".join(terms) + " .\n"), min_size=1, max_size=7).map("".join)


LITERALS = r"""true 0 -1 1e999 "" "x"@en "\u0000" "\uD83D" "NaN"^^xsd:double "x"^^xsd:integer "0000"^^xsd:gYear
    "9999-12-31T24:00:00"^^xsd:dateTime "P1D" "P99999999999Y"^^xsd:duration "-P1D"^^xsd:duration () (:a) (:a(:b)) []"""


@given(
    triples(
        ":a :b _:x <> <http://[> <http://example.org/%ff%00>",
        """a :p rdfs:label foaf:name owl:sameAs rdf:subject rdf:predicate rdf:object rdf:first rdf:rest rdf:value
        time:hasBeginning time:hasTime time:inXSDDate prov:wasAttributedTo dc:valid""",
        f":a :b _:x rdf:Statement rdf:nil owl:Class owl:NegativePropertyAssertion {LITERALS}",
    ),
    READ_OPTIONS,
)
def test_odd_rdf_data(folder, turtle, options):
    read(folder, "ttl", (HEAD + turtle).encode(), options)


def check_ontology(text):
    """One that passes its check can be compiled, stored, read back and exported."""
    documents = [Document("fuzz", text)]
    if not any(each.severity.name == "ERROR" for each in check(documents, documents)[0]):
        stored = encode_ontology(compile_ontology(documents))
        assert encode_ontology(decode_ontology(stored.encode().decode())) == stored
        assert parse(Document("export", whole_turtle(documents, builtin=False))).axioms or not parse(*documents).axioms


@pytest.mark.parametrize("suffix", ONTOLOGIES)
@given(data=st.data())
def test_damaged_ontologies(folder, suffix, data):
    (path := folder / f"ontology.{suffix}").write_bytes(data.draw(nasty.damaged(ONTOLOGIES[suffix].encode(), PIECES)))
    with suppress(DoxaError):
        check_ontology(read_ontology_file(path))


@given(
    triples(
        ":a :b _:x _:y doxa:space rdf:type <urn:> <http://[>",
        """a owl:inverseOf rdfs:subPropertyOf rdfs:subClassOf owl:equivalentProperty owl:propertyChainAxiom rdfs:range
        rdfs:domain owl:disjointWith owl:propertyDisjointWith owl:members owl:unionOf owl:onProperty owl:maxCardinality
        rdf:first rdf:rest rdfs:label doxa:dependsOn doxa:expiresAfter doxa:disputeWindow doxa:timeless doxa:strict""",
        f""":a :b _:x _:y doxa:strict owl:topDataProperty owl:FunctionalProperty owl:SymmetricProperty
        owl:AllDisjointClasses owl:Class xsd:integer {LITERALS}""",
    )
)
@example("doxa:space owl:inverseOf :a . :b rdfs:subPropertyOf doxa:strict .")
@example(r"""<http://example.org/a b> a owl:FunctionalProperty ; rdfs:label "\u0000" .""")
@example(":a :p _:y . _:y rdf:first :a ; rdf:rest _:x . _:x rdf:first :a ; rdf:rest _:x .")
@example(" ".join(f"_:b{n} :p _:b{n + 1} ." for n in range(1000)))
def test_odd_ontologies(turtle):
    check_ontology(PREFIXES + "@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .\n" + turtle)
