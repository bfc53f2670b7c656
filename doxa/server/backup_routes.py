"""Backups over HTTP. Both ways they pass through a temporary file, so a slow client holds no lock."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from doxa.core import limits
from doxa.core.errors import bad_input, unavailable
from doxa.operations.backup.dump import back_up
from doxa.operations.backup.restore import restore
from doxa.resolvers.classification import WorkKind
from doxa.server.endpoint import Endpoint
from doxa.service import Service

_MEDIA = "application/gzip"
_ALL_SPACES = ["(all)"]
"""Backups of everything, and restores, take their turns as if they were of one space."""


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(1 << 20):
            yield chunk


def _no_room(error: OSError) -> Exception:
    return unavailable(f"The server cannot keep the backup in its temporary folder: {error.strerror}. Set TMPDIR.")


async def send_backup(endpoint: Endpoint, service: Service, request: Request) -> Response:
    spaces = request.query_params.getlist("space") or _ALL_SPACES
    with endpoint.busy():
        return await endpoint.in_lane(WorkKind.JOB, request.state.caller, spaces, lambda: _backup(service, request))


def _backup(service: Service, request: Request) -> Response:
    service.recall_log.flush()
    try:
        with ExitStack() as stack, service.database.connect(request.state.caller) as connection:
            file = stack.enter_context(tempfile.TemporaryFile())
            back_up(connection, file, request.query_params.getlist("space"))
            stack.pop_all()
    except OSError as error:
        raise _no_room(error) from None
    headers = {"Content-Length": str(file.tell()), "Content-Disposition": 'attachment; filename="doxa.backup"'}
    return StreamingResponse(_chunks(file), headers=headers, media_type=_MEDIA)


async def take_backup(endpoint: Endpoint, service: Service, request: Request) -> Response:
    request.state.caller.require_everything("A restore")
    if request.headers.get("content-type") != _MEDIA:  # which no form can send
        raise bad_input(f"The Content-Type is not {_MEDIA}. Send the backup with that type.")
    only, verified = request.query_params.getlist("space"), "unverified" not in request.query_params

    def check(size: int) -> None:
        limits.at_most("Bytes in the backup", size, limits.BACKUP_BYTES, "Back its spaces up one by one.")

    check(int(request.headers.get("content-length", 0)))
    try:
        with tempfile.TemporaryFile() as file, service.database.connect(request.state.caller) as connection:
            async for chunk in request.stream():
                file.write(chunk)
                check(file.tell())
            done = await endpoint.in_lane(
                WorkKind.JOB,
                connection.caller,
                _ALL_SPACES,
                lambda: restore(connection, file, only, verified, service.keyring),
            )
    except OSError as error:
        raise _no_room(error) from None
    spaces = [{"name": each.name, "revision": each.revision, "hash": each.hash} for each in done.spaces]
    return JSONResponse({"data": {"restored": {"spaces": spaces, "keys": done.keys, "warnings": done.notices}}})
