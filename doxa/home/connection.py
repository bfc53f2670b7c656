"""Sends GraphQL to a server."""

import http.client
import json
import select
import time
from collections.abc import Iterator
from typing import IO, Any, Self
from urllib.parse import quote, urlsplit

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, shown, unavailable
from doxa.importer.channel import Channel, errors_of

_FAILURES = (OSError, http.client.HTTPException)
_RETRIES = 5
"""A request that was over its key's rate limit did nothing, so it is sent again when the server says."""
_SECONDS = limits.WRITE_SECONDS + 2 * limits.READ_SECONDS


class ServerConnection(Channel):
    def __init__(self, url: str, key: str = "", agent: str = "") -> None:
        if not (key.isascii() and key.isprintable()):
            raise bad_input("DOXA_API_KEY holds characters that no key has. Copy it again.")
        self._headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
        if agent:
            self._headers["Doxa-Agent"] = quote(agent, safe="", errors="surrogatepass")
        self._last: tuple[str, str, bytes | None] | None = None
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

    def wait_longer(self) -> None:
        """For work on a whole space, which has no time limit."""
        self._http.close()
        self._http.timeout = None

    def send(self, query: str, variables: dict[str, Any]) -> None:
        body = json.dumps({"query": query, "variables": variables}, separators=(",", ":")).encode()
        limits.at_most("Bytes in the request", len(body), limits.BODY_BYTES, "Send it in parts.")
        self._request("POST", "/graphql", body)

    def answer(self) -> dict[str, Any]:
        return self._response("data", "errors")

    def get(self, path: str) -> Any:
        self._request("GET", path)
        return self.result()

    def download(self, path: str) -> Iterator[bytes]:
        self._request("GET", path)
        try:
            if (response := self._http.getresponse()).status != 200:
                raise errors_of(self._read(response, "errors"))[0]
            while chunk := response.read(1 << 20):
                yield chunk
        except _FAILURES as error:
            raise self._lost(error) from None

    def upload(self, path: str, file: IO[bytes], size: int) -> Any:
        headers = self._headers | {"Content-Type": "application/gzip", "Content-Length": str(size)}
        try:
            self._http.request("POST", self._path + path, file, headers)
        except (BrokenPipeError, ConnectionResetError):
            pass  # it was refused before it had all been sent, and the answer says why
        except _FAILURES as error:
            raise self._lost(error) from None
        self._last = None
        return self.result()

    def starting(self) -> bool:
        try:
            self._request("GET", "/healthz")
            return bool(self._response("status")["status"] == "starting")
        except DoxaError:
            return True

    def _request(self, method: str, path: str, body: bytes | None = None) -> None:
        if self._http.sock and select.select([self._http.sock], [], [], 0)[0]:
            self._http.close()  # the server has dropped it while it lay idle
        self._last = method, path, body
        try:
            self._http.request(method, self._path + path, body, self._headers)
        except (*_FAILURES, UnicodeError) as error:
            raise self._lost(error) from None

    def _response(self, *keys: str) -> dict[str, Any]:
        try:
            response = self._http.getresponse()
            for _ in range(_RETRIES):
                wait = response.getheader("Retry-After", "")
                if response.status != 429 or not wait.isdecimal() or not self._last:
                    break
                response.read()
                time.sleep(min(int(wait), 60))
                self._request(*self._last)
                response = self._http.getresponse()
            return self._read(response, *keys)
        except _FAILURES as error:
            raise self._lost(error) from None
        except KeyboardInterrupt:
            self._http.close()  # else the next question would get this one's answer
            raise

    def _read(self, response: http.client.HTTPResponse, *keys: str) -> dict[str, Any]:
        try:
            answer = json.loads(response.read())
        except ValueError:
            answer = None
        if not isinstance(answer, dict) or not answer.keys() & keys:
            raise unavailable(f"What answers at {self.url} is not Doxa (HTTP {response.status}). Check DOXA_URL.")
        return answer

    def _lost(self, error: Exception) -> DoxaError:
        self._http.close()
        return unavailable(f"Doxa at {self.url} did not answer ({error}). Check that it runs, and DOXA_URL.")
