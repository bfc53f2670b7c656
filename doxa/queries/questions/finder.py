"""Finds the matches of any filter in one snapshot. What is too large is refused, and never answered in part."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from doxa.core import limits
from doxa.core.errors import limit_exceeded
from doxa.core.timeline.period_sets import Periods
from doxa.core.timeline.time_filters import ANYTIME, When, during_any
from doxa.queries.claims.details import known_claims
from doxa.queries.cypher_files import cypher
from doxa.queries.entities.lookup import entity as find_entity
from doxa.queries.filters import ClaimFilter, End, Related, predicate_named
from doxa.queries.inference.classes import memberships_of_class
from doxa.queries.inference.inferred_claims import infer
from doxa.queries.questions.anchors import Anchor, anchors, is_narrow, required, turnable
from doxa.queries.questions.orders import Order, in_order
from doxa.queries.questions.patterns import each_once, matching, needs_detail
from doxa.queries.questions.readings import Match, Reading, match_of
from doxa.queries.questions.scan import Scan
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, EntityView, predicate_key

_ADVICE = "Name a predicate, an entity or a time in each part of the filter."
_FIRST_READ = 200
_FEW_TO_SHOW = 50
"""A narrow question reads this many of its claims whole at once, since it most likely has no more."""
_FEW_TO_SEEK = 1_000
"""With more claims or entities than these, it pays to ask which of two ways reads less."""
_FEW_TO_INFER_FROM = 8
_FEW_TO_CLASSIFY = 200
"""For more entities than these, it is quicker to work out all that follows."""


class Finder:
    def __init__(self, snapshot: Snapshot, fallback: "Finder | None" = None) -> None:
        """A name that the snapshot does not know is looked up in the fallback."""
        self.snapshot, self.ontology, self._fallback = snapshot, snapshot.ontology, fallback
        self._entities: dict[str, str | None] = {}
        self._whole: dict[tuple[ClaimFilter, When, bool], list[Match]] = {}
        self._guides: dict[tuple[ClaimFilter, When], list[Match]] = {}
        self._sizes: dict[str, int] = {}
        self._views: dict[str, ClaimView] = {}
        self._room = limits.PATTERN_CLAIMS

    def entity(self, name: str) -> str | None:
        if name not in self._entities:
            found = find_entity(self.snapshot, name)
            self._entities[name] = found.id if found else self._fallback.entity(name) if self._fallback else None
        return self._entities[name]

    def members(self, class_name: str, entities: Collection[str]) -> Mapping[str, Periods]:
        few = [EntityView(id, "") for id in sorted(entities)] if len(entities) <= _FEW_TO_CLASSIFY else None
        found, truncated = memberships_of_class(self.snapshot, class_name, ANYTIME, few)
        if truncated:
            raise limit_exceeded(f"A bound cut short the members of a class that the filter needs. {_ADVICE}")
        periods = defaultdict(list)
        for each in found:
            periods[each.fact.here.id].append(each.fact.period)
        return periods

    def matches(self, where: ClaimFilter, when: When, detailed: bool = False, shown: int = 0) -> list[Match]:
        """Each claim once, in no order. Up to `shown` are read whole, which saves `views` a statement."""
        if (key := (where, when, detailed)) not in self._whole:
            self._whole[key] = each_once(
                matching(self, where, when, self._candidates(where, when, detailed, shown=shown))
            )
        return self._whole[key]

    def count(self, where: ClaimFilter, when: When) -> int:
        """It has the bound to itself, whatever has been read before."""
        self._room = limits.PATTERN_CLAIMS
        return len(self.matches(where, when, (where, when, True) in self._whole))

    def leading(self, where: ClaimFilter, when: When, order: Order, limit: int, after: str | None) -> list[Match]:
        """In an order of time it reads on only until it has enough. Like `count`, it has the bound to itself."""
        starts, self._room = anchors(where), limits.PATTERN_CLAIMS
        if order.by != "time" or where.infer or len(starts) != 1 or is_narrow(where):
            matches = self.matches(where, when, order.needs_detail, _FEW_TO_SHOW if is_narrow(where) else 0)
            return in_order(order, matches, self.snapshot.now, after)[:limit]
        scan, found = Scan(self.snapshot, _from(where, starts[0]), when), list[Match]()
        read, size = 0, max(4 * limit, _FIRST_READ)
        while len(found) < limit:
            readings = self._read(scan, needs_detail(where), size, order, after)
            matches = each_once(matching(self, where, when, _both_ways(readings, scan.turnable)))
            found += in_order(order, matches, self.snapshot.now)
            if len(readings) < size:
                break
            after, read = readings[-1].position(), read + size
            size = _next_read(read, len(found), limit)
        return found[:limit]

    def matches_at(
        self, where: ClaimFilter, when: When, entities: Collection[str], end: End, detailed: bool = False
    ) -> list[Match]:
        if (where, when) in self._guides and not detailed:
            return [each for each in self._guides[where, when] if each.reading.ends[end] in entities]
        return matching(self, where, when, self._readings_at(where, when, entities, end, detailed))

    def matches_among(self, where: ClaimFilter, when: When, claims: Collection[str]) -> list[Match]:
        """Those of the stored claims that have these ids."""
        if len(claims) > limits.PAGE_SIZE and all(any(each) for each in anchors(where)):
            return [each for each in self.matches(where, when) if each.reading.id in claims]
        readings: list[Reading] = []
        for predicate, starts in _by_predicate(where).items():
            scan = Scan.among(self.snapshot, replace(where, predicate=predicate), when, claims)
            sides = scan.turnable if any(each.named for each in starts) else turnable(self.ontology, where)
            readings += _both_ways(self._read(scan, needs_detail(where)), set(sides) & set(scan.turnable))
        return each_once(matching(self, where, when, readings))

    def views(self, where: ClaimFilter, matches: Sequence[Match]) -> list[ClaimView]:
        """Each is read from the side that matched, and carries the periods in which it did."""
        missing = [each.id for each, _ in matches if not (each.view or each.id in self._views)]
        stored = self._views | known_claims(self.snapshot, missing)
        name = None if where.predicate is None else predicate_named(self.ontology, where.predicate).name
        views = []
        for reading, periods in matches:
            view = reading.view or stored[reading.id]
            if name or view.backwards != reading.backwards:
                view = view.read(reading.backwards, self.ontology, name)
            views.append(view._replace(matched=tuple(periods)))
        return views

    def _candidates(
        self, where: ClaimFilter, when: When, detailed: bool, all_sides: bool = False, shown: int = 0
    ) -> list[Reading]:
        turning = self.ontology.two_sided if all_sides else turnable(self.ontology, where)
        starts = anchors(where)
        if not where.infer and not all(each.named for each in starts) and (guide := self._guide(where)):
            entities = self._entities_with(guide)
            return self._readings_at(where, self._while(guide, when), entities, guide.end, detailed, shown)
        detailed, readings = detailed or needs_detail(where), list[Reading]()
        named: dict[tuple[str | None, End], list[str | None]] = defaultdict(list)
        for start in starts:
            if where.infer:
                found = self._inferred(_from(where, start), when)
                readings += _both_ways(found, () if start.named else turning)
            elif start.named:
                end = End.OBJECT if start.subject is None else End.SUBJECT
                named[start.predicate, end].append(self.entity(start.subject or start.object or ""))
            else:
                scan = Scan(self.snapshot, _from(where, start), when)
                readings += _both_ways(self._read(scan, detailed), () if scan.one_way else turning)
        for (predicate, end), ids in named.items():
            scan = Scan.at(self.snapshot, replace(where, predicate=predicate), when, set(filter(None, ids)), end)
            readings += self._read(scan, detailed, shown=shown)
        return readings

    def _guide(self, where: ClaimFilter) -> Related | None:
        """A condition on other claims from which it is quicker to start."""
        conditions = required(where)
        if narrow := next((each for each in conditions if is_narrow(each.where)), None):
            return narrow
        if not conditions or (own := self._size(where)) <= _FEW_TO_SEEK:
            return None
        smallest = min(conditions, key=lambda each: self._size(each.where))
        return smallest if self._size(smallest.where) <= min(own, limits.PATTERN_CLAIMS // 3) else None

    def _size(self, where: ClaimFilter) -> int:
        """About how many claims a scan for it reads. It decides how an answer is found, and never what it is."""
        predicates = _by_predicate(where)
        if where.infer or None in predicates:
            return limits.PATTERN_CLAIMS
        keys = {predicate_key(predicate_named(self.ontology, each).role.property) for each in filter(None, predicates)}
        for key in keys - self._sizes.keys():
            (row,) = self.snapshot.run(cypher("predicate_size"), predicate=key, limit=limits.PATTERN_CLAIMS)
            self._sizes[key] = row["size"]
        return sum(self._sizes[key] for key in keys)

    def _entities_with(self, related: Related) -> set[str]:
        """At least all those that meet the condition."""
        where, when = related.where, related.when or ANYTIME
        if (where, when) not in self._guides:
            self._guides[where, when] = matching(self, where, when, self._candidates(where, when, False, True))
        ends = (each.reading.ends[end] for each in self._guides[where, when] for end in related.stands_at)
        return set(filter(None, ends))

    def _while(self, guide: Related, when: When) -> When:
        """A claim that must hold at the same time as one of a few others overlaps their span."""
        if guide.when or when != ANYTIME or not is_narrow(guide.where):
            return when
        periods = [period for each in self._guides[guide.where, ANYTIME] for period in each.periods]
        return during_any(periods) if periods else when

    def _readings_at(
        self, where: ClaimFilter, when: When, entities: Collection[str], end: End, detailed: bool, shown: int = 0
    ) -> list[Reading]:
        readings: list[Reading] = []
        for predicate in _by_predicate(where) if entities else ():
            part = replace(where, subject=None, predicate=predicate, object=None)
            if not where.infer and len(entities) > _FEW_TO_SEEK and predicate and self._size(part) < len(entities):
                found = self._read(Scan(self.snapshot, part, when), detailed or needs_detail(where))
                readings += (each for each in _both_ways(found, self.ontology.two_sided) if each.ends[end] in entities)
            elif not where.infer:
                scan = Scan.at(self.snapshot, part, when, entities, end)
                readings += self._read(scan, detailed or needs_detail(where), shown=shown)
            elif len(entities) <= _FEW_TO_INFER_FROM:
                for id in entities:
                    readings += self._inferred(replace(part, object=id) if end else replace(part, subject=id), when)
            else:
                found = _both_ways(self._inferred(part, when), self.ontology.two_sided)
                readings += (each for each in found if each.ends[end] in entities)
        return readings

    def _inferred(self, where: ClaimFilter, when: When) -> list[Reading]:
        plain = ClaimFilter(
            where.subject, where.predicate, where.object, where.context, where.statuses, True, where.negated
        )
        views, truncated = infer(self.snapshot, plain, when)
        if truncated:
            raise limit_exceeded(f"A bound cut short the inference that the filter needs. {_ADVICE}")
        self._spend(len(views))
        return [match_of(view).reading for view in views]

    def _read(
        self,
        scan: Scan,
        detailed: bool,
        limit: int | None = None,
        order: Order | None = None,
        after: str | None = None,
        shown: int = 0,
    ) -> list[Reading]:
        readings, views = scan.readings(detailed, min(limit or self._room + 1, self._room + 1), order, after, shown)
        self._views |= {each.id: each for each in views}
        self._spend(len(readings))
        return readings

    def _spend(self, claims: int) -> None:
        self._room -= claims
        if self._room < 0:
            raise limit_exceeded(f"The filter needs more than {limits.PATTERN_CLAIMS:,} claims read. {_ADVICE}")


def _next_read(read: int, found: int, wanted: int) -> int:
    """Enough at the rate so far, and a quarter more. The total always grows by half, in case the matches thin out."""
    enough = 5 * read * (wanted - found) // (4 * found) if found else 4 * read
    return min(max(enough, read // 2), 4 * read)


def _from(where: ClaimFilter, start: Anchor) -> ClaimFilter:
    return replace(where, subject=start.subject, predicate=start.predicate, object=start.object)


def _by_predicate(where: ClaimFilter) -> dict[str | None, list[Anchor]]:
    grouped = defaultdict(list)
    for start in anchors(where):
        grouped[start.predicate].append(start)
    return grouped


def _both_ways(readings: list[Reading], properties: Collection[str]) -> list[Reading]:
    turning = set(properties)
    return readings + [each.turned() for each in readings if each.property in turning and each.ends[1]]
