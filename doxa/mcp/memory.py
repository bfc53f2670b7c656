"""One agent's way into one space."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from doxa.client.replies import error_of, lacks_space
from doxa.core.access import LOCAL
from doxa.core.errors import DoxaError

Fields = dict[str, Any]
Send = Callable[[str, Fields], Awaitable[Fields]]
"""Takes a GraphQL document and its variables, and gives the whole response."""

DEFAULT_SPACE = "default"

_REWORDED = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"observations\[0\][.:] ?", ""),
        (r"(says already\. Give what holds instead)", r"\1, or the kind still_holds"),
        (r"or amend what holds now", "or correct what holds now"),
        (r"declare it with \w+", "record again with its name in oneAtATime"),
        (r"It waits in reviewQueue( as \w+)?", "It is not recalled until the user accepts it with `doxa review`"),
        (r"^There is no space .*", "Nothing is recorded yet, so there is nothing to change."),
        (r"`entitiesNamed` lists them\.", ""),
        (r"`spaces` lists its own\.", "Ask the user to connect with another key or space."),
        (r"use amend to give it other dates, or retract it", "correct it as never_true with other dates"),
        (r"\bretract it\b", "forget it"),
        (r"Use another key\.", "Ask the user to do it, or to connect with another key."),
    )
]


def reworded(message: str) -> str:
    """The API's advice, in the names that the tools use."""
    for pattern, words in _REWORDED:
        message = pattern.sub(words, message)
    return message.strip()


def given(**fields: object) -> Fields:
    return {name: value for name, value in fields.items() if value is not None}


@dataclass(slots=True)
class Memory:
    send: Send
    space: str | None = None
    """None for the key's only space, or else the default one."""
    agent: str | None = None
    """None for the key's name."""
    folder: PurePath | None = None
    """The project's, where that is known."""

    def relative(self, paths: list[str] | None) -> list[str] | None:
        """Agents name files by their whole path, and imports by their path in the project."""

        def inside(path: str) -> str:
            whole = PurePath(path)
            return whole.relative_to(self.folder).as_posix() if self.folder and self.folder in whole.parents else path

        return list(map(inside, paths)) if paths else None

    async def name(self) -> str:
        return self.space or (await self._identify())[0]

    async def agent_named(self, name: str | None) -> str | None:
        """The name "me" stands for its own."""
        return (self.agent or (await self._identify())[1]) if name == "me" else name

    async def read(self, declared: str, selection: str, known_at: str | None = None, **variables: object) -> Fields:
        """Fields of the space, from one snapshot. Empty for a space that nothing has been written to."""
        query = (
            f"query($space: String!, $knownAt: Time, {declared}) "
            f"{{ space(name: $space, knownAt: $knownAt) {{ {selection} }} }}"
        )
        answer = await self.send(query, given(space=await self.name(), knownAt=known_at, **variables))
        errors = answer.get("errors", [])
        if errors and lacks_space(errors[0]):
            return {}
        return _result(answer)

    async def write(self, field: str, selection: str, **arguments: tuple[str, object]) -> Fields:
        """Each argument comes as its GraphQL type and its value."""
        arguments = {name: each for name, each in arguments.items() if each[1] is not None}
        arguments["space"] = "String!", await self.name()
        declared = ", ".join(f"${name}: {type}" for name, (type, _) in arguments.items())
        passed = ", ".join(f"{name}: ${name}" for name in arguments)
        query = f"mutation({declared}) {{ {field}({passed}) {{ {selection} }} }}"
        return _result(await self.send(query, {name: value for name, (_, value) in arguments.items()}))

    async def _identify(self) -> tuple[str, str]:
        key = _result(await self.send("{ ownKey { name spaces } }", {})) or {"name": LOCAL, "spaces": None}
        self.space = self.space or (key["spaces"][0] if len(key["spaces"] or ()) == 1 else DEFAULT_SPACE)
        self.agent = self.agent or key["name"]
        return self.space, self.agent


def _result(answer: Fields) -> Fields:
    if answer.get("errors"):
        error = error_of(answer["errors"][0])
        raise DoxaError(error.code, reworded(error.message))
    result: Fields = next(iter(answer["data"].values()))
    return result
