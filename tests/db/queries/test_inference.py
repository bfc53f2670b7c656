"""`infer`, with owlrl as the oracle."""

from hypothesis import given, settings
from hypothesis import strategies as st
from owlrl import DeductiveClosure, OWLRL_Semantics
from rdflib import RDF, Graph, Namespace

from doxa.core import limits
from tests.support.memory import PREFIXES, Memory, brief, said, triple

TEST = Namespace("http://example.org/test#")
ONTOLOGY = """
:within a owl:TransitiveProperty . :holds owl:inverseOf :within ; rdfs:subPropertyOf :touches .
:floorOf rdfs:subPropertyOf :within . :touches a owl:SymmetricProperty .
:linked a owl:SymmetricProperty, owl:TransitiveProperty . :wired rdfs:subPropertyOf :linked .
:near owl:propertyChainAxiom ( :within :linked :holds ) ; rdfs:domain :Room ; rdfs:subPropertyOf :touches .
:wired owl:propertyChainAxiom ( :floorOf :touches ) .
:Room rdfs:subClassOf :Place . :holds rdfs:domain :Place . :floorOf rdfs:range :House .
"""
PREDICATES = ["within", "holds", "floorOf", "touches", "linked", "wired", "near"]


def test_an_inferred_claim_holds_while_all_its_premises_do(memory):
    ids = [memory.add("Flat", "locatedIn", "Oslo", 2000, 2020), memory.add("Oslo", "locatedIn", "Norway", 2010)]
    memory.record(said("Norway", "locatedIn", "Union", 1990, 2005), said("Acme", "headquarteredIn", "Flat", 2015))
    assert memory.timeline(subject="Flat", predicate="locatedIn") == [("Oslo", 2000, 2020)]
    stored, inferred = memory.claims(
        select="object { name } validFrom validUntil premises { id } evidenceCount history { id } id",
        subject="Flat", predicate="locatedIn", infer=True,
    )  # fmt: skip
    assert (stored["premises"], brief(inferred), inferred["evidenceCount"]) == ([], ("Norway", 2010, 2020), 0)
    assert [each["id"] for each in inferred["premises"]] == ids and inferred["history"] == [{"id": inferred["id"]}]
    in_norway = memory.claims({"at": "2016"}, object="Norway", infer=True)
    assert sorted(triple(each)[0] for each in in_norway) == ["Acme", "Flat", "Oslo"]


def test_a_value_follows_by_a_sub_property_and_at_the_end_of_a_chain(memory):
    memory.ontology(":nick rdfs:subPropertyOf :name . :petName owl:propertyChainAxiom ( :owns :name ) .")
    memory.record(said("Ada", "owns", "Rex", 2010, 2020), said("Rex", "nick", value="Rexy", start=2015))
    assert memory.timeline(subject="Rex", predicate="name", infer=True) == [("Rexy", 2015, None)]
    assert memory.timeline(subject="Ada", predicate="petName", infer=True) == [("Rexy", 2015, 2020)]


def test_contexts_chain_only_with_themselves_or_none(memory):
    links = [("a", "b", "x"), ("b", "c", None), ("c", "d", "y"), ("c", "e", "X")]
    memory.record(*(said(s, "locatedIn", o, context=context) for s, o, context in links))
    assert sorted(
        (triple(each)[2], each["context"]) for each in memory.claims(subject="a", infer=True, context="X")
    ) == [
        ("b", "x"),
        ("c", "x"),
        ("e", "x"),
    ]


def test_a_bound_on_inference_says_truncated(memory, monkeypatch):
    memory.record(*(said(f"n{n}", "locatedIn", f"n{n + 1}") for n in range(10)))
    where = {"subject": "n0", "infer": True}
    assert memory.read("claims", "totalCount truncated", where=where) == {"totalCount": 10, "truncated": False}
    monkeypatch.setattr(limits, "CHAIN_LENGTH", 5)
    assert memory.read("claims", "totalCount truncated", where=where) == {"totalCount": 5, "truncated": True}


facts = st.tuples(*map(st.sampled_from, ("abcd", PREDICATES, "abcd")), st.integers(2000, 2002), st.integers(2002, 2005))


@settings(max_examples=settings().max_examples // 7)
@given(st.lists(facts, min_size=3, max_size=9), st.integers(2001, 2003))
def test_what_holds_at_an_instant_is_what_owlrl_infers(database, facts, year):
    memory = Memory(database)
    memory.ontology(ONTOLOGY, select="revision")
    memory.record(*(said(s, p, o, start, end + 1) for s, p, o, start, end in facts), select="revision")
    graph = Graph().parse(data=PREFIXES + ONTOLOGY)
    for s, p, o, start, end in facts:
        if start <= year <= end:
            graph.add((TEST[s], TEST[p], TEST[o]))
    DeductiveClosure(OWLRL_Semantics).expand(graph)
    expected = {(s, p, o) for s in "abcd" for p in PREDICATES for o in "abcd" if (TEST[s], TEST[p], TEST[o]) in graph}
    classes = ("Room", "Place", "House")
    types = {(s, "type", name) for s in "abcd" for name in classes if (TEST[s], RDF.type, TEST[name]) in graph}

    def found(**where):
        return set(
            map(
                triple,
                memory.claims(
                    {"at": str(year)}, select="subject { name } predicate object { name } value", infer=True, **where
                ),
            )
        )

    def once(triples):
        """A loop's two readings are one claim."""
        return {(s, "within" if (s, p) == (o, "holds") else p, o) for s, p, o in triples}

    assert once(found(subject="a")) == once(each for each in expected | types if each[0] == "a")
    assert once(found(object="b")) == once(each for each in expected if each[2] == "b")
    assert found(subject="a", object="c") == {each for each in expected if each[::2] == ("a", "c")}
    assert found(predicate="type") == types
    for predicate in PREDICATES:
        wanted = {each for each in expected if each[1] == predicate}
        assert found(predicate=predicate, object="a") == {each for each in wanted if each[2] == "a"}
        everywhere = found(predicate=predicate)
        mirrored = {(o, p, s) for s, p, o in everywhere if p in ("touches", "linked")}
        assert everywhere | mirrored == wanted
