"""Behaviours that the claims themselves suggest for their properties."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from itertools import islice, pairwise
from math import sqrt
from typing import NamedTuple

from doxa.core.properties import Role
from doxa.core.time import Period

_LEAST_SUPPORT, _LEAST_CONFIDENCE, _LEAST_CONFIDENCE_SINGLE = 10, 0.7, 0.85
_LEAST_MIRRORED = 0.25
"""Of all a property's claims. A few stray reversals make no symmetry."""
_EXAMPLES, _PATHS = 5, 200_000


class Behaviour(Enum):
    FUNCTIONAL = "FUNCTIONAL"
    INVERSE_FUNCTIONAL = "INVERSE_FUNCTIONAL"
    SYMMETRIC = "SYMMETRIC"
    INVERSE = "INVERSE"
    TRANSITIVE = "TRANSITIVE"


class Sample(NamedTuple):
    claim: str
    subject: str
    target: str
    is_entity: bool
    context: str | None
    period: Period


class Pattern(NamedTuple):
    behaviour: Behaviour
    property: str
    other: str | None
    """The inverse."""
    support: int
    against: int
    counter_examples: list[str]
    """The ids of a few claims."""

    def confidence(self) -> float:
        """The lower end of Wilson's 95% interval for the share of cases that fit, so that few cases earn little."""
        cases, z = self.support + self.against, 1.96
        spread = z * sqrt(self.support * self.against / cases + z * z / 4)
        return round((self.support + z * z / 2 - spread) / (cases + z * z), 3)

    def grounds(self) -> str:
        return f"Support {self.support:,}, against {self.against:,}, confidence {self.confidence()}."


_Case = tuple[bool, list[str]]
"""Whether it fits, and its claims."""


def patterns(samples: dict[str, list[Sample]], lines: Mapping[Role, list[Sample]] | None = None) -> list[Pattern]:
    """From the claims of each property. The most confident come first.

    Part of a subject's values looks like one at a time. So for a property with only some of its claims here, `lines`
    has all those of some subjects, and backwards, of some objects.
    """

    def single(name: str, backwards: bool) -> Iterator[_Case]:
        return _single((lines or {}).get(Role(name, backwards), samples[name]), backwards)

    edges = {name: _Graph(own) for name, own in samples.items() if all(each.is_entity for each in own)}
    by_pair = defaultdict(set)
    for name, own in edges.items():
        for pair in own.pairs:
            by_pair[pair].add(name)
    found = [_pattern(Behaviour.FUNCTIONAL, name, single(name, False)) for name in samples]
    for name, own in edges.items():
        symmetric = _pattern(Behaviour.SYMMETRIC, name, own.mirrored_in(own))
        found += [symmetric, _pattern(Behaviour.TRANSITIVE, name, islice(own.shortcuts(), _PATHS))]
        if not symmetric:
            found.append(_pattern(Behaviour.INVERSE_FUNCTIONAL, name, single(name, True)))
            for other in sorted(
                {each for one, two in own.pairs for each in by_pair.get((two, one), ()) if each < name}
            ):
                there, back = own.mirrored_in(edges[other]), edges[other].mirrored_in(own)
                unmatched = (case for case in back if not case[0])
                found.append(_pattern(Behaviour.INVERSE, name, [*there, *unmatched] if there and back else [], other))
    return sorted(filter(None, found), key=lambda each: (-each.confidence(), each.property, each.behaviour.name))


def _pattern(behaviour: Behaviour, name: str, cases: Iterable[_Case], other: str | None = None) -> Pattern | None:
    support, against = 0, list[list[str]]()
    for fits, claims in cases:
        support += fits
        against += [] if fits else [claims]
    examples = list(dict.fromkeys(claim for claims in against[:_EXAMPLES] for claim in claims))
    found = Pattern(behaviour, name, other, support, len(against), examples)
    # One value at a time ends claims, and most things have but one of anything in sparse data: so it asks for more.
    single = behaviour in (Behaviour.FUNCTIONAL, Behaviour.INVERSE_FUNCTIONAL)
    enough = support >= _LEAST_SUPPORT and found.confidence() >= (
        _LEAST_CONFIDENCE_SINGLE if single else _LEAST_CONFIDENCE
    )
    return found if enough else None


def _single(samples: Sequence[Sample], backwards: bool) -> Iterator[_Case]:
    """Several values fit if each takes over from the last. Prizes won years apart do not."""
    lines = defaultdict(list)
    for each in samples:
        lines[each.target if backwards else each.subject, each.context].append(each)
    for line in lines.values():
        odd = (
            [one.claim, two.claim]
            for one, two in pairwise(sorted(line, key=lambda each: each.period))
            if one[1:3] != two[1:3] and not 0 <= two.period.start - one.period.end <= one.period.end - one.period.start
        )
        yield not (claims := next(odd, [])), claims


class _Graph:
    def __init__(self, samples: Sequence[Sample]) -> None:
        self.pairs = {(each.subject, each.target): each.claim for each in samples if each.subject != each.target}
        self._onward = defaultdict(list)
        for subject, target in self.pairs:
            self._onward[subject].append(target)

    def mirrored_in(self, other: "_Graph") -> list[_Case]:
        """A missing reverse counts against it only where the other end has some claim of that property."""
        cases = [
            ((target, subject) in other.pairs, [claim])
            for (subject, target), claim in self.pairs.items()
            if target in other._onward
        ]
        return cases if sum(fits for fits, _ in cases) >= _LEAST_MIRRORED * len(self.pairs) else []

    def shortcuts(self) -> Iterator[_Case]:
        for (start, middle), claim in self.pairs.items():
            for end in self._onward.get(middle, ()):
                if end != start:
                    yield (start, end) in self.pairs, [claim, self.pairs[middle, end]]
