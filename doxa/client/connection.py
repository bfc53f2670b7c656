"""Sends GraphQL to a server."""

import json
from typing import Any, Self

import httpx

from doxa.core import limits
from doxa.core.errors import Code, DoxaError, bad_input, shown, unavailable


class Connection:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/").removesuffix("/graphql")
        if not self.url.startswith(("http://", "https://")):
            raise bad_input(f"{shown(url)} is not a server's address. Write DOXA_URL like http://127.0.0.1:7411.")
        # Loading the system's certificates is slow, and a proxy has no business with a server on this machine.
        secure = self.url.startswith("https")
        timeout = httpx.Timeout(limits.WRITE_SECONDS + 2 * limits.READ_SECONDS, connect=10)
        self._http = httpx.Client(timeout=timeout, verify=secure, trust_env=secure)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def send(self, query: str, variables: dict[str, Any] | None = None) -> dict[str, Any]:
        """The whole response, with any errors in it."""
        body = json.dumps({"query": query, "variables": variables}, separators=(",", ":")).encode()
        limits.at_most("Bytes in the request", len(body), limits.BODY_BYTES, "Send it in parts.")
        try:
            response = self._http.post(
                f"{self.url}/graphql", content=body, headers={"Content-Type": "application/json"}
            )
            answer = response.json()
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise unavailable(
                f"Doxa at {self.url} did not answer ({error}). Check that it runs, and DOXA_URL."
            ) from None
        except ValueError:
            answer = None
        if not isinstance(answer, dict) or not answer.keys() & {"data", "errors"}:
            raise unavailable(f"What answers at {self.url} is not Doxa (HTTP {response.status_code}). Check DOXA_URL.")
        return answer

    def ask(self, query: str, **variables: Any) -> Any:
        """The value of the query's one field. Raises the first error."""
        answer = self.send(query, variables)
        if answer.get("errors"):
            raise errors_of(answer)[0]
        return next(iter(answer["data"].values()))

    def ready(self) -> bool:
        try:
            return self._http.get(f"{self.url}/healthz", timeout=10).is_success
        except httpx.HTTPError:
            return False


def errors_of(answer: dict[str, Any]) -> list[DoxaError]:
    return [
        DoxaError(Code.__members__.get(each.get("extensions", {}).get("code"), Code.INTERNAL), each["message"])
        for each in answer.get("errors", ())
    ]
