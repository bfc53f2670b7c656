"""Sends GraphQL to a server."""

import http.client
import json
import select
from typing import Any, Self
from urllib.parse import urlsplit

from doxa.core import limits
from doxa.core.errors import Code, DoxaError, bad_input, shown, unavailable

_FAILURES = (OSError, http.client.HTTPException)
_SECONDS = limits.WRITE_SECONDS + 2 * limits.READ_SECONDS


class Connection:
    """Asking and hearing the answer are separate steps, so that a caller can work while the server does."""

    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/").removesuffix("/graphql")
        try:
            parts = urlsplit(self.url)
            kind = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}[parts.scheme]
            self._http, self._path = kind(parts.netloc, timeout=_SECONDS), parts.path
        except (KeyError, ValueError, http.client.InvalidURL):
            raise bad_input(f"{shown(url)} is not a server's address. Write it like http://127.0.0.1:7411.") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def ask(self, query: str, /, **variables: Any) -> Any:
        self.send(query, variables)
        return self.result()

    def send(self, query: str, variables: dict[str, Any]) -> None:
        body = json.dumps({"query": query, "variables": variables}, separators=(",", ":")).encode()
        limits.at_most("Bytes in the request", len(body), limits.BODY_BYTES, "Send it in parts.")
        self._request("POST", "/graphql", body)

    def answer(self) -> dict[str, Any]:
        """The whole response, with any errors in it."""
        return self._response("data", "errors")

    def result(self) -> Any:
        """The value of the query's one field. Raises the first error."""
        answer = self.answer()
        if answer.get("errors"):
            raise errors_of(answer)[0]
        return next(iter(answer["data"].values()))

    def starting(self) -> bool:
        try:
            self._request("GET", "/healthz")
            return bool(self._response("status")["status"] == "starting")
        except DoxaError:
            return True

    def _request(self, method: str, path: str, body: bytes | None = None) -> None:
        if self._http.sock and select.select([self._http.sock], [], [], 0)[0]:
            self._http.close()  # the server has dropped it while it lay idle
        try:
            self._http.request(method, self._path + path, body, {"Content-Type": "application/json"})
        except (*_FAILURES, UnicodeError) as error:
            raise self._lost(error) from None

    def _response(self, *keys: str) -> dict[str, Any]:
        try:
            response = self._http.getresponse()
            answer = json.loads(response.read())
        except _FAILURES as error:
            raise self._lost(error) from None
        except ValueError:
            answer = None
        except KeyboardInterrupt:
            self._http.close()  # else the next question would get this one's answer
            raise
        if not isinstance(answer, dict) or not answer.keys() & keys:
            raise unavailable(f"What answers at {self.url} is not Doxa (HTTP {response.status}). Check DOXA_URL.")
        return answer

    def _lost(self, error: Exception) -> DoxaError:
        self._http.close()
        return unavailable(f"Doxa at {self.url} did not answer ({error}). Check that it runs, and DOXA_URL.")


def errors_of(answer: dict[str, Any]) -> list[DoxaError]:
    return [
        DoxaError(Code.__members__.get(each.get("extensions", {}).get("code"), Code.INTERNAL), each["message"])
        for each in answer.get("errors", ())
    ]
