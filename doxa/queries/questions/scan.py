"""What the database can do of a filter by itself: all but `and`, `or`, `not`, other claims, classes and inference."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Self

from doxa.core import limits
from doxa.core.comparisons import TEXT_TESTS, Comparable, Comparison, ValueKind
from doxa.core.timeline.time_filters import When
from doxa.queries.claims.details import known_claims
from doxa.queries.claims.search import Search
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import ClaimFilter, End, Parameters, hop
from doxa.queries.questions.anchors import turnable
from doxa.queries.questions.orders import Order, lost_place, place_of, sort_key
from doxa.queries.questions.readings import Reading, match_of, reading_of
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, predicate_key, view_of
from doxa.store.rows import Row


def is_simple(where: ClaimFilter) -> bool:
    """Whether a scan is the whole answer."""
    return not (where.composed or where.infer or where.typed)


class Scan(Search):
    def __init__(self, snapshot: Snapshot, where: ClaimFilter, when: When) -> None:
        super().__init__(snapshot, where, when)
        self.one_way = self.reading()["backwards"] is not None
        self.turnable = [] if self.start == "entity" or self.one_way else turnable(snapshot.ontology, where)
        names = {"subject": where.subject_name, "object": where.object_name}
        self._level = "names" if any(names.values()) else "values" if where.compares else "nothing"
        self._parts = [
            {"part": operand.key, "partOfHead": (end == "object") == self.reading()["backwards"]}
            for end, each in names.items()
            for name, operand in (each.tests if each else ())
            if name in TEXT_TESTS and "'" not in str(operand.key)
        ]
        self._compared = {
            "hasEnd": where.has_end,
            "value": where.value and _tests(where.value, exactly=True),
            **{end: each and _tests(each) for end, each in names.items()},
            "apostrophes": any(map(_minds_apostrophes, filter(None, names.values()))),
        }

    @classmethod
    def at(cls, snapshot: Snapshot, where: ClaimFilter, when: When, entities: Collection[str], end: End) -> Self:
        """The claims that have one of these ids at that end. It leaves out the filter's own subject and object."""
        scan = cls(snapshot, replace(where, subject=None, object=None), when)
        scan.start, scan.from_object, scan.turnable = "entities", end is End.OBJECT, []
        roles = [scan.predicate.role] if scan.predicate else None
        followed = hop(snapshot.ontology, roles, scan.parameters["hop"], scan.from_object)
        scan.parameters |= {"entities": list(entities), "hop": followed}
        return scan

    @classmethod
    def among(cls, snapshot: Snapshot, where: ClaimFilter, when: When, claims: Collection[str]) -> Self:
        """The claims that have these ids. It leaves out the filter's own subject and object."""
        scan = cls(snapshot, replace(where, subject=None, object=None), when)
        scan.start = "ids"
        if not scan.one_way:
            scan.turnable = list(snapshot.ontology.two_sided)
        scan.parameters |= {
            "ids": list(claims),
            "predicate": scan.predicate and predicate_key(scan.predicate.role.property),
        }
        return scan

    def statement(self, name: str, **parts: str) -> str:
        """With no more of the comparisons than the filter has, since even an idle one costs time for each claim."""
        start = "part_of_name" if self.start == "predicate" and self.one_way and self._parts else self.start
        return cypher(name, start=start, compared=self._level, **parts)

    def comparing(self) -> Parameters:
        """For `_start_*.cypher` and `_compared_*.cypher`."""
        part = self._parts[0] if self._parts else {}
        return (
            self.parameters
            | self.reading()
            | self._compared
            | part
            | {"turnable": self.turnable, "now": self.snapshot.now}
        )

    def page(self, order: Order, limit: int, after: str | None) -> list[ClaimView]:
        if order.by == "time":
            statement = self.statement("compared_claims", order=self._index_order(order))
            parameters = self.comparing() | _window(order, after)
        else:
            statement = self.statement("sorted_claims")
            parameters = self.comparing() | self._sorting(order, after)
        rows = self.snapshot.run_guarded(statement, **parameters, limit=limit)
        return [self._view(row["version"], row["backwards"]) for row in rows]

    def pages(self, order: Order, limit: int, after: str | None) -> dict[str, tuple[list[ClaimView], int]]:
        """After `at`: each entity's page, and how many claims it has on all pages."""
        most = limits.RESULT_OBJECTS
        parameters = self.comparing() | self._sorting(order, after)
        rows = self.snapshot.run(self.statement("entity_claims"), **parameters, limit=limit, most=most + 1)
        limits.at_most("Objects in one answer", len(rows), most, "Lower `first`, or select less.")
        views, totals = defaultdict(list), {}
        for row in rows:
            totals[row["here"]] = row["total"]
            if row["version"]:
                views[row["here"]].append(self._view(row["version"], row["backwards"]))
        return {entity: (views[entity], total) for entity, total in totals.items()}

    def count(self) -> int:
        (row,) = self.snapshot.run(self.statement("count_compared"), **self.comparing())
        return int(row["total"])

    def readings(
        self, detailed: bool, limit: int, order: Order | None = None, after: str | None = None, shown: int = 0
    ) -> tuple[list[Reading], list[ClaimView]]:
        """One of each claim, and the views of the first few that are to be `shown`. The order is one of time."""
        statement = self.statement("readings", order=self._index_order(order) if order else "none")
        parameters = self.comparing() | (_window(order, after) if order else {})
        (row,) = self.snapshot.run_guarded(statement, **parameters, detailed=detailed, limit=limit, shown=shown)
        return list(map(reading_of, row["readings"])), [
            view_of(each, self.snapshot.revision) for each in row["versions"]
        ]

    def _index_order(self, order: Order) -> str:
        index = f"_of_{self.start}" if self.start in ("predicate", "status") else ""
        return ("newest" if order.descending else "oldest") + index

    def _sorting(self, order: Order, after: str | None) -> Parameters:
        """For `_sort_key.cypher` and `_follows.cypher`."""
        last = None
        if after and (place := place_of(order, after)):
            if not (view := known_claims(self.snapshot, [place.claim]).get(place.claim)):
                raise lost_place()
            last = list(sort_key(order, match_of(view._replace(backwards=place.backwards)), self.snapshot.now))
        elif after:
            last = [0, after, after]
        return {"sortBy": order.by, "descending": order.descending, "last": last}

    def _view(self, version: Row, backwards: bool) -> ClaimView:
        name = self.predicate.name if self.predicate else None
        view = view_of(version, self.snapshot.revision)
        return view if backwards == view.backwards and not name else view.read(backwards, self.snapshot.ontology, name)


def _window(order: Order, after: str | None) -> Parameters:
    return {"before" if order.descending else "after": after} if after else {}


def _tests(comparison: Comparison, exactly: bool = False) -> list[list[object]]:
    """For `_passes.cypher`, which sees texts without their case, unless they are to be equal `exactly`."""
    tests: list[list[object]] = [[name, _operand(each)] for name, each in comparison.tests]
    if comparison.among is not None:
        tests.append(["in", [_operand(each.caseless()) for each in comparison.among]])
        if exactly:
            tests.append(["spelt", [each.key for each in comparison.among if each.kind is ValueKind.TEXT]])
    return tests


def _minds_apostrophes(comparison: Comparison) -> bool:
    """Whether the kind of apostrophe in a name could change the outcome."""
    operands = [*(comparison.among or ()), *(operand for _, operand in comparison.tests)]
    ordering = any(name not in TEXT_TESTS for name, _ in comparison.tests)
    return ordering or any("'" in str(each.key) for each in operands)


def _operand(value: Comparable) -> object:
    """A date is a list of its instant, so that Cypher never compares it with a number."""
    return [value.key] if value.kind is ValueKind.DATE else value.key
