"""How one triple can go against the ontology by itself."""

from collections.abc import Iterator
from functools import lru_cache

from doxa.core.classes import DATATYPES
from doxa.core.errors import shown
from doxa.core.properties import Ontology, Role
from doxa.core.text import Value


@lru_cache(maxsize=256)
def constrained(ontology: Ontology) -> frozenset[str]:
    """The properties whose triples can have `faults`."""
    asking = (name for name, each in ontology.properties.items() if each.datatypes or each.range or each.irreflexive)
    return frozenset(role.property for name in asking for role in ontology.implying(Role(name)))


def faults(ontology: Ontology, role: Role, subject: str, to_itself: bool, value: Value | None) -> Iterator[str]:
    """What its super-properties ask holds for it too."""
    for name in sorted({each.property for each in ontology.implied_by(role)}):
        if to_itself and ontology[name].irreflexive:
            yield f"{name} is irreflexive, yet relates {shown(subject)} to itself."
        if value is not None and ontology[name].range:
            yield f"{name} needs an entity, a {ontology[name].range[0]}, and {shown(subject)} has {shown(value)}."
        for datatype in ontology[name].datatypes:
            if value is None or not DATATYPES[datatype](value):
                given = "an entity" if value is None else shown(value)
                yield f"{name} needs a value of the type {datatype}, and {shown(subject)} has {given}."


def takes_text(ontology: Ontology, spelling: str) -> bool:
    """Whether it needs a string, even one that looks like a number."""
    roles = ontology.implied_by(known.role) if (known := ontology.predicate(spelling)) else ()
    return any(datatype in ("string", "anyURI") for each in roles for datatype in ontology[each.property].datatypes)
