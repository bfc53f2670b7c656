"""A subscription over server-sent events, which outlasts its connections."""

from collections import deque
from collections.abc import Mapping
from typing import Any, Self

from doxa.client.location import Address, log
from doxa.client.requester import PAUSES, Requester, data_of, reply_of
from doxa.client.results import Commit
from doxa.client.serialization import read, request_body
from doxa.client.transport import Stream, finish
from doxa.core.errors import Code, DoxaError, unavailable

SILENCE_SECONDS = 60
"""The server pings four times as often, so a line that stays silent for this long is dead."""
_SPACE_POLL_SECONDS = 0.25


class _Skipped(Exception):
    """One commit could not be told, and the subscription goes on."""

    def __init__(self, error: DoxaError) -> None:
        self.error = error


class Follower:
    """Gives each commit once and in order, as JSON."""

    def __init__(self, requester: Requester, query: str, variables: Mapping[str, object], after: int | None) -> None:
        self.revision, self.live, self.closed = after, False, False
        self._requester, self._query, self._variables = requester, query, variables
        self._open: tuple[Address, Stream] | None = None
        self._events: deque[bytes] = deque()
        self._rest = bytearray()
        self._was_live = False

    async def start(self) -> None:
        """From its return on no commit is missed. It gives up as soon as a request would."""
        pauses = iter(PAUSES)
        while True:
            address = await self._requester.address()
            try:
                return await self._connect(address)
            except DoxaError as error:
                if error.code is not Code.UNAVAILABLE or (pause := next(pauses, None)) is None:
                    raise
            await self._requester.wire.sleep(pause)

    async def next(self) -> dict[str, Any] | None:
        """None once it is closed."""
        failures = 0
        while not self.closed:
            was_live = self.live
            try:
                if self.live:
                    return await self._commit()
                await self._connect(await self._requester.address(start=False))
                if not self.live:
                    await self._requester.wire.sleep(_SPACE_POLL_SECONDS)
                elif failures:
                    log.warning("Watching again, after revision %d.", self.revision)
                    failures = 0
            except _Skipped as skipped:
                raise skipped.error from None
            except DoxaError as error:
                await self._drop()
                if self.closed:
                    break
                if not (error.code is Code.UNAVAILABLE or (error.code is Code.LIMIT_EXCEEDED and was_live)):
                    self.closed = True
                    raise
                if not failures:
                    fault = error.message.partition(". ")[0].rstrip(".")  # its advice is what is being done
                    log.warning("%s. The watch will resume after revision %d.", fault, self.revision)
                await self._requester.wire.sleep(PAUSES[min(failures, len(PAUSES) - 1)])
                failures += 1
        await self._drop()
        return None

    async def close(self) -> None:
        self.closed = True
        if opened := self._open:
            opened[1].interrupt()
        await self._drop()

    async def _connect(self, address: Address) -> None:
        after = {} if self.revision is None else {"afterRevision": self.revision}
        body = request_body(self._query, {**self._variables, **after})
        opened = self._open = address, await self._requester.open(address, body, SILENCE_SECONDS, events=True)
        self._events, self._rest = deque(), bytearray()
        try:
            response = opened[1].response
            if not response.headers.get("Content-Type", "").startswith("text/event-stream"):
                while chunk := await self._chunk():
                    self._rest += chunk
                data_of(reply_of(response, bytes(self._rest)))
                raise unavailable(f"What answers at {response.url} sends no events. Check the URL.")
            while (subscribed := (event := await self._event()).get(b"", b"").split())[:1] != [b"subscribed"]:
                if event.get(b"data"):
                    data_of(reply_of(response, event[b"data"]))
            self.revision, self.live, self._was_live = int(subscribed[1]), True, True
        except BaseException as error:
            await self._drop()
            if not (isinstance(error, DoxaError) and error.code is Code.NOT_FOUND) or self._was_live or self.revision:
                raise
            self.revision = 0  # the space is yet to be made, and then all of its commits are news

    async def _commit(self) -> dict[str, Any]:
        response = self._opened()[1].response
        while not (event := await self._event()).get(b"data"):
            pass
        reply = reply_of(response, event[b"data"])
        if b"id" in event:
            self.revision = int(event[b"id"])
        try:
            commit: dict[str, Any] = data_of(reply)["commits"]
        except DoxaError as error:
            if b"id" not in event:
                if isinstance(after := error.details.get("afterRevision"), int):
                    self.revision = after
                raise
            skipped = error.within(f"Revision {self.revision}")
            skipped.details = {"revision": self.revision}
            raise _Skipped(skipped) from None
        return commit

    async def _event(self) -> dict[bytes, bytes]:
        """Its fields, with a comment under no name. Only a line feed ends a line: JSON may hold other line breaks."""
        while not self._events:
            if not (chunk := await self._chunk()):
                address = self._opened()[0]
                raise unavailable(f"Doxa at {address.url} hung up.")
            start = max(len(self._rest) - 1, 0)
            self._rest += chunk.replace(b"\r", b"")
            if self._rest.find(b"\n\n", start) >= 0:
                *whole, self._rest = self._rest.split(b"\n\n")
                self._events += map(bytes, whole)
        lines = (line.partition(b":") for line in self._events.popleft().split(b"\n"))
        return {name: value.strip() for name, _, value in lines}

    async def _chunk(self) -> bytes:
        import httpx

        address, stream = self._opened()
        try:
            return await stream.read()
        except (httpx.RequestError, httpx.StreamError) as error:
            self._requester.location.doubt(address)
            raise unavailable(f"The line to {address.url} was lost ({str(error) or type(error).__name__}).") from None
        except BaseException:  # a read that was cancelled has closed its connection
            await self._drop()
            raise

    def _opened(self) -> tuple[Address, Stream]:
        if not (opened := self._open):
            raise unavailable("The watch is closed.")
        return opened

    async def _drop(self) -> None:
        opened, self._open, self.live = self._open, None, False
        if opened:
            await self._requester.wire.hang_up(opened[1])


class _Watch:
    def __init__(self, follower: Follower) -> None:
        self._follower = follower

    @property
    def revision(self) -> int:
        """All up to this one has been given. Pass it as `after_revision` to carry on later."""
        return self._follower.revision or 0

    @property
    def live(self) -> bool:
        """It was connected when it last read. While it is not, commits are only late."""
        return self._follower.live


class Watch(_Watch):
    """Commits, each once and in order. It ends when it is closed, which another thread may do."""

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Commit:
        if (commit := finish(self._follower.next())) is None:
            raise StopIteration
        return read(Commit, commit)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        finish(self._follower.close())


class AsyncWatch(_Watch):
    """Commits, each once and in order. It ends when it is closed. A wait for the next one can be cancelled."""

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Commit:
        if (commit := await self._follower.next()) is None:
            raise StopAsyncIteration
        return read(Commit, commit)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._follower.close()
