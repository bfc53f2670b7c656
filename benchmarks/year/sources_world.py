"""Seeded fiction: where people live and work during a year, and what sources of differing accuracy say of it."""

import random
from datetime import UTC, datetime, timedelta
from itertools import product
from typing import Any, NamedTuple

START, WEEKS = datetime(2023, 1, 2, 12, tzinfo=UTC), 52
PEOPLE = """Abena Bjorn Carmen Dmitri Esi Farid Greta Hiro Ilse Jomo Kavya Lucho Mirela Nuru Oskar Priya Quentin Rosa
Sefa Tuan Ulla Vikram Wanjiru Ximena Yusuf Zofia Anselm Bronwen Cedric Delphine""".split()
TOWNS = "Ashby Brackwell Corvale Dunmere Eastmoor Fernholt Glenrock Harwick Ivydale Jorvik Kelby Lynmouth"
VALUES = {
    "livesIn": TOWNS.split(),
    "worksAt": "Acme Bolttech Cindra Dynaco Elmsoft Fabrix Globex Hexalon Initech Juniva Krakon Lumetra".split(),
}
MEAN_DAYS, FIXED_TERM, SECOND_VALUE = 500, 0.3, 0.12
"""How long a home or job lasts; the share with an agreed end, which may not be kept; the share with a second one."""
LOOKED_UP, NEWS_DAYS, NEWS_WEIGHT, ANSWERS = 10, 60, 3, 0.45
"""The facts that are looked up in a week, recent changes more often, and the chance that a source then answers."""


class Source(NamedTuple):
    name: str
    accuracy: float
    lag_days: int
    dated: float
    """The share of its statements that give dates."""
    feed: str
    """Sources with one feed make the same errors."""
    tag: str | None = None
    """It files everything under this tag, which says nothing of context."""
    personal: bool = False
    """It knows of second homes and jobs, and tags what it says of such a person by the part of the week."""


SOURCES = (
    Source("registry", 0.98, 21, 0.9, "registry", tag="official"),
    Source("profile", 0.96, 3, 0.5, "profile", personal=True),
    Source("colleague", 0.9, 10, 0.1, "colleague", personal=True),
    Source("directory", 0.9, 60, 0.3, "directory"),
    Source("broker", 0.7, 30, 0.2, "bought list", tag="bought"),
    Source("reseller", 0.7, 45, 0.2, "bought list"),
)
DROPPED, DROPPED_IN_WEEK = "reseller", 30
"""Its owner stops using this source, and withdraws all that it has said."""


class Fact(NamedTuple):
    person: str
    predicate: str


class Spell(NamedTuple):
    value: str
    start: datetime
    term: datetime | None = None


class Report(NamedTuple):
    source: str
    tag: str | None
    claim: dict[str, Any]


def week_time(week: int) -> datetime:
    return START + timedelta(weeks=week)


class World:
    def __init__(self, seed: int) -> None:
        self.seed, self.facts = seed, [Fact(*each) for each in product(PEOPLE, VALUES)]
        self._spells: dict[Fact, list[Spell]] = {}
        self._seconds: dict[Fact, Spell] = {}
        for fact in self.facts:
            chance = self.chance(fact)
            second, *values = chance.sample(VALUES[fact.predicate], len(VALUES[fact.predicate]))
            self._spells[fact] = _spells(chance, values)
            if chance.random() < SECOND_VALUE:
                self._seconds[fact] = Spell(second, self._spells[fact][0].start)

    def chance(self, *about: object) -> random.Random:
        """The same for the same matter, whatever has been drawn before."""
        return random.Random(repr((self.seed, *about)))

    def truth(self, fact: Fact, at: datetime) -> set[str]:
        return {each.value for each in (self._spell(fact, at), self._seconds.get(fact)) if each}

    def reports(self, week: int) -> list[Report]:
        chance, now = self.chance("week", week), week_time(week)
        weights = [NEWS_WEIGHT if (now - self._spell(each, now).start).days < NEWS_DAYS else 1 for each in self.facts]
        facts = self.facts if week == 0 else dict.fromkeys(chance.choices(self.facts, weights, k=LOOKED_UP))
        sources = [each for each in SOURCES if each.name != DROPPED or week < DROPPED_IN_WEEK]
        asked = [each for each in product(facts, sources) if chance.random() < ANSWERS]
        return [report for fact, source in asked for report in self._answer(source, fact, now, chance)]

    def _spell(self, fact: Fact, at: datetime) -> Spell:
        first, *rest = self._spells[fact]
        return [first, *(each for each in rest if each.start <= at)][-1]

    def _answer(self, source: Source, fact: Fact, now: datetime, chance: random.Random) -> list[Report]:
        """A source that has a home or job wrong keeps it wrong, until the next."""
        spell = self._spell(fact, now - timedelta(days=source.lag_days))
        if (error := self.chance(source.feed, fact, spell.value)).random() > source.accuracy:
            spell = spell._replace(value=error.choice([each for each in VALUES[fact.predicate] if each != spell.value]))
        tagged = {source.tag: spell}
        if source.personal and fact in self._seconds:
            tagged = {"weekdays": spell, "weekends": self._seconds[fact]}
        dated = chance.random() < source.dated
        return [Report(source.name, tag, _claim(fact, each, dated)) for tag, each in tagged.items()]


def _spells(chance: random.Random, values: list[str]) -> list[Spell]:
    spells, start = list[Spell](), START.replace(hour=0) - timedelta(days=chance.randint(90, 400))
    for value in values:
        term = start + timedelta(days=chance.choice((365, 730))) if chance.random() < FIXED_TERM else None
        spells.append(Spell(value, start, term))
        left = start + timedelta(days=30 + int(chance.expovariate(1 / MEAN_DAYS)))
        start = min(left, term or left)
    return spells


def _claim(fact: Fact, spell: Spell, dated: bool) -> dict[str, Any]:
    dates = {"validFrom": spell.start.isoformat(), "validUntil": spell.term and spell.term.isoformat()}
    return {"subject": fact.person, "predicate": fact.predicate, "object": spell.value} | (dates if dated else {})
