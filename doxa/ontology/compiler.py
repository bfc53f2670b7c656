"""From Turtle documents to property behaviours."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rdflib import OWL, RDF, RDFS, Node, URIRef

from doxa.core.errors import DoxaError, bad_input, shown
from doxa.core.properties import CanonRules, Ontology, Predicate, Property, Role
from doxa.core.text import fold_predicate
from doxa.ontology.documents import Axiom, Document, builtin_documents, parse
from doxa.ontology.hierarchy import close_hierarchy
from doxa.ontology.naming import name_properties
from doxa.ontology.vocabulary import ANNOTATIONS, BEHAVIOURS, DOXA, RULES, SPACE, short

_TRAITS: dict[Node, str] = {OWL.AsymmetricProperty: "asymmetric", OWL.TransitiveProperty: "transitive"}
_CLASSES = {
    *_TRAITS, RDF.Property, OWL.ObjectProperty, OWL.DatatypeProperty, OWL.SymmetricProperty,
    OWL.FunctionalProperty, OWL.InverseFunctionalProperty, OWL.ReflexiveProperty, OWL.IrreflexiveProperty,
}  # fmt: skip
_LINKS = {RDFS.subPropertyOf, OWL.inverseOf, OWL.propertyDisjointWith, DOXA.dependsOn}


def compile_ontology(documents: Sequence[Document]) -> Ontology:
    """A space's own documents, in the order in which they were first put, over the built-in ones."""
    own = [parse(document) for document in documents]
    builtin = [parse(document) for document in builtin_documents()]
    own_axioms = [axiom for each in own for axiom in _plain(each.axioms)]
    builtin_axioms = [axiom for each in builtin for axiom in each.axioms]
    return _Compiler(own_axioms, builtin_axioms, [each.prefixes for each in own + builtin]).ontology()


def document_warnings(document: Document) -> list[str]:
    axioms = parse(document).axioms
    terms = {str(predicate) for _, predicate, _ in axioms if str(predicate).startswith(DOXA)}
    known = ", ".join(str(term).removeprefix(DOXA) for term in ANNOTATIONS)
    warnings = [
        f"doxa:{term.removeprefix(DOXA)} means nothing to Doxa. Its annotations are {known}."
        for term in sorted(terms - set(map(str, ANNOTATIONS)))
        if ":" not in term.removeprefix(DOXA)
    ]
    if any(
        predicate in RULES and str(subject).lower() == str(SPACE) != str(subject) for subject, predicate, _ in axioms
    ):
        warnings.append("Rules for the whole space are said of doxa:space, in lower case.")
    spelt: dict[str, str] = {}
    for iri in dict.fromkeys(_mentions(axioms)):
        if (first := spelt.setdefault(fold_predicate(iri), iri)) != iri:
            warnings.append(f"<{iri}> is only another spelling of <{first}>, so no claim can use it. Rename one.")
    if not spelt and not any(subject == SPACE for subject, _, _ in axioms):
        warnings.append("The document says nothing about any property.")
    return warnings


def _plain(axioms: list[Axiom]) -> list[Axiom]:
    """Adds the pairwise form of each owl:AllDisjointProperties."""
    links = {(subject, predicate): object for subject, predicate, object in axioms}
    pairs: list[Axiom] = []
    for subject, predicate, object in axioms:
        if predicate == RDF.type and object == OWL.AllDisjointProperties:
            members: list[Node] = []
            cell = links.get((subject, OWL.members))
            while cell is not None and (member := links.get((cell, RDF.first))) and member not in members:
                pairs += ((other, OWL.propertyDisjointWith, member) for other in members)
                members.append(member)
                cell = links.get((cell, RDF.rest))
    return axioms + pairs


def _mentions(axioms: list[Axiom]) -> Iterator[str]:
    """The IRIs used as properties: first those that something is said of, then those only referred to."""
    for subject, predicate, object in axioms:
        declares = object in _CLASSES if predicate == RDF.type else predicate in (RDFS.domain, RDFS.range)
        declares = declares or predicate in _LINKS or predicate in ANNOTATIONS
        if declares and isinstance(subject, URIRef) and subject != SPACE:
            yield str(subject)
    for _, predicate, object in axioms:
        if isinstance(object, URIRef) and predicate in _LINKS:
            yield str(object)


