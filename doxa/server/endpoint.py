"""GraphQL over HTTP."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NoReturn

from starlette.requests import Request
from starlette.responses import Response

from doxa.core import limits
from doxa.core.errors import Code, DoxaError, bad_input, limit_exceeded, unavailable
from doxa.recall.engine import Engine
from doxa.resolvers import api
from doxa.server.metrics import Answered

_JSON = "application/json"
_GRAPHQL_JSON = "application/graphql-response+json"
STATUS = {Code.FORBIDDEN: 403, Code.NOT_FOUND: 404, Code.CONFLICT: 409, Code.LIMIT_EXCEEDED: 413, Code.UNAVAILABLE: 503}
_INLINE_BYTES = 4096


class Endpoint:
    def __init__(self) -> None:
        self.engine: Engine | None = None
        """None until Neo4j is ready."""
        # Writers wait for each other's locks, so they get threads of their own and never hold up a reader.
        self._readers = ThreadPoolExecutor(limits.CONCURRENT_READS, "doxa-read")
        self._writers = ThreadPoolExecutor(limits.CONCURRENT_WRITES, "doxa-write")
        self._in_progress = 0

    async def __call__(self, request: Request) -> Response:
        media = _GRAPHQL_JSON if _GRAPHQL_JSON in request.headers.get("accept", "") else _JSON
        self._in_progress += 1
        try:
            if self._in_progress > limits.OPEN_REQUESTS:
                raise unavailable(f"More than {limits.OPEN_REQUESTS:,} requests are under way. Try again shortly.")
            return await self._answer(request, media)
        except DoxaError as error:
            return refusal(error, STATUS.get(error.code, 400), media)
        finally:
            self._in_progress -= 1

    async def _answer(self, request: Request, media: str) -> Response:
        loop = asyncio.get_running_loop()
        posted = request.method == "POST"
        if posted and request.headers.get("content-type", "").partition(";")[0].strip().lower() != _JSON:
            # A browser sends the other types to any site without asking it first.
            return refusal(bad_input(f"The Content-Type is not {_JSON}. Send JSON with that type."), 415, media)
        body = await _body(request) if posted else request.url.query.encode()

        def classify() -> tuple[api.GraphQLRequest, bool]:
            asked = _graphql_request(_json(body)) if posted else _from_query_string(request)
            return asked, api.is_mutation(asked)

        asked, writes = classify() if len(body) < _INLINE_BYTES else await loop.run_in_executor(self._readers, classify)
        if writes and not posted:
            response = refusal(bad_input("A mutation cannot be sent by GET. Use POST."), 405, media)
            response.headers["Allow"] = "POST"
            return response
        if not (engine := self.engine):
            raise unavailable("Doxa is still starting. Try again when /healthz answers 200.")

        def run() -> Response:
            field = api.first_field(asked)
            with engine.embedder.yielding():
                answer = api.execute(engine, asked, request.state.caller)
            codes = {error["extensions"]["code"] for error in answer.get("errors", ())}
            request.state.answered = Answered(field, sorted(codes))
            return _response(answer, 400 if media == _GRAPHQL_JSON and "data" not in answer else 200, media)

        return await loop.run_in_executor(self._writers if writes else self._readers, run)


def refusal(error: DoxaError, status: int, media: str = _JSON) -> Response:
    return _response(api.failure(error), status, media)


def _response(answer: api.Response, status: int, media: str) -> Response:
    # An error message may quote half of a surrogate pair, which UTF-8 cannot hold but a JSON escape can.
    body = json.dumps(answer, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")
    return Response(body, status, media_type=f"{media}; charset=utf-8")


async def _body(request: Request) -> bytes:
    too_large = limit_exceeded(f"The body is over the limit of {limits.BODY_BYTES:,} bytes. Send it in parts.")
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.BODY_BYTES:
            raise too_large
    return bytes(body)


def _json(text: bytes | str) -> Any:
    def not_json(word: str) -> NoReturn:
        raise ValueError(f"{word} is not a JSON number")

    try:
        return json.loads(text, parse_constant=not_json)
    except RecursionError:
        raise limit_exceeded("The JSON is nested too deeply. Flatten it.") from None
    except ValueError as error:
        raise bad_input(f"The request is not valid JSON ({str(error)[:100]}). Correct it.") from None


def _from_query_string(request: Request) -> api.GraphQLRequest:
    fields: dict[str, Any] = dict(request.query_params)
    return _graphql_request(
        fields | {name: _json(fields[name]) for name in ("variables", "extensions") if name in fields}
    )


def _graphql_request(fields: object) -> api.GraphQLRequest:
    if not isinstance(fields, dict) or not isinstance(fields.get("query"), str):
        raise bad_input('The request has no query. Send one JSON object, such as {"query": "{ space { revision } }"}.')
    for name, kind, word in (
        ("variables", dict, "an object"),
        ("extensions", dict, "an object"),
        ("operationName", str, "a string"),
    ):
        if not isinstance(fields.get(name), kind | None):
            raise bad_input(f"{name} is not {word}. Correct it, or leave it out.")
    return api.GraphQLRequest(fields["query"], fields.get("variables"), fields.get("operationName") or None)
