"""The open subscriptions, whatever carries them: their limits, their keys and their messages."""

import asyncio
import json
from collections import defaultdict
from collections.abc import AsyncGenerator, Hashable, Iterator
from contextlib import aclosing, contextmanager
from functools import partial
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import Code, DoxaError, unavailable
from doxa.queries.log.new_commits import Event
from doxa.resolvers import api
from doxa.resolvers.subscription import SubscriptionRequest
from doxa.server.credentials import Credentials
from doxa.server.feed import Feed, Listener
from doxa.server.lanes import Lane
from doxa.server.metrics import SUBSCRIPTIONS
from doxa.service import Service

_KEY_CHECK_SECONDS = 0.25
_FINAL = (Code.UNAVAILABLE, Code.NOT_FOUND)
"""After another error, such as an answer that is too large, the subscription goes on with the next commit."""
_STOPPING = "Doxa is stopping. Subscribe again with afterRevision."


class Started(NamedTuple):
    after: int
    """The revision after which the subscription reports commits."""


class NextResult(NamedTuple):
    revision: int | None
    """None for the answer to a query or a mutation."""
    response: api.Response


class Ended(NamedTuple):
    errors: list[api.Response]


Message = Started | NextResult | Ended


class Subscriptions:
    def __init__(self, service: Service, lane: Lane) -> None:
        """The lane has few threads, and of its own, so that a crowd of subscribers holds up no request."""
        self._service, self._lane, self._feed = service, lane, Feed(service.database)
        self._open: dict[Credentials, set[Listener]] = {}
        self._count_by_key: defaultdict[str | None, int] = defaultdict(int)
        self._shared_answers: dict[Hashable, asyncio.Future[api.Response | None]] = {}
        self._key_checks: asyncio.Task[None] | None = None
        self._stopping, self._loop = False, asyncio.get_running_loop()

    @property
    def any_open(self) -> bool:
        return bool(self._open)

    def stop(self) -> None:
        """Ends every subscription, and refuses new ones. Any thread may call it."""
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._end_all)

    def _end_all(self) -> None:
        self._stopping = True
        for listener in (each for own in self._open.values() for each in own):
            listener.end(unavailable(_STOPPING))

    async def follow(
        self, credentials: Credentials, asked: api.GraphQLRequest, subscription: SubscriptionRequest
    ) -> AsyncGenerator[Message, None]:
        """Gives `Started`, then a `NextResult` for each commit, and at last `Ended` with the reason."""
        after, listener = subscription.after.revision, Listener(subscription.space, subscription.interest)
        request_key = asked.query, json.dumps(asked.variables), asked.operation_name, credentials.caller.key
        try:
            with self._place(credentials, listener):
                yield Started(after)
                async with aclosing(self._feed.events(listener, subscription.after)) as events:
                    async for event in events:
                        response = await self._message(request_key, credentials, asked, subscription, event)
                        await credentials.confirm()
                        for error in (response or {}).get("errors", ()):
                            if (code := Code(error["extensions"]["code"])) in _FINAL:
                                raise DoxaError(code, error["message"])
                        if response:
                            yield NextResult(event.head.revision, response)
                        after = event.head.revision
        except DoxaError as error:
            own = DoxaError(error.code, error.message)
            own.details = {"afterRevision": after}
            yield Ended([own.formatted()])

    @contextmanager
    def _place(self, credentials: Credentials, listener: Listener) -> Iterator[None]:
        if self._stopping:
            raise unavailable(_STOPPING)
        key, advice = credentials.caller.key, "End some, or use one with a wider filter."
        limits.at_most(
            "Subscriptions to this server", sum(self._count_by_key.values()) + 1, limits.SUBSCRIPTIONS, advice
        )
        if key:
            limits.at_most("Subscriptions of one key", self._count_by_key[key] + 1, limits.KEY_SUBSCRIPTIONS, advice)
        self._count_by_key[key] += 1
        self._open.setdefault(credentials, set()).add(listener)
        self._key_checks = self._key_checks or asyncio.create_task(self._check_keys())
        try:
            with SUBSCRIPTIONS.track_inprogress():
                yield
        finally:
            self._count_by_key[key] -= 1
            self._open[credentials].remove(listener)
            if not self._open[credentials]:
                del self._open[credentials]

    async def _check_keys(self) -> None:
        """Ends the subscriptions of a key that no longer works, also if they have nothing to say."""
        while self._open:
            await asyncio.sleep(_KEY_CHECK_SECONDS)
            for credentials in list(self._open):
                try:
                    await credentials.confirm()
                except DoxaError as error:
                    for listener in self._open.get(credentials, ()):
                        listener.end(error)
        self._key_checks = None

    async def _message(
        self,
        request_key: Hashable,
        credentials: Credentials,
        asked: api.GraphQLRequest,
        subscription: SubscriptionRequest,
        event: Event,
    ) -> api.Response | None:
        """Subscribers whose requests have the same key, and who wait for the same commit, share one answer."""
        key = request_key, event.hash
        if key not in self._shared_answers:
            answer = partial(api.subscription_message, self._service, asked, credentials.caller, subscription, event)
            future = asyncio.wrap_future(self._lane.submit(credentials.caller, [subscription.space], answer))
            future.add_done_callback(lambda _: self._shared_answers.pop(key))
            self._shared_answers[key] = future
        return await asyncio.shield(self._shared_answers[key])
