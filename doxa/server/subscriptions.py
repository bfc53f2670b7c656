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
from doxa.recall.engine import Engine
from doxa.resolvers import api
from doxa.resolvers.subscription import Wish
from doxa.server.feed import Feed, Listener
from doxa.server.lanes import Lane
from doxa.server.metrics import SUBSCRIPTIONS
from doxa.server.ticket import Ticket

_GUARD_SECONDS = 0.25
_FINAL = (Code.UNAVAILABLE, Code.NOT_FOUND)
"""After another error, such as an answer that is too large, the subscription goes on with the next commit."""
_STOPPING = "Doxa is stopping. Subscribe again with afterRevision."


class Started(NamedTuple):
    after: int


class Told(NamedTuple):
    revision: int | None
    """None for the answer to a query or a mutation."""
    response: api.Response


class Ended(NamedTuple):
    errors: list[api.Response]


Message = Started | Told | Ended


class Subscriptions:
    def __init__(self, engine: Engine, lane: Lane) -> None:
        """The lane has few threads, and of its own, so that a crowd of subscribers holds up no request."""
        self._engine, self._lane, self._feed = engine, lane, Feed(engine.database)
        self._open: dict[Ticket, set[Listener]] = {}
        self._held: defaultdict[str | None, int] = defaultdict(int)
        """How many each key has."""
        self._telling: dict[Hashable, asyncio.Future[api.Response | None]] = {}
        self._guarding: asyncio.Task[None] | None = None
        self._stopping = False

    def __bool__(self) -> bool:
        return bool(self._open)

    def stop(self) -> None:
        self._stopping = True
        for listener in (each for own in self._open.values() for each in own):
            listener.end(unavailable(_STOPPING))

    async def follow(self, ticket: Ticket, asked: api.GraphQLRequest, wish: Wish) -> AsyncGenerator[Message, None]:
        """Started, what it is Told, and in the end why it Ended."""
        after, listener = wish.after.revision, Listener(wish.space, wish.interest)
        same = asked.query, json.dumps(asked.variables), asked.operation_name, ticket.caller.key
        try:
            with self._place(ticket, listener):
                yield Started(after)
                async with aclosing(self._feed.events(listener, wish.after)) as events:
                    async for event in events:
                        response = await self._message(same, ticket, asked, wish, event)
                        await ticket.confirm()
                        for error in (response or {}).get("errors", ()):
                            if (code := Code(error["extensions"]["code"])) in _FINAL:
                                raise DoxaError(code, error["message"])
                        if response:
                            yield Told(event.head.revision, response)
                        after = event.head.revision
        except DoxaError as error:
            own = DoxaError(error.code, error.message)
            own.details = {"afterRevision": after}
            yield Ended([own.formatted()])

    @contextmanager
    def _place(self, ticket: Ticket, listener: Listener) -> Iterator[None]:
        if self._stopping:
            raise unavailable(_STOPPING)
        key, advice = ticket.caller.key, "End some, or use one with a wider filter."
        limits.at_most("Subscriptions to this server", sum(self._held.values()) + 1, limits.SUBSCRIPTIONS, advice)
        if key:
            limits.at_most("Subscriptions of one key", self._held[key] + 1, limits.KEY_SUBSCRIPTIONS, advice)
        self._held[key] += 1
        self._open.setdefault(ticket, set()).add(listener)
        self._guarding = self._guarding or asyncio.create_task(self._guard())
        try:
            with SUBSCRIPTIONS.track_inprogress():
                yield
        finally:
            self._held[key] -= 1
            self._open[ticket].remove(listener)
            if not self._open[ticket]:
                del self._open[ticket]

    async def _guard(self) -> None:
        """Ends the subscriptions of a key that no longer works, also if they have nothing to say."""
        while self._open:
            await asyncio.sleep(_GUARD_SECONDS)
            for ticket in list(self._open):
                try:
                    await ticket.confirm()
                except DoxaError as error:
                    for listener in self._open.get(ticket, ()):
                        listener.end(error)
        self._guarding = None

    async def _message(
        self, same: Hashable, ticket: Ticket, asked: api.GraphQLRequest, wish: Wish, event: Event
    ) -> api.Response | None:
        """Subscribers that ask the `same` at the same time share one answer."""
        if not (telling := self._telling.get(key := (same, event.hash))):
            tell = partial(api.message, self._engine, asked, ticket.caller, wish, event)
            telling = self._telling[key] = asyncio.wrap_future(self._lane.submit(ticket.caller, [wish.space], tell))
            telling.add_done_callback(lambda _: self._telling.pop(key))
        return await asyncio.shield(telling)
