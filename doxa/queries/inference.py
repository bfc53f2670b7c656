"""What follows from stored claims by sub-property and transitivity, worked out at read time."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from doxa.core import limits
from doxa.core.properties import Role
from doxa.core.status import Status
from doxa.core.text import digest, fold, value_key
from doxa.core.time import Period
from doxa.core.when import When, during
from doxa.queries import details
from doxa.queries.claims import Search
from doxa.queries.exploration import Explorer, Leg
from doxa.queries.filters import BELIEVED, ClaimFilter, hop, name_key, predicate_named, visibility
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, EntityView

_WEAKEST_FIRST = (Status.DISPUTED, Status.PROVISIONAL, Status.SUPPORTED, Status.CANONICAL)


class _Fact(NamedTuple):
    """`here` stands in some role to `there`, or to the value of its one premise."""

    here: EntityView
    there: EntityView | None
    context: str | None
    period: Period
    premises: tuple[ClaimView, ...]

    def key(self) -> tuple[str, str, str | None]:
        value = self.premises[0].value
        return self.here.id, self.there.id if self.there else value_key("" if value is None else value), self.context


def infer(snapshot: Snapshot, where: ClaimFilter, when: When) -> tuple[list[ClaimView], bool]:
    """The stored claims that match and those that follow, and whether a bound cut them short.

    An inferred claim is left out if a stored one, or another inferred one, already covers its period.
    """
    stored = Search(snapshot, where, when).find(limits.VISITED_CLAIMS + 1)
    if where.negated:
        return stored[: limits.VISITED_CLAIMS], len(stored) > limits.VISITED_CLAIMS  # nothing follows from a denial
    inference = _Inference(snapshot, where, when)
    inferred = [view for view in inference.claims() if view.status in where.statuses and when.holds(view.period)]
    found = stored + inferred
    return found[: limits.VISITED_CLAIMS], inference.truncated or len(found) > limits.VISITED_CLAIMS


class _Inference:
    """Works outwards from the named entity. If only the object is named, every role is turned to start there."""

    def __init__(self, snapshot: Snapshot, where: ClaimFilter, when: When) -> None:
        self._snapshot, self._where, self._ontology = snapshot, where, snapshot.ontology
        self._when = during(when.within)
        self._turned = where.subject is None and where.object is not None
        self._work = 0
        self.truncated = False

    def claims(self) -> Iterator[ClaimView]:
        names = [name for name in (self._where.subject, self._where.object) if name is not None]
        entities = [entity for name in names if (entity := details.entity(self._snapshot, name))]
        targets = self._targets(anchored=bool(names))
        if len(entities) < len(names) or not targets:
            return
        anchor = entities[0] if entities else None
        roles = {role for target in targets for role in self._ontology.implying(target)}
        premises = defaultdict(list)
        for view in self._around(anchor, roles) if anchor else self._everywhere(roles):
            if view.period.start < view.period.end:
                premises[view.property].append(view)
        for target, name in targets.items():
            for fact in self._consequences(target, premises, anchor):
                if len(entities) < 2 or fact.there == entities[1]:
                    yield self._view(fact, target, name)

    def _targets(self, anchored: bool) -> dict[Role, str]:
        """The roles that can hold by inference, each with the name of the reading asked for."""
        ontology = self._ontology
        if self._where.predicate is not None:
            asked = predicate_named(ontology, self._where.predicate)
            readings = {asked.role: asked.name}
        else:
            roles = [Role(name) for name in ontology.properties]
            roles += [Role(name, True) for name, each in ontology.properties.items() if anchored and each.inverse]
            readings = {role: ontology.name_of(role) or "" for role in roles}
        return {
            role.turned(self._turned): name
            for role, name in readings.items()
            if ontology[role.property].transitive
            or {each.property for each in ontology.implying(role)} != {role.property}
        }

    def _around(self, anchor: EntityView, roles: set[Role]) -> list[ClaimView]:
        ontology, snapshot = self._ontology, self._snapshot
        visible = visibility(self._when, BELIEVED)
        chained = {each for role in roles if ontology[role.property].transitive for each in ontology.implying(role)}
        legs = [
            Leg(hop(ontology, roles, visible), 1, {}),
            Leg(hop(ontology, chained, visible), limits.CHAIN_LENGTH, {}),
        ]
        explorer = Explorer(snapshot)
        explorer.explore([anchor.id], legs[:1])
        if chained:
            explorer.explore([anchor.id], legs[1:])
        chain = legs[1].edges
        self.truncated |= explorer.truncated or any(e.there not in chain for edges in chain.values() for e in edges)
        ids = sorted({edge.claim for leg in legs for edges in leg.edges.values() for edge in edges})
        return list(details.known_claims(snapshot, ids).values())

    def _everywhere(self, roles: set[Role]) -> list[ClaimView]:
        everything = ClaimFilter()
        by_property = [replace(everything, predicate=name) for name in sorted({role.property for role in roles})]
        found: list[ClaimView] = []
        for where in by_property if self._where.predicate is not None else [everything]:
            found += Search(self._snapshot, where, self._when).find(limits.VISITED_CLAIMS + 1 - len(found))
        self.truncated |= len(found) > limits.VISITED_CLAIMS
        return found

    def _consequences(
        self, target: Role, premises: dict[str, list[ClaimView]], anchor: EntityView | None
    ) -> list[_Fact]:
        ontology = self._ontology
        family = sorted(ontology.implying(target))
        facts = [fact for fact in _facts(family, premises) if anchor in (None, fact.here)]
        for role in family:
            if ontology[role.property].transitive:
                facts += self._chains(list(_facts(sorted(ontology.implying(role)), premises)), anchor)
        if not anchor and ontology[target.property].symmetric:
            facts = [fact for fact in facts if not fact.there or fact.here.id <= fact.there.id]

        def stored(fact: _Fact) -> bool:
            return len(fact.premises) == 1 and fact.premises[0].property == target.property

        def event(fact: _Fact) -> bool:
            return len(fact.premises) == 1 and ontology[fact.premises[0].property].append_only

        widest = _Widest()
        facts.sort(key=lambda fact: (not stored(fact), fact.period.start, -fact.period.end, len(fact.premises)))
        wanted = name_key("context", self._where.context)
        return [
            fact
            for fact in facts
            if (widest.admit(fact) or event(fact)) and not stored(fact) and wanted in (None, fold(fact.context or ""))
        ]

    def _chains(self, links: list[_Fact], anchor: EntityView | None) -> list[_Fact]:
        """Premises chain within one context; one with no context joins any."""
        onward = defaultdict(list)
        for link in links:
            onward[link.here].append(link)
        widest = _Widest()
        queue = deque(link for link in links if anchor in (None, link.here) and widest.admit(link))
        chains = []
        while queue:
            fact = queue.popleft()
            for link in onward.get(fact.there, ()) if fact.there else ():
                self._work += 1
                period = fact.period.shared(link.period)
                if period and link.there and len({fact.context, link.context} - {None}) < 2:
                    longer = _Fact(
                        fact.here, link.there, fact.context or link.context, period, fact.premises + link.premises
                    )
                    if len(longer.premises) > limits.CHAIN_LENGTH:
                        self.truncated = True
                    elif widest.admit(longer):
                        chains.append(longer)
                        queue.append(longer)
            if self._work > limits.SEARCH_WORK or len(chains) > limits.VISITED_CLAIMS:
                self.truncated = True
                break
        return chains

    def _view(self, fact: _Fact, target: Role, name: str) -> ClaimView:
        head, tail = (fact.there, fact.here) if target.backwards and fact.there else (fact.here, fact.there)
        premises = fact.premises[::-1] if self._turned else fact.premises
        newest = max(premises, key=lambda each: each.revision)
        return ClaimView(
            id="inf_" + digest(target.property, head.id, sorted((each.id, each.number) for each in premises))[:18],
            number=1,
            head=head,
            property=target.property,
            tail=tail,
            value=premises[0].value,
            context=fact.context,
            period=fact.period,
            status=min((each.status for each in premises), key=_WEAKEST_FIRST.index),
            successor=None,
            predicate=name,
            backwards=target.backwards != self._turned,
            recorded_at=newest.recorded_at,
            revision=newest.revision,
            as_of=self._snapshot.revision,
            premises=premises,
        )


def _facts(roles: Iterable[Role], premises: dict[str, list[ClaimView]]) -> Iterator[_Fact]:
    for role in roles:
        for view in premises.get(role.property, ()):
            if not role.backwards:
                yield _Fact(view.head, view.tail, view.context, view.period, (view,))
            elif view.tail:
                yield _Fact(view.tail, view.head, view.context, view.period, (view,))


class _Widest:
    """Admits a fact unless an earlier one of the same triple and context covers its period."""

    def __init__(self) -> None:
        self._periods: dict[tuple[str, str, str | None], list[Period]] = defaultdict(list)

    def admit(self, fact: _Fact) -> bool:
        periods = self._periods[fact.key()]
        if any(each.start <= fact.period.start and fact.period.end <= each.end for each in periods):
            return False
        periods.append(fact.period)
        return True
