"""What follows from stored claims by sub-properties, transitivity and property chains, with when it holds.

It works back from goals, each a role at an entity, and reads claims only as goals come to need them.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from doxa.core import limits
from doxa.core.class_rules import TypedValue
from doxa.core.properties import Ontology, Role
from doxa.core.time import Period
from doxa.core.timeline.time_filters import When, during
from doxa.core.values import value_key
from doxa.queries.claims.search import Search
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import BELIEVED, ClaimFilter, hop, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.traversal.reachable import Explorer, Leg
from doxa.queries.views import ClaimView, EntityView, view_of

_MANY_PROPERTIES = 20
"""For more properties than this, one pass over a small space is quicker than a search for each."""


class Fact(NamedTuple):
    """`here` stands in some role to `there`, or to `value`."""

    here: EntityView
    there: EntityView | None
    context: str | None
    period: Period
    premises: tuple[ClaimView, ...]
    value: TypedValue | None = None

    def key(self) -> tuple[str, str, str | None]:
        return self.here.id, self.there.id if self.there else value_key(*self.value or (None,)), self.context

    def joined(self, onward: "Fact") -> "Fact | None":
        """Premises chain within one context; one with no context joins any."""
        if not (period := self.period.shared(onward.period)) or len({self.context, onward.context} - {None}) > 1:
            return None
        premises = self.premises + onward.premises
        return Fact(self.here, onward.there, self.context or onward.context, period, premises, onward.value)


class CoveredPeriods:
    """Admits a fact unless an earlier one of the same key covers its period."""

    def __init__(self) -> None:
        self._periods: dict[object, list[Period]] = defaultdict(list)

    def covers(self, key: object, period: Period) -> bool:
        return any(each.start <= period.start and period.end <= each.end for each in self._periods.get(key, ()))

    def admit(self, key: object, period: Period) -> bool:
        periods = self._periods[key]
        if any(each.start <= period.start and period.end <= each.end for each in periods):
            return False
        periods.append(period)
        return True


class _Term(NamedTuple):
    role: Role
    closed: bool
    """With the role's own transitivity. Without, it is one link of such a chain."""


Goal = tuple[_Term, EntityView]


class _PartialRule(NamedTuple):
    """A rule for `goal` that has got as far as `fact`, and still needs `rest` after the term that it waits for."""

    goal: Goal
    fact: Fact | None
    rest: tuple[_Term, ...]


def roles_behind(ontology: Ontology, roles: Iterable[Role]) -> set[Role]:
    """Those whose claims can be premises of these."""
    found, frontier = set[Role](), set(roles)
    while frontier := {each for role in frontier for each in ontology.implying(role)} - found:
        found |= frontier
        frontier = {each for role in frontier for chain in ontology.chains(role) for each in chain}
    return found


def derivable(ontology: Ontology, role: Role) -> bool:
    """Whether it can hold without a stored claim of it, or of a sub-property."""
    given = {each.role.property for each in ontology.rules.giving}
    behind = (ontology[each.property] for each in ontology.implying(role))
    return any(each.transitive or each.chains or each.name in given for each in behind)


_Waiter = _PartialRule | Callable[[Fact], None]


