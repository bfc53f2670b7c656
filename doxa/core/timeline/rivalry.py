"""Which triples cannot hold together, and where to look for them.

A triple takes a *seat* in each *contest* that the ontology sets up: "where Ada lives" is a contest
and "Oslo" a seat in it. Two triples are rivals when they take different seats in one contest.

A denial contests its own triple, and so all that imply it. What is in quarantine contests nothing.

Claims are filed under *timelines*, so that a write finds the few that it can affect by index.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from doxa.core.properties import Ontology, Property, Role


class Triple(NamedTuple):
    """In the property's own direction. `object` is an entity's id or a value's key."""

    subject: str
    property: str
    object: str
    context: str | None = None
    negated: bool = False
    quarantined: bool = False

    def proposition(self) -> tuple[str, str, str, str | None]:
        """What it asserts or denies."""
        return self.subject, self.property, self.object, self.context

    def assertion(self) -> tuple[str, str, str, str | None, bool]:
        """What it says, in quarantine or out of it."""
        return *self.proposition(), self.negated

    def ends(self, backwards: bool) -> tuple[str, str]:
        return (self.object, self.subject) if backwards else (self.subject, self.object)


class TimelineKey(NamedTuple):
    """The claims of one property and context that share a subject, an object, or both."""

    subject: str | None
    property: str
    object: str | None
    context: str | None
    negated: bool = False
    quarantined: bool = False


Contest = tuple[object, ...]


class TripleRules(NamedTuple):
    """All that the ontology says about one triple."""

    property: Property
    seats: dict[Contest, object]
    home: TimelineKey
    """A timeline that holds every claim of the triple."""
    filed: set[TimelineKey]
    """At most three: one for each end, and one for the pair."""
    rivals: set[TimelineKey]
    dependencies: set[TimelineKey]
    """The timelines in which the end of a claim ends the triple's open statements."""
    dependents: set[TimelineKey]

    def nearby(self) -> set[TimelineKey]:
        """The timelines that a new statement of the triple is likely to need."""
        home = set() if self.property.append_only else {self.home}
        return home | self.rivals | self.dependencies | self.dependents


def triple_of(ontology: Ontology, subject: str, role: Role, object: str, context: str | None) -> Triple:
    """Symmetric and inverse spellings give the same triple."""
    if object < subject if ontology[role.property].symmetric else role.backwards:
        subject, object = object, subject
    return Triple(subject, role.property, object, context)


class Rivalry:
    """Gives each triple's rules under one ontology, working it out once."""

    def __init__(self, ontology: Ontology, denials: bool = True) -> None:
        """A space that has never had a denial is spared the work of looking for them."""
        self.ontology, self.denials = ontology, denials
        self._rules: dict[Triple, TripleRules] = {}

    def expect_denials(self) -> None:
        if not self.denials:
            self.denials, self._rules = True, {}

    def __getitem__(self, triple: Triple) -> TripleRules:
        if (rules := self._rules.get(triple)) is None:
            rules = self._rules[triple] = self._work_out(triple)
        return rules

    def between(self, one: Triple, other: Triple) -> bool:
        seats = self[other].seats
        return any(seats.get(contest, seat) != seat for contest, seat in self[one].seats.items())

    def filings(self, property: str) -> int:
        """The most timelines that a claim of this property is filed under."""
        return _filings(self.ontology, property, self.denials)

    def _work_out(self, triple: Triple) -> TripleRules:
        property = self.ontology[triple.property]
        if triple.quarantined:
            timeline = TimelineKey(*triple)
            return TripleRules(property, {}, timeline, {timeline}, set(), set(), set())
        seats: dict[Contest, object] = {}
        rivals: set[TimelineKey] = set()
        contests = self._denial(triple) if triple.negated else self._contests(triple)
        for contest, seat, timelines in contests:
            # A triple that implies both sides of a contest takes a seat of its own: it is not its own rival.
            seats[contest] = seat if seats.get(contest, seat) == seat else triple
            rivals.update(timelines)
        home = TimelineKey(*triple) if triple.negated else self._home(triple)
        filed, dependents = {home}, set[TimelineKey]()
        for role in (Role(triple.property), Role(triple.property, True)):
            entity = triple.ends(role.backwards)[0]
            followers = [] if triple.negated else self.ontology.dependents(role)
            dependents.update(self._side(each, entity, triple.context) for each in followers)
            if followers or (self._single(role) and not triple.negated) or self._dependent(role):
                filed.add(self._side(role, entity, triple.context))
        dependencies = {
            self._side(role, triple.ends(of_object)[0], context)
            for of_object, role in property.depends_on
            for context in (triple.context, None)
        }
        return TripleRules(property, seats, home, filed, rivals, dependencies, dependents)

    def _denial(self, triple: Triple) -> Iterator[tuple[Contest, object, list[TimelineKey]]]:
        subject, property, object, context, *_ = triple
        roles = self.ontology.implying(Role(property))
        timelines = [self._home(triple_of(self.ontology, subject, each, object, context)) for each in roles]
        yield (Triple(subject, property, object, context),), False, timelines

    def _contests(self, triple: Triple) -> Iterator[tuple[Contest, object, list[TimelineKey]]]:
        ontology, context = self.ontology, triple.context
        for implied in ontology.implied_by(Role(triple.property)):
            property, role = ontology[implied.property], Role(implied.property)
            subject, object = triple.ends(implied.backwards)
            for single, reading, one, other in (
                (property.functional, role, subject, object),
                (property.inverse_functional, role.turned(), object, subject),
            ):
                if single:
                    timelines = [self._side(each, one, context) for each in ontology.implying(reading)]
                    yield (reading, one, context), other, timelines
            own = triple_of(ontology, subject, role, object, context)
            if self.denials:
                yield (own,), True, [TimelineKey(*own._replace(negated=True))]
            reverse = [role.turned()] if property.asymmetric and subject != object else []
            for excluded in (*reverse, *property.disjoint):
                opposite = triple_of(ontology, subject, excluded, object, context)
                timelines = [
                    self._home(triple_of(ontology, subject, each, object, context))
                    for each in ontology.implying(excluded)
                ]
                yield (min(own, opposite), max(own, opposite)), triple if own == opposite else own, timelines

    def _home(self, triple: Triple) -> TimelineKey:
        for role in (Role(triple.property), Role(triple.property, True)):
            if self._single(role):
                return self._side(role, triple.ends(role.backwards)[0], triple.context)
        return TimelineKey(*triple)

    def _side(self, role: Role, entity: str, context: str | None) -> TimelineKey:
        if self._dependent(role):
            context = None  # a claim with no context ends its dependents in all contexts, so they share a timeline
        if self.ontology.normal(role).backwards:
            return TimelineKey(None, role.property, entity, context)
        return TimelineKey(entity, role.property, None, context)

    def _single(self, role: Role) -> bool:
        return role in self.ontology.single_valued

    def _dependent(self, role: Role) -> bool:
        return any(of_object == role.backwards for of_object, _ in self.ontology[role.property].depends_on)


@lru_cache(maxsize=4096)
def _filings(ontology: Ontology, property: str, denials: bool) -> int:
    rivalry = Rivalry(ontology, denials)
    return max(len(rivalry[Triple("one", property, "other", None, each)].filed) for each in {False, denials})
