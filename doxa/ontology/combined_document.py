"""All of a space's documents as one, which gives the same ontology when it is applied."""

import re
from collections import ChainMap
from collections.abc import Iterable, Sequence
from io import BytesIO

from rdflib import OWL, RDF, Graph, Node, URIRef
from rdflib.plugins.serializers.turtle import TurtleSerializer

from doxa.core.text import NOT_IN_IRI, turtle_iri
from doxa.ontology.axioms import Axioms
from doxa.ontology.compiler import properties_in
from doxa.ontology.documents import Document, builtin_documents, parse, vocabulary_document
from doxa.ontology.taxonomy import classes_in
from doxa.ontology.vocabulary import BEHAVIOURS, DOXA, RULES, SETTINGS

_PREFIX = re.compile(r"@prefix ([A-Za-z][\w-]*)?: ", re.ASCII)
_DEEPEST_BRACKETS = 30
_SINGLE_VALUED = {*BEHAVIOURS, *RULES, *SETTINGS} - {DOXA.allowedType}


def whole_turtle(documents: Sequence[Document], builtin: bool) -> str:
    """It stands alone, so it imports nothing.

    Order settles which term keeps a name, and under which of two inverses or equivalents claims are stored. So the
    terms are written in their order of precedence, and those that were only referred to are declared.
    """
    own = [parse(each) for each in documents]
    shipped = [parse(each) for each in (vocabulary_document(), *builtin_documents())] if builtin else []
    graph = Graph(bind_namespaces="core")
    prefixes = dict(ChainMap(*(dict(each.prefixes) for each in own + shipped)))
    for prefix, base in prefixes.items():
        if not NOT_IN_IRI.search(base):
            graph.bind(prefix, base, override=False)
    for axiom in (axiom for each in shipped + own for axiom in each.axioms if axiom[1] != OWL.imports):
        (graph.set if axiom[1] in _SINGLE_VALUED else graph.add)(axiom)  # the later of two annotations wins
    stated = Axioms(axiom for each in own for axiom in each.axioms)
    axioms = Axioms([*stated.all, *stated.pairwise()])
    properties, classes = (list(map(URIRef, find(axioms))) for find in (properties_in, classes_in))
    for terms, kind in ((properties, RDF.Property), (classes, OWL.Class)):
        graph += [(term, RDF.type, kind) for term in terms if (term, RDF.type, None) not in graph]
    _InOrder(graph, properties + classes).serialize(text := BytesIO())
    turtle = text.getvalue().decode().replace("\0", r"\u0000")
    # rdflib writes one prefix for a namespace, but callers may name its terms by any.
    lines = (f"@prefix {prefix}: <{base}> .\n" for prefix, base in prefixes.items() if not NOT_IN_IRI.search(base))
    return "".join(line for line in lines if _PREFIX.match(line) and line not in turtle) + turtle


class _InOrder(TurtleSerializer):
    """It also writes what rdflib reads and cannot write: odd IRIs, lists that loop, long chains of blank nodes."""

    def __init__(self, graph: Graph, first: Iterable[Node]) -> None:
        super().__init__(graph)
        self._first, self._brackets = list(first), 0

    def orderSubjects(self) -> list[Node]:
        return list(dict.fromkeys([*self._first, *super().orderSubjects()]))

    def label(self, node: Node, position: int) -> str:
        if isinstance(node, URIRef) and NOT_IN_IRI.search(node):
            return turtle_iri(node)
        return super().label(node, position)

    def isValidList(self, l_: Node) -> bool:
        seen, cell = set[Node](), l_
        while cell not in seen and (rest := self.store.value(cell, RDF.rest)) is not None:
            seen.add(cell)
            cell = rest
        return cell not in seen and super().isValidList(l_)

    def p_squared(self, node: Node, position: int, newline: bool = False) -> bool:
        self._brackets += 1
        written = self._brackets <= _DEEPEST_BRACKETS and super().p_squared(node, position, newline)
        self._brackets -= 1
        return written
