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
from doxa.resolvers import api
from doxa.resolvers.classification import Classification, WorkKind
from doxa.resolvers.subscription import SubscriptionRequest
from doxa.server import graphql_json
from doxa.server.credentials import Credentials
from doxa.server.event_stream import EVENTS, event_stream
from doxa.server.graphql_json import JSON, STATUS, refusal
from doxa.server.lanes import Lane
from doxa.server.metrics import ResponseSummary
from doxa.server.subscriptions import Ended, Message, NextResult, Subscriptions
from doxa.server.websocket import Sockets
from doxa.service import Service

T = TypeVar("T")
_GRAPHQL_JSON = "application/graphql-response+json"
_INLINE_BYTES = 4096


class Endpoint:
    def __init__(self) -> None:
        self.service: Service | None = None
        """None until Neo4j is ready."""
        self.is_stopping = False
        self._lanes = {
            WorkKind.READ: Lane("reads", limits.READS),
            WorkKind.SEARCH: Lane("searches", limits.SEARCHES),
            WorkKind.WRITE: Lane("writes", limits.WRITES),
            WorkKind.JOB: Lane("jobs", limits.JOBS),
        }
        self._parsing_lane = Lane("large requests", limits.PARSES)
        self._subscription_lane = Lane("subscriptions", limits.MESSAGES)
        self._in_progress, self._last_used = 0, time.monotonic()
        self._sockets = Sockets(self.messages, self._operation_type)
        self._subscriptions: Subscriptions | None = None
        """Made for the first subscriber, on the event loop."""

    def idle_seconds(self) -> float:
        """Since the last operation or subscription ended."""
        if self._in_progress or (self._subscriptions and self._subscriptions.any_open):
            return 0
        return time.monotonic() - self._last_used

    def stopping(self) -> None:
        """Ends the subscriptions and imports, which would else hold up the stop. Any thread may call it."""
        self.is_stopping = True
        if self._subscriptions:
            self._subscriptions.stop()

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
                classification = await self._parse(caller, len(asked.query), lambda: api.classify(asked))
                return await self._execute(classification, caller, asked, lambda answer: answer)
        except DoxaError as error:
            return api.failure(error)

    async def in_lane(self, work: WorkKind, caller: Caller, spaces: Collection[str], do: Callable[[], T]) -> T:
        """Runs `do` on a thread, within the share of the caller's key and of those spaces."""
        return await self._result(self._lanes[work].submit(caller, spaces, do))

    async def _result(self, future: Future[T]) -> T:
        """Waits for a thread's result. When Doxa stops, requests that are still running after the grace period fail."""
        try:
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            if not self.is_stopping:
                raise
            raise unavailable(
                "Doxa stopped before this was done, so a write may or may not have been stored. "
                "Send it again when Doxa is back, with the same idempotency key."
            ) from None

    async def messages(self, credentials: Credentials, asked: api.GraphQLRequest) -> AsyncGenerator[Message, None]:
        """Any operation, for a transport that streams."""
        classification = await self._parse(credentials.caller, len(asked.query), lambda: api.classify(asked))
        if classification.operation_type is not OperationType.SUBSCRIPTION:
            answer = await self.run(credentials.caller, asked)
            yield NextResult(None, answer) if "data" in answer else Ended(answer["errors"])
            return
        service = self.ready()
        subscribe = partial(api.subscribe, service, asked, credentials.caller)
        subscription = await asyncio.wrap_future(
            self._subscription_lane.submit(credentials.caller, classification.spaces, subscribe)
        )
        if not isinstance(subscription, SubscriptionRequest):
            yield Ended(subscription["errors"])
            return
        if not self._subscriptions:
            self._subscriptions = Subscriptions(service, self._subscription_lane)
        try:
            async with aclosing(self._subscriptions.follow(credentials, asked, subscription)) as messages:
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

    def ready(self) -> Service:
        if not self.service:
            raise unavailable("Doxa is still starting. Try again when /healthz answers 200.")
        return self.service

    async def _parse(self, caller: Caller, size: int, parse: Callable[[], T]) -> T:
        """A small request is parsed at once. A large one goes to a thread, so that it does not stall the event loop."""
        if size < _INLINE_BYTES:
            return parse()
        return await self._result(self._parsing_lane.submit(caller, (), parse))

    async def _operation_type(self, caller: Caller, asked: api.GraphQLRequest) -> OperationType | None:
        """Always on a thread, since a socket may ask this of a thousand requests in a row."""
        classification = await self._result(self._parsing_lane.submit(caller, (), partial(api.classify, asked)))
        return classification.operation_type

    async def _execute(
        self,
        classification: Classification,
        caller: Caller,
        asked: api.GraphQLRequest,
        convert: Callable[[api.Response], T],
    ) -> T:
        service = self.ready()

        def run() -> T:
            with service.embedder.during_request():
                answer = api.execute(service, asked, caller)
            if classification.work is WorkKind.WRITE:
                service.extraction.wake()
            return convert(answer)

        return await self.in_lane(classification.work, caller, classification.spaces, run)

    async def _answer(self, request: Request, media: str) -> Response:
        posted = request.method == "POST"
        if posted and request.headers.get("content-type", "").partition(";")[0].strip().lower() != JSON:
            # A browser sends the other types to any site without asking it first.
            return refusal(bad_input(f"The Content-Type is not {JSON}. Send JSON with that type."), 415, media)
        body = await graphql_json.read_body(request) if posted else request.url.query.encode()

        def parse() -> tuple[api.GraphQLRequest, Classification]:
            asked = (
                graphql_json.graphql_request(graphql_json.read_json(body))
                if posted
                else graphql_json.from_query_string(request)
            )
            return asked, api.classify(asked)

        asked, classification = await self._parse(request.state.caller, len(body), parse)
        if classification.operation_type is OperationType.MUTATION and not posted:
            response = refusal(bad_input("A mutation cannot be sent by GET. Use POST."), 405, media)
            response.headers["Allow"] = "POST"
            return response
        accepted = request.headers.get("accept", "")
        if EVENTS in accepted and (
            classification.operation_type is OperationType.SUBSCRIPTION or "json" not in accepted
        ):
            asked = asked._replace(resume_after=_last_event(request))
            return await event_stream(self.messages(request.state.credentials, asked))

        def respond(answer: api.Response) -> Response:
            codes = {error["extensions"]["code"] for error in answer.get("errors", ())}
            request.state.response_summary = ResponseSummary(api.first_field(asked), sorted(codes))
            return graphql_json.json_response(
                answer, 400 if media == _GRAPHQL_JSON and "data" not in answer else 200, media
            )

        return await self._execute(classification, request.state.caller, asked, respond)


def _last_event(request: Request) -> int | None:
    if not (text := request.headers.get("last-event-id")):
        return None
    if not (text.isascii() and text.isdecimal() and len(text) < 11):
        raise bad_input("Last-Event-ID is not a revision. Send the id of the last event, or leave it out.")
    return int(text)
