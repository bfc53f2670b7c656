"""The parts of the process that consolidation is handed."""

from dataclasses import dataclass

from doxa.core.capacity import Capacity
from doxa.ingest.extraction.by_local_models import LocalModels
from doxa.recall.embedding import Embedder
from doxa.recall.log import RecallLog
from doxa.recall.recaller import Recaller
from doxa.store.database import Database


@dataclass(slots=True, kw_only=True)
class RunResources:
    """They belong to the `Service`, which starts and stops them."""

    database: Database
    capacity: Capacity
    embedder: Embedder
    recaller: Recaller
    recall_log: RecallLog
    local_models: LocalModels
