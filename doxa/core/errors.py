"""The one error type that callers see, alike in GraphQL and the CLI."""

from enum import StrEnum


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


class DoxaError(Exception):
    """The message names the bad value and says what to do next."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details: dict[str, object] = {}

    def formatted(self) -> dict[str, object]:
        """As GraphQL gives it."""
        return {"message": self.message, "extensions": {"code": self.code.value, **self.details}}

    def within(self, place: str) -> "DoxaError":
        """The same error, saying which part of a larger input it is about."""
        return DoxaError(self.code, f"{place}: {self.message}")


class RulesNotMet(DoxaError):
    def __init__(self, message: str, unmet: list[dict[str, object]]) -> None:
        super().__init__(Code.RULES_NOT_MET, message)
        self.details = {"unmet": unmet}


def bad_input(message: str) -> DoxaError:
    return DoxaError(Code.BAD_INPUT, message)


def not_found(message: str) -> DoxaError:
    return DoxaError(Code.NOT_FOUND, message)


def conflict(message: str) -> DoxaError:
    return DoxaError(Code.CONFLICT, message)


def forbidden(message: str) -> DoxaError:
    return DoxaError(Code.FORBIDDEN, message)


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