class PropertyReasoner:
    def __init__(self, snapshot: Snapshot, when: When) -> None:
        self.snapshot, self._ontology, self._when = snapshot, snapshot.ontology, during(when.within)
        self._explorer = Explorer(snapshot)
        self._hops: dict[tuple[Role, str], dict[str, Fact]] = defaultdict(dict)
        self._read: set[tuple[Role, str]] = set()
        self._read_everywhere: set[str] = set()
        self._facts: dict[Goal, list[Fact]] = {}
        self._waiting_rules: dict[Goal, list[_Waiter]] = defaultdict(list)
        self._fresh: list[Goal] = []
        self._queue: deque[tuple[_Waiter, Fact]] = deque()
        self._covered = CoveredPeriods()
        self._work = self._found = 0
        self._room = limits.VISITED_CLAIMS + 1
        self.truncated = False

    def everywhere(self, roles: Collection[Role]) -> dict[Role, list[EntityView]]:
        """Reads all the premises of these roles, and gives the entities at which each may hold."""
        names = {role.property for role in roles_behind(self._ontology, roles)} - self._read_everywhere
        whole = Search(self.snapshot, ClaimFilter(), self._when)
        at_once = len(names) > _MANY_PROPERTIES and whole.count() < self._room
        predicates = [None] if at_once else sorted(names)
        for predicate in predicates:
            found = Search(self.snapshot, ClaimFilter(predicate=predicate), self._when).find(self._room)
            self._index(each for each in found if each.property in names)
            self._room -= len(found)
        self.truncated |= not self._room
        self._read_everywhere |= names
        starts: dict[Role, list[EntityView]] = defaultdict(list)
        for (role, _), hops in self._hops.items():
            if hops:
                starts[role].append(next(iter(hops.values())).here)  # they all start at one entity
        return {
            role: sorted({each for behind in roles_behind(self._ontology, [role]) for each in starts[behind]})
            for role in roles
        }

    def restrict(self, property: str, claims: Collection[ClaimView]) -> None:
        """Takes these for all the claims of that property that matter."""
        self._index(claims)
        self._read_everywhere.add(property)
        self.truncated |= len(claims) > limits.VISITED_CLAIMS

    def stored(self, role: Role, here: EntityView) -> list[Fact]:
        """The claims that give it directly, or through a sub-property. They must have been asked for."""
        family = sorted(self._ontology.implying(role))
        return [fact for each in family for fact in self._hops.get((each, here.id), {}).values()]

    def facts(self, asked: Iterable[tuple[Role, EntityView]], closed: bool = True) -> list[list[Fact]]:
        """Those with fewer premises are found first. If not `closed`, it leaves out the roles' own transitivity."""
        goals = [self._demand((self._term(role, closed), here)) for role, here in asked]
        self._solve(ahead=closed)
        return [self._facts[goal] for goal in goals]

    def _solve(self, ahead: bool) -> None:
        while self._fresh or self._queue:
            fresh, self._fresh = self._fresh, []
            self._load(fresh, ahead)
            for goal in fresh:
                self._start(goal)
            while self._queue:
                self._advance(*self._queue.popleft())
                if self._work > limits.SEARCH_WORK or self._found > limits.VISITED_CLAIMS:
                    self.truncated = True
                    self._queue.clear()
                    self._fresh.clear()

    def _watch(self, role: Role, here: EntityView, then: Callable[[Fact], None], closed: bool) -> None:
        """Has `then` called with each fact, whether it is known already or yet to be found."""
        self._wait((self._term(role, closed), here), then)

    def _term(self, role: Role, closed: bool = True) -> _Term:
        return _Term(self._ontology.normal(role), closed and self._ontology[role.property].transitive)

    def _demand(self, goal: Goal) -> Goal:
        if goal not in self._facts:
            self._facts[goal] = []
            self._fresh.append(goal)
        return goal

    def _rules(self, term: _Term) -> Iterator[tuple[_Term, ...]]:
        if term.closed:
            yield term, term._replace(closed=False)
        for role in sorted(self._ontology.implying(term.role)):
            if role.property != term.role.property and self._ontology[role.property].transitive:
                yield (self._term(role),)
            yield from (tuple(map(self._term, chain)) for chain in self._ontology.chains(role))

    def _start(self, goal: Goal) -> None:
        term, here = goal
        for fact in self.stored(term.role, here):
            self._conclude(goal, fact)
        for first, *rest in self._rules(term):
            self._wait((first, here), _PartialRule(goal, None, tuple(rest)))

    def _wait(self, goal: Goal, wait: _Waiter) -> None:
        self._waiting_rules[self._demand(goal)].append(wait)
        self._queue.extend((wait, fact) for fact in self._facts[goal])

    def _advance(self, wait: _Waiter, onward: Fact) -> None:
        self._work += 1
        if not isinstance(wait, _PartialRule):
            wait(onward)
            return
        if not (fact := wait.fact.joined(onward) if wait.fact else onward):
            return
        if len(fact.premises) > limits.CHAIN_LENGTH:
            self.truncated = True
        elif not wait.rest:
            self._found += self._conclude(wait.goal, fact)
        elif fact.there and self._covered.admit((wait.goal, wait.rest, fact.key()), fact.period):
            self._wait((wait.rest[0], fact.there), _PartialRule(wait.goal, fact, wait.rest[1:]))

    def _conclude(self, goal: Goal, fact: Fact) -> bool:
        if new := self._covered.admit((goal, fact.key()), fact.period):
            self._facts[goal].append(fact)
            self._queue.extend((wait, fact) for wait in self._waiting_rules.get(goal, ()))
        return new

    def _load(self, goals: list[Goal], ahead: bool) -> None:
        """If `ahead`, it reads on to the end of each transitive role, which saves a trip for each link."""
        wanted: dict[Role | None, tuple[set[Role], set[str]]] = defaultdict(lambda: (set(), set()))
        for (role, closed), here in goals:
            family = self._ontology.implying(role)
            if any(each.property not in self._read_everywhere and (each, here.id) not in self._read for each in family):
                roles, entities = wanted[role if closed and ahead else None]
                roles.update(family)
                entities.add(here.id)
        for deep, (roles, entities) in wanted.items():
            follow = hop(self._ontology, roles, visibility(self._when, BELIEVED))
            if deep:
                leg = Leg(follow, limits.CHAIN_LENGTH, {})
                self._explorer.explore(entities, [leg])
                entities.update(leg.edges)
            rows = self.snapshot.run(cypher("premises"), entities=sorted(entities), hop=follow, limit=self._room)
            self._room -= len(rows)
            self._read.update((role, entity) for role in roles for entity in entities)
            self._index(view_of(row["version"], self.snapshot.revision) for row in rows)
        self.truncated |= self._explorer.truncated or not self._room

    def _index(self, claims: Iterable[ClaimView]) -> None:
        for claim in claims:
            if claim.period.start >= claim.period.end:  # nothing follows from a lone ending
                continue
            value = None if claim.value is None else (claim.value, claim.value_type)
            forwards = Fact(claim.head, claim.tail, claim.context, claim.period, (claim,), value)
            self._hops[Role(claim.property), claim.head.id][claim.id] = forwards
            if claim.tail:
                backwards = Fact(claim.tail, claim.head, claim.context, claim.period, (claim,))
                self._hops[Role(claim.property, True), claim.tail.id][claim.id] = backwards
