"""GraphQL over server-sent events: the "distinct connections" mode of the graphql-sse protocol."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from sse_starlette import EventSourceResponse
from starlette.responses import Response

from doxa.core import limits
from doxa.server.graphql_json import encoded
from doxa.server.subscriptions import Ended, Message, NextResult, Started

EVENTS = "text/event-stream"


async def event_stream(messages: AsyncGenerator[Message, None]) -> Response:
    """The headers wait until the subscription has started, so whoever has them misses no later commit."""
    first = await anext(messages)

    async def events() -> AsyncGenerator[bytes, None]:
        async with aclosing(messages):
            yield _event(first)
            async for message in messages:
                yield _event(message)
        yield b"event: complete\ndata:\n\n"

    return EventSourceResponse(events(), sep="\n", send_timeout=limits.SUBSCRIBER_STALL_SECONDS)


def _event(message: Message) -> bytes:
    match message:
        case Started(after):
            return b": subscribed %d\n\n" % after
        case NextResult(revision, response):
            id_line = b"id: %d\n" % revision if revision else b""
            return id_line + b"event: next\ndata: %s\n\n" % encoded(response)
        case Ended(errors):
            return b"event: next\ndata: %s\n\n" % encoded({"errors": errors})
