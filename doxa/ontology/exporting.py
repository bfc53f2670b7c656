"""All of a space's documents as one, which gives the same ontology when it is applied."""

from collections.abc import Iterable, Sequence
from io import BytesIO

from rdflib import OWL, RDF, Graph, Node, URIRef
from rdflib.plugins.serializers.turtle import TurtleSerializer

from doxa.ontology.axioms import Axioms
from doxa.ontology.compiler import properties_in
from doxa.ontology.documents import Document, builtin_documents, parse, vocabulary_document
from doxa.ontology.taxonomy import classes_in
from doxa.ontology.vocabulary import BEHAVIOURS, DOXA, RULES, SETTINGS

_SINGLE_VALUED = {*BEHAVIOURS, *RULES, *SETTINGS} - {DOXA.allowedType}


def whole_turtle(documents: Sequence[Document], builtin: bool) -> str:
    """It stands alone, so it imports nothing.

    Order settles which term keeps a name, and under which of two inverses or equivalents claims are stored. So the
    terms are written in their order of precedence, and those that were only referred to are declared.
    """
    own = [parse(each) for each in documents]
    shipped = [parse(each) for each in (vocabulary_document(), *builtin_documents())] if builtin else []
    graph = Graph(bind_namespaces="core")
    for prefix, base in (binding for each in own + shipped for binding in each.prefixes.items()):
        graph.bind(prefix, base, override=False)
    for axiom in (axiom for each in shipped + own for axiom in each.axioms if axiom[1] != OWL.imports):
        (graph.set if axiom[1] in _SINGLE_VALUED else graph.add)(axiom)  # the later of two annotations wins
    stated = Axioms(axiom for each in own for axiom in each.axioms)
    axioms = Axioms([*stated.all, *stated.pairwise()])
    properties, classes = (list(map(URIRef, find(axioms))) for find in (properties_in, classes_in))
    for terms, kind in ((properties, RDF.Property), (classes, OWL.Class)):
        graph += [(term, RDF.type, kind) for term in terms if (term, RDF.type, None) not in graph]
    _InOrder(graph, properties + classes).serialize(text := BytesIO())
    return text.getvalue().decode()


class _InOrder(TurtleSerializer):
    def __init__(self, graph: Graph, first: Iterable[Node]) -> None:
        super().__init__(graph)
        self._first = list(first)

    def orderSubjects(self) -> list[Node]:
        return list(dict.fromkeys([*self._first, *super().orderSubjects()]))
