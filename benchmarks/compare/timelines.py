"""Twelve small histories of one person's homes, in every order of arrival. What holds at each time is compared."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, permutations
from typing import NamedTuple

from benchmarks.compare.doxa_side import DoxaSide
from benchmarks.compare.graphiti_side import GraphitiSide
from benchmarks.compare.population import Fact, year

_NOON = datetime(2024, 6, 1, 12, tzinfo=UTC)
_RECORD = "mutation($s: String!, $o: ObservationInput!) { record(space: $s, observations: [$o]) { claims { id } } }"
_RETRACT = "mutation($s: String!, $id: ID!) { retract(space: $s, claim: $id) { revision } }"
_spaces = (f"timeline{number}" for number in count())


class Said(NamedTuple):
    town: str
    start: int | None = None
    end: int | None = None
    minutes: int = 0
    source: str = "one"
    retracted: bool = False

    @property
    def observed(self) -> datetime:
        return _NOON + timedelta(minutes=self.minutes)

    @property
    def dates(self) -> str:
        return f" from {self.start}" * bool(self.start) + f" until {self.end}" * bool(self.end)


class Case(NamedTuple):
    said: list[Said]
    homes: dict[int, str]
    """By year. A small number is minutes after the first observation."""

    def __str__(self) -> str:
        return "; ".join(
            each.town
            + (each.dates or f" at minute {each.minutes} by source {each.source}")
            + " retracted" * each.retracted
            for each in self.said
        )

    def expected(self) -> Iterator[tuple[datetime, set[str]]]:
        for at, towns in self.homes.items():
            yield year(at) + timedelta(days=99) if at > 1000 else _NOON + timedelta(minutes=at), set(towns.split())


_OSLO = Said("Oslo", 2020)
CASES = [
    Case([_OSLO, Said("Rome", 2023)], {2019: "", 2022: "Oslo", 2023: "Rome"}),
    Case([_OSLO, Said("Rome", 2015)], {2019: "Rome", 2020: "Oslo"}),
    Case([_OSLO, Said("Oslo", 2021, 2022)], {2020: "Oslo", 2021: "Oslo", 2023: "Oslo"}),
    Case([_OSLO, Said("Oslo", 2022), Said("Rome", 2021)], {2020: "Oslo", 2021: "Rome", 2022: "Oslo"}),
    Case([Said("Oslo", 2010, 2015), _OSLO], {2012: "Oslo", 2017: "", 2021: "Oslo"}),
    Case([_OSLO, Said("Rome", 2022, 2023)], {2021: "Oslo", 2022: "Rome", 2023: ""}),
    Case([_OSLO, Said("Rome", 2018, 2022)], {2019: "Rome", 2021: "Oslo Rome", 2023: "Oslo"}),
    Case([_OSLO, Said("Rome", 2020)], {2019: "", 2021: "Oslo Rome"}),
    Case([_OSLO, Said("Oslo", end=2024)], {2019: "", 2023: "Oslo", 2025: ""}),
    Case([Said("Oslo"), Said("Rome", minutes=5)], {2: "Oslo", 7: "Rome"}),
    Case([Said("Oslo"), Said("Rome", minutes=5, source="two")], {2: "Oslo", 7: "Oslo Rome"}),
    Case([_OSLO, Said("Rome", 2023, retracted=True)], {2021: "Oslo", 2024: "Oslo"}),
]


def _right(side: DoxaSide | GraphitiSide, space: str, case: Case) -> bool:
    return all(set(side.homes(space, "Ada", at)[1]) == towns for at, towns in case.expected())


def _doxa(side: DoxaSide, case: Case, order: tuple[Said, ...]) -> bool:
    space, retracted = next(_spaces), []
    for each in order:
        claim = {"subject": "Ada", "predicate": "livesIn", "object": each.town}
        claim |= {"validFrom": each.start and str(each.start), "validUntil": each.end and str(each.end)}
        told = {"text": f"Ada lives in {each.town}{each.dates}", "observedAt": each.observed.isoformat()}
        made = side.doxa.ask(_RECORD, s=space, o=told | {"source": each.source, "claims": [claim]})
        retracted += [made["claims"][0]["id"]] * each.retracted
    for id in retracted:
        side.doxa.ask(_RETRACT, s=space, id=id)
    return _right(side, space, case)


def _graphiti(side: GraphitiSide, case: Case, order: tuple[Said, ...], ends_rivals: bool) -> bool:
    """Dates are in the fact's text too, or it would take two stays in one town for one."""
    space, retracted = next(_spaces), []
    side.ask("entities", [(space, name) for name in ("Ada", "Oslo", "Rome")])
    for each in order:
        start = year(each.start) if each.start else None if each.end else each.observed
        fact = Fact(space, "Ada", "livesIn", each.town, start, each.end and year(each.end))
        retracted += [side.ask("write", fact, each.dates, ends_rivals)[1]] * each.retracted
    for id in retracted:
        side.ask("delete", id)
    return _right(side, space, case)


def compare(doxa: DoxaSide, graphiti: GraphitiSide) -> Iterator[tuple[Case, int, int, list[int]]]:
    """For each case: its orders, and in how many each is right.

    Graphiti goes twice: with a judge that calls two homes a contradiction, and with one that never does.
    """
    for case in CASES:
        orders = list(permutations(case.said))
        judged = [sum(_graphiti(graphiti, case, order, verdict) for order in orders) for verdict in (True, False)]
        yield case, len(orders), sum(_doxa(doxa, case, order) for order in orders), judged
