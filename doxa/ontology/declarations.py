"""The document in which a space declares predicates by their names alone, a few lines for each."""

from collections.abc import Iterable
from urllib.parse import quote

from rdflib import RDF

from doxa.core.properties import Ontology, Property
from doxa.core.text import turtle_iri

DOCUMENT = "declared"


def declared_iri(name: str) -> str:
    return "urn:doxa:declared:" + quote(name, safe="")


def declaration(name: str) -> str:
    return f"{turtle_iri(declared_iri(name))} a {RDF.Property.n3()} ."


def taken_over(spellings: Iterable[str], old: Ontology, new: Ontology) -> list[str]:
    """Those that were undeclared, and to which the new ontology gives a behaviour or another spelling."""
    now = ((each, new.predicate(each)) for each in spellings if not old.predicate(each))
    return sorted(each for each, known in now if known and new[known.role.property] != Property(each))
