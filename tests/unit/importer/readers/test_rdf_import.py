"""RDF instance data as rows."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib import RDFS, BNode, Graph, Literal, URIRef

from doxa.core import limits
from doxa.core.errors import DoxaError
from doxa.importer.readers.claim_formats import open_file, read_rows
from doxa.importer.readers.input_file import ReadOptions
from doxa.importer.readers.vocabulary import Vocabulary
from doxa.ontology.checks import findings
from doxa.ontology.documents import Document
from doxa.ontology.files import read_ontology_file
from doxa.ontology.syntax import read_rdf
from tests.support.rdf import EX, HEAD, PEOPLE, SAID


def read(folder, content, name="data", **options):
    """The rows, or the place and reason of each refusal; and the warnings."""
    (path := folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    file = open_file(path)
    rows = read_rows(file, ReadOptions(**options))
    return [f"{place}: {row.message}" if isinstance(row, DoxaError) else row for place, row in rows], file.notices


def triples(folder, content, **options):
    rows, _ = read(folder, content, **options)
    return [(row["subject"], row["predicate"], row.get("object", row.get("value"))) for row in rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("syntax", ["turtle", "nt", "xml", "pretty-xml", "json-ld"])
def test_the_content_tells_the_syntax(tmp_path, syntax, encoding):
    text = Graph().parse(data=PEOPLE).serialize(format=syntax).replace("\n", "\r\n")
    assert set(triples(tmp_path, text.encode(encoding), name="data.json")) == set(SAID)


@pytest.mark.parametrize(
    "text",
    [
        f'<{EX}a> <{EX}p> "x <y> _:z" <{EX}g> .\n<{EX}a> <{EX}p> "x <y> _:z" _:g.\n',
        f'# note\nPREFIX : <{EX}>\nGRAPH :g {{ :a :p "x <y> _:z" }}',
        f'{{ <{EX}a> <{EX}p> "x <y> _:z" . }}',
        f'{{"@context": {{"@vocab": "{EX}"}}, "@id": "{EX}g", "@graph": [{{"@id": "{EX}a", "p": "x <y> _:z"}}]}}',
    ],
)
def test_a_triple_in_named_graphs_is_one_row(tmp_path, text):
    assert triples(tmp_path, text) == [("a", "p", "x <y> _:z")]
    ((row,), _) = read(tmp_path, text)
    assert row["rdf"].get("graphs", [])[:1] == ([] if text.startswith("{ ") else [EX + "g"])


def test_rows_are_not_taken_for_rdf(tmp_path):
    row = {"@id": "1", "subject": "a", "predicate": "p", "value": '"@context": 1'}
    assert triples(tmp_path, json.dumps([row]), ignored=["@id"]) == [("a", "p", '"@context": 1')]
    assert "not a column" in read(tmp_path, json.dumps(row))[0][0]
    assert triples(tmp_path, "<Draft list>\nsubject,predicate,object\n<a>,<b>,<c>\n") == [("<a>", "<b>", "<c>")]


def test_the_iri_is_the_key_and_further_names_come_after_the_shown_one(tmp_path):
    text = ':a rdfs:label "Köln"@de, "Cologne"@en-GB ; foaf:name "Colonia" ; :near :A . :A rdfs:label "Cologne" .'
    rows, _ = read(tmp_path, HEAD + text + ' :alone rdfs:label "Alone" .')
    assert [(row["subject"], row["subject_key"].removeprefix(EX), row["predicate"]) for row in rows] == [
        ("Cologne", "a", "near"), ("Alone", "alone", "label"), ("Köln", "a", "label"), ("Colonia", "a", "name")
    ]  # fmt: skip
    assert (rows[0]["object"], rows[0]["object_key"]) == ("Cologne", EX + "A")


def test_long_iris_keep_apart(tmp_path):
    ((row,), _) = read(tmp_path, HEAD + f":{'a' * 600}1 :p :{'a' * 600}2 .")
    assert row["subject_key"] != row["object_key"] and len(row["subject_key"]) == limits.NAME_CHARS


def test_blank_nodes_and_fragments_belong_to_their_file(tmp_path):
    def keys(text, name):
        return {row[end] for row in read(tmp_path, HEAD + text, name)[0] for end in ("subject_key", "object_key")}

    text = "_:a :p [ :p _:b ] ."
    assert len(keys(text, "one")) == 3 and keys(text, "one") == keys(f"# again\r\n{text}", "one")
    assert not keys(text, "one") & (keys(text, "two") | keys("_:a :q _:b .", "one"))
    assert keys("<#me> :p <two#me> .", "one") == {"one#me", "two#me"}


def keyed(folder, *lines):
    rows = read(folder, HEAD + "\n".join(lines), "one")[0]
    return {(row["subject_key"], row["predicate"], row.get("object_key") or row["value"]) for row in rows}


@pytest.mark.parametrize(
    "lines",
    [
        [":ada :owns _:a .", "_:a :wheels 2 .", "_:a :part _:b .", "_:b :size 1 .", "_:a :part _:c .", "_:c :size 2 ."],
        ["_:a :p _:b .", "_:a :p _:c .", "_:b :q _:d .", "_:c :q _:e .", "_:e :r 1 .", "_:d :r 1 ."],
        ["_:a :p _:b .", "_:b :p _:c .", "_:c :p _:a ."],
        [":ada :owns _:a .", ":ada :owns _:b .", "_:a :wheels 2 .", "_:b :wheels 2 ."],
        [f"_:b{n} :p _:b{n + 1} ." for n in range(40)],
    ],
    ids=["a tree", "equal branches", "a ring", "twins", "a chain"],
)
def test_blank_nodes_keep_their_keys_whatever_the_order_and_the_rest_of_the_file(tmp_path, lines):
    alone = keyed(tmp_path, *lines)
    assert len(alone) == len(lines)
    for seed in range(5):
        shuffled = [each.replace("_:", "_:x") for each in random.Random(seed).sample(lines, len(lines))]
        assert alone < keyed(tmp_path, ":ada :owns [ :wheels 9 ] ; :age 5 .", *shuffled)


def test_a_blank_node_changes_with_what_is_connected_to_it_but_not_with_its_list(tmp_path):
    assert keyed(tmp_path, ":ada :owns ([ :n 1 ]) .") < keyed(tmp_path, ":ada :owns ([ :n 2 ] [ :n 1 ]) .")
    others = (":ada :owns [ :p [ :n 1 ] ] .", ":ben :owns [ :p [ :n 1 ] ] .", ':ada :owns [ :p [ :n "1" ] ] .')
    assert len(set().union(*(keyed(tmp_path, each) for each in others))) == 9


@pytest.mark.filterwarnings("ignore:Parsing weird boolean")
@pytest.mark.parametrize(
    ("written", "value", "warned"),
    [
        ('"+007"^^xsd:int', 7, False), ("-1.50", -1.5, False), ("1e3", 1000.0, False), ("0.0000001", 1e-7, False),
        ('"0"^^xsd:boolean', False, False), ('"12345"', "12345", False), ('""', "", False), ('"thé"@fr', "thé", False),
        ('"2020-01-02Z"^^xsd:date', "2020-01-02Z", False), ('"2020"^^xsd:gYear', "2020", False),
        ('"yes"^^xsd:boolean', "yes", True), ('"1_0"^^xsd:integer', "1_0", True), ('"INF"^^xsd:double', "INF", True),
        (str(2**63), str(2**63), True), ("0.12345678901234567890", "0.12345678901234567890", True),
    ],
)  # fmt: skip
def test_literals(tmp_path, written, value, warned):
    (row,), notices = read(tmp_path, HEAD + f":a :p {written} .")
    assert (row["value"], type(row["value"]), "literal" in notices) == (value, type(value), warned)


def test_an_undeclared_term_has_its_local_name_unless_that_is_another_s(tmp_path):
    iris = {"knows": EX + "knows", "part of": "https://example.org/P361", "livesIn": "urn:doxa:location:livesIn"}
    spellings = {spelling.lower(): name for name, iri in iris.items() for spelling in (name, iri)}
    vocabulary = Vocabulary(spellings, {"person": "Person", EX + "person": "Person"}, iris)
    text = ":a :knows 1 ; foaf:knows 1 ; :P361 1 ; :livesIn 1 ; dc:type 1 ; dc:title 1 ; foaf:title 1 ; foaf:age 1 ."
    found = triples(tmp_path, HEAD + text + ":a a :Person, foaf:Person, foaf:Agent, owl:Thing .", vocabulary=vocabulary)
    assert [predicate for _, predicate, _ in found[:8]] == [
        "knows", "foaf:knows", "part of", EX + "livesIn", "dc:type", "dc:title", "foaf:title", "age"
    ]  # fmt: skip
    assert [kind for _, _, kind in found[8:]] == ["Person", "foaf:Person", "Agent"]


def test_axioms_are_skipped_with_one_notice(tmp_path):
    text = """: a owl:Ontology ; dc:creator [ foaf:name "Editor" ] . :p a owl:ObjectProperty ; rdfs:label "p" .
      :C rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :p ; owl:hasValue :b ] ; dc:created 2020 .
      :D owl:unionOf ( :C :E ) . [] a owl:AllDifferent ; owl:members ( :a :b ) .
      :a a owl:NamedIndividual, :C, [ owl:complementOf :E ] ; :p ( :b ( :c ) ) ; owl:sameAs :d ."""
    assert triples(tmp_path, HEAD + text) == [
        ("a", "type", "C"),
        ("a", "p", "b"),
        ("a", "p", "c"),
        ("a", "sameAs", "d"),
    ]
    _, notices = read(tmp_path, HEAD + text)
    assert notices.keys() == {"axioms", "list", "sameAs"} and "doxa ontology apply" in notices["axioms"]


def test_reified_statements_and_denials(tmp_path):
    text = """:a :p :b . [] rdf:subject :a ; rdf:predicate :p ; rdf:object :b ; prov:wasDerivedFrom :report ; :odds 2 ;
        time:hasTime [ time:hasEnd [ time:inXSDDate "2020-03-04"^^xsd:date ] ] .
      [] a owl:NegativePropertyAssertion ; owl:sourceIndividual :a ; owl:assertionProperty :q ; owl:targetValue 5 .
      [] rdf:subject :a ; rdf:predicate :p .
      [] rdf:subject :a ; rdf:predicate :p ; rdf:object :c ; time:hasTime :summer ."""
    (dated, denied, partial, vague), notices = read(tmp_path, HEAD + text)
    assert (dated["valid_until"], dated["source"]) == ("2020-03-04", EX + "report") and "odds" in notices["reified"]
    assert (denied["predicate"], denied["value"], denied["negated"]) == ("q", 5, True)
    assert partial.startswith("line 5: A reified statement needs") and vague.startswith("line 6: The time")
    assert "source" not in read(tmp_path, HEAD + text, ignored=["source"])[0][0]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (HEAD + ":a :p :b .\n:a :p x:b .", "Turtle: line 3"),
        (HEAD + ':a :p :b .\n:a :p """cut', "Turtle: line 3"),
        (HEAD + ":a :p :b .\n:a :p ?x .", "Turtle: line 3"),
        (HEAD + ':a :p :b .\n"a" :p :b .', "line 3: a subject must not be a literal"),
        (f"<{EX}a> <{EX}p> 1 .\n<{EX}a> <{EX}p> <{EX}b> <{EX}g> .\n<{EX}a> <{EX}p> .", "Turtle: line 3"),
        (HEAD + "```", "line 2: no statement can start with .```"),
        ('{"@context": {},\n"@id": }', "JSON-LD: line 2"),
        ('{"@context": "https://schema.org", "name": "a"}', 'opens nothing.*"@vocab"'),
        ('{"@id": "urn:a", "name": "a"}', "no @context gives an IRI for .name"),
        ('{"@id": "urn:a", "urn:p": 1, "urn:p": 2}', "urn:p. twice"),
        ('<!DOCTYPE r [<!ENTITY e SYSTEM "other.xml">]><r/>', "opens nothing"),
        ("<!DOCTYPE html><html><body/></html>", "RDF's namespace"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, text, reason):
    with pytest.raises(DoxaError, match=reason):
        read(tmp_path, text)


