"""Reads with models, after the write, what was stored with extraction on.

An observation that waits has `unread` on its first passage. So the work resumes after a restart or a restore, and
what was stored before there was such a mark is left alone.
"""

import logging
import time
from collections.abc import Callable

from doxa.core.capacity import Capacity
from doxa.core.errors import Code, DoxaError
from doxa.ingest.commit.request import Request
from doxa.ingest.cypher_files import cypher
from doxa.ingest.extraction.by_local_models import LocalModels
from doxa.ingest.extraction.extract import read_in_background
from doxa.ingest.extraction.model_background import BackgroundChat
from doxa.models.runner import ModelError
from doxa.store.background import BackgroundLoop
from doxa.store.database import SHARED, Connection, Database

_log = logging.getLogger(__name__)

RETRY_SECONDS = 120.0
_IDLE_SECONDS = 1.0
_NEWEST, _IN_ONE_COMMIT = 200, 20


class BackgroundExtraction:
    def __init__(
        self, database: Database, capacity: Capacity, models: LocalModels, give_way: Callable[[], object]
    ) -> None:
        """`give_way` waits until requests have left the machine alone for a moment."""
        self._database, self._capacity, self._models, self._give_way = database, capacity, models, give_way
        self._trouble: str | None = None
        self.chat = BackgroundChat(database, models, give_way)
        self._loop = BackgroundLoop(
            "doxa-extract", self._round, _IDLE_SECONDS, "Extraction failed, and will be tried again."
        )
        self._resting: dict[str, float] = {}
        """For each space on which a model has failed, when to try it again."""

    @property
    def trouble(self) -> str | None:
        """Why the last attempt failed."""
        return self._trouble or self.chat.trouble

    def start(self) -> None:
        """A second call does nothing."""
        self.chat.start()
        if self._models.model:
            self._loop.start()

    def wake(self) -> None:
        """After a write, so that its turns need not wait for the next round."""
        self._loop.wake()

    def stop(self) -> None:
        self.chat.stop()
        self._loop.stop()

    def backlog(self, connection: Connection, space: str | None = SHARED) -> int:
        """How many readings are due, in one space or in all. With no model, none is waited for."""
        for_chat = self.chat.backlog(connection, space)
        if not self._models.model:
            return for_chat
        statement = cypher("extraction_backlog", unread="all" if space is SHARED else "one")
        return for_chat + int(connection.run(statement, space=space, resting=[])[0]["observations"])

    def step(self, space: str | None = SHARED) -> bool:
        """Reads some of the newest session that waits, and says whether there was one."""
        self._resting = {name: until for name, until in self._resting.items() if until > time.monotonic()}
        with self._database.connect() as connection:
            statement = cypher("newest_unread", unread="all" if space is SHARED else "one")
            rows = connection.run(statement, space=space, resting=list(self._resting), limit=_NEWEST)
            if not rows:
                return False
            space, session = rows[0]["space"], rows[0]["session"]
            ids = [row["id"] for row in rows if (row["space"], row["session"]) == (space, session)][-_IN_ONE_COMMIT:]
            self._resting[space] = time.monotonic() + RETRY_SECONDS  # if a model fails, the other spaces go on
            try:
                self._read(Request.checked(connection, space), ids)
            except DoxaError:  # Neo4j is away, or its disk is full
                del self._resting[space]
                raise
            del self._resting[space]
        return True

    def _read(self, request: Request, ids: list[str]) -> None:
        """If their commit is refused, it reads them one by one, so that only the one at fault is given up."""
        try:
            ids = read_in_background(request, ids, self._models, self._give_way)
        except DoxaError as error:
            if error.code is Code.UNAVAILABLE:
                raise
            if len(ids) > 1:
                for id in ids:
                    self._read(request, [id])
                return
            _log.warning("The claims of %s were refused (%s). `doxa extract --local` says why.", *ids, error.code.value)
        request.connection.restart_time_limit()
        request.connection.run(cypher("mark_read"), space=request.space, ids=ids)

    def _round(self) -> bool:
        self._give_way()  # else it would look for work after each of a run of writes
        try:
            worked = self.step()
        except ModelError as error:
            trouble = f"{self._models.model} failed ({error})"
            if trouble != self._trouble and not self._loop.stopping.is_set():
                _log.warning("Only the rules extract claims for now: %s.", trouble)
            self._trouble = trouble
            return False
        if worked:
            self._trouble = None
        return worked
