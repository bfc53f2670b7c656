"""The behaviours that a space's claims suggest and its ontology lacks, as Turtle."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from rdflib import OWL

from doxa.core import limits
from doxa.core.discovery import Behaviour, Pattern, Sample, patterns
from doxa.core.properties import Ontology, Role
from doxa.core.text import NOT_IN_IRI
from doxa.core.timeline.time_filters import ANYTIME
from doxa.ontology.compiler import compile_ontology
from doxa.queries.claims.search import Search
from doxa.queries.claims.totals import Grouping, totals
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import ClaimFilter, hop, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, view_of

_NAMESPACE = "urn:doxa:discovered:"
_PROPERTIES = 1_000
_CLASSES = {
    Behaviour.FUNCTIONAL: "FunctionalProperty",
    Behaviour.INVERSE_FUNCTIONAL: "InverseFunctionalProperty",
    Behaviour.SYMMETRIC: "SymmetricProperty",
    Behaviour.TRANSITIVE: "TransitiveProperty",
}
PREFIX = f"@prefix owl: <{OWL}> .\n"


class Discovery(NamedTuple):
    pattern: Pattern
    turtle: str
    """One line, which needs PREFIX."""
    counter_examples: list[ClaimView]


def discoveries(snapshot: Snapshot) -> tuple[list[Discovery], bool]:
    """Also says whether only part of the claims were looked at. Built-in properties are left as they are."""
    ontology, built_in = snapshot.ontology, set(compile_ontology([]).iris.values())
    groups, more = totals(snapshot, ClaimFilter(), ANYTIME, [Grouping.PREDICATE], _PROPERTIES)
    counts = {each.predicate or "": each.claims for each in groups}
    iris = {name: iri for name in counts if (iri := _iri(ontology, name)) and iri not in built_in}
    claims: dict[str, ClaimView] = {}

    def sampled(found: list[ClaimView]) -> list[Sample]:
        claims.update((each.id, each) for each in found)
        return [
            Sample(each.id, each.head.id, each.triple(ontology).object, bool(each.tail), each.context, each.period)
            for each in found
            if each.period.start < each.period.end
        ]

    samples, timelines, room = dict[str, list[Sample]](), dict[Role, list[Sample]](), limits.VISITED_CLAIMS
    for done, name in enumerate(sorted(iris, key=counts.__getitem__)):  # a small one leaves its share to the rest
        found = Search(snapshot, ClaimFilter(predicate=name), ANYTIME).find(room // (len(iris) - done))
        samples[name], room = sampled(found), room - len(found)
        if len(found) < counts[name]:
            for role in (Role(name), Role(name, True)):
                timelines[role] = sampled(_whole_timelines(snapshot, role, found))

    def turtle(pattern: Pattern) -> str:
        said = f"owl:inverseOf <{iris[pattern.other]}>" if pattern.other else f"a owl:{_CLASSES[pattern.behaviour]}"
        return f"<{iris[pattern.property]}> {said} ."

    undeclared = (each for each in patterns(samples, timelines) if _is_undeclared(each, ontology))
    listed = [Discovery(each, turtle(each), [claims[id] for id in each.counter_examples]) for each in undeclared]
    return listed, more or bool(timelines)


def _whole_timelines(snapshot: Snapshot, role: Role, some: list[ClaimView]) -> list[ClaimView]:
    """As many claims as those, taken subject by subject, or if the role is backwards, object by object."""
    entities = [each.tail if role.backwards else each.head for each in some]
    ends = dict.fromkeys(entity.id for entity in entities if entity)
    follow = hop(snapshot.ontology, [role], visibility(ANYTIME))
    rows = snapshot.run(cypher("premises"), entities=list(ends), hop=follow, limit=len(some))
    return [view_of(row["version"], snapshot.revision) for row in rows]


def brought_up_to_date(turtle: str, ontology: Ontology) -> str:
    """A property that was unknown when the line was proposed may have been declared since."""

    def present(found: re.Match[str]) -> str:
        known = ontology.predicate(unquote(found[1]))
        return f"<{iri}>" if known and (iri := _iri(ontology, known.name)) else found[0]

    return re.sub(f"<{_NAMESPACE}([^>]*)>", present, turtle)


def _iri(ontology: Ontology, name: str) -> str | None:
    """One that gives that name back. None if Turtle cannot hold it."""
    iri = ontology.iris.get(name) or _NAMESPACE + quote(name, safe="")
    return iri if len(iri) <= limits.IRI_CHARS and not NOT_IN_IRI.search(iri) else None


def _is_undeclared(pattern: Pattern, ontology: Ontology) -> bool:
    own = ontology[pattern.property]
    if pattern.other:
        return not any(each.inverse or each.symmetric for each in (own, ontology[pattern.other]))
    if pattern.behaviour is Behaviour.TRANSITIVE:
        return not (own.transitive or own.functional or own.inverse_functional)
    if pattern.behaviour is Behaviour.SYMMETRIC:
        return not (own.symmetric or own.asymmetric or own.inverse)
    # A symmetric claim is stored once, so one of its ends would go uncounted.
    return not (getattr(own, pattern.behaviour.name.lower()) or own.append_only or own.transitive or own.symmetric)
