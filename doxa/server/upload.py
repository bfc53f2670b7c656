"""`POST /import`: does with a request's body what `doxa import` does with a file."""

import asyncio
import json
import tempfile
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from doxa.core import limits
from doxa.core.access import Caller, Scope
from doxa.core.capacity import Quota, QuotaFull
from doxa.core.errors import Code, DoxaError, bad_input, shown, unavailable
from doxa.importer.batches import vocabulary_of
from doxa.importer.channel import Channel
from doxa.importer.conversations import open_conversation
from doxa.importer.files import Importer
from doxa.importer.known_sources import KnownSources
from doxa.importer.options import Options
from doxa.importer.readers.wide.unmapped import Unmapped
from doxa.importer.report import Report
from doxa.resolvers import api
from doxa.server.endpoint import Endpoint
from doxa.server.graphql_json import JSON, json_response, read_json, refusal
from doxa.server.query_string import flag, space_in
from doxa.server.upload_parameters import location_in, name_in, observations_only_in, options_in

_MEDIA = "application/octet-stream"
_RETRY_SECONDS = 1
_SENDERS_FAULTS = (Code.BAD_INPUT, Code.LIMIT_EXCEEDED, Code.FORBIDDEN)


@dataclass(frozen=True, slots=True)
class _Job:
    """What a request's query string asks for."""

    space: str
    name: str
    options: Options
    observations_only: bool
    location: str
    sample_only: bool

    @property
    def file_name(self) -> str:
        return self.name.rpartition("/")[2]


class Uploads:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    async def take(self, request: Request) -> Response:
        """All that can be refused without the body is refused before it is read."""
        query, caller = request.query_params, request.state.caller
        caller.require_space(space := space_in(query))
        caller.require(Scope.WRITE, "An import")
        if request.headers.get("content-type", "").partition(";")[0].strip().lower() != _MEDIA:  # no form can send it
            return refusal(bad_input(f"The Content-Type is not {_MEDIA}. Send the file's bytes with that type."), 415)
        options = options_in(query)
        importer = Importer(options, limits.UPLOAD_LISTED_REFUSALS)
        job = _Job(
            space, name_in(query), options, observations_only_in(query), location_in(query), flag(query, "sampleOnly")
        )
        _check_size(int(request.headers.get("content-length", 0)))
        try:
            with self._endpoint.ready().capacity.place(*_quotas(caller, space)), self._endpoint.busy():
                return await run_in_threadpool(_answer, _Upload(self._endpoint, request), importer, job)
        except QuotaFull as error:
            response = refusal(error, 503)
            response.headers["Retry-After"] = str(_RETRY_SECONDS)  # it tells a client that this 503 passes by itself
            return response


def _quotas(caller: Caller, space: str) -> list[Quota]:
    shares = {"This server": limits.CONCURRENT_UPLOADS, f"The space {shown(space)}": limits.SPACE_UPLOADS}
    if caller.key:
        shares[f"The key {shown(caller.name)}"] = limits.KEY_UPLOADS
    return [
        Quota(most, f"{whose} has {most} imports under way, the limit. Try again when one is done.")
        for whose, most in shares.items()
    ]


class _Upload(Channel):
    """A request as the import's own thread sees it: the body, and GraphQL as its caller, both by the event loop."""

    def __init__(self, endpoint: Endpoint, request: Request) -> None:
        self._endpoint, self._request, self._loop = endpoint, request, asyncio.get_running_loop()

    def chunks(self) -> Iterator[bytes]:
        stream = self._request.stream()
        while chunk := asyncio.run_coroutine_threadsafe(self._next_chunk(stream), self._loop).result():
            yield chunk

    def submit(self, query: str, variables: dict[str, Any]) -> Future[api.Response]:
        # Through JSON, as from a client: readers give subclasses of str and float, and keys go by a value's repr.
        operation = api.GraphQLRequest(query, read_json(json.dumps(variables)))
        return asyncio.run_coroutine_threadsafe(self._run(operation), self._loop)

    async def _next_chunk(self, stream: AsyncIterator[bytes]) -> bytes:
        self._check_serving()
        try:
            async with asyncio.timeout(limits.UPLOAD_STALL_SECONDS):
                return await anext(stream, b"")
        except TimeoutError:
            raise bad_input(f"No more of the file came for {limits.UPLOAD_STALL_SECONDS} s. Send it again.") from None

    async def _run(self, operation: api.GraphQLRequest) -> api.Response:
        """Like a command's import, it ends with its client, its key or its server."""
        self._check_serving()
        if await self._request.is_disconnected():
            raise ClientDisconnect
        await self._request.state.credentials.confirm()
        return await self._endpoint.run(self._request.state.caller, operation)

    def _check_serving(self) -> None:
        if self._endpoint.is_stopping:
            raise unavailable("Doxa is stopping. Import the file again when it is back, to go on from here.")


def _answer(upload: _Upload, importer: Importer, job: _Job) -> Response:
    try:
        with tempfile.TemporaryDirectory(prefix="doxa-") as folder:
            _save(upload, path := Path(folder, "upload"))
            if job.sample_only:
                table = importer.sample(path, job.file_name, KnownSources(lambda: upload, job.space))
                return json_response({"data": {"table": table}}, 200, JSON)
            report = _import(upload, importer, job, path)
    except OSError as error:
        raise unavailable(
            f"The server cannot keep the file in its temporary folder: {error.strerror}. Set TMPDIR."
        ) from None
    imported = report.as_json() | {"file": job.name, "refusedCount": report.refused_count}
    return json_response({"data": {"imported": imported}}, 200, JSON)


def _save(upload: _Upload, path: Path) -> None:
    with path.open("wb") as copy:
        for chunk in upload.chunks():
            _check_size(copy.tell() + len(chunk))
            copy.write(chunk)


def _import(channel: Channel, importer: Importer, job: _Job, path: Path) -> Report:
    try:
        file = (
            open_conversation(path, job.options.encoding, job.file_name, job.location)
            if job.observations_only
            else importer.open(path, job.file_name, job.location, KnownSources(lambda: channel, job.space))
        )
    except Unmapped as error:
        raise error.within(job.name).keeping(job.options, job.space) from None
    except DoxaError as error:
        raise error.within(job.name) from None
    importer.check_options_apply([file])
    report = importer.send(channel, job.space, file, vocabulary_of(channel, job.space))
    if report.error and report.error.code in _SENDERS_FAULTS and not report.rows:
        raise report.error.within(job.name)  # a conversation shows only now that it cannot be read
    if report.error and "choices" in report.error.details:
        raise report.error.within(job.name)
    return report


def _check_size(size: int) -> None:
    limits.at_most("Bytes in the file", size, limits.UPLOAD_BYTES, "Split it, or import it with `doxa import`.")
