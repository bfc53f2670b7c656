"""`/mcp`. It keeps no sessions, so each request is authenticated afresh, and any server can answer it."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from doxa.core import limits
from doxa.core.access import Caller
from doxa.core.errors import bad_input, shown
from doxa.core.text import check_space
from doxa.mcp.memory import DEFAULT_SPACE, Fields, Memory
from doxa.resolvers.api import GraphQLRequest
from doxa.server.endpoint import Endpoint

if TYPE_CHECKING:
    from mcp.server.lowlevel import Server


class McpOverHttp:
    """The SDK takes a second to import, so that waits for the first request."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        request.state.space = _space(request)
        server = self._server if "_server" in vars(self) else await run_in_threadpool(lambda: self._server)

        from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

        # `Authentication` has checked Host and Origin.
        manager = StreamableHTTPSessionManager(
            server, json_response=True, stateless=True, max_request_body_size=limits.BODY_BYTES
        )
        async with manager.run():
            await manager.handle_request(scope, receive, send)

    @cached_property
    def _server(self) -> "Server[Any]":
        from doxa.mcp.tools import Context, client_name, create_server

        def memory_of(context: Context) -> Memory:
            assert context.request
            caller: Caller = context.request.state.caller
            caller = replace(caller, agent=caller.agent or client_name(context))

            async def send(query: str, variables: Fields) -> Fields:
                return await self._endpoint.run(caller, GraphQLRequest(query, variables))

            return Memory(send, context.request.state.space, caller.agent or caller.name)

        return create_server(memory_of)


def _space(request: Request) -> str:
    if unknown := sorted(request.query_params.keys() - {"space"}):
        raise bad_input(f"/mcp has no parameter {shown(unknown[0])}. Write it like /mcp?space=NAME.")
    if "space" in request.query_params:
        return check_space(request.query_params["space"])
    spaces = request.state.caller.spaces or ()
    return str(next(iter(spaces))) if len(spaces) == 1 else DEFAULT_SPACE
