"""GraphQL over a WebSocket: the graphql-transport-ws protocol.

Strawberry's own handler runs operations on the event loop, and cannot end one with an error once it has begun.
"""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass

from graphql import OperationType
from starlette.websockets import WebSocket, WebSocketDisconnect

from doxa.core import limits
from doxa.core.access import Caller
from doxa.core.errors import Code, DoxaError
from doxa.resolvers.api import GraphQLRequest
from doxa.server.credentials import Admit, Credentials
from doxa.server.graphql_json import encoded, graphql_request, read_json
from doxa.server.subscriptions import Ended, Message, NextResult, Started

PROTOCOL = "graphql-transport-ws"
_FIRST_MESSAGE_CHARS = 65_536
_TRY_LATER = 1013

Operate = Callable[[Credentials, GraphQLRequest], AsyncGenerator[Message, None]]
OperationTypeOf = Callable[[Caller, GraphQLRequest], Awaitable[OperationType | None]]


class _Close(Exception):
    def __init__(self, code: int, reason: str) -> None:
        self.code, self.reason = code, reason.encode(errors="replace")[:123].decode(errors="ignore")


@dataclass(slots=True)
class _Received:
    content: object
    """A message's JSON, or the exception that is to end the connection when its turn comes."""
    size: int = 0
    may_subscribe: bool | None = None
    """None until a ping makes it necessary to find out."""


class Sockets:
    def __init__(self, operate: Operate, operation_type: OperationTypeOf) -> None:
        self._operate, self._operation_type, self._count = operate, operation_type, 0

    async def serve(self, socket: WebSocket) -> None:
        speaks_protocol = PROTOCOL in socket.scope["subprotocols"]
        await socket.accept(PROTOCOL if speaks_protocol else None)
        connection = _Connection(socket, self._operate, self._operation_type)
        self._count += 1
        try:
            if not speaks_protocol:
                raise _Close(4406, f"Subprotocol not acceptable. Use {PROTOCOL}.")
            if self._count > limits.SOCKETS:
                raise _Close(_TRY_LATER, f"LIMIT_EXCEEDED: {limits.SOCKETS:,} WebSockets are open. Try again later.")
            await connection.run()
        except _Close as close:
            with suppress(WebSocketDisconnect, RuntimeError):
                await socket.close(close.code, close.reason)
        except WebSocketDisconnect:
            pass
        finally:
            self._count -= 1
            connection.cancel()


