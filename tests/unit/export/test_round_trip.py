"""What goes out comes back. The planner stands in for the server, so that many spaces can be tried."""

import csv
import io
import json
from collections import Counter
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib import Dataset, URIRef
from rdflib.compare import isomorphic

from doxa.core.errors import DoxaError
from doxa.core.planner.plan import Plan, make_plan
from doxa.core.planner.workspace import Workspace
from doxa.core.properties import Ontology, Predicate, Property, Role
from doxa.core.text import fold
from doxa.core.time import MINUTE, Duration, finite, parse_time, rfc3339
from doxa.core.timeline.rivalry import Rivalry
from doxa.core.timeline.statements import Statement, read_statement
from doxa.core.values import datatype_of
from doxa.export.claims import record_of, writer
from doxa.importer.readers.claim_formats import open_file, read_rows
from doxa.importer.readers.input_file import ReadOptions
from doxa.ingest.commit.rows import claim_from_row
from tests.support.rdf import EX, HEAD

PROPERTIES = [
    Property("livesIn", functional=True),
    Property("bornIn", functional=True, timeless=True),
    Property("paid", append_only=True),
    Property("plans", expires_after=Duration(months=18)),
    Property("gym", depends_on=((False, Role("livesIn")),), depth=1),
]
ONTOLOGY = Ontology(PROPERTIES, {each.name.lower(): Predicate(each.name, Role(each.name)) for each in PROPERTIES})
NOW = parse_time("2030").start
FORMATS = ("csv", "jsonl", "turtle", "trig", "nquads")


def time(instant):
    return rfc3339(instant) if instant is not None and finite(instant) is not None else None


def claims_of(rows):
    """As GraphQL would give them. A row's `ids` says which entities it is about, in place of their names and keys."""
    given = [
        (row.get("ids"), claim_from_row({k: v for k, v in row.items() if k not in ("rank", "ids")})) for row in rows
    ]
    keyed = {fold(name): key for _, claim in given for name, key in claim.ends() if key}
    statements, entities, numbers = {}, {}, {}
    for n, (ids, claim) in enumerate(given):
        ends = []
        for at, (name, key) in enumerate(claim.ends()):
            same = ids[at] if ids else key or keyed.get(fold(name), fold(name))
            ends.append(id := f"ent_{numbers.setdefault(same, len(numbers))}")
            entities.setdefault(id, {"id": id, "name": name, "keys": [key] if key else []})
        observed = claim.observed_at.start if claim.observed_at else NOW
        ending = claim.start is None and claim.end is not None and claim.end <= observed
        statements[f"stm_{n:03}"] = claim, Statement(
            f"stm_{n:03}", ends[0], claim.predicate, [*ends, None][1], claim.value, claim.context,
            claim.source or "file", claim.start, claim.end, observed, ending, negated=claim.negated,
            value_type=claim.value_type, listing=claim.listing,
        )  # fmt: skip
    entries = [
        read_statement(it, ONTOLOGY.predicate(it.predicate) or Predicate(it.predicate, Role(it.predicate)), ONTOLOGY)
        for _, it in statements.values()
    ]
    ids = count()
    plan = make_plan(Workspace(Rivalry(ONTOLOGY), entries, rederive=True), lambda: f"clm_{next(ids)}") or Plan()
    for id, (_, version, _, _) in plan.claims.items():
        own = [statements[each] for each in sorted(timing.id for timing in plan.derived_claims[id].timings)]
        (_, first), (start, end) = own[0], version.period
        yield {
            "id": id, "subject": entities[first.subject], "predicate": first.predicate,
            "object": entities.get(first.object), "value": first.value, "context": first.context,
            "validFrom": time(start) if start < end else None, "validUntil": time(end), "negated": first.negated,
            "status": version.status.name, "strength": 0.5, "recordedAt": time(NOW),
            "datatype": None if first.object else datatype_of(first.value, first.value_type),
            "language": first.value_type.language, "supersededBy": version.successor and {"id": version.successor},
            "evidence": [evidence_of(*each) for each in own],
        }  # fmt: skip


def evidence_of(claim, statement):
    return {
        "id": statement.id, "source": statement.source, "epistemicType": "REPORTED", "quote": claim.quote,
        "observedAt": time(statement.observed_at), "observation": None, "confidence": claim.confidence,
        "validFrom": time(claim.start), "validUntil": time(claim.end), "ending": statement.ending,
        "rdf": claim.rdf and claim.rdf.as_json(), "lastListed": claim.last_listed and claim.last_listed.text,
        "absentFrom": claim.absent_from and claim.absent_from.text,
    }  # fmt: skip