class _Compiler:
    def __init__(self, own: list[Axiom], builtin: list[Axiom], prefixes: list[dict[str, str]]) -> None:
        self._axioms = builtin + own  # the later of two annotations wins
        built_in = dict.fromkeys(_mentions(builtin))
        iris = [*(iri for iri in dict.fromkeys(_mentions(own)) if iri not in built_in), *built_in]
        self._names = name_properties(iris, prefixes)
        self._implied = close_hierarchy(self._axioms)
        self._roles: dict[str, Role] = {}
        self._fields: dict[str, dict[str, Any]] = defaultdict(dict)
        # Of two inverses, claims are stored under the one that the other is declared the inverse of.
        secondary = {str(subject) for subject, predicate, _ in self._axioms if predicate == OWL.inverseOf}
        for iri in sorted(iris, key=lambda iri: (iri not in built_in, iri in secondary)):
            if iri not in self._roles:
                self._found_property(iri)

    def _found_property(self, iri: str) -> None:
        """Roles that imply each other are one property, which this IRI names."""
        name, role = self._names.shown[iri], Role(iri)
        fields = self._fields[name]
        same = {each for each in self._implied.get(role, ()) if role in self._implied[each]} | {role}
        fields["symmetric"] = role.turned() in same
        for each in sorted(same):
            self._roles.setdefault(each.property, Role(name, each.backwards))
            if each.backwards and not fields["symmetric"]:
                fields.setdefault("inverse", self._names.shown[each.property])
        fields["supers"] = self._implied.get(role, set()) - same

    def ontology(self) -> Ontology:
        canon: dict[str, Any] = {}
        for subject, predicate, object in self._axioms:
            if subject == SPACE and predicate in RULES:
                _add_rule(canon, predicate, object)
            elif subject == SPACE and predicate in ANNOTATIONS:
                raise bad_input(f"{short(predicate)} is said of doxa:space, but applies to properties. Name one.")
            elif isinstance(subject, URIRef) and str(subject) in self._roles:
                try:
                    self._apply(self._roles[str(subject)], predicate, object)
                except DoxaError as error:
                    raise error.within(self._names.shown[str(subject)]) from None
        spellings = {
            spelling: Predicate(self._names.shown[iri], self._roles[iri])
            for spelling, iri in self._names.spellings.items()
        }
        return Ontology(_with_depths([self._property(name) for name in self._fields]), spellings, CanonRules(**canon))

    def _apply(self, role: Role, predicate: Node, object: Node) -> None:
        fields = self._fields[role.property]
        other = self._roles.get(str(object)) if isinstance(object, URIRef) else None
        if predicate == RDF.type and object in _TRAITS:
            fields[_TRAITS[object]] = True
        elif predicate == RDF.type and object in (OWL.FunctionalProperty, OWL.InverseFunctionalProperty):
            forwards = fields["symmetric"] or (object == OWL.FunctionalProperty) != role.backwards
            fields["functional" if forwards else "inverse_functional"] = True
        elif predicate in BEHAVIOURS:
            name, read = BEHAVIOURS[predicate]
            fields[name] = read(predicate, object)
        elif predicate in RULES:
            _add_rule(fields.setdefault("canon", {}), predicate, object)
        elif predicate == OWL.propertyDisjointWith and other:
            for one, two in ((role, other), (other, role)):
                self._fields[one.property].setdefault("disjoint", set()).add(two.turned(one.backwards))
        elif predicate == DOXA.dependsOn:
            if not other:
                raise bad_input(f"doxa:dependsOn needs a property, not {shown(str(object))}. Give its IRI.")
            ends = (False, True) if fields["symmetric"] else (role.backwards,)
            fields.setdefault("depends_on", set()).update((of_object, other) for of_object in ends)

    def _property(self, name: str) -> Property:
        fields = self._fields[name]
        fields["supers"] = {self._roles[each.property].turned(each.backwards) for each in fields["supers"]}
        fields |= {key: tuple(sorted(value)) for key, value in fields.items() if isinstance(value, set)}
        fields["canon"] = CanonRules(**fields.get("canon", {}))
        return Property(name, **fields)


def _add_rule(rules: dict[str, Any], term: Node, value: Node) -> None:
    name, read = RULES[term]
    given = read(term, value)
    rules[name] = tuple(sorted({*rules.get(name, ()), given})) if term == DOXA.allowedType else given


def _with_depths(properties: list[Property]) -> list[Property]:
    needs = {each.name: {role.property for _, role in each.depends_on} for each in properties}
    depths: dict[str, int] = {}
    try:
        for name in TopologicalSorter(needs).static_order():
            depths[name] = max((depths[other] + 1 for other in needs[name]), default=0)
    except CycleError as error:
        cycle = " -> ".join(reversed(error.args[1]))
        raise bad_input(
            f"doxa:dependsOn makes a cycle, counting a property and its inverse as one: {cycle}. "
            "Remove one of these dependencies."
        ) from None
    return [replace(each, depth=depths[each.name]) for each in properties]
