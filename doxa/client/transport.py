"""HTTP for the Python client, with an event loop and without. Nothing else differs between `Doxa` and `AsyncDoxa`."""

import asyncio
import os
import socket
import sys
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from doxa.client.location import Address

if TYPE_CHECKING:
    import httpx  # it takes longer to import than all of the client, so that waits for the first request

T = TypeVar("T")

REQUESTS_AT_ONCE = 32


class Stream(NamedTuple):
    response: "httpx.Response"
    read: Callable[[], Awaitable[bytes]]
    """Gives nothing at the end."""

    def interrupt(self) -> None:
        """Ends a read that another thread or task waits for."""
        with suppress(OSError):
            self.response.extensions["network_stream"].get_extra_info("socket").shutdown(socket.SHUT_RDWR)


def _options(address: Address) -> dict[str, Any]:
    """Loopback never goes through a proxy, and without TLS it is spared the loading of certificates."""
    import httpx

    limits = httpx.Limits(max_connections=None, max_keepalive_connections=REQUESTS_AT_ONCE, keepalive_expiry=30)
    plain = address.local and address.url.startswith("http:")
    return {"limits": limits, "verify": not plain, "trust_env": not address.local}


class Blocking:
    """Its coroutines never suspend, so `finish` can run whatever awaits only them, also inside a running loop."""

    def __init__(self) -> None:
        self._clients: dict[int, httpx.Client] = {}
        """By process, since one that was forked must not share its parent's sockets."""
        self._lock = threading.Lock()

    async def send(self, address: Address, request: "httpx.Request", stream: bool) -> Stream:
        import httpx

        with self._lock:
            if not (client := self._clients.get(os.getpid())):
                client = self._clients[os.getpid()] = httpx.Client(**_options(address))
        response = client.send(request, stream=stream)
        chunks = response.iter_bytes()

        async def read() -> bytes:
            return next(chunks, b"")

        return Stream(response, read)

    async def hang_up(self, stream: Stream) -> None:
        stream.response.close()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    async def call(self, work: Callable[[], T]) -> T:
        return work()

    async def close(self) -> None:
        if client := self._clients.pop(os.getpid(), None):
            client.close()


class Waiting:
    def __init__(self) -> None:
        self._clients: dict[asyncio.AbstractEventLoop, tuple[httpx.AsyncClient, asyncio.Semaphore]] = {}
        """By loop, since a connection works only in the one that made it."""

    async def send(self, address: Address, request: "httpx.Request", stream: bool) -> Stream:
        import httpx

        if (loop := asyncio.get_running_loop()) not in self._clients:
            for each in list(self._clients):
                if each.is_closed():
                    self._clients.pop(each, None)
            self._clients[loop] = httpx.AsyncClient(**_options(address)), asyncio.Semaphore(REQUESTS_AT_ONCE)
        client, turn = self._clients[loop]
        async with turn:
            response = await client.send(request, stream=stream)
        chunks: AsyncIterator[bytes] = response.aiter_bytes()
        return Stream(response, lambda: anext(chunks, b""))

    async def hang_up(self, stream: Stream) -> None:
        await stream.response.aclose()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def call(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work)

    async def close(self) -> None:
        if own := self._clients.pop(asyncio.get_running_loop(), None):
            await own[0].aclose()


def finish(work: Coroutine[Any, Any, T]) -> T:
    hooks = sys.get_asyncgen_hooks()
    sys.set_asyncgen_hooks(None, None)  # else a running loop adopts the generators, and ends them when it ends
    try:
        work.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    finally:
        sys.set_asyncgen_hooks(*hooks)
    raise RuntimeError("The blocking client awaited something that needs an event loop.")
