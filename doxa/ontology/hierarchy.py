"""Which properties imply which, and which classes.

A hierarchy must be walked to refuse one that is too large, and that walk is its closure. The tests hold it to owlrl's.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from rdflib import OWL, RDF, RDFS

from doxa.core import limits
from doxa.core.properties import Role
from doxa.ontology.axioms import Axioms
from doxa.ontology.vocabulary import TERMS

T = TypeVar("T")

NO_PROPERTIES = {*map(str, TERMS), str(OWL.topObjectProperty), str(OWL.topDataProperty)}
"""Doxa's own terms; and the two that Protégé files every property under, which says nothing."""


def close_hierarchy(axioms: Axioms) -> dict[Role, set[Role]]:
    """For each role (named by IRI) in a hierarchy, inverse pair or symmetry, every role that it implies.

    With a role for each property's backward reading, inverses and symmetry are plain sub-properties.
    """
    steps: set[tuple[Role, Role]] = set()
    for predicate in (RDFS.subPropertyOf, OWL.equivalentProperty, OWL.inverseOf):
        for one, other in (map(axioms.role, pair) for pair in axioms.pairs(predicate)):
            if one and other and NO_PROPERTIES.isdisjoint((one.property, other.property)):
                other = other.turned(predicate == OWL.inverseOf)
                steps.update([(one, other), (other, one)][: 1 if predicate == RDFS.subPropertyOf else 2])
    symmetric = (axioms.role(subject) for subject, kind in axioms.pairs(RDF.type) if kind == OWL.SymmetricProperty)
    steps.update((role, role.turned()) for role in symmetric if role)
    limits.at_most(
        "Sub-property, inverse and symmetry axioms", len(steps), limits.PROPERTY_AXIOMS, "Use a smaller ontology."
    )
    steps |= {(lower.turned(), upper.turned()) for lower, upper in steps}
    return closure(steps, limits.PROPERTY_ANCESTORS, lambda role: f"Properties implied by <{role.property}>")


def closure(steps: Iterable[tuple[T, T]], most: int, what: Callable[[T], str]) -> dict[T, set[T]]:
    """Each node with all that are above it, and itself. In a cycle it is above itself, and counts against `most`."""
    above: dict[T, set[T]] = defaultdict(set)
    for lower, upper in steps:
        above[lower].add(upper)
        above.setdefault(upper, set())
    closed = {}
    for node in above:
        seen, frontier = set[T](), {node}
        while frontier := {upper for each in frontier for upper in above[each]} - seen:
            seen |= frontier
            if len(seen) > most:
                limits.at_most(what(node), len(seen), most, "Flatten the hierarchy.")
        closed[node] = seen | {node}
    return closed
