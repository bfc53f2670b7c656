"""Runs Doxa: owns the home, starts Neo4j, answers until told to stop, then stops it all."""

import gc
import logging
import os
import secrets
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import uvicorn
from starlette.types import ASGIApp

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, conflict, shown, unavailable
from doxa.ingest.mutations.ontology_folder import load_folder
from doxa.models.runner import ModelNames
from doxa.operations.keys.keyring import Keyring
from doxa.operations.spaces.retention import Retention
from doxa.operations.spaces.upgrade import upgrade_all
from doxa.server.app import create_app
from doxa.server.authentication import Authentication, is_loopback
from doxa.server.demo import load_demo
from doxa.server.endpoint import Endpoint
from doxa.server.metrics import observed
from doxa.server.warm_up import WarmUp
from doxa.service import Service, ServiceSettings
from doxa.store.jars import ensure_jars, pinned_jars
from doxa.store.managed import FOLDER, ManagedNeo4j
from doxa.store.ownership import Owner, Ownership
from doxa.store.retries import retry_timeouts
from doxa.store.settings import cache_folder, outside_neo4j, setting

_log = logging.getLogger(__name__)

_MANAGED_NEO4J_WAIT_SECONDS = 300
_COMMAND_MODEL_WAIT_SECONDS, _AGENT_MODEL_WAIT_SECONDS = 45, 10
"""A server that was started on demand loads the embedding model only for a recall, which then waits this long."""
_LOADING_SECONDS = 900
_GRACE_SECONDS = 20
_SWITCH_SECONDS = 0.0005
"""A small request lets go of the interpreter at each call to Neo4j, and waits this long for each busy thread to get it
back. Python's default is ten times as long."""
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Options(NamedTuple):
    home: Path
    host: str
    port: int
    demo: bool = False
    on_demand: bool = False
    ontologies: Path | None = None


def serve(options: Options) -> None:
    if not (is_loopback(options.host) or outside_neo4j() or (options.home / FOLDER).exists()):
        raise _needs_keys(options.host)
    for number in _STOP_SIGNALS:
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # nohup ignores SIGHUP
            signal.signal(number, _interrupt)
    settings = ServiceSettings(
        models=ModelNames.from_environment(),
        retention=Retention.from_environment(),
        model_wait_seconds=_COMMAND_MODEL_WAIT_SECONDS if options.on_demand else 0,
    )
    ownership, endpoint = Ownership(options.home), Endpoint()
    try:
        # HTTP starts before Neo4j, so that /healthz can say "starting". It also stops before Neo4j and the service
        # do, so that the last requests can finish. That is why those two have a stack of their own.
        with ExitStack() as home, ExitStack() as store:
            home.callback(ownership.release)
            owning = _take_home(ownership, options)
            if owning:
                home.callback(ownership.clear_idle_timeout)
            listener = home.enter_context(_listen(options))
            owner = Owner(_url_of(listener), os.getpid(), options.on_demand, secrets.token_hex(32))
            app = Authentication(create_app(endpoint, options.home), endpoint, owner.secret, is_loopback(options.host))
            with _serving_http(observed(app), listener, endpoint):
                if owning:
                    ownership.announce(owner)
                consolidating = _has_worker()
                service, neo4j = _start_service(store, options.home, settings)
                service.start_plan_renewal()
                warm_up = None if options.on_demand else WarmUp(service)
                _get_ready(service, options)
                if warm_up:
                    warm_up.finish()
                endpoint.service = service
                _log.info("Doxa is ready. The console is at %s/ and GraphQL at %s/graphql", owner.url, owner.url)
                settle_in = partial(_settle_in, service, neo4j, consolidating, on_demand=options.on_demand)
                if options.on_demand:
                    _wait_while_wanted(ownership, owner, endpoint, service, settle_in)
                else:
                    settle_in()
                    _wait_until_stopped(ownership, owner, owning)
    except KeyboardInterrupt:
        _log.info("Doxa has stopped.")


def _start_service(stack: ExitStack, home: Path, settings: ServiceSettings) -> tuple[Service, ManagedNeo4j | None]:
    """On the Neo4j that DOXA_NEO4J_URI names, or else on one that is started for it."""
    if address := outside_neo4j():
        return stack.enter_context(Service(address, settings)), None
    jars = ensure_jars(cache_folder(), pinned_jars())
    _log.info("Starting Neo4j, with its data in %s", home)
    neo4j = stack.enter_context(ManagedNeo4j(home, jars))
    settings = settings._replace(neo4j_wait_seconds=_MANAGED_NEO4J_WAIT_SECONDS)
    return stack.enter_context(Service(neo4j.address, settings)), neo4j


def _get_ready(service: Service, options: Options) -> None:
    """All that must be done before the first request."""
    _check_keys(service.keyring, options.host)
    upgrade_all(service.database)
    load_folder(service.database, options.ontologies or options.home / "ontologies")
    if options.demo:
        retry_timeouts("store the sample data", lambda: load_demo(service))
    service.start_retention()
    gc.freeze()  # all that has been loaded stays, and need not be scanned again
    sys.setswitchinterval(_SWITCH_SECONDS)


