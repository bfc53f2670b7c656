"""Reading Turtle, RDF/XML and JSON-LD. Nothing that a text names is ever opened."""

import json
import logging
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from rdflib import Graph, Node, URIRef
from rdflib.exceptions import ParserError
from rdflib.plugins.parsers.jsonld import to_rdf
from rdflib.plugins.parsers.notation3 import BadSyntax

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, shown
from doxa.core.text import check_text

Axiom = tuple[Node, Node, Node]

# Without a base, rdflib would resolve relative IRIs against the server's working directory.
_BASE = "doxa://space/"
_XML = re.compile(r"\s*<(\?xml|!|[\w.:-]+\s)")
_JSON = re.compile(r"\s*(\[\s*)?\{")
_OTHER = re.compile(r"\s*(#.*\s*)*+(Prefix|Ontology)\s*[(:]")
_CONVERT = "Save it as Turtle, RDF/XML or JSON-LD."

# rdflib logs a traceback for each odd literal or IRI, with the user's text in it.
logging.getLogger("rdflib.term").setLevel(logging.CRITICAL)


@dataclass(frozen=True, slots=True)
class Parsed:
    axioms: list[Axiom] = field(default_factory=list)
    """In the order in which they were written."""
    prefixes: dict[str, str] = field(default_factory=dict)


class _Sink(Graph):
    def __init__(self) -> None:
        super().__init__(bind_namespaces="none")
        self.parsed = Parsed()

    def add(self, triple: Axiom) -> "_Sink":
        self.parsed.axioms.append(triple)
        if len(self.parsed.axioms) % 16 == 0:
            time.sleep(0)  # else each step of every other request waits 5 ms for the interpreter
        return self

    def bind(self, prefix: str | None, namespace: object, override: bool = True, replace: bool = False) -> None:
        self.parsed.prefixes[prefix or ""] = str(namespace)


class _Fault(Exception):
    def __init__(self, what: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {what}" if line else what)
        self.line = line


def read_rdf(what: str, text: str) -> Parsed:
    """The text itself shows which syntax it is in. A fault's line is in the error's `details`."""
    text, sink = re.sub(r"\r(?!\n)", "\n", text.removeprefix("\ufeff")), _Sink()
    if _OTHER.match(text):
        raise bad_input(f"{what} is in OWL's functional or Manchester syntax. {_CONVERT}")
    readers: list[tuple[object, str, Callable[[str, Graph], None]]] = [
        (_XML.match(text), "RDF/XML", _xml),
        (_JSON.match(text), "JSON-LD", _json),
        (True, "Turtle", _turtle),
    ]
    syntax, read = next((name, read) for fits, name, read in readers if fits)
    try:
        read(text, sink)
    except _Fault as fault:
        error = bad_input(f"{what} is not valid {syntax}: {fault}. Correct it and try again.")
        error.details = {"line": fault.line} if fault.line else {}
        raise error from None
    except DoxaError as error:
        raise error.within(what) from None
    except Exception:  # noqa: BLE001 - rdflib raises all kinds, plain Exception among them
        raise bad_input(
            f"{what} is not valid {syntax}. Check its quotes, brackets and escapes, and that it is not cut short."
        ) from None
    iris = {term for axiom in sink.parsed.axioms for term in axiom if isinstance(term, URIRef)}
    for iri in (*iris, *sink.parsed.prefixes.values()):
        check_text("An IRI", str(iri), limits.IRI_CHARS)
    return sink.parsed


def _turtle(text: str, sink: Graph) -> None:
    try:
        sink.parse(data=text + "\n", format="turtle", publicID=_BASE)
    except BadSyntax as error:
        read, offset = vars(error)["_str"].decode(), vars(error)["_i"]
        line = read.count("\n", 0, offset if offset >= 0 else len(read.rstrip())) + 1
        raise _Fault(vars(error)["_why"], line) from None


def _xml(text: str, sink: Graph) -> None:
    text = re.sub(r"\A\s*<\?xml[^>]*>", lambda found: "\n" * found[0].count("\n"), text)  # it is decoded already
    _screen_xml(text)
    try:
        sink.parse(data=text, format="xml", publicID=_BASE)
    except ParserError as error:
        found = re.search(r":(\d+):\d+: (.*)", str(error))
        raise _Fault(found[2][:200], int(found[1])) if found else error from None


def _screen_xml(text: str) -> None:
    parser, size = expat.ParserCreate(namespace_separator=" "), 0

    def external(name: str, address: str | None) -> None:
        if address is not None:
            raise bad_input(
                f"line {parser.CurrentLineNumber} takes {shown(name)} from {shown(address)}, and Doxa opens nothing "
                "that a document names. Write its text into the document."
            )

    def count(*texts: str) -> None:
        nonlocal size
        size += sum(map(len, texts))
        limits.at_most("Characters with entities expanded", size, 2 * limits.TURTLE_CHARS, "Use fewer entities.")

    def element(name: str, attributes: dict[str, str]) -> None:
        if name == "http://www.w3.org/2002/07/owl# Prefix":
            raise bad_input(f"It is OWL/XML. {_CONVERT}")
        count(" ", *attributes.values())

    parser.StartDoctypeDeclHandler = lambda name, address, *_: external(name, address)
    parser.EntityDeclHandler = lambda name, _parameter, _value, _base, address, *_: external(name, address)
    parser.StartElementHandler, parser.CharacterDataHandler = element, count
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise _Fault(expat.ErrorString(error.code), error.lineno) from None


def _json(text: str, sink: Graph) -> None:
    def remote(address: str) -> NoReturn:
        raise bad_input(
            f"Its context is at {shown(address)}, and Doxa opens nothing that a document names. "
            "Write that context into the document."
        )

    def screened(node: dict[str, object]) -> dict[str, object]:
        contexts = [node.get("@context"), node.get("@import")]
        while contexts:
            if isinstance(context := contexts.pop(), str):
                remote(context)
            contexts += context if isinstance(context, list) else ()
        return node

    try:
        data = json.loads(text, object_hook=screened)
    except json.JSONDecodeError as error:
        raise _Fault(error.msg, error.lineno) from None
    to_rdf(data, sink, _BASE, version=1.1)
