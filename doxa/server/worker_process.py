"""`doxa worker`: a process that only consolidates."""

import logging
import os
import signal
from contextlib import closing, suppress
from pathlib import Path

from doxa.consolidation.worker import Worker
from doxa.core.errors import unavailable
from doxa.models.runner import ModelNames, Runner
from doxa.recall.engine import Engine
from doxa.store.database import Database
from doxa.store.managed import running_address
from doxa.store.migration import prepare
from doxa.store.ownership import Ownership
from doxa.store.patience import patiently
from doxa.store.settings import outside_neo4j

_log = logging.getLogger(__name__)

_PATIENCE_SECONDS, _NICENESS = 15, 10


def work(home: Path, spaces: list[str]) -> None:
    """On the Neo4j that DOXA_NEO4J_URI names, else on that of the server which owns the home."""
    served = (home / "run").is_dir() and Ownership(home).owner()
    if not (address := outside_neo4j() or (running_address(home) if served else None)):
        raise unavailable(f"No Doxa is serving {home}. Start `doxa serve` first, or set DOXA_NEO4J_URI.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    with suppress(KeyboardInterrupt), Database(address) as database, closing(Runner()) as runner:
        patiently("check the format of the store", lambda: prepare(database, _PATIENCE_SECONDS))
        with Engine(database, ModelNames.from_environment(), runner) as engine, Worker(engine, spaces) as worker:
            _log.info("The worker is ready.")
            worker.start()
            worker.join()
