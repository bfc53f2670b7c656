"""GraphQL over HTTP, and the threads that every transport runs its operations on."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Collection, Iterator
from concurrent.futures import Future
from contextlib import aclosing, contextmanager
from functools import partial
from typing import TypeVar

from graphql import OperationType
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket

from doxa.core import limits
from doxa.core.access import Caller
from doxa.core.errors import DoxaError, bad_input, unavailable
from doxa.recall.engine import Engine
from doxa.resolvers import api
from doxa.resolvers.demands import Demand, Work
from doxa.resolvers.subscription import Wish
from doxa.server import wire
from doxa.server.event_stream import EVENTS, event_stream
from doxa.server.lanes import Lane
from doxa.server.metrics import Answered
from doxa.server.subscriptions import Ended, Message, Subscriptions, Told
from doxa.server.ticket import Ticket
from doxa.server.websocket import Sockets
from doxa.server.wire import JSON, STATUS, refusal

T = TypeVar("T")
_GRAPHQL_JSON = "application/graphql-response+json"
_INLINE_BYTES = 4096


class Endpoint:
    def __init__(self) -> None:
        self.engine: Engine | None = None
        """None until Neo4j is ready."""
        self.is_stopping = False
        self._lanes = {
            Work.READ: Lane("reads", limits.READS),
            Work.SEARCH: Lane("searches", limits.SEARCHES),
            Work.WRITE: Lane("writes", limits.WRITES),
            Work.JOB: Lane("jobs", limits.JOBS),
        }
        self._parsing = Lane("large requests", limits.PARSES)
        self._telling = Lane("subscriptions", limits.MESSAGES)
        self._in_progress, self._last_used = 0, time.monotonic()
        self._sockets = Sockets(self.messages)
        self._live: tuple[Subscriptions, asyncio.AbstractEventLoop] | None = None

    def idle_seconds(self) -> float:
        """Since the last operation or subscription ended."""
        return 0 if self._in_progress or (self._live and self._live[0]) else time.monotonic() - self._last_used

    def stopping(self) -> None:
        """Ends the subscriptions and imports, which would else hold up the stop. Any thread may call it."""
        self.is_stopping = True
        if self._live and not self._live[1].is_closed():
            self._live[1].call_soon_threadsafe(self._live[0].stop)

    async def __call__(self, request: Request) -> Response:
        media = _GRAPHQL_JSON if _GRAPHQL_JSON in request.headers.get("accept", "") else JSON
        try:
            with self.busy():
                return await self._answer(request, media)
        except DoxaError as error:
            return refusal(error, STATUS.get(error.code, 400), media)

    async def websocket(self, socket: WebSocket) -> None:
        await self._sockets.serve(socket)

    async def run(self, caller: Caller, asked: api.GraphQLRequest) -> api.Response:
        """A query or a mutation. Never raises."""
        try:
            with self.busy():
                demand = await self._sized(caller, len(asked.query), lambda: api.demand_of(asked))
                return await self._execute(demand, caller, asked, lambda answer: answer)
        except DoxaError as error:
            return api.failure(error)

    async def in_turn(self, work: Work, caller: Caller, spaces: Collection[str], do: Callable[[], T]) -> T:
        """On a thread, within the share of the caller's key and of those spaces."""
        return await self._result(self._lanes[work].submit(caller, spaces, do))

    async def _result(self, future: Future[T]) -> T:
        """A stop cancels the requests that outlast its grace."""
        try:
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            if not self.is_stopping:
                raise
            raise unavailable(
                "Doxa stopped before this was done, so a write may or may not have been stored. "
                "Send it again when Doxa is back, with the same idempotency key."
            ) from None

    async def messages(self, ticket: Ticket, asked: api.GraphQLRequest) -> AsyncGenerator[Message, None]:
        """Any operation, for a transport that streams."""
        demand = await self._sized(ticket.caller, len(asked.query), lambda: api.demand_of(asked))
        if demand.kind is not OperationType.SUBSCRIPTION:
            answer = await self.run(ticket.caller, asked)
            yield Told(None, answer) if "data" in answer else Ended(answer["errors"])
            return
        engine, loop = self._ready(), asyncio.get_running_loop()
        subscribe = partial(api.subscribe, engine, asked, ticket.caller)
        wish = await asyncio.wrap_future(self._telling.submit(ticket.caller, demand.spaces, subscribe))
        if not isinstance(wish, Wish):
            yield Ended(wish["errors"])
            return
        self._live = self._live or (Subscriptions(engine, self._telling), loop)
        try:
            async with aclosing(self._live[0].follow(ticket, asked, wish)) as messages:
                async for message in messages:
                    yield message
        finally:
            self._last_used = time.monotonic()

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Counts as an open request, during which the server is not idle."""
        if self._in_progress >= limits.OPEN_REQUESTS:
            raise unavailable(f"More than {limits.OPEN_REQUESTS:,} requests are under way. Try again shortly.")
        self._in_progress += 1
        try:
            yield
        finally:
            self._in_progress -= 1
            self._last_used = time.monotonic()

    def _ready(self) -> Engine:
        if not self.engine:
            raise unavailable("Doxa is still starting. Try again when /healthz answers 200.")
        return self.engine

    async def _sized(self, caller: Caller, size: int, parse: Callable[[], T]) -> T:
        return parse() if size < _INLINE_BYTES else await self._result(self._parsing.submit(caller, (), parse))

    async def _execute(
        self, demand: Demand, caller: Caller, asked: api.GraphQLRequest, convert: Callable[[api.Response], T]
    ) -> T:
        engine = self._ready()

        def run() -> T:
            with engine.embedder.yielding():
                answer = api.execute(engine, asked, caller)
            return convert(answer)

        return await self.in_turn(demand.work, caller, demand.spaces, run)

    async def _answer(self, request: Request, media: str) -> Response:
        posted = request.method == "POST"
        if posted and request.headers.get("content-type", "").partition(";")[0].strip().lower() != JSON:
            # A browser sends the other types to any site without asking it first.
            return refusal(bad_input(f"The Content-Type is not {JSON}. Send JSON with that type."), 415, media)
        body = await wire.read_body(request) if posted else request.url.query.encode()

        def classify() -> tuple[api.GraphQLRequest, Demand]:
            asked = wire.graphql_request(wire.read_json(body)) if posted else wire.from_query_string(request)
            return asked, api.demand_of(asked)

        asked, demand = await self._sized(request.state.caller, len(body), classify)
        if demand.kind is OperationType.MUTATION and not posted:
            response = refusal(bad_input("A mutation cannot be sent by GET. Use POST."), 405, media)
            response.headers["Allow"] = "POST"
            return response
        accepted = request.headers.get("accept", "")
        if EVENTS in accepted and (demand.kind is OperationType.SUBSCRIPTION or "json" not in accepted):
            asked = asked._replace(resume_after=_last_event(request))
            return await event_stream(self.messages(request.state.ticket, asked))

        def respond(answer: api.Response) -> Response:
            codes = {error["extensions"]["code"] for error in answer.get("errors", ())}
            request.state.answered = Answered(api.first_field(asked), sorted(codes))
            return wire.json_response(answer, 400 if media == _GRAPHQL_JSON and "data" not in answer else 200, media)

        return await self._execute(demand, request.state.caller, asked, respond)


def _last_event(request: Request) -> int | None:
    if not (text := request.headers.get("last-event-id")):
        return None
    if not (text.isascii() and text.isdecimal() and len(text) < 11):
        raise bad_input("Last-Event-ID is not a revision. Send the id of the last event, or leave it out.")
    return int(text)
