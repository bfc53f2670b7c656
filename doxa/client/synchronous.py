"""`Doxa`: the operations of `AsyncDoxa`, run to their end on a wire that blocks."""

import copy
import inspect
import os
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from types import GenericAlias
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, get_args

from doxa.client.asynchronous import TIMEOUT_SECONDS, AsyncDoxa
from doxa.client.transport import Blocking, finish
from doxa.client.watch import AsyncWatch, Watch

P = ParamSpec("P")
T = TypeVar("T")


class _Blocked(AsyncDoxa):
    _wire = Blocking


def _like(operation: Callable[..., object], method: Callable[..., object], returns: object = None) -> None:
    """So that `help`, notebooks and tool builders see the operation's own signature."""
    signature = inspect.signature(operation)
    method.__name__, method.__qualname__ = operation.__name__, f"Doxa.{operation.__name__}"
    method.__doc__ = operation.__doc__
    method.__annotations__ = operation.__annotations__ | ({"return": returns} if returns else {})
    vars(method)["__signature__"] = signature.replace(return_annotation=method.__annotations__["return"])


def _called(
    operation: Callable[Concatenate[AsyncDoxa, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate["Doxa", P], T]:
    def method(self: "Doxa", /, *arguments: P.args, **options: P.kwargs) -> T:
        return finish(operation(self._inner, *arguments, **options))

    _like(operation, method)
    return method


def _iterated(
    operation: Callable[Concatenate[AsyncDoxa, P], AsyncIterator[T]],
) -> Callable[Concatenate["Doxa", P], Iterator[T]]:
    def method(self: "Doxa", /, *arguments: P.args, **options: P.kwargs) -> Iterator[T]:
        return _drained(operation(self._inner, *arguments, **options))

    _like(operation, method, GenericAlias(Iterator, get_args(operation.__annotations__["return"])))
    return method


def _drained(items: AsyncIterator[T]) -> Iterator[T]:
    async def following() -> T:
        return await anext(items)

    try:
        while True:
            yield finish(following())
    except StopAsyncIteration:
        return


def _watched(
    operation: Callable[Concatenate[AsyncDoxa, P], Coroutine[Any, Any, AsyncWatch]],
) -> Callable[Concatenate["Doxa", P], Watch]:
    def method(self: "Doxa", /, *arguments: P.args, **options: P.kwargs) -> Watch:
        return Watch(finish(operation(self._inner, *arguments, **options))._follower)

    _like(operation, method, Watch)
    return method


class Doxa:
    """One space of a Doxa. With no `url` it uses DOXA_URL, else the home's server, else starts one.

    Nothing connects before the first call, and threads may share it. `api_key`, `agent` and `home` default to
    DOXA_API_KEY, DOXA_AGENT and DOXA_HOME. `timeout` is the seconds to wait for an answer, or out a rate limit.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        space: str = "default",
        agent: str | None = None,
        api_key: str | None = None,
        home: str | os.PathLike[str] | None = None,
        timeout: float = TIMEOUT_SECONDS,
    ) -> None:
        self._inner = _Blocked(url, space=space, agent=agent, api_key=api_key, home=home, timeout=timeout)

    @property
    def space(self) -> str:
        return self._inner.space

    def using(self, *, space: str | None = None, agent: str | None = None) -> Self:
        """A client for another space or agent, on this one's connections. It needs no closing."""
        other = copy.copy(self)
        other._inner = self._inner.using(space=space, agent=agent)
        return other

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    close = _called(AsyncDoxa.close)
    record = _called(AsyncDoxa.record)
    import_conversation = _called(AsyncDoxa.import_conversation)
    end = _called(AsyncDoxa.end)
    retract = _called(AsyncDoxa.retract)
    amend = _called(AsyncDoxa.amend)
    correct = _called(AsyncDoxa.correct)
    withdraw = _called(AsyncDoxa.withdraw)
    erase = _called(AsyncDoxa.erase)
    feedback = _called(AsyncDoxa.feedback)
    pin = _called(AsyncDoxa.pin)
    unpin = _called(AsyncDoxa.unpin)
    archive = _called(AsyncDoxa.archive)
    restore = _called(AsyncDoxa.restore)
    record_attempt = _called(AsyncDoxa.record_attempt)
    close_session = _called(AsyncDoxa.close_session)
    copy_claims = _called(AsyncDoxa.copy_claims)
    declare_predicate = _called(AsyncDoxa.declare_predicate)
    put_ontology = _called(AsyncDoxa.put_ontology)
    recall = _called(AsyncDoxa.recall)
    claims = _iterated(AsyncDoxa.claims)
    timeline = _called(AsyncDoxa.timeline)
    position = _called(AsyncDoxa.position)
    explain = _called(AsyncDoxa.explain)
    traverse = _called(AsyncDoxa.traverse)
    attempts = _called(AsyncDoxa.attempts)
    observations = _iterated(AsyncDoxa.observations)
    sessions = _iterated(AsyncDoxa.sessions)
    watch = _watched(AsyncDoxa.watch)
    graphql = _called(AsyncDoxa.graphql)
