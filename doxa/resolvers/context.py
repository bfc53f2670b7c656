"""What the resolvers of one request share."""

from collections.abc import Callable
from dataclasses import dataclass, field

import strawberry

from doxa.core import limits
from doxa.core.errors import DoxaError
from doxa.core.time import Instant
from doxa.queries.snapshot import Outdated, Snapshot, guess_snapshot, open_snapshot
from doxa.service import Service
from doxa.store.database import Connection

_ADVICE = "Lower `first`, or select less."


@dataclass(slots=True)
class Context:
    service: Service
    connection: Connection
    guessing: bool
    """Whether to read from the head that this process last saw, and have the first statement confirm it."""
    event: Snapshot | None = None
    """For a message of a subscription, the space as of the commit that the message is about."""
    resume_after: int | None = None
    objects: int = 0
    characters: int = 0
    written_answers: int = 0
    stored: dict[str | int, int] = field(default_factory=dict)
    """The revision that each field of a mutation has committed."""
    guesses: list[Snapshot] = field(default_factory=list)
    afterwards: list[Callable[[], None]] = field(default_factory=list)
    """To be done once it is certain that the request will not start again."""

    def snapshot(self, space: str, known_at: Instant | None, revision: int | None) -> Snapshot:
        if not self.guessing or (known_at, revision) != (None, None):
            return open_snapshot(self.connection, space, known_at, revision)
        self.guesses.append(guess_snapshot(self.connection, space))
        return self.guesses[-1]

    def guessed_right(self) -> bool:
        try:
            for snapshot in self.guesses:
                snapshot.confirm()
        except (Outdated, DoxaError):
            return False
        return True

    def check(self, objects: int) -> None:
        """Nested lists multiply, so the size of the answer is bounded as well as the size of the question."""
        limits.at_most("Objects in one answer", self.objects + objects, limits.RESULT_OBJECTS, _ADVICE)

    def spend(self, objects: int, characters: int = 0) -> None:
        self.check(objects)
        self.objects += objects
        self.characters += characters
        limits.at_most("Characters of text in one answer", self.characters, limits.RESULT_CHARS, _ADVICE)


Info = strawberry.Info[Context, None]
