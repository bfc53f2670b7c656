"""The one error type that callers see, alike in GraphQL, MCP and the CLI."""

from enum import StrEnum
from typing import Any


class Code(StrEnum):
    BAD_INPUT = "BAD_INPUT"
    NOT_FOUND = "NOT_FOUND"
    CONFLICT = "CONFLICT"
    LIMIT_EXCEEDED = "LIMIT_EXCEEDED"
    RULES_NOT_MET = "RULES_NOT_MET"
    UNAUTHENTICATED = "UNAUTHENTICATED"
    FORBIDDEN = "FORBIDDEN"
    UNAVAILABLE = "UNAVAILABLE"
    INTERNAL = "INTERNAL"


class Advice(StrEnum):
    """A next step that names a part of GraphQL. A surface that has other names for it words it anew."""

    GIVE_WHAT_HOLDS = "Give what holds instead."
    AMEND_SUCCESSOR = "Give an earlier `at`, or amend what holds now."
    END_LATER = "Give a later time, or use amend to give it other dates, or retract it."
    RETRACT_IF_WRONG = "If it is wrong, retract it."
    UNPIN_FIRST = "Unpin or decanonize that first, or retract it."
    GIVE_ENTITY_KEY = "Give the key or the id of the one that you mean: `entitiesNamed` lists them."
    LIST_OWN_SPACES = "`spaces` lists its own."
    USE_ANOTHER_KEY = "Use another key."


# The like for warnings, which are stored as plain text. WAITS_FOR_REVIEW starts the last sentence of its warning.
DECLARE_PREDICATE = "To change that, declare it with putOntology."
WAITS_FOR_REVIEW = "It waits in reviewQueue"


class DoxaError(Exception):
    """The message names the bad value and says what to do next.

    `details` are GraphQL's extensions. They hold the parts of a message that was put together as
    "place: place: problem advice", so that a surface can word it its own way:

    - `places`: the parts of the input that it is about, outermost first.
    - `problem`: the message without its places and its Advice.
    - `advice`: the name of its Advice.
    - `missing`: the kind of thing that was not found, where a surface needs to know.
    """

    def __init__(self, code: Code, message: str, advice: Advice | None = None) -> None:
        self.code = code
        self.message = f"{message} {advice}" if advice else message
        self.details: dict[str, Any] = {"problem": message, "advice": advice.name} if advice else {}
        super().__init__(self.message)

    def formatted(self) -> dict[str, object]:
        """As GraphQL gives it."""
        return {"message": self.message, "extensions": {"code": self.code.value, **self.details}}

    def within(self, place: str) -> "DoxaError":
        """The same error, saying which part of a larger input it is about."""
        error = DoxaError(self.code, f"{place}: {self.message}")
        error.details["places"] = [place, *self.details.get("places", ())]
        error.details["problem"] = self.details.get("problem", self.message)
        if "advice" in self.details:
            error.details["advice"] = self.details["advice"]
        return error


class RulesNotMet(DoxaError):
    def __init__(self, message: str, unmet: list[dict[str, object]]) -> None:
        super().__init__(Code.RULES_NOT_MET, message)
        self.details = {"unmet": unmet}


def bad_input(message: str, advice: Advice | None = None) -> DoxaError:
    return DoxaError(Code.BAD_INPUT, message, advice)


def not_found(message: str, missing: str | None = None) -> DoxaError:
    error = DoxaError(Code.NOT_FOUND, message)
    if missing:
        error.details["missing"] = missing
    return error


def conflict(message: str, advice: Advice | None = None) -> DoxaError:
    return DoxaError(Code.CONFLICT, message, advice)


def forbidden(message: str, advice: Advice | None = None) -> DoxaError:
    return DoxaError(Code.FORBIDDEN, message, advice)


def limit_exceeded(message: str) -> DoxaError:
    return DoxaError(Code.LIMIT_EXCEEDED, message)


def unavailable(message: str) -> DoxaError:
    return DoxaError(Code.UNAVAILABLE, message)


def internal() -> DoxaError:
    return DoxaError(Code.INTERNAL, "Doxa met an error of its own. The server's log has the details; please report it.")


def shown(value: object) -> str:
    """A caller's value as it goes into a message: quoted, escaped and short."""
    text = repr(value)
    return text if len(text) <= 80 else text[:77] + "..."
