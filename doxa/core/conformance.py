"""How one triple can go against the ontology by itself."""

from collections.abc import Iterator
from functools import lru_cache

from doxa.core.classes import DATATYPES
from doxa.core.errors import shown
from doxa.core.properties import Ontology, Property, Role
from doxa.core.text import Value


@lru_cache(maxsize=256)
def constrained(ontology: Ontology) -> frozenset[str]:
    """The properties whose triples can have `faults`."""
    asking = (
        name
        for name, each in ontology.properties.items()
        if each.datatypes or each.range or each.irreflexive or each.needs_entity or each.needs_value
    )
    return frozenset(role.property for name in asking for role in ontology.implying(Role(name)))


def faults(ontology: Ontology, role: Role, subject: str, to_itself: bool, value: Value | None) -> Iterator[str]:
    """What its super-properties ask holds for it too."""
    names = sorted({each.property for each in ontology.implied_by(role)})
    family = [ontology[name] for name in names]
    if value is not None and any(each.needs_entity for each in family) and not any(each.range for each in family):
        yield f"{role.property} needs an entity, and {shown(subject)} has the value {shown(value)}."
    if value is None and any(each.needs_value for each in family) and not any(each.datatypes for each in family):
        yield f"{role.property} needs a value, and {shown(subject)} has an entity."
    for name in names:
        if to_itself and ontology[name].irreflexive:
            yield f"{name} is {why_no_loops(ontology[name])}, yet relates {shown(subject)} to itself."
        if value is not None and ontology[name].range:
            yield f"{name} needs an entity, a {ontology[name].range[0]}, and {shown(subject)} has {shown(value)}."
        for datatype in ontology[name].datatypes:
            if value is None or not DATATYPES[datatype](value):
                given = "an entity" if value is None else shown(value)
                yield f"{name} needs a value of the type {datatype}, and {shown(subject)} has {given}."


def why_no_loops(irreflexive: Property) -> str:
    return "asymmetric" if irreflexive.asymmetric else "irreflexive"


def takes_text(ontology: Ontology, spelling: str) -> bool:
    """Whether it needs a string, even one that looks like a number."""
    return not _datatypes(ontology, spelling).isdisjoint(("string", "anyURI"))


def takes_date(ontology: Ontology, spelling: str) -> bool:
    """Whether it needs a day or an instant."""
    return not _datatypes(ontology, spelling).isdisjoint(("date", "dateTime", "dateTimeStamp"))


def _datatypes(ontology: Ontology, spelling: str) -> set[str]:
    roles = ontology.implied_by(known.role) if (known := ontology.predicate(spelling)) else ()
    return {datatype for each in roles for datatype in ontology[each.property].datatypes}