class _Connection:
    def __init__(self, socket: WebSocket, operate: Operate, operation_type: OperationTypeOf) -> None:
        self._socket, self._operate, self._operation_type = socket, operate, operation_type
        self._credentials: Credentials | None = None
        self._operations: dict[str, asyncio.Task[None]] = {}
        self._backlog: deque[_Received] = deque()
        """What has been read and not yet dealt with. The first of them is being dealt with."""
        self._backlog_changed = asyncio.Condition()

    async def run(self) -> None:
        try:
            async with asyncio.timeout(limits.SOCKET_INIT_SECONDS):
                while not self._credentials:
                    await self._handle((await self._receive()).content)
        except TimeoutError:
            raise _Close(4408, "Connection initialisation timeout") from None
        reading = asyncio.create_task(self._read_ahead())
        try:
            while True:
                await self._handle_next()
        finally:
            reading.cancel()

    def cancel(self) -> None:
        for task in self._operations.values():
            task.cancel()

    async def _read_ahead(self) -> None:
        """The socket must be read while an operation runs. If not, no ping is answered, and either side closes it."""
        while True:
            received = await self._receive()
            match received.content:
                case {"type": "ping"} if not await self._subscription_is_waiting():
                    with suppress(WebSocketDisconnect, RuntimeError):
                        await self._send(type="pong")
                    continue
            async with self._backlog_changed:
                self._backlog.append(received)
                self._backlog_changed.notify_all()
                if isinstance(received.content, Exception):
                    return
                await self._backlog_changed.wait_for(self._has_room)

    async def _subscription_is_waiting(self) -> bool:
        """If one is, a ping waits its turn behind it, so that the pong shows the subscription to be live."""
        for received in list(self._backlog):
            if received.may_subscribe is None:
                received.may_subscribe = await self._may_subscribe(received.content)
            if received.may_subscribe:
                return True
        return False

    async def _may_subscribe(self, content: object) -> bool:
        """A query without the keyword is not worth parsing. One with it counts unless the parser says otherwise."""
        match content:
            case {"payload": {"query": str(query)} as payload} if self._credentials and "subscription" in query:
                try:
                    found = await self._operation_type(self._credentials.caller, graphql_request(payload))
                except DoxaError:
                    return True
                return found not in (OperationType.QUERY, OperationType.MUTATION)
        return False

    def _has_room(self) -> bool:
        backlog = self._backlog
        return len(backlog) <= limits.SOCKET_BACKLOG and sum(each.size for each in backlog) <= limits.BODY_BYTES

    async def _handle_next(self) -> None:
        async with self._backlog_changed:
            await self._backlog_changed.wait_for(lambda: self._backlog)
        await self._handle(self._backlog[0].content)
        async with self._backlog_changed:
            self._backlog.popleft()
            self._backlog_changed.notify_all()

    async def _handle(self, content: object) -> None:
        match content:
            case Exception():
                raise content
            case {"type": "connection_init", **rest} if isinstance(given := rest.get("payload") or {}, dict):
                await self._admit(given)
            case {"type": "ping"}:
                await self._send(type="pong")
            case {"type": "pong"}:
                pass
            case {"type": "subscribe", "id": str(id), "payload": dict(payload)} if 0 < len(id) <= limits.NAME_CHARS:
                await self._subscribe(id, payload)
            case {"type": "complete", "id": str(id)}:
                if task := self._operations.pop(id, None):
                    task.cancel()
            case _:
                raise _Close(4400, f"This is no message of {PROTOCOL}.")

    async def _receive(self) -> _Received:
        if (message := await self._socket.receive())["type"] == "websocket.disconnect":
            return _Received(WebSocketDisconnect())
        text = message.get("text")
        if text is None or not (self._credentials or len(text) <= _FIRST_MESSAGE_CHARS):
            return _Received(None)
        try:
            return _Received(read_json(text), len(text))
        except DoxaError as error:
            return _Received(_Close(4400, error.message))

    async def _admit(self, payload: dict[str, object]) -> None:
        """The payload stands for headers, and may have them under `headers`."""
        if self._credentials:
            raise _Close(4429, "Too many initialisation requests")
        nested = payload.get("headers")
        given = {**self._socket.headers, **payload, **(nested if isinstance(nested, dict) else {})}
        headers = {name.lower(): text for name, text in given.items() if isinstance(text, str)}
        admit: Admit = self._socket.state.admit
        try:
            self._credentials = await admit(headers.get("authorization"), headers.get("doxa-agent"))
        except DoxaError as error:
            code = 4403 if error.code is Code.UNAUTHENTICATED else _TRY_LATER
            raise _Close(code, f"{error.code}: {error.message}") from None
        self._socket.state.caller = self._credentials.caller
        await self._send(type="connection_ack")

    async def _subscribe(self, id: str, payload: dict[str, object]) -> None:
        """It waits for the first message, so that operations run in order."""
        if not self._credentials:
            raise _Close(4401, "Unauthorized")
        if id in self._operations:
            raise _Close(4409, f"Subscriber for {id} already exists")
        try:
            await self._credentials.count_request()
            messages = self._operate(self._credentials, graphql_request(payload))
            first = await anext(messages)
        except DoxaError as error:
            await self._send(type="error", id=id, payload=[error.formatted()])
        else:
            self._operations[id] = asyncio.create_task(self._relay(id, first, messages))
            await asyncio.sleep(0)  # a task that is cancelled before it has begun would not close its messages

    async def _relay(self, id: str, first: Message, rest: AsyncGenerator[Message, None]) -> None:
        message: Message | None = first
        with suppress(WebSocketDisconnect, RuntimeError):  # the socket has closed
            async with aclosing(rest):
                while isinstance(message, Started | NextResult):
                    if isinstance(message, NextResult):
                        await self._send(type="next", id=id, payload=message.response)
                    message = await anext(rest, None)
            del self._operations[id]
            if isinstance(message, Ended):
                await self._send(type="error", id=id, payload=message.errors)
            else:
                await self._send(type="complete", id=id)

    async def _send(self, **message: object) -> None:
        await self._socket.send_text(encoded(message).decode())
