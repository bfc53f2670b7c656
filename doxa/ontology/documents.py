"""Reading Turtle documents. Nothing that a document names is ever opened."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from rdflib import Graph, Node, URIRef
from rdflib.plugins.parsers.notation3 import BadSyntax

from doxa.core import limits
from doxa.core.errors import bad_input, shown
from doxa.core.text import check_text

Axiom = tuple[Node, Node, Node]

# rdflib logs a traceback for each odd literal or IRI, with the user's text in it.
logging.getLogger("rdflib.term").setLevel(logging.CRITICAL)


class Document(NamedTuple):
    name: str
    turtle: str


@dataclass(frozen=True, slots=True)
class Parsed:
    axioms: list[Axiom]
    """In the order in which they were written."""
    prefixes: dict[str, str]


class _OrderedGraph(Graph):
    def __init__(self) -> None:
        super().__init__(bind_namespaces="none")
        self.axioms: list[Axiom] = []
        self.prefixes: dict[str, str] = {}

    def add(self, triple: Axiom) -> "_OrderedGraph":
        self.axioms.append(triple)
        return self

    def bind(self, prefix: str | None, namespace: object, override: bool = True, replace: bool = False) -> None:
        self.prefixes[prefix or ""] = str(namespace)


@lru_cache(maxsize=32)
def parse(document: Document) -> Parsed:
    turtle = check_text("turtle", document.turtle, limits.TURTLE_CHARS).removeprefix("\ufeff")
    graph = _OrderedGraph()
    problem = f"The ontology {shown(document.name)} is not valid Turtle"
    try:
        # Without a base, rdflib would resolve relative IRIs against the server's working directory.
        graph.parse(data=re.sub(r"\r(?!\n)", "\n", turtle) + "\n", format="turtle", publicID="doxa://space/")
    except BadSyntax as error:
        text, offset = vars(error)["_str"].decode(), vars(error)["_i"]
        line = text.count("\n", 0, offset if offset >= 0 else len(text.rstrip())) + 1
        raise bad_input(f"{problem}: line {line}: {vars(error)['_why']}. Correct it and put it again.") from None
    except Exception:  # noqa: BLE001 - rdflib raises all kinds, plain Exception among them
        raise bad_input(f"{problem}. Check its quotes, brackets and escapes, and that it is not cut short.") from None
    for iri in {term for axiom in graph.axioms for term in axiom if isinstance(term, URIRef)} | {
        *graph.prefixes.values()
    }:
        check_text("An IRI", str(iri), limits.IRI_CHARS)
    return Parsed(graph.axioms, graph.prefixes)


@cache
def builtin_documents() -> tuple[Document, ...]:
    return tuple(sorted(_builtin_files()))


def _builtin_files() -> Iterator[Document]:
    for file in files("doxa.ontology").joinpath("builtin").iterdir():
        if file.name.endswith(".ttl"):
            yield Document(file.name.removesuffix(".ttl"), file.read_text(encoding="utf-8"))
