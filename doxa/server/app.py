"""The routes, and the check that keeps web pages away from a server on loopback."""

import ipaddress
from pathlib import Path
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, ExceptionHandler, Receive, Scope, Send

from doxa import __version__
from doxa.core.errors import Code, DoxaError, bad_input, internal, not_found, shown
from doxa.recall.engine import Engine
from doxa.server.endpoint import Endpoint, refusal

_STATIC = Path(__file__).with_name("static")
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
    "font-src data:; img-src data:; frame-ancestors 'none'"
)


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _health(engine: Engine) -> dict[str, object]:
    embedder = engine.embedder
    try:
        with engine.database.link() as link:
            backlog = embedder.backlog(link)
    except DoxaError:
        return {"status": "unavailable"}
    model = embedder.model and embedder.model.name
    return {"status": "ok", "embeddingBacklog": backlog, "embeddingModel": model, "degraded": embedder.trouble}


def create_app(endpoint: Endpoint) -> ASGIApp:
    async def graphql(request: Request) -> Response:
        browsing = "text/html" in request.headers.get("accept", "")
        if request.method != "POST" and browsing:
            return FileResponse(_STATIC / "graphiql.html", headers={"Content-Security-Policy": _POLICY})
        return await endpoint(request)

    async def health(_: Request) -> Response:
        report = await run_in_threadpool(_health, endpoint.engine) if endpoint.engine else {"status": "starting"}
        return JSONResponse(report | {"version": __version__}, 200 if report["status"] == "ok" else 503)

    async def no_route(request: Request, _: Exception) -> Response:
        return refusal(not_found(f"There is nothing at {shown(request.url.path)}. GraphQL is at /graphql."), 404)

    async def wrong_method(request: Request, _: Exception) -> Response:
        response = refusal(bad_input(f"{request.method} is not supported here. Use POST or GET."), 405)
        response.headers["Allow"] = "GET, POST"
        return response

    async def crashed(*_: object) -> Response:
        return refusal(internal(), 500)

    routes = [
        Route("/graphql", graphql, methods=["GET", "POST"]),
        Route("/healthz", health),
        Route("/", lambda _: RedirectResponse("/graphql")),
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    handlers: dict[object, ExceptionHandler] = {
        500: crashed,
        404: no_route,
        405: wrong_method,
        ClientDisconnect: lambda *_: Response(status_code=400),
    }
    return _local_only(Starlette(routes=routes, exception_handlers=handlers))


def _local_only(app: ASGIApp) -> ASGIApp:
    """A page can point its own domain at 127.0.0.1 (DNS rebinding), but cannot hide that domain in Host or Origin."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        for name, url in (("Host", f"//{host}"), ("Origin", origin)):
            if url is not None and not _is_local(url):
                message = f"The {name} {shown(headers.get(name))} is not this machine. Use 127.0.0.1 or localhost."
                status = 400 if name == "Host" else 403
                return await refusal(DoxaError(Code.FORBIDDEN, message), status)(scope, receive, send)
        return await app(scope, receive, send)

    return guarded


def _is_local(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return "@" not in parts.netloc and is_loopback(parts.hostname or "")
    except ValueError:
        return False
