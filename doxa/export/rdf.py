"""Claims as RDF: each is a reified statement, with an OWL-Time interval and PROV-O evidence."""

from decimal import Decimal
from typing import Any
from urllib.parse import quote

from rdflib import PROV, RDF, RDFS, TIME, XSD, Graph, Literal, Node, URIRef

from doxa.core.text import NOT_IN_IRI
from doxa.importer.readers.rdf_statements import EXPORT


class RdfWriter:
    def __init__(self, space: str, iris: dict[str, str], at_instant: bool) -> None:
        """Only of one instant are the triples also asserted, as then they are simply true."""
        self._base, self._iris, self._at_instant = f"urn:doxa:space:{quote(space, safe='')}:", iris, at_instant

    def turtle(self, claims: list[dict[str, Any]]) -> str:
        """It has no blank nodes, so pages can be joined."""
        graph = Graph()
        graph.bind("export", EXPORT)
        for claim in claims:
            self._add_claim(graph, claim)
        return graph.serialize(format="turtle")

    def _add_claim(self, graph: Graph, claim: dict[str, Any]) -> None:
        node, name = self._node(claim["id"]), claim["predicate"]
        subject, object = (
            self._describe(graph, self._node(end["id"]), {RDFS.label: end["name"]}) if end else _value(claim["value"])
            for end in (claim["subject"], claim["object"])
        )
        known = self._iris.get(name)
        predicate = (
            URIRef(NOT_IN_IRI.sub(lambda found: quote(found[0]), known)) if known else self._node("predicate", name)
        )
        if self._at_instant and not claim["negated"] and not claim["context"] and claim["status"] != "DISPUTED":
            graph.add((subject, predicate, object))
        self._describe(graph, node, {
            RDF.type: RDF.Statement, RDF.subject: subject, RDF.predicate: predicate, RDF.object: object,
            PROV.generatedAtTime: _moment(claim["recordedAt"], XSD.dateTime),
            TIME.hasTime: self._interval(graph, claim),
            **{EXPORT[key]: claim[key] for key in ("status", "strength", "context", "negated")},
        })  # fmt: skip
        for said in claim["evidence"]:
            source = self._node("source", said["source"])
            evidence = self._describe(graph, self._node(said["id"]), {
                RDF.type: PROV.Entity, PROV.value: said["quote"], EXPORT.epistemicType: said["epistemicType"],
                PROV.generatedAtTime: _moment(said["observedAt"], XSD.dateTime),
                PROV.wasAttributedTo: self._describe(graph, source, {RDF.type: PROV.Agent, RDFS.label: said["source"]}),
                PROV.wasQuotedFrom: said["observation"] and self._node(said["observation"]["id"]),
            })  # fmt: skip
            graph.add((node, PROV.wasDerivedFrom, evidence))

    def _interval(self, graph: Graph, claim: dict[str, Any]) -> URIRef:
        ends = {
            side: self._describe(graph, self._node("instant", time), {
                RDF.type: TIME.Instant, TIME.inXSDDateTimeStamp: _moment(time, XSD.dateTimeStamp)
            })
            for side, time in ((TIME.hasBeginning, claim["validFrom"]), (TIME.hasEnd, claim["validUntil"]))
            if time
        }  # fmt: skip
        return self._describe(graph, self._node(claim["id"], "time"), {RDF.type: TIME.Interval, **ends})

    def _node(self, *parts: str) -> URIRef:
        return URIRef(self._base + ":".join(quote(each, safe="") for each in parts))

    def _describe(self, graph: Graph, node: URIRef, properties: dict[URIRef, object]) -> URIRef:
        for predicate, value in properties.items():
            if value is not None:
                graph.add((node, predicate, value if isinstance(value, Node) else Literal(value)))
        return node


def _value(value: object) -> Literal:
    """rdflib would write a double with seven digits."""
    return Literal(Decimal(repr(value)) if isinstance(value, float) else value)


def _moment(time: str, datatype: URIRef) -> Literal:
    return Literal(time, datatype=datatype, normalize=False)
