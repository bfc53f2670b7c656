"""The console and GraphiQL: static files, which hold no data, and what a browser may let them do."""

import mimetypes
from pathlib import Path

from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_FOLDER = Path(__file__).with_name("static")
_COMMON = "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
_CONSOLE = _COMMON + (
    "style-src 'self'; font-src 'self'; img-src 'self'; frame-src 'self'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_GRAPHIQL = _COMMON + "style-src 'self' 'unsafe-inline'; font-src data:; img-src data:; frame-ancestors 'self'"

# Windows takes these from its registry, where other programs change them, and a browser runs no module of another type.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def console() -> Response:
    return _under(_CONSOLE, FileResponse(_FOLDER / "console" / "index.html"))


def graphiql() -> Response:
    return _under(_GRAPHIQL, FileResponse(_FOLDER / "graphiql.html"))


class Files(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=_FOLDER)

    async def get_response(self, path: str, scope: Scope) -> Response:
        return _under(_CONSOLE, await super().get_response(path, scope))


def _under(policy: str, response: Response) -> Response:
    """Each load asks whether a file has changed, so that an upgrade never mixes old modules with new."""
    response.headers.update(
        {"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Cache-Control": "no-cache"}
    )
    return response
