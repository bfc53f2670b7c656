"""Every request passes here first: who is it from, and may they ask now?"""

import hmac
import ipaddress
import math
import time
from dataclasses import replace
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from doxa.core.access import OWNER, Caller
from doxa.core.errors import Code, DoxaError, forbidden, not_found, shown, unavailable
from doxa.operations.keys.keyring import ApiKey, Keyring, unauthenticated
from doxa.server.credentials import Credentials
from doxa.server.endpoint import Endpoint
from doxa.server.graphql_json import refusal


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


@lru_cache(maxsize=16)
def _local_port(url: str) -> int | None:
    """The port of a URL on this machine, or 0 if it names none. None for a URL of anywhere else."""
    try:
        parts = urlsplit(url)
        return (parts.port or 0) if "@" not in parts.netloc and is_loopback(parts.hostname or "") else None
    except ValueError:
        return None


def _is_public(scope: Scope, headers: Headers) -> bool:
    """The routes that need no key, since they hold no data: /healthz, and the files of the console and GraphiQL."""
    path, browsing = scope["path"], "text/html" in headers.get("accept", "")
    public = path in ("/", "/healthz") or path.startswith("/static/") or (path == "/graphql" and browsing)
    return public and scope["method"] in ("GET", "HEAD")


def _bearer_secret(authorization: str | None) -> str | None:
    """None if there is no such header. One of another scheme gives an empty secret, which is then refused."""
    scheme, _, secret = (authorization or "").strip().partition(" ")
    if not scheme:
        return None
    return secret.strip() if scheme.lower() == "bearer" else ""


class _RateLimited(DoxaError):
    def __init__(self, key: ApiKey, wait: float) -> None:
        self.seconds = math.ceil(wait)
        limit = f"The key {shown(key.name)} is over its limit of {key.requests_per_minute:,} requests a minute."
        super().__init__(Code.LIMIT_EXCEEDED, f"{limit} Try again in {self.seconds} s.")


class Authentication:
    """It leaves the `caller` in a request's `state`: None for a public route that was asked without a valid key.

    A WebSocket gets `admit` there instead, since a browser can send its key only in the first message.
    """

    def __init__(self, app: ASGIApp, endpoint: Endpoint, owner_secret: str, loopback: bool) -> None:
        self._app, self._endpoint, self._owner_secret, self._loopback = app, endpoint, owner_secret.encode(), loopback
        self._allowances: dict[str, tuple[float, float]] = {}
        """For each key, the requests that it had left, and when."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = await self._refusal_for(scope, Headers(scope=scope), scope.setdefault("state", {}))
        await (answer or self._app)(scope, receive, send)

    async def _refusal_for(self, scope: Scope, headers: Headers, state: dict[str, object]) -> Response | None:
        if self._needs_no_key(await self._keys(None)) and (refused := _refuse_other_sites(scope, headers)):
            return refused
        state.update(caller=None, admit=self._admit)
        if scope["type"] == "websocket":
            if scope["path"] == "/graphql":
                return None
            return refusal(not_found(f"There is no WebSocket at {shown(scope['path'])}. Use /graphql."), 404)
        try:
            credentials = await self._admit(headers.get("authorization"), headers.get("doxa-agent"))
            state.update(credentials=credentials, caller=credentials.caller)
        except _RateLimited as error:
            response = refusal(error, 429)
            response.headers["Retry-After"] = str(error.seconds)
            return response
        except DoxaError as error:
            if not _is_public(scope, headers):
                response = refusal(error, 401 if error.code is Code.UNAUTHENTICATED else 503)
                response.headers["WWW-Authenticate"] = "Bearer"
                return response
        return None

    async def _admit(self, authorization: str | None, agent: str | None) -> Credentials:
        secret = _bearer_secret(authorization)
        caller = await self._identify(secret, counted=True)
        if agent:
            caller = replace(caller, agent=unquote(agent))
        return Credentials(secret, caller, self._identify)

    async def _identify(self, secret: str | None, counted: bool) -> Caller:
        owner = secret is not None and hmac.compare_digest(secret.encode(errors="replace"), self._owner_secret)
        keys = await self._keys(secret if secret and not owner else None)
        if not keys:
            raise unavailable("Doxa is still starting. Try again when /healthz answers 200.")
        if owner or (secret is None and self._needs_no_key(keys)):
            return OWNER
        if not secret:
            raise unauthenticated("This needs an API key. Send `Authorization: Bearer KEY`, or set DOXA_API_KEY.")
        key, caller = keys.authenticate(secret)
        if counted and (wait := self._seconds_to_wait(key)):
            raise _RateLimited(key, wait)
        return caller

    def _needs_no_key(self, keys: Keyring | None) -> bool:
        return self._loopback and not (keys and keys.required)

    async def _keys(self, secret: str | None) -> Keyring | None:
        """None while Doxa is starting. While Neo4j is away an old copy will do, as nothing can be read or written."""
        if not self._endpoint.service:
            return None
        keys = self._endpoint.service.keyring
        if keys.stale(secret):
            try:
                await run_in_threadpool(keys.refresh)
            except DoxaError:
                return keys
        return keys

    def _seconds_to_wait(self, key: ApiKey) -> float:
        """The seconds until the key may ask again, or 0. It can save up a minute's worth of requests."""
        now, rate = time.monotonic(), key.requests_per_minute
        left, then = self._allowances.get(key.id, (rate, now))
        left = min(rate, left + (now - then) * rate / 60)
        if left < 1:
            self._allowances[key.id] = left, now
            return (1 - left) * 60 / rate
        self._allowances[key.id] = left - 1, now
        return 0


def _refuse_other_sites(scope: Scope, headers: Headers) -> Response | None:
    """A page can point its own domain at 127.0.0.1 (DNS rebinding), but cannot hide that domain in Host or Origin.

    A page from another port of this machine is another program's, so it is refused too.
    """
    host, origin = headers.get("host", ""), headers.get("origin")
    if (port := _local_port(f"//{host}")) is None:
        return refusal(forbidden(f"The Host {shown(host)} is not this machine. Use 127.0.0.1 or localhost."), 400)
    own_ports = {port, (scope.get("server") or (host, port))[1]}  # they differ behind a tunnel or a proxy
    if origin is not None and _local_port(origin) not in own_ports - {None}:
        advice = "Use Doxa's own pages, or make an API key with `doxa key create` and send that."
        return refusal(forbidden(f"The Origin {shown(origin)} is not this server. {advice}"), 403)
    return None
