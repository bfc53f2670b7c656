"""What rival claims are to each other: in dispute while they overlap, and successors where they meet."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush

from doxa.core import limits
from doxa.core.time import Instant
from doxa.core.timeline.periods import DerivedClaim
from doxa.core.timeline.rivalry import Contest, Rivalry


class Disputes:
    def __init__(self, claims: Mapping[str, DerivedClaim], rivalry: Rivalry, labels: Mapping[str, str]) -> None:
        self._claims, self._rivalry, self._labels = claims, rivalry, labels
        self._contests: dict[Contest, list[tuple[object, str]]] = defaultdict(list)
        self._starting: dict[tuple[Contest, Instant], list[tuple[object, str]]] = defaultdict(list)
        for id, claim in claims.items():
            if claim.lone:
                continue
            for contest, seat in rivalry[claim.triple].seats.items():
                self._contests[contest].append((seat, id))
                for start in {timing.start for timing in claim.timings if not timing.ending}:
                    self._starting[contest, start].append((seat, id))

    def conflicts(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = defaultdict(set)
        pairs = (pair for seated in self._contests.values() for pair in self._overlaps(seated))
        for count, (one, other) in enumerate(pairs, 1):
            found[one].add(other)
            found[other].add(one)
            if count > limits.COMMIT_CONFLICTS:
                limits.at_most(
                    f"Pairs of claims in dispute, among them claims of {self._claims[one].triple.property}",
                    count,
                    limits.COMMIT_CONFLICTS,
                    "Give the claims dates or contexts, or use a predicate that may have many values.",
                )
        return found

    def successor(self, claim: DerivedClaim) -> str | None:
        """The rival claim with a statement that starts just when this claim ends."""
        if claim.lone:
            return None
        candidates = [
            id
            for contest, own_seat in self._rivalry[claim.triple].seats.items()
            for seat, id in self._starting.get((contest, claim.end), ())
            if seat != own_seat
        ]
        return min(candidates, key=self._alphabetical, default=None)

    def _alphabetical(self, id: str) -> tuple[bool, list[str], str, str]:
        triple = self._claims[id].triple
        ends = [self._labels.get(end, end) for end in (triple.subject, triple.object)]
        return triple.negated, sorted(ends) if self._rivalry[triple].property.symmetric else ends, triple.property, id

    def _overlaps(self, seated: list[tuple[object, str]]) -> Iterator[tuple[str, str]]:
        holding: dict[object, set[str]] = {}
        ending: list[tuple[Instant, str, object]] = []
        for seat, id in sorted(seated, key=lambda each: self._claims[each[1]].start):
            claim = self._claims[id]
            while ending and ending[0][0] <= claim.start:
                _, over, its_seat = heappop(ending)
                holding[its_seat].remove(over)
                if not holding[its_seat]:
                    del holding[its_seat]
            for other_seat, others in holding.items():
                if other_seat != seat:
                    yield from ((other, id) for other in others)
            holding.setdefault(seat, set()).add(id)
            heappush(ending, (claim.end, id, seat))
