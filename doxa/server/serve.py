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
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import uvicorn
from starlette.types import ASGIApp

from doxa.consolidation.worker import Worker
from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, conflict, shown, unavailable
from doxa.ingest.mutations.ontology_folder import load_folder
from doxa.models.runner import ModelNames, Runner
from doxa.operations.keyring import keyring
from doxa.operations.retention import Retention, expiring
from doxa.operations.upgrade import upgrade_all
from doxa.recall.engine import Engine
from doxa.server.app import create_app
from doxa.server.demo import load_demo
from doxa.server.endpoint import Endpoint
from doxa.server.gate import Gate, is_loopback
from doxa.server.metrics import observed
from doxa.server.warm_up import warm_up
from doxa.store.database import Database
from doxa.store.jars import ensure_jars, pinned_jars
from doxa.store.managed import FOLDER, ManagedNeo4j
from doxa.store.migration import prepare
from doxa.store.ownership import Owner, Ownership
from doxa.store.patience import patiently
from doxa.store.settings import cache_folder, outside_neo4j, setting

_log = logging.getLogger(__name__)

_OUTSIDE_PATIENCE_SECONDS = 15
_MANAGED_PATIENCE_SECONDS = 300
_MODEL_PATIENCE_SECONDS = 45
_AGENT_PATIENCE_SECONDS = 10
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
    ownership, endpoint, retention = Ownership(options.home), Endpoint(), Retention.from_environment()
    try:
        with ExitStack() as stack, ExitStack() as store:
            stack.callback(ownership.release)
            owning = _take_home(ownership, options)
            if owning:
                stack.callback(ownership.stop_lingering)
            listener = stack.enter_context(_listen(options))
            host, port = listener.getsockname()[:2]
            host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
            url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
            owner = Owner(url, os.getpid(), options.on_demand, secrets.token_hex(32))
            gate = Gate(create_app(endpoint, options.home), endpoint, owner.secret, is_loopback(options.host))
            with _answering(observed(gate), listener, endpoint):
                if owning:
                    ownership.announce(owner)
                database = _open_database(store, options.home)
                _check_keys(database, options.host)
                upgrade_all(database)
                # A server that a command has started loads the model only for a recall, which then waits for it.
                patience = _MODEL_PATIENCE_SECONDS if options.on_demand else 0
                store.enter_context(database.plans.renewed())
                runner = store.enter_context(closing(Runner()))
                engine = store.enter_context(Engine(database, ModelNames.from_environment(), runner, patience))
                worker = store.enter_context(Worker(engine))
                background = [engine.embedder.start, *[worker.start] * _has_worker()]
                for start in () if options.on_demand else background:
                    start()
                load_folder(database, options.ontologies or options.home / "ontologies")
                if options.demo:
                    patiently("store the sample data", lambda: load_demo(engine))
                store.enter_context(expiring(database, retention))
                _tune_collector()
                sys.setswitchinterval(_SWITCH_SECONDS)
                endpoint.engine = engine
                _log.info("Doxa is ready. The console is at %s/ and GraphQL at %s/graphql", url, url)
                if options.on_demand:
                    _wait_while_wanted(ownership, owner, endpoint, engine, background)
                else:
                    warm_up(engine)
                    _wait(ownership, owner, owning)
    except KeyboardInterrupt:
        _log.info("Doxa has stopped.")


def _has_worker() -> bool:
    if (given := setting("DOXA_WORKER", "on").lower()) not in ("on", "off"):
        raise bad_input(f"DOXA_WORKER is {shown(given)}. Give on or off.")
    return given == "on"


def _needs_keys(host: str) -> DoxaError:
    return bad_input(
        f"--host {shown(host)} is not a loopback address, and there is no API key that works. "
        "Make one first: doxa key create NAME --scope admin"
    )


def _check_keys(database: Database, host: str) -> None:
    keys = keyring(database)
    patiently("read the API keys", keys.refresh)
    if not is_loopback(host):
        if not keys.any_usable():
            raise _needs_keys(host)
        _log.warning("Doxa speaks plain HTTP. Put a proxy with TLS in front of it, so that keys cannot be overheard.")


def _tune_collector() -> None:
    """A batch makes hundreds of thousands of short-lived objects, and by default they are scanned over and over.

    A larger first threshold would make the pause that frees the cycles of many reads longer than a recall.
    """
    gc.freeze()
    gc.set_threshold(20_000, 50)


def _interrupt(*_: object) -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)  # a second one ends the process at once, which is safe too
    raise KeyboardInterrupt


def _take_home(ownership: Ownership, options: Options) -> bool:
    """With an outside Neo4j any number of servers may run; commands use the first."""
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
                stack.enter_context(ownership.awaiting())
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


@contextmanager
def _answering(app: ASGIApp, listener: socket.socket, endpoint: Endpoint) -> Iterator[None]:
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


def _open_database(stack: ExitStack, home: Path) -> Database:
    address, patience = outside_neo4j(), _OUTSIDE_PATIENCE_SECONDS
    if not address:
        jars = ensure_jars(cache_folder(), pinned_jars())
        _log.info("Starting Neo4j, with its data in %s", home)
        address, patience = stack.enter_context(ManagedNeo4j(home, jars)).address, _MANAGED_PATIENCE_SECONDS
    database = stack.enter_context(Database(address))
    patiently("check the format of the store", lambda: prepare(database, patience))
    return database


def _wait(ownership: Ownership, owner: Owner, owning: bool) -> None:
    if not owning:
        with ownership.awaiting():
            while not ownership.take(0):
                time.sleep(0.5)
        ownership.announce(owner)
    while True:
        time.sleep(3600)


def _wait_while_wanted(
    ownership: Ownership, owner: Owner, endpoint: Endpoint, engine: Engine, background: list[Callable[[], None]]
) -> None:
    last_lease = time.monotonic()
    while True:
        if lingering := ownership.lingering():
            engine.patience = _AGENT_PATIENCE_SECONDS
            for start in background:
                start()
        time.sleep(0.5 if lingering else 0.1)
        idle = min(time.monotonic() - last_lease, endpoint.idle_seconds())
        if ownership.leased():
            last_lease = time.monotonic()
        elif ownership.awaited() or idle >= ownership.lingering():
            # A command takes its lease and then reads the notice; so take the notice away and then look again.
            ownership.withdraw_notice()
            if not ownership.leased():
                return
            ownership.announce(owner)
