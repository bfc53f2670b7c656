"""Follows the logs of the spaces that have subscribers, and hands each commit to those that it may concern.

It reads a commit once, however many listen. A writer only tells it to look; commits of other processes are found by
polling. Those that seem to concern nobody are read a little later, together, which costs writers far less.
All its state belongs to the event loop.
"""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from doxa.core import limits
from doxa.core.errors import Code, DoxaError, internal, limit_exceeded
from doxa.queries.log.new_commits import PAGE, Event, LogPosition, NewCommit, commits_after, moved_on
from doxa.queries.log.subscription_filters import SubscriptionFilter, Topic, topics_of
from doxa.store.database import Database

_log = logging.getLogger(__name__)

T = TypeVar("T")
_POLL_SECONDS, _POLL_SPACES = 0.1, 200
"""The pause between two polls. With more spaces than this, it grows in proportion."""
_DEFERRAL_SECONDS = 1.0


@dataclass(slots=True, eq=False)
class Listener:
    space: str
    interest: SubscriptionFilter
    waiting: deque[Event] = field(default_factory=deque)
    wakeup: asyncio.Event = field(default_factory=asyncio.Event)
    error: DoxaError | None = None

    def end(self, error: DoxaError) -> None:
        self.error = self.error or error
        self.waiting.clear()
        self.wakeup.set()

    def check(self) -> None:
        if self.error:
            raise self.error

    def offer(self, event: Event) -> None:
        if len(self.waiting) == limits.SUBSCRIBER_LAG:
            lag = f"The subscriber is more than {limits.SUBSCRIBER_LAG:,} commits behind, so it was dropped."
            self.end(limit_exceeded(f"{lag} Read faster or select less, and subscribe again with afterRevision."))
        elif not self.error:
            self.waiting.append(event)
            self.wakeup.set()


@dataclass(slots=True)
class _FollowedSpace:
    position: LogPosition
    listeners: set[Listener] = field(default_factory=set)
    by_topic: defaultdict[Topic, set[Listener]] = field(default_factory=lambda: defaultdict(set))
    reading: asyncio.Task[None] | None = None
    behind: bool = False
    deferred: int = 0
    """The commits up to this revision can wait for the timer."""
    timer: asyncio.TimerHandle | None = None

    @property
    def known(self) -> int:
        return max(self.position.revision, self.deferred)

    def hand_out(self, commit: NewCommit) -> None:
        self.position = commit.position
        near = {each for topic in topics_of(commit) & self.by_topic.keys() for each in self.by_topic[topic]}
        candidates = self.listeners if commit.event.erasure else near
        for listener in candidates:
            if listener.interest.may_want(commit):
                listener.offer(commit.event)


class Feed:
    def __init__(self, database: Database) -> None:
        self._database, self._loop = database, asyncio.get_running_loop()
        self._threads = ThreadPoolExecutor(4, "doxa-feed")
        self._spaces: dict[str, _FollowedSpace] = {}
        self._polling: asyncio.Task[None] | None = None
        database.on_commit = self._committed

    async def events(self, listener: Listener, position: LogPosition) -> AsyncGenerator[Event, None]:
        """The commits after `position`. The listener reads old ones at its own pace, with no limit on its lag."""
        space, more = listener.space, True
        while more or (space in self._spaces and position.revision < self._spaces[space].position.revision):
            page = await self._read(commits_after, space, position)
            more = len(page) == PAGE
            for commit in page:
                listener.check()
                position = commit.position
                if listener.interest.may_want(commit):
                    yield commit.event
        followed = self._join(listener, position)
        try:
            while True:
                listener.check()
                if not listener.waiting:
                    listener.wakeup.clear()
                    await listener.wakeup.wait()
                elif (event := listener.waiting.popleft()).head.revision > position.revision:
                    yield event
        finally:
            self._leave(listener, followed)

    def _join(self, listener: Listener, position: LogPosition) -> _FollowedSpace:
        if not (followed := self._spaces.get(listener.space)):
            followed = self._spaces[listener.space] = _FollowedSpace(position)
            self._read_soon(listener.space)
        followed.listeners.add(listener)
        for topic in listener.interest.topics:
            followed.by_topic[topic].add(listener)
        if not self._polling:
            self._polling = asyncio.create_task(self._poll())
        return followed

    def _leave(self, listener: Listener, followed: _FollowedSpace) -> None:
        followed.listeners.remove(listener)
        for topic in listener.interest.topics:
            followed.by_topic[topic].remove(listener)
            if not followed.by_topic[topic]:
                del followed.by_topic[topic]
        if not followed.listeners and self._spaces.get(listener.space) is followed:
            del self._spaces[listener.space]

    def _committed(self, space: str, revision: int, topics: Callable[[], set[Topic] | None]) -> None:
        if space in self._spaces and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._note_commit, space, revision, topics())

    def _note_commit(self, space: str, revision: int, topics: set[Topic] | None) -> None:
        if not (followed := self._spaces.get(space)):
            return
        if topics is None or revision != followed.known + 1 or not followed.by_topic.keys().isdisjoint(topics):
            self._read_soon(space)
        else:
            followed.deferred = revision
            followed.timer = followed.timer or self._loop.call_later(_DEFERRAL_SECONDS, self._read_soon, space)

    def _read_soon(self, space: str) -> None:
        if followed := self._spaces.get(space):
            if followed.timer:
                followed.timer.cancel()
            followed.behind, followed.timer = True, None
            followed.reading = followed.reading or asyncio.create_task(self._catch_up(space, followed))

    async def _catch_up(self, space: str, followed: _FollowedSpace) -> None:
        try:
            while followed.behind and followed.listeners:
                followed.behind = False
                page = await self._read(commits_after, space, followed.position)
                followed.behind |= len(page) == PAGE
                for commit in page:
                    followed.hand_out(commit)
        except DoxaError as error:
            if error.code is not Code.UNAVAILABLE:  # else the next poll tries again
                if self._spaces.get(space) is followed:
                    del self._spaces[space]
                for listener in followed.listeners:
                    listener.end(error)
        finally:
            followed.reading = None

    async def _poll(self) -> None:
        while self._spaces:
            await asyncio.sleep(_POLL_SECONDS * max(1, len(self._spaces) / _POLL_SPACES))
            heads = {name: each.known for name, each in self._spaces.items()}
            try:
                for space in await self._read(moved_on, heads):
                    if (followed := self._spaces.get(space)) and followed.known == heads[space]:
                        self._read_soon(space)
            except DoxaError:
                await asyncio.sleep(1)
        self._polling = None

    async def _read(self, read: Callable[..., T], *arguments: object) -> T:
        def with_connection() -> T:
            with self._database.connect() as connection:
                return read(connection, *arguments)

        try:
            return await self._loop.run_in_executor(self._threads, with_connection)
        except DoxaError:
            raise
        except Exception as error:  # else its subscribers would wait for ever
            _log.exception("Unexpected error while following a log")
            raise internal() from error
