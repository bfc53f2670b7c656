"""Holds what is inferred to what is denied."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from doxa.core import limits
from doxa.core.classes import TYPE
from doxa.core.properties import Role
from doxa.core.text import fold
from doxa.core.time import Period
from doxa.core.timeline.time_filters import When, during
from doxa.core.values import UNTYPED
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import BELIEVED, hop, predicate_named, visibility
from doxa.queries.inference.property_rules import Fact
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, view_of
from doxa.store.caches import CacheKind

_DENYING = CacheKind[tuple[str, int, bool]](10_000)
"""A space's incarnation and revision, and whether it had ever had a denial by then."""


def has_denials(snapshot: Snapshot) -> bool:
    """That bear on inference. If not, a read is spared the search for them."""
    caches, now = snapshot.connection.database.caches, (snapshot.incarnation, snapshot.revision)
    if not snapshot.ontology.checks_inferences:
        return False
    if (known := caches.get(_DENYING, snapshot.space)) and known[:2] == now:
        return known[2]
    found = bool(snapshot.run(cypher("has_denials")))
    if not snapshot.connection.in_transaction:  # a dry run's revision may yet be another's
        caches.put(_DENYING, snapshot.space, (*now, found))
    return found


class Denials:
    """Those of some roles at some entities. To deny a role or a class is to deny all that imply it."""

    def __init__(self, snapshot: Snapshot, when: When, roles: Iterable[Role], facts: Collection[Fact]) -> None:
        self._ontology = ontology = snapshot.ontology
        self._typed = predicate_named(ontology, TYPE).role
        self._claims: dict[tuple[Role, str, str], list[ClaimView]] = defaultdict(list)
        self.truncated = False
        if not facts or not has_denials(snapshot):
            return
        family = {each for role in roles for each in ontology.implied_by(role)}
        follow = hop(ontology, family, visibility(during(when.within), BELIEVED, negated=True))
        entities, most = sorted({each.here.id for each in facts}), limits.VISITED_CLAIMS
        rows = snapshot.run(cypher("premises"), entities=entities, hop=follow, limit=most + 1)
        self.truncated = len(rows) > most
        for claim in (view_of(row["version"], snapshot.revision) for row in rows):
            role, head, target = Role(claim.property), claim.head.id, claim.triple(ontology).object
            if claim.tail:
                self._claims[role.turned(), claim.tail.id, head].append(claim)
                if role == self._typed:
                    self._claims[role, head, self._class_key(claim.tail.name)].append(claim)
            self._claims[role, head, target].append(claim)

    def __bool__(self) -> bool:
        return bool(self._claims)

    def of_role(self, role: Role, fact: Fact) -> list[ClaimView]:
        if not self._claims:
            return []
        value, type = fact.value or (None, UNTYPED)
        target = fact.there.id if fact.there else self._ontology.value_key(role.property, value, type)
        return self._against(fact, [(each, target) for each in sorted(self._ontology.implied_by(role))])

    def of_class(self, name: str, fact: Fact) -> list[ClaimView]:
        if not self._claims:
            return []
        implied = self._ontology.classes.implied(name)
        return self._against(fact, [(self._typed, self._class_key(each)) for each in implied])

    def _class_key(self, name: str) -> str:
        return self._ontology.value_key(self._typed.property, name, UNTYPED)

    def _against(self, fact: Fact, triples: list[tuple[Role, str]]) -> list[ClaimView]:
        """As with rivals, the context must be the same."""
        found = (each for role, target in triples for each in self._claims.get((role, fact.here.id, target), ()))
        return [
            each
            for each in dict.fromkeys(found)
            if fold(each.context or "") == fold(fact.context or "") and each.period.shared(fact.period)
        ]


def undenied(fact: Fact, denials: Iterable[ClaimView]) -> list[Fact]:
    """The fact, for each part of its period that none of these covers."""
    start, parts = fact.period.start, []
    for denied in sorted(each.period for each in denials):
        parts.append(Period(start, denied.start))
        start = max(start, denied.end)
    parts.append(Period(start, fact.period.end))
    return [fact if each == fact.period else fact._replace(period=each) for each in parts if each.start < each.end]