def exported(claims, format, at_instant=True):
    head, write = writer(format, "a space", {}, at_instant)
    return head + "".join(write([record_of(each, {"plans": "P18M"})]) for each in claims)


def read(folder, text, **options):
    (path := folder / "stdin").write_bytes(text.encode())
    rows = read_rows(open_file(path), ReadOptions(**options))
    return [row.message if isinstance(row, DoxaError) else row for _, row in rows]


def essence(claims, *without):
    def end(entity):
        return entity and (entity["name"], [key for key in entity["keys"] if not key.startswith("urn:doxa:")])

    def said(evidence):
        return [evidence[name] for name in ("source", "quote", "confidence", "validFrom", "ending", "rdf")]

    names = {"predicate", "value", "datatype", "language", "context", "validFrom", "validUntil", "negated", "status"}
    return Counter(
        repr(
            [
                end(it["subject"]),
                end(it["object"]),
                *map(it.get, sorted(names - {*without})),
                *map(said, it["evidence"]),
            ]
        )
        for it in claims
    )


ENTITIES = [("Alex", None), ("Alex", "e1"), ("alex", EX + "alex"), ("e1", None), ("=Oslo", None), ("'@Rome", "-7")]
MOMENTS = [rfc3339(parse_time(str(year)).start + late * MINUTE) for year in range(2020, 2024) for late in (0, 5)]
VALUES = [
    "0420", "77", 77, 77.0, "+44 20 7946 0000", "=1+1", "'=1+1", True, "true", "", " ", '"77"', "N/A", "#REF!", -5,
    1e16, 2**63 - 1, 1.5e-9, "a\r\n;=b\u2028\x01", "2020-01-01", "2020-01-01 10:00", "2020-01-01T10:00:00.000+00:00",
]  # fmt: skip
TYPED = [
    *({"value": each} for each in VALUES),
    {"value": "Gift", "language": "de"}, {"value": "Gift", "language": "en"}, {"value": 7, "datatype": "xsd:double"},
    {"value": "2020-01-01", "datatype": "xsd:string"}, {"value": "2020", "datatype": "xsd:gYear"},
    {"value": "5", "datatype": EX + "metre"},
]  # fmt: skip


@st.composite
def stated(draw):
    subject, object = draw(st.integers(0, 1)), draw(st.integers(2, 5))
    start, end = sorted(draw(st.lists(st.sampled_from(MOMENTS), min_size=2, max_size=2, unique=True)))
    row = {
        "ids": (subject, object),
        **dict(zip(("subject", "subject_key"), ENTITIES[subject], strict=True)),
        **dict(zip(("object", "object_key"), ENTITIES[object], strict=True)),
        "predicate": draw(st.sampled_from(["livesIn", "livesIn", "livesIn", "bornIn", "paid", "plans", "gym"])),
        "valid_from": draw(st.sampled_from([start, None])),
        "valid_until": draw(st.sampled_from([None, None, end])),
        "observed_at": draw(st.sampled_from(MOMENTS)),
        "source": draw(st.sampled_from(["HR", "+a; b"])),
        **draw(st.sampled_from([{}, {}, {}, {"context": "@home"}, {"negated": True}, {"quote": "=", "confidence": 0}])),
    }  # fmt: skip
    later = [each for each in MOMENTS if each > max(row["valid_from"] or "", row["observed_at"])]
    if later and draw(st.booleans()):  # it was in snapshots
        last, absent = sorted(draw(st.lists(st.sampled_from([row["observed_at"], *later]), min_size=2, max_size=2)))
        row |= {"last_listed": last, "absent_from": absent if absent > last else None}
    return row


@given(st.lists(stated(), min_size=4, max_size=12), st.sampled_from(FORMATS[:3]), st.sampled_from(MOMENTS))
def test_any_claims_come_back(tmp_path, rows, format, instant):
    claims = list(claims_of(rows))
    assert essence(claims_of(read(tmp_path, exported(claims, format, at_instant=False)))) == essence(claims)

    held = [it for it in claims if (it["validFrom"] or it["validUntil"] or "") <= instant < (it["validUntil"] or "~")]
    if held:  # a rival of another time stays behind, and so does its dispute
        assert essence(claims_of(read(tmp_path, exported(held, "csv"))), "status") == essence(held, "status")


@pytest.mark.parametrize("format", FORMATS)
def test_values_keep_their_types(tmp_path, format):
    claims = list(claims_of([{"subject": "Ada", "predicate": f"a/b:{n}", **each} for n, each in enumerate(TYPED)]))
    assert essence(claims_of(read(tmp_path, exported(claims, format)))) == essence(claims)


def table_of(rows):
    return list(csv.reader(io.StringIO(exported(claims_of(rows), "csv").removeprefix("\ufeff"), newline="")))