def _settle_in(service: Service, neo4j: ManagedNeo4j | None, consolidating: bool, on_demand: bool) -> None:
    """Starts the background work of a server that is going to stay."""

    def prepare_for_later() -> None:
        if on_demand:
            WarmUp(service).finish()
        if neo4j:
            neo4j.archive_classes()

    if on_demand:
        service.recaller.model_wait_seconds = _AGENT_MODEL_WAIT_SECONDS
    service.start_workers(consolidating)
    threading.Thread(target=prepare_for_later, name="doxa-warm", daemon=True).start()


def _has_worker() -> bool:
    if (given := setting("DOXA_WORKER", "on").lower()) not in ("on", "off"):
        raise bad_input(f"DOXA_WORKER is {shown(given)}. Give on or off.")
    return given == "on"


def _needs_keys(host: str) -> DoxaError:
    return bad_input(
        f"--host {shown(host)} is not a loopback address, and there is no API key that works. "
        "Make one first: doxa key create NAME --scope admin"
    )


def _check_keys(keys: Keyring, host: str) -> None:
    retry_timeouts("read the API keys", keys.refresh)
    if not is_loopback(host):
        if not keys.any_usable():
            raise _needs_keys(host)
        _log.warning("Doxa speaks plain HTTP. Put a proxy with TLS in front of it, so that keys cannot be overheard.")


def _interrupt(*_: object) -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)  # a second one ends the process at once, which is safe too
    raise KeyboardInterrupt


def _take_home(ownership: Ownership, options: Options) -> bool:
    """Whether this server now owns the home. With an outside Neo4j others may run too, but commands use the owner."""
    with ExitStack() as stack:
        waiting = False
        while not ownership.take(1):
            owner = ownership.owner()
            if outside_neo4j() and not options.on_demand:
                return False
            if owner and (options.on_demand or not owner.on_demand):
                raise conflict(
                    f"Doxa is already serving {options.home} at {owner.url} (process {owner.pid}). "
                    "Use that one, run `doxa stop`, or give another --home."
                )
            if not waiting and not options.on_demand:
                waiting = True
                stack.enter_context(ownership.request_handover())
                _log.info("Waiting for the commands that are using %s to finish.", options.home)
    return True


def _listen(options: Options) -> socket.socket:
    host = "127.0.0.1" if options.host.lower() == "localhost" else options.host
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, options.port), family=family, backlog=2048)
    except OSError as error:
        reason = error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        raise unavailable(
            f"Cannot listen on {host}, port {options.port}: {reason}. Give another --host or --port."
        ) from None


def _url_of(listener: socket.socket) -> str:
    """The address at which a program on this machine reaches it."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextmanager
def _serving_http(app: ASGIApp, listener: socket.socket, endpoint: Endpoint) -> Iterator[None]:
    config = uvicorn.Config(
        app, log_config=None, log_level="warning", access_log=False, lifespan="off",
        ws="websockets-sansio", ws_max_size=limits.BODY_BYTES,
        server_header=False, proxy_headers=False, timeout_keep_alive=75, timeout_graceful_shutdown=_GRACE_SECONDS,
    )  # fmt: skip
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield
    finally:
        _log.info("Doxa is stopping. Requests that are under way get %d s to finish.", _GRACE_SECONDS)
        endpoint.stopping()
        server.should_exit = True
        thread.join()


def _wait_until_stopped(ownership: Ownership, owner: Owner, owning: bool) -> None:
    """A server that does not own the home takes it over once its owner has gone."""
    if not owning:
        with ownership.request_handover():
            while not ownership.take(0):
                time.sleep(0.5)
        ownership.announce(owner)
    while True:
        time.sleep(3600)


def _wait_while_wanted(
    ownership: Ownership, owner: Owner, endpoint: Endpoint, service: Service, settle_in: Callable[[], None]
) -> None:
    """For a server that was started on demand. It does background work only once an agent has asked it to stay.

    It lets a model finish loading, since the next command would else have to begin its conversion again.
    """
    last_lease, has_settled = time.monotonic(), False
    while True:
        stays = bool(ownership.idle_timeout())
        if stays and not has_settled:
            has_settled = True
            settle_in()
        time.sleep(0.5 if stays else 0.1)
        idle = min(time.monotonic() - last_lease, endpoint.idle_seconds())
        is_loading = (service.embedder.is_loading or service.reader.is_loading) and idle < _LOADING_SECONDS
        if ownership.leased():
            last_lease = time.monotonic()
        elif ownership.handover_requested() or (idle >= ownership.idle_timeout() and not is_loading):
            # A command takes its lease and then reads the notice; so take the notice away and then look again.
            ownership.withdraw_notice()
            if not ownership.leased():
                return
            ownership.announce(owner)