def test_a_bad_triple_costs_no_other_and_names_its_place(tmp_path):
    long = "x" * (limits.VALUE_CHARS + 1)
    xml = (
        f'<r:Description xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="{EX}">\n<p>1</p>\n<p>{long}</p>\n'
    )
    for text, place in (
        (HEAD + f':a :p "1" .\n\n:a :p "{long}" .\n\n', "line 4:"),
        (xml + "</r:Description>", "line 3:"),
        (json.dumps({"@id": "urn:a", "urn:p": ["1", long]}), "triple 2:"),
    ):
        (good, bad), _ = read(tmp_path, text)
        assert good["value"] == "1" and bad.startswith(place)


def test_keys_that_json_ld_drops_are_reported(tmp_path):
    rows, notices = read(tmp_path, text := '{"@context": {"p": "urn:p"}, "p": 1, "since": 2020}')
    assert "since" in findings([Document("d", text)], Document("d", text))[0].message
    assert len(rows) == 1 and "since" in notices["keys"]


@pytest.mark.parametrize("limit", ["IMPORT_RDF_BYTES", "IMPORT_RDF_TRIPLES"])
def test_too_much_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(DoxaError, match="over the limit of 3"):
        read(tmp_path, PEOPLE)


def test_an_empty_ontology_file_is_refused(tmp_path):
    (tmp_path / "a.ttl").write_text("\ufeff\n", encoding="utf-8")
    with pytest.raises(DoxaError, match="It is empty"):
        read_ontology_file(tmp_path / "a.ttl")