def saved_again(table, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(table)
    return text.getvalue()


def test_a_spreadsheet_finds_no_formula_and_may_save_it_its_own_way(tmp_path):
    rows = [
        {"subject": "@Ada", "predicate": f"p{n}", "source": "-", "quote": ";=x", **it} for n, it in enumerate(TYPED)
    ]
    table = table_of(rows)
    assert [cell for row in table for cell in row if cell.strip().startswith(tuple("=+-@"))] == ["-5"]
    assert essence(claims_of(read(tmp_path, saved_again(table, ";")))) == essence(claims_of(rows))


def test_what_is_edited_counts_and_not_the_evidence_beside_it(tmp_path):
    said = {"subject": "Ada", "predicate": "p", "value": 1, "valid_from": "2020", "rdf": {"predicate": "urn:p"}}
    header, row = table_of([said | {"source": source} for source in "ab"])

    def edited(**cells):
        return read(tmp_path, saved_again([header, list((dict(zip(header, row, strict=True)) | cells).values())]))

    assert [(it["source"], it["valid_from"], "rdf" in it) for it in edited(valid_from="2019")] == [
        ("a", "2019", False), ("b", "2019", False),
    ]  # fmt: skip
    assert [it["source"] for it in edited(sources="c")] == ["c"]
    assert "is no xsd:integer" in edited(value="many")[0] and "no list in JSON" in edited(evidence="[{")[0]
    assert "may be cut short" in read(tmp_path, saved_again([header, row, ["THIS EXPORT IS INCOMPLETE."]]))[2]
    with pytest.raises(DoxaError, match="'note' is not a column"):
        read(tmp_path, saved_again([[*header, "note"], [*row, "x"]]))
    line = json.loads(exported(claims_of([said]), "jsonl"))
    for broken in ({"evidence": [3]}, {"subject": []}, {"value": {}}, {"ontologies": [{}]}, {"validForm": "2020"}):
        assert [type(each) for each in read(tmp_path, f"{json.dumps(line)}\n{json.dumps(line | broken)}\n")] == [
            dict,
            str,
        ]


def test_much_evidence_never_outgrows_a_cell(tmp_path):
    rows = [{"subject": "Ada", "predicate": "p", "value": 1, "source": each, "quote": "x " * 9000} for each in "ab"]
    table = table_of(rows)
    assert max(map(len, table[1])) < 32_767 and [it["source"] for it in read(tmp_path, saved_again(table))] == [
        "a",
        "b",
    ]


DATASET = HEAD + """
:ada a foaf:Person ; foaf:name "Ada  E."@en ; :born "1990-05-01"^^xsd:date ; :motto "Gift"@de, "Gift"@en, "Gift" ;
  :code "1990-05-01", "x"^^xsd:string, "+007"^^xsd:int, "1.50"^^xsd:decimal, "1E3"^^xsd:double, "yes"^^xsd:boolean ;
  :height "5"^^:metre, "5"^^:foot ; :since "2020"^^xsd:gYear, "-0044-03-15"^^xsd:date ;
  :livesIn [ rdfs:label "Köln"@de ] .
:g1 { :ada :paid 5 ; :knows :ben . :ben rdfs:label "Ben", "Benno"@de }
:g2 { :ada :paid 5 ; :motto "Gift"@de }
_:g { :ben :knows <urn:x:cy> }
"""  # fmt: skip


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore:Parsing weird boolean")
@pytest.mark.parametrize("format", FORMATS)
def test_rdf_comes_out_as_it_went_in_also_by_way_of_any_export(tmp_path, format):
    def graphs(text, syntax):
        found = Dataset().parse(data=text, format=syntax).graphs()
        return {str(it.identifier) if isinstance(it.identifier, URIRef) else "": it for it in found}

    claims = list(claims_of(read(tmp_path, DATASET)))
    assert [each["value"] for each in claims if each["predicate"].endswith("paid")] == [5]
    again, syntax = claims_of(read(tmp_path, exported(claims, format))), "nquads" if format == "csv" else "trig"
    before, after = graphs(DATASET, "trig"), graphs(exported(again, syntax), syntax)
    assert after.pop("urn:doxa:space:a%20space:statements") and after.keys() == before.keys()
    assert all(isomorphic(before[name], after[name]) for name in before)


def test_triples_added_to_an_export_are_about_its_entities(tmp_path):
    text = exported(claims_of([{"subject": "Ada", "predicate": "p", "value": 1}]), "turtle")
    _, added = read(tmp_path, text + f"<urn:doxa:space:a%20space:ent_0> <{EX}age> 36 .")
    assert (added["subject"], added["predicate"], "subject_key" in added) == ("Ada", "age", False)
