"""A Doxa in this process whose clock can be set, so that a year passes in minutes."""

import json
import os
import sqlite3
import time
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from unittest.mock import patch
from uuid import uuid4

from doxa.consolidation.worker import Worker
from doxa.core.access import OWNER
from doxa.core.proposals import Step
from doxa.models.runner import ModelNames, Runner
from doxa.resolvers import api
from doxa.service import Service, ServiceSettings
from doxa.store.settings import Address

RUNS = """query($s: String!) { space(name: $s) {
  commits(first: 1) { recordedAt } runs(first: 10000) { state steps { step applied queued } } } }"""
_WAIT_SECONDS = 600


class RememberingRunner(Runner):
    """Every arm puts the same texts to the same models, so each answer is worked out once and kept in a file."""

    def __init__(self, file: Path) -> None:
        super().__init__()
        self._file = file

    def load_reader(self, model: str) -> bool:
        return True  # it is loaded only if there is a text that it has not read

    def _ask(self, *request: object) -> Any:
        (place,) = (place for place, each in enumerate(request) if isinstance(each, list))
        before, items, after = request[:place], request[place], request[place + 1 :]
        keys = [json.dumps([*before, each, *after]) for each in items]
        with closing(sqlite3.connect(self._file, _WAIT_SECONDS, isolation_level=None)) as kept:
            kept.executescript("PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS kept (key PRIMARY KEY, answer)")
            found = dict(row for key in keys for row in kept.execute("SELECT * FROM kept WHERE key = ?", [key]))
            if missing := {key: each for key, each in zip(keys, items, strict=True) if key not in found}:
                while request[0] == "read" and not super()._ask("load_reader", request[1]):
                    time.sleep(0.2)
                answers = super()._ask(*before, list(missing.values()), *after)
                new = dict(zip(missing, map(json.dumps, answers), strict=True))
                kept.executemany("INSERT OR IGNORE INTO kept VALUES (?, ?)", new.items())
                found |= new
        return [json.loads(found[key]) for key in keys]


class Clock:
    """It runs on from wherever it is set."""

    def __init__(self) -> None:
        self._real, self._ahead = time.time_ns, 0

    def __call__(self) -> int:
        return self._real() + self._ahead

    def set(self, moment: datetime) -> None:
        self._ahead = int(moment.timestamp() * 10**9) - self._real()


class Life:
    """One space through its year, with these steps of consolidation."""

    def __init__(self, service: Service, clock: Clock, steps: Collection[Step]) -> None:
        self.space, self._service, self._clock, self._begun = f"year {uuid4().hex}", service, clock, False
        self._steps = " ".join(each.name for each in steps)

    def ask(self, query: str, **variables: object) -> Any:
        """`$s` is the space."""
        answer = api.execute(self._service, api.GraphQLRequest(query, {"s": self.space, **variables}), OWNER)
        if "errors" in answer:
            raise RuntimeError(answer["errors"])
        return next(iter(answer["data"].values()))

    def wait_until(self, moment: datetime) -> None:
        """The worker gets its turn at the end of the wait. Nothing reads the space before that, so it loses nothing."""
        self._service.recall_log.flush()
        self._clock.set(moment - timedelta(minutes=15))
        if self._begun and self._steps:
            with patch.dict(os.environ, DOXA_CONSOLIDATION_STEPS=self._steps):
                worker = Worker(self._service.run_resources, [self.space])
                while worker.round():
                    pass
        self._clock.set(moment)
        self._begun = True

    def catch_up(self) -> None:
        """Does what the models would have done in the background, soon after a write."""
        while self._service.extraction.step(self.space):
            pass
        embedder = self._service.embedder
        with self._service.database.connect() as connection:
            while not embedder.catch_up(connection, embedder.model, self.space, 10):
                connection.restart_time_limit()

    def work_done(self) -> tuple[Counter[str], Counter[str]]:
        """For each step, how many changes it has applied, and how many it has queued."""
        applied, queued = Counter[str](), Counter[str]()
        found = self.ask(RUNS)
        if datetime.fromisoformat(found["commits"][0]["recordedAt"]).timestamp() > time.time_ns() / 10**9 + 3600:
            raise RuntimeError("Another server has written to the space by the real clock, which stopped its runs.")
        for run in found["runs"]:
            if run["state"] == "FAILED":
                raise RuntimeError("A run has failed.")
            for each in run["steps"]:
                applied[each["step"]] += each["applied"]
                queued[each["step"]] += each["queued"]
        return +applied, +queued


@contextmanager
def simulated(neo4j: Address, cache: Path) -> Iterator[tuple[Service, Clock]]:
    """With the default models. `cache` is the file that keeps their answers."""
    settings, clock = ServiceSettings(ModelNames.from_environment(), model_wait_seconds=_WAIT_SECONDS), Clock()
    with Service(neo4j, settings, lambda: RememberingRunner(cache)) as service, patch("time.time_ns", clock):
        service.embedder.load()
        service.embedder.start = lambda: None  # each life embeds its own space, and no other
        service.reader.start()
        yield service, clock
