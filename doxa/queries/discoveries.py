"""The behaviours that a space's claims suggest and its ontology lacks, as Turtle."""

from collections import defaultdict
from typing import NamedTuple
from urllib.parse import quote

from rdflib import OWL

from doxa.core import limits
from doxa.core.discovery import Behaviour, Pattern, Sample, patterns
from doxa.core.properties import Ontology
from doxa.core.text import NOT_IN_IRI
from doxa.core.when import ANYTIME
from doxa.ontology.compiler import compile_ontology
from doxa.queries.claims import Search
from doxa.queries.filters import ClaimFilter
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView

_NAMESPACE = "urn:doxa:discovered:"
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
    ontology, found = snapshot.ontology, Search(snapshot, ClaimFilter(), ANYTIME).find(limits.VISITED_CLAIMS + 1)
    built_in = set(compile_ontology([]).iris.values())
    iris = {name: _iri(ontology, name) for name in {claim.property for claim in found}}
    samples = defaultdict(list)
    for claim in found:
        if (iri := iris[claim.property]) and iri not in built_in and claim.period.start < claim.period.end:
            subject, _, target, *_ = claim.triple(ontology)
            samples[claim.property].append(
                Sample(claim.id, subject, target, bool(claim.tail), claim.context, claim.period)
            )
    claims = {claim.id: claim for claim in found}

    def turtle(pattern: Pattern) -> str:
        said = f"owl:inverseOf <{iris[pattern.other]}>" if pattern.other else f"a owl:{_CLASSES[pattern.behaviour]}"
        return f"<{iris[pattern.property]}> {said} ."

    news = (each for each in patterns(samples) if _is_news(each, ontology))
    listed = [Discovery(each, turtle(each), [claims[id] for id in each.counter_examples]) for each in news]
    return listed, len(found) > limits.VISITED_CLAIMS


def _iri(ontology: Ontology, name: str) -> str | None:
    """One that gives that name back. None if Turtle cannot hold it."""
    iri = ontology.iris.get(name) or _NAMESPACE + quote(name, safe="")
    return iri if len(iri) <= limits.IRI_CHARS and not NOT_IN_IRI.search(iri) else None


def _is_news(pattern: Pattern, ontology: Ontology) -> bool:
    own = ontology[pattern.property]
    if pattern.other:
        return not any(each.inverse or each.symmetric for each in (own, ontology[pattern.other]))
    if pattern.behaviour is Behaviour.TRANSITIVE:
        return not (own.transitive or own.functional or own.inverse_functional)
    if pattern.behaviour is Behaviour.SYMMETRIC:
        return not (own.symmetric or own.asymmetric or own.inverse)
    # A symmetric claim is stored once, so one of its ends would go uncounted.
    return not (getattr(own, pattern.behaviour.name.lower()) or own.append_only or own.transitive or own.symmetric)