def test_two_json_ld_documents_share_no_blank_node():
    one, other = (read_rdf("d", '{"@id": "_:b0", "urn:p": 1}').axioms[0][0] for _ in range(2))
    assert isinstance(one, BNode) and one != other


@pytest.mark.parametrize(("declared", "saved"), [("utf-16", "utf-8"), ("UTF-8", "utf-32"), ("koi8-r", "koi8-r")])
def test_imports_and_ontologies_agree_on_the_encoding(tmp_path, declared, saved):
    text = Graph().add((URIRef(EX + "a"), URIRef(EX + "p"), Literal("мир"))).serialize(format="xml")
    assert triples(tmp_path, text.replace("utf-8", declared).encode(saved)) == [("a", "p", "мир")]
    assert "мир" in read_ontology_file(tmp_path / "data")


TEXTS = st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]), max_size=8)
VALUES = TEXTS | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats(allow_nan=False, allow_infinity=False)
NODES = st.sampled_from([URIRef(EX + each) for each in ("a", "A", "x/a", "b%20c")])


@given(
    st.sets(st.tuples(NODES, st.sampled_from("pq"), NODES | VALUES), min_size=1),
    st.sampled_from(["nt", "xml", "json-ld"]),
)
def test_any_graph_gives_one_row_for_each_triple(tmp_path, facts, syntax):
    graph = Graph()
    for subject, name, object in facts:
        graph.add((subject, URIRef(EX + name), object if isinstance(object, URIRef) else Literal(object)))
        graph.add((subject, RDFS.label, Literal("Same")))
    rows, _ = read(tmp_path, text := graph.serialize(format=syntax))
    found = [
        (URIRef(row["subject_key"]), row["predicate"], URIRef(row["object_key"]) if "object" in row else row["value"])
        for row in rows
    ]
    assert sorted(map(repr, found)) == sorted(map(repr, facts)) and {row["subject"] for row in rows} == {"Same"}
    assert read(tmp_path, text)[0] == rows
