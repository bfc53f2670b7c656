"""The names and keys that a file's IRIs and blank nodes get."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from urllib.parse import unquote

from rdflib import FOAF, RDFS, SKOS, BNode, Literal, Node, URIRef

from doxa.core import limits
from doxa.core.classes import name_spelt
from doxa.core.rdf_form import DEFAULT_GRAPH
from doxa.core.text import fold_predicate, hash_of
from doxa.importer.readers.rdf_blanks import Blank, by_cluster, by_file, key_prefix
from doxa.importer.readers.rdf_graph import Triples
from doxa.ontology.parsers import BASE
from doxa.ontology.space_terms import EXPORTED
from doxa.ontology.syntax import Axiom

_NAMING = (RDFS.label, SKOS.prefLabel, FOAF.name, URIRef("https://schema.org/name"), URIRef("http://schema.org/name"))
_RANKS: dict[Node, int] = {each: rank for rank, each in enumerate((*_NAMING, SKOS.altLabel))}


def local_name(iri: str) -> str:
    local = re.split(r"[#/]" if "/" in iri else "[#:]", iri.rstrip("/#"))[-1]
    return (
        plain if (plain := unquote(local)).isprintable() and plain.strip() and "\ufffd" not in plain else local or iri
    )


def gives_name(triple: Axiom) -> bool:
    _, predicate, text = triple
    return predicate in _RANKS and isinstance(text, Literal) and bool(text.strip()) and len(text) <= limits.NAME_CHARS


def preference(triple: Axiom) -> tuple[bool, bool, int, str]:
    """Of two triples that give a name, the lesser is shown."""
    _, predicate, text = triple
    foreign = (getattr(text, "language", None) or "en").lower().partition("-")[0] != "en"
    return _RANKS[predicate] == len(_NAMING), foreign, _RANKS[predicate], str(text)


class Entities:
    def __init__(self, triples: Triples, source: str, has_key_prefix: Callable[[str], bool]) -> None:
        """If the space has the blank nodes of this very file from release 0.1.0, they keep the keys that it gave."""
        self._source = source
        self._scope, self._numbers = by_file(triples, source)
        self._is_released = bool(self._numbers) and has_key_prefix(key_prefix(self._scope))
        self._clustered = by_cluster(triples, source) if self._numbers and not self._is_released else {}
        self._blank_graphs: dict[Node, int] = {}
        self._labels: dict[Node, Axiom] = {}
        for triple in filter(gives_name, triples):
            self._labels[triple[0]] = min(self._labels.get(triple[0], triple), triple, key=preference)

    def label(self, node: Node) -> Axiom | None:
        """The triple that gives its name."""
        return self._labels.get(node)

    def name(self, node: Node) -> str:
        if label := self._labels.get(node):
            return str(label[2])
        if isinstance(node, BNode):
            scope, number = self._blank(node)
            return f"unnamed {scope[:6]}-{number}"
        return local_name(self._iri(node))[: limits.NAME_CHARS]

    def key(self, node: Node) -> str:
        if isinstance(node, BNode):
            return self._blank(node).key
        iri = self._iri(node)
        return iri if len(iri) <= limits.NAME_CHARS else f"{iri[: limits.NAME_CHARS - 33]}…{hash_of(iri)}"

    def graph(self, name: Node | None) -> str:
        """One that has no IRI belongs to its source."""
        if not isinstance(name, BNode):
            return DEFAULT_GRAPH if name is None else str(name)
        if name in self._numbers:
            return self.key(name)
        number = self._blank_graphs.setdefault(name, len(self._blank_graphs) + 1)
        return f"_:g{hash_of(self._source, self._scope)[:16]}-{number}"

    def _iri(self, node: Node) -> str:
        """`<#me>` is another thing in each file."""
        iri = str(node).removeprefix(BASE)
        return self._source + iri if iri[:1] in ("", "#") else iri

    def _blank(self, node: Node) -> Blank:
        if blank := self._clustered.get(node):
            return blank
        return Blank(self._scope if self._is_released else hash_of(self._scope), self._numbers[node])


def spell_terms(
    terms: Iterable[Node], declared: Mapping[str, str], prefixes: Mapping[str, str], is_taken: Callable[[str], bool]
) -> dict[Node, str]:
    """The ontology's name for each property or class; else its local name, unless that stands for something else."""
    names: dict[Node, str] = {}
    locals_: dict[Node, str] = {}
    for term in terms:
        iri = str(term)
        known = next(filter(None, (name_spelt(declared, each) for each in (iri, _other_scheme(iri)))), None)
        if known or iri.startswith(EXPORTED):
            names[term] = known or local_name(iri)
        else:
            locals_[term] = local_name(iri)
    distinct = {min(str(term), _other_scheme(str(term))): local for term, local in locals_.items()}
    wanted = Counter(map(fold_predicate, (*distinct.values(), *names.values())))
    by_base: dict[str, list[str]] = {}
    for prefix, base in sorted(prefixes.items()):
        by_base.setdefault(base, []).append(prefix)
    for term, local in locals_.items():
        iri = str(term)
        if wanted[fold_predicate(local)] == 1 and not is_taken(local):
            names[term] = local
        else:
            fitting = by_base.get(iri.removesuffix(local), []) if iri.endswith(local) else []
            short = (f"{prefix}:{local}" for prefix in fitting if prefix)
            names[term] = next((each for each in short if fold_predicate(each) not in declared), iri)
    return names


def _other_scheme(iri: str) -> str:
    """schema.org, for one, is written with both http and https."""
    return re.sub(r"^http(s?):", lambda found: "http:" if found[1] else "https:", iri)
