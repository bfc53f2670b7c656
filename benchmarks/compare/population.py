"""Made-up people with ten claims each, and the right answers about them."""

import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import product
from typing import NamedTuple

WORDS = {"livesIn": "lives in", "worksAt": "works at", "knows": "knows", "likes": "likes"}
ONE_AT_A_TIME = ("livesIn", "worksAt")
_QUESTIONS = {"livesIn": "Where does {} live?", "worksAt": "Where does {} work?"}
_STEP_YEARS = 7


def _names(count: int, ending: str, seed: int) -> list[str]:
    syllables = ["".join(each) for each in product("bdfgklmnprstvz", "aeiou")]
    pairs = random.Random(seed).sample(list(product(syllables, syllables)), count)
    return [f"{one}{other}{ending}".title() for one, other in pairs]


FIRST_NAMES, LAST_NAMES = _names(400, "n", 1), _names(1000, "ski", 2)
TOWNS, FIRMS, THINGS = _names(50, "ville", 3), _names(1000, "corp", 4), _names(1000, "berry", 5)


def year(number: int) -> datetime:
    return datetime(number, 1, 1, tzinfo=UTC)


class Fact(NamedTuple):
    space: str
    subject: str
    predicate: str
    object: str
    start: datetime | None
    end: datetime | None = None
    """Graphiti's bulk load and the floor are told it. Doxa works it out."""

    @property
    def text(self) -> str:
        """What Doxa embeds for it, so that all get the same vector."""
        return f"{self.subject} {WORDS[self.predicate]} {self.object}"


class Person(NamedTuple):
    space: str
    name: str
    objects: dict[str, list[str]]

    def facts(self) -> Iterator[Fact]:
        for predicate, objects in self.objects.items():
            for n, each in enumerate(objects):
                ended = predicate in ONE_AT_A_TIME and n + 1 < len(objects)
                start = 2000 + _STEP_YEARS * n
                yield Fact(
                    self.space, self.name, predicate, each, year(start), year(start + _STEP_YEARS) if ended else None
                )

    def fact_at(self, predicate: str, at: datetime) -> Fact:
        return [each for each in self.facts() if each.predicate == predicate and each.start <= at][-1]


class Question(NamedTuple):
    text: str
    at: datetime | None
    """None is now."""
    answer: Fact


class Population:
    def __init__(self, claims: int, spaces: int = 1, prefix: str = "people") -> None:
        """First and last names are shared, as real ones are. People know only others of their own space."""
        self._chance = chance = random.Random(1)
        names = list(product(FIRST_NAMES, LAST_NAMES))
        chance.shuffle(names)
        size, self.claims, self.people = claims // 10 // spaces, claims, dict[str, Person]()
        self.spaces = [f"{prefix}{number}" for number in range(spaces)]
        for number, space in enumerate(self.spaces):
            own = [" ".join(each) for each in names[number * size : (number + 1) * size]]
            for name in own:
                mine = random.Random(name)
                objects = {
                    "livesIn": mine.sample(TOWNS, 3),
                    "worksAt": mine.sample(FIRMS, 2),
                    "knows": [each for each in mine.sample(own, 4) if each != name][:3],
                    "likes": mine.sample(THINGS, 2),
                }
                self.people[name] = Person(space, name, objects)
        self._listed = list(self.people.values())

    def facts(self) -> Iterator[Fact]:
        return (fact for person in self._listed for fact in person.facts())

    def sample(self, count: int) -> list[Person]:
        return self._chance.choices(self._listed, k=count)

    def homes_two_acquaintances_away(self, person: Person) -> list[str]:
        known = (self.people[each].objects["knows"] for each in person.objects["knows"])
        return sorted(self.people[each].objects["livesIn"][-1] for names in known for each in names)

    def questions(self, count: int, past: bool) -> list[Question]:
        asked = []
        for person in self.sample(count):
            predicate, at = (
                self._chance.choice(ONE_AT_A_TIME),
                year(self._chance.choice((2003, 2010))) if past else None,
            )
            answer = person.fact_at(predicate, at or datetime.now(UTC))
            asked.append(Question(_QUESTIONS[predicate].format(person.name), at, answer))
        return asked

    def moves(self, count: int) -> list[Fact]:
        """Each is to a new town and ends a home. They lie years ahead, so what holds now stays as it is."""
        first, lived, moves = datetime.now(UTC) + timedelta(days=3650), dict[str, set[str]](), []
        for number, person in enumerate(self.sample(count)):
            before = lived.setdefault(person.name, set(person.objects["livesIn"]))
            before.add(town := self._chance.choice([each for each in TOWNS if each not in before]))
            moves.append(Fact(person.space, person.name, "livesIn", town, first + timedelta(milliseconds=number)))
        return moves
