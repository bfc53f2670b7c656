"""Which properties imply which, closed by owlrl."""

from collections import defaultdict
from collections.abc import Iterable

from owlrl import DeductiveClosure, OWLRL_Semantics
from rdflib import OWL, RDF, RDFS, Graph, Node, URIRef

from doxa.core import limits
from doxa.core.properties import Role
from doxa.ontology.documents import Axiom


def close_hierarchy(axioms: Iterable[Axiom]) -> dict[Role, set[Role]]:
    """For each role (named by IRI) in a hierarchy, inverse pair or symmetry, every role that it implies.

    OWL 2 RL draws no conclusions about a property from its inverse. So each property's backward
    reading gets a node of its own, which turns inverses and symmetry into plain sub-properties.
    """
    steps: set[tuple[Role, Role]] = set()
    for subject, predicate, object in axioms:
        one, other = Role(str(subject)), Role(str(object))
        if not isinstance(subject, URIRef) or not isinstance(object, URIRef):
            continue
        if predicate == RDFS.subPropertyOf:
            steps.add((one, other))
        elif predicate == OWL.inverseOf:
            steps.update([(one, other.turned()), (other.turned(), one)])
        elif predicate == RDF.type and object == OWL.SymmetricProperty:
            steps.add((one, one.turned()))
    limits.at_most(
        "Sub-property, inverse and symmetry axioms", len(steps), limits.PROPERTY_AXIOMS, "Use a smaller ontology."
    )
    steps |= {(lower.turned(), upper.turned()) for lower, upper in steps}
    _check_size(steps)

    nodes = {role: URIRef(f"urn:role:{n}") for n, role in enumerate({role for step in steps for role in step})}
    graph = Graph()
    for lower, upper in steps:
        graph.add((nodes[lower], RDFS.subPropertyOf, nodes[upper]))
    DeductiveClosure(OWLRL_Semantics).expand(graph)
    roles: dict[Node, Role] = {node: role for role, node in nodes.items()}
    return {
        role: {role, *(roles[each] for each in graph.objects(node, RDFS.subPropertyOf) if each in roles)}
        for role, node in nodes.items()
    }


def _check_size(steps: set[tuple[Role, Role]]) -> None:
    """Refuse quickly what would take the reasoner minutes."""
    above = defaultdict(set)
    for lower, upper in steps:
        above[lower].add(upper)
    for role in list(above):
        seen, frontier = set[Role](), {role}
        while frontier := {upper for each in frontier for upper in above[each]} - seen:
            seen |= frontier
            what = f"Properties implied by <{role.property}>"
            limits.at_most(what, len(seen), limits.PROPERTY_ANCESTORS, "Flatten the hierarchy.")
