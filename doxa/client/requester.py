"""One request of the Python client, sent again for as long as that is safe and may help."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from doxa.client.location import Address, Location
from doxa.client.serialization import request_body
from doxa.client.transport import Blocking, Stream, Waiting
from doxa.core.errors import Code, DoxaError, unavailable
from doxa.importer.channel import error_of, lacks_space

if TYPE_CHECKING:
    import httpx

PAUSES = (0.05, 0.5, 2.0)
"""Before each new try of a request that failed."""
CONNECT_SECONDS = 10

_JSON = "application/json"
Reply = dict[str, Any]


class NoSpace(DoxaError):
    """The space that was to be read has never been written to."""


class _Unsent(DoxaError):
    """It has done nothing."""


class _TimedOut(DoxaError):
    pass


@dataclass(frozen=True, slots=True)
class Requester:
    location: Location
    wire: Blocking | Waiting
    agent: str
    timeout: float

    async def ask(self, query: str, variables: Mapping[str, object], repeatable: bool) -> Reply:
        """The response's data. What is not `repeatable` is sent again only if it cannot have arrived."""
        body, pauses = request_body(query, variables), iter(PAUSES)
        while True:
            address = await self.address()
            try:
                response = (await self.open(address, body, self.timeout)).response
                return data_of(reply_of(response, response.content))
            except DoxaError as error:
                if error.code is not Code.UNAVAILABLE:
                    raise
                safe = isinstance(error, _Unsent) or (repeatable and not isinstance(error, _TimedOut))
                if not safe or (pause := next(pauses, None)) is None:
                    raise
            await self.wire.sleep(pause)

    async def address(self, start: bool = True) -> Address:
        return self.location.known or await self.wire.call(lambda: self.location.find(start))

    async def open(self, address: Address, body: bytes, seconds: float, events: bool = False) -> Stream:
        """Waits out the key's rate limit, and a server that is starting or busy: such a request has done nothing."""
        import httpx

        headers = {"Content-Type": _JSON, "Accept": "text/event-stream" if events else _JSON}
        if address.key:
            headers["Authorization"] = f"Bearer {address.key}"
        if self.agent:
            headers["Doxa-Agent"] = quote(self.agent, safe="", errors="surrogatepass")
        timeout = {"timeout": httpx.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS)).as_dict()}
        deadline = time.monotonic() + self.timeout
        while True:
            try:
                url = f"{address.url}/graphql"
                request = httpx.Request("POST", url, headers=headers, content=body, extensions=timeout)
                stream = await self.wire.send(address, request, events)
            except (httpx.RequestError, httpx.InvalidURL) as error:
                raise self.lost(address, error) from None
            if stream.response.status_code == 401:
                self.location.doubt(address)
                if await self.address(start=False) != address:
                    await self.wire.hang_up(stream)
                    raise _Unsent(Code.UNAVAILABLE, f"Another Doxa now answers at {address.url}. Try again.")
            pause = _pause(stream.response)
            if pause is None or time.monotonic() + pause > deadline:
                return stream
            await self.wire.hang_up(stream)
            await self.wire.sleep(pause)

    def lost(self, address: Address, error: Exception) -> DoxaError:
        import httpx

        self.location.doubt(address)
        said = f"Doxa at {address.url} did not answer ({str(error) or type(error).__name__})."
        if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
            return _Unsent(Code.UNAVAILABLE, f"{said} Check that it runs, and its URL.")
        kind = _TimedOut if isinstance(error, httpx.TimeoutException) else DoxaError
        return kind(Code.UNAVAILABLE, f"{said} If it was a write, it may have been stored. Check that Doxa runs.")


def _pause(response: "httpx.Response") -> float | None:
    refused = response.status_code == 503 and response.headers.get("Content-Type", "").startswith(_JSON)
    if not (refused or response.status_code == 429):
        return None
    wait = response.headers.get("Retry-After", "")
    return max(float(wait), PAUSES[0]) if wait.isdecimal() else PAUSES[1]


def reply_of(response: "httpx.Response", body: bytes) -> Reply:
    try:
        reply = json.loads(body)
    except ValueError:
        reply = None
    if not isinstance(reply, dict) or not _graphql(reply):
        raise unavailable(f"What answers at {response.url} is not Doxa (HTTP {response.status_code}). Check the URL.")
    return reply


def _graphql(reply: Reply) -> bool:
    match reply:
        case {"errors": [{"message": str()}, *_]}:
            return True
        case _:
            return isinstance(reply.get("data"), dict) and not reply.get("errors")


def _for_admins(error: Reply) -> bool:
    """Every commit is asked for an erasure's copies. For other keys they are null, and that is no failure."""
    match error:
        case {"path": [*_, "erasure", "copies"], "extensions": {"code": "FORBIDDEN"}}:
            return True
        case _:
            return False


def data_of(reply: Reply) -> Reply:
    """Raises the first error, with its other extensions as `details`."""
    errors = [each for each in reply.get("errors") or () if not _for_admins(each)]
    if not errors:
        data: Reply = reply["data"]
        return data
    raise error_of(errors[0], NoSpace if lacks_space(errors[0]) else DoxaError)
