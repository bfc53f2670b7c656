"""Reading Turtle, RDF/XML and JSON-LD. Nothing that a text names is ever opened."""

import re

from rdflib import URIRef

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input
from doxa.core.text import check_text
from doxa.ontology.parsers import CONVERT, UNREADABLE, Axiom, Fault, Parsed, Sink, read_json_ld, read_turtle, read_xml

__all__ = ["Axiom", "Parsed", "read_rdf"]

_XML = re.compile(r"\s*<(\?xml|!|[\w.:-]+\s|html>)")
_JSON = re.compile(r"\s*(\[\s*)?\{\s*(?![\s<#]|\w*:)|\s*\[\s*\]\s*\Z")
_OTHER = re.compile(r"\s*(?>#.*\s*)*+(Prefix|Ontology)(\s*\(|:)")


def read_rdf(what: str, text: str, *, is_data: bool = False) -> Parsed:
    """The text itself shows which syntax it is in. A fault's line is in the error's `details`.

    Data may also be TriG or N-Quads, and its IRIs are left for the rows to check.
    """
    text, sink = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff").removesuffix("\x1a")), Sink(is_data)
    if _OTHER.match(text):
        raise bad_input(f"{what} is in OWL's functional or Manchester syntax. {CONVERT}")
    readers = ((_XML.match(text), "RDF/XML", read_xml), (_JSON.match(text), "JSON-LD", read_json_ld))
    syntax, read = next(((name, read) for fits, name, read in readers if fits), ("Turtle", read_turtle))
    try:
        read(text, sink)
    except Fault as fault:
        error = bad_input(f"{what} is not valid {syntax}: {fault}. Correct it and try again.")
        error.details = {"line": fault.line} if fault.line else {}
        raise error from None
    except DoxaError as error:
        raise error if is_data else error.within(what) from None
    except Exception:  # noqa: BLE001 - rdflib raises all kinds, plain Exception among them
        raise bad_input(f"{what} is not valid {syntax}: {UNREADABLE}. Correct it and try again.") from None
    parsed = sink.take()
    if not is_data:
        iris = {term for axiom in parsed.axioms for term in axiom if isinstance(term, URIRef)}
        for iri in (*iris, *parsed.prefixes.values()):
            check_text("An IRI", str(iri), limits.IRI_CHARS)
    return parsed
