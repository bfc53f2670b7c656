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
    return [
        DoxaError(Code.__members__.get(each.get("extensions", {}).get("code"), Code.INTERNAL), each["message"])
        for each in answer.get("errors", ())
    ]
