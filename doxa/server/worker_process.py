"""`doxa worker`: a process that only consolidates."""

import logging
import os
import signal
import time
from contextlib import suppress
from pathlib import Path

from doxa.core.errors import unavailable
from doxa.models.runner import ModelNames
from doxa.service import Service, ServiceSettings
from doxa.store.managed import running_address
from doxa.store.ownership import Ownership
from doxa.store.settings import outside_neo4j

_log = logging.getLogger(__name__)

_NICENESS = 10


def run_worker(home: Path, spaces: list[str]) -> None:
    """On the Neo4j that DOXA_NEO4J_URI names, else on that of the server which owns the home."""
    served = (home / "run").is_dir() and Ownership(home).owner()
    address = outside_neo4j()
    if not address and served:
        address = running_address(home)
    if not address:
        raise unavailable(f"No Doxa is serving {home}. Start `doxa serve` first, or set DOXA_NEO4J_URI.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    settings = ServiceSettings(models=ModelNames.from_environment(), worker_spaces=spaces)
    with suppress(KeyboardInterrupt), Service(address, settings) as service:
        _log.info("The worker is ready.")
        service.worker.start()
        while True:  # until a signal interrupts it
            time.sleep(1)
