"""The one object that owns a process's caches and workers."""

from collections.abc import Callable, Collection
from contextlib import ExitStack
from typing import NamedTuple, Self

from doxa.consolidation.resources import RunResources
from doxa.consolidation.worker import Worker
from doxa.core.capacity import Capacity
from doxa.ingest.extraction.background import BackgroundExtraction
from doxa.ingest.extraction.by_local_models import LocalModels
from doxa.models.runner import ModelNames, Runner
from doxa.operations.keys.keyring import Keyring
from doxa.operations.spaces import retention
from doxa.operations.spaces.retention import Retention
from doxa.queries.snapshot import clock
from doxa.recall.answering.written_answer import AnswerWriter
from doxa.recall.embedding import Embedder
from doxa.recall.log import RecallLog
from doxa.recall.reader import Reader
from doxa.recall.recaller import Recaller
from doxa.store import plans
from doxa.store.background import BackgroundLoop
from doxa.store.caches import SpaceCaches
from doxa.store.database import Database
from doxa.store.migration import prepare
from doxa.store.retries import retry_timeouts
from doxa.store.settings import Address

_FIRST_RUN_SECONDS = 5
"""A server's first requests should not have to share a cold Neo4j with a run of consolidation."""


class ServiceSettings(NamedTuple):
    models: ModelNames = ModelNames()
    retention: Retention = Retention(None, None)
    neo4j_wait_seconds: float = 15
    """How long to wait for a Neo4j that is still starting."""
    model_wait_seconds: float = 0
    """How long a recall waits for a model to load, before it goes on without it."""
    worker_spaces: Collection[str] = ()
    """If there are any, the consolidation worker leaves all other spaces alone."""


class Service:
    """Makes the parts that last as long as the process, starts them and stops them.

    Entering it starts only the recall log, which every process needs. `doxa serve` and `doxa worker` then start the
    other background work that they want. Leaving it stops whatever has been started.

    The code below this module never sees the service. It is handed the parts that it needs.
    """

    def __init__(
        self, store: Address | Database, settings: ServiceSettings, new_runner: Callable[[], Runner] = Runner
    ) -> None:
        """Given an address, it opens that database, migrates it on entry and closes it at the end.

        Given a database that is open already, it shares that and its caches, and leaves it open.
        """
        self._settings, self._owns_database = settings, isinstance(store, Address)
        self.database = database = Database(store, SpaceCaches()) if isinstance(store, Address) else store
        self.keyring = Keyring(database)
        self.capacity = Capacity()

        # The reranking and NLI models have a process of their own, so that loading or running them holds up no recall.
        # So do the models that extract claims. A process starts only when it is first needed.
        self._embedding_runner, self._scoring_runner = new_runner(), new_runner()
        self.embedder = Embedder(database, self._embedding_runner, settings.models.embedding)
        self.reader = Reader(self._embedding_runner, settings.models.reader)
        self.recall_log = RecallLog(database)
        self.recaller = Recaller(
            self.embedder, self.reader, self._scoring_runner, settings.models.reranking, settings.model_wait_seconds
        )
        self.answer_writer = AnswerWriter(self.capacity, self._scoring_runner, settings.models.nli)
        self.local_models = LocalModels(new_runner(), settings.models.entailment)
        self.extraction = BackgroundExtraction(database, self.capacity, self.local_models, self.embedder.await_quiet)

        self.run_resources = RunResources(
            database=database,
            capacity=self.capacity,
            embedder=self.embedder,
            recaller=self.recaller,
            recall_log=self.recall_log,
            local_models=self.local_models,
        )
        self.worker = Worker(self.run_resources, settings.worker_spaces)
        self._plan_renewal = BackgroundLoop(
            "doxa-plans", self._renew_plans, plans.PAUSE_SECONDS, "Plans could not be renewed. It will be tried again."
        )
        self._retention = BackgroundLoop(
            "doxa-expire",
            self._delete_expired,
            retention.PAUSE_SECONDS,
            "Old recalls and replies could not be deleted. It will be tried again.",
        )

    def __enter__(self) -> Self:
        if self._owns_database:
            with ExitStack() as on_failure:
                on_failure.callback(self.database.close)
                wait_seconds = self._settings.neo4j_wait_seconds
                retry_timeouts("check the format of the store", lambda: prepare(self.database, wait_seconds))
                on_failure.pop_all()
        self.recall_log.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Each part stops before those that it uses, and a failure to stop one keeps no other running."""
        in_order = [
            self._retention.stop,
            self.worker.stop,
            self.extraction.stop,
            self.embedder.stop,
            self.reader.stop,
            self.local_models.runner.close,
            self._scoring_runner.close,
            self.recall_log.stop,
            self._embedding_runner.close,
            self._stop_plan_renewal,
        ]
        if self._owns_database:
            in_order.append(self.database.close)
        with ExitStack() as stack:
            for stop in reversed(in_order):
                stack.callback(stop)

    def start_workers(self, consolidating: bool) -> None:
        """Starts the work of the models, and if asked the consolidation worker. A second call does nothing."""
        self.embedder.start()
        self.reader.start()
        self.extraction.start()
        if consolidating:
            self.worker.start(after_seconds=_FIRST_RUN_SECONDS)

    def start_plan_renewal(self) -> None:
        self.database.plans.renewing = True
        self._plan_renewal.start(after_seconds=plans.ROUND_SECONDS)

    def start_retention(self) -> None:
        self._retention.start(after_seconds=retention.FIRST_PAUSE_SECONDS)

    def _stop_plan_renewal(self) -> None:
        self.database.plans.renewing = False
        self._plan_renewal.stop()

    def _renew_plans(self) -> None:
        self.database.plans.renew(rest=self._plan_renewal.stopping.wait)

    def _delete_expired(self) -> None:
        retention.expire(self.database, self._settings.retention, clock())
