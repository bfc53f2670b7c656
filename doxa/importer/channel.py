"""How an import reaches GraphQL: over HTTP from a client, or inside the server that was sent the file."""

from abc import ABC, abstractmethod
from typing import Any

from doxa.core.errors import Code, DoxaError


class Channel(ABC):
    """Asking and hearing the answer are separate steps, so that a caller can work while the server does."""

    @abstractmethod
    def send(self, query: str, variables: dict[str, Any]) -> None: ...

    @abstractmethod
    def answer(self) -> dict[str, Any]:
        """The whole response, with any errors in it."""

    def result(self) -> Any:
        """The value of the query's one field. Raises the first error."""
        answer = self.answer()
        if answer.get("errors"):
            raise errors_of(answer)[0]
        return next(iter(answer["data"].values()))

    def ask(self, query: str, /, **variables: Any) -> Any:
        self.send(query, variables)
        return self.result()


def errors_of(answer: dict[str, Any]) -> list[DoxaError]:
    return list(map(error_of, answer.get("errors", ())))


def error_of(formatted: dict[str, Any], kind: type[DoxaError] = DoxaError) -> DoxaError:
    """From one of a response's `errors`, with its other extensions as `details`."""
    details = dict(formatted.get("extensions") or {})
    error = kind(Code.__members__.get(details.pop("code", ""), Code.INTERNAL), formatted["message"])
    error.details = details
    return error


def lacks_space(formatted: dict[str, Any]) -> bool:
    """Whether this error says that the space to be read has never been written to."""
    return formatted.get("path") == ["space"] and error_of(formatted).code is Code.NOT_FOUND
