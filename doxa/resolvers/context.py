"""What the resolvers of one request share."""

from dataclasses import dataclass

import strawberry

from doxa.core import limits
from doxa.store.database import Link

_ADVICE = "Lower `first`, or select less."


@dataclass(slots=True)
class Context:
    link: Link
    objects: int = 0
    characters: int = 0

    def check(self, objects: int) -> None:
        """Nested lists multiply, so the size of the answer is bounded as well as the size of the question."""
        limits.at_most("Objects in one answer", self.objects + objects, limits.RESULT_OBJECTS, _ADVICE)

    def spend(self, objects: int, characters: int = 0) -> None:
        self.check(objects)
        self.objects += objects
        self.characters += characters
        limits.at_most("Characters of text in one answer", self.characters, limits.RESULT_CHARS, _ADVICE)


Info = strawberry.Info[Context, None]
