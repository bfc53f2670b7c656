"""Filters by the class of a claim's subject or object."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from doxa.core.text import check_name
from doxa.core.time import Period
from doxa.core.timeline.time_filters import When
from doxa.queries.claims.search import Search
from doxa.queries.filters import ClaimFilter, Parameters
from doxa.queries.inference.classes import memberships_of_class
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView
from doxa.store.codec import stored_time

_FEW_CLAIMS = 200
"""For more claims than this, it is quicker to find all of a class."""


class ClassMembers:
    """The entities that may be a claim's subject and its object, each with the periods in which it is of the class."""

    def __init__(
        self, snapshot: Snapshot, where: ClaimFilter, when: When, claims: Sequence[ClaimView] | None = None
    ) -> None:
        """`claims` are all that it will be asked about, or else more than `_FEW_CLAIMS` of them."""
        self._periods: list[dict[str, list[Period]] | None] = [None, None]
        """For the subject and for the object. None where the filter names no class."""
        self.truncated = False
        ends = [("subjectType", where.subject_type, where.subject), ("objectType", where.object_type, where.object)]
        for end, (field, class_name, entity_name) in enumerate(ends):
            if class_name is None:
                continue
            entities = None
            if claims is not None and (entity_name is not None or len(claims) <= _FEW_CLAIMS):
                entities = sorted(filter(None, {claim.ends()[end] for claim in claims}))
            found, truncated = memberships_of_class(snapshot, check_name(field, class_name), when, entities)
            periods = defaultdict(list)
            for each in found:
                periods[each.fact.here.id].append(each.fact.period)
            self._periods[end] = periods
            self.truncated |= truncated

    @classmethod
    def of(cls, search: Search, where: ClaimFilter, when: When, inferred: Iterable[ClaimView] = ()) -> "ClassMembers":
        """Reads enough members to filter what the search finds, and these inferred claims."""
        claims = [*search.find(_FEW_CLAIMS + 1), *inferred] if where.typed else []
        return cls(search.snapshot, where, when, claims)

    def parameters(self) -> Parameters:
        """For `_of_members.cypher`."""
        ends = [
            None if own is None else {id: [list(map(stored_time, each)) for each in set(own[id])] for id in own}
            for own in self._periods
        ]
        return {"members": None if ends == [None, None] else ends}

    def admit(self, claim: ClaimView) -> bool:
        """As `_of_members.cypher` does for a stored claim."""
        for entity, periods_by_entity in zip(claim.ends(), self._periods, strict=True):
            if periods_by_entity is None:
                continue
            periods = periods_by_entity.get(entity.id, []) if entity else []
            if not any(each.start < claim.period.end and claim.start() < each.end for each in periods):
                return False
        return True
