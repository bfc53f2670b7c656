"""`Client`: the operations of `AsyncClient`, run to their end on a transport that blocks."""

import copy
import inspect
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from types import GenericAlias
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, get_args

from doxa.client.asynchronous import AsyncClient
from doxa.client.location import Location
from doxa.client.requester import TIMEOUT_SECONDS
from doxa.client.transport import BlockingTransport, run_blocking
from doxa.client.watch import AsyncWatch, Watch

P = ParamSpec("P")
T = TypeVar("T")


class _BlockingClient(AsyncClient):
    _transport_class = BlockingTransport


def _copy_signature(operation: Callable[..., object], method: Callable[..., object], returns: object = None) -> None:
    """So that `help`, notebooks and tool builders see the operation's own signature."""
    signature = inspect.signature(operation)
    method.__name__, method.__qualname__ = operation.__name__, f"Client.{operation.__name__}"
    method.__doc__ = operation.__doc__
    method.__annotations__ = operation.__annotations__ | ({"return": returns} if returns else {})
    vars(method)["__signature__"] = signature.replace(return_annotation=method.__annotations__["return"])


def _blocking(
    operation: Callable[Concatenate[AsyncClient, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate["Client", P], T]:
    def method(self: "Client", /, *arguments: P.args, **options: P.kwargs) -> T:
        return run_blocking(operation(self._inner, *arguments, **options))

    _copy_signature(operation, method)
    return method


def _blocking_iterator(
    operation: Callable[Concatenate[AsyncClient, P], AsyncIterator[T]],
) -> Callable[Concatenate["Client", P], Iterator[T]]:
    def method(self: "Client", /, *arguments: P.args, **options: P.kwargs) -> Iterator[T]:
        return _iterate(operation(self._inner, *arguments, **options))

    _copy_signature(operation, method, GenericAlias(Iterator, get_args(operation.__annotations__["return"])))
    return method


def _iterate(items: AsyncIterator[T]) -> Iterator[T]:
    async def next_item() -> T:
        return await anext(items)

    try:
        while True:
            yield run_blocking(next_item())
    except StopAsyncIteration:
        return


def _blocking_watch(
    operation: Callable[Concatenate[AsyncClient, P], Coroutine[Any, Any, AsyncWatch]],
) -> Callable[Concatenate["Client", P], Watch]:
    def method(self: "Client", /, *arguments: P.args, **options: P.kwargs) -> Watch:
        return Watch(run_blocking(operation(self._inner, *arguments, **options))._subscription)

    _copy_signature(operation, method, Watch)
    return method


class Client:
    """One space of a Doxa. Nothing connects before the first call, and threads may share it.

    It takes the same arguments as `AsyncClient`.
    """

    def __init__(
        self,
        url: str | Location | None = None,
        *,
        space: str = "default",
        agent: str | None = None,
        api_key: str | None = None,
        timeout: float = TIMEOUT_SECONDS,
    ) -> None:
        self._inner: AsyncClient = _BlockingClient(url, space=space, agent=agent, api_key=api_key, timeout=timeout)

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

    close = _blocking(AsyncClient.close)
    record = _blocking(AsyncClient.record)
    import_conversation = _blocking(AsyncClient.import_conversation)
    wait_until_read = _blocking(AsyncClient.wait_until_read)
    end = _blocking(AsyncClient.end)
    retract = _blocking(AsyncClient.retract)
    amend = _blocking(AsyncClient.amend)
    correct = _blocking(AsyncClient.correct)
    withdraw = _blocking(AsyncClient.withdraw)
    erase = _blocking(AsyncClient.erase)
    feedback = _blocking(AsyncClient.feedback)
    pin = _blocking(AsyncClient.pin)
    unpin = _blocking(AsyncClient.unpin)
    archive = _blocking(AsyncClient.archive)
    restore = _blocking(AsyncClient.restore)
    record_attempt = _blocking(AsyncClient.record_attempt)
    close_session = _blocking(AsyncClient.close_session)
    copy_claims = _blocking(AsyncClient.copy_claims)
    declare_predicate = _blocking(AsyncClient.declare_predicate)
    put_ontology = _blocking(AsyncClient.put_ontology)
    recall = _blocking(AsyncClient.recall)
    claims = _blocking_iterator(AsyncClient.claims)
    timeline = _blocking(AsyncClient.timeline)
    position = _blocking(AsyncClient.position)
    explain = _blocking(AsyncClient.explain)
    traverse = _blocking(AsyncClient.traverse)
    attempts = _blocking(AsyncClient.attempts)
    observations = _blocking_iterator(AsyncClient.observations)
    sessions = _blocking_iterator(AsyncClient.sessions)
    watch = _blocking_watch(AsyncClient.watch)
    graphql = _blocking(AsyncClient.graphql)
