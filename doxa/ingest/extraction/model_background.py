"""Has the language model read what is stored with extraction on while `DOXA_LLM_AUTO` is.

Such an observation has `forChat` on its first passage: its place in the queue while it waits, and an empty text after
that. Nothing without the mark is ever sent, even as context. This has a thread of its own, so that a slow or dead
endpoint never holds up the local models.
"""

import logging
import time
from collections import Counter
from collections.abc import Callable

from doxa.core.errors import Code, DoxaError
from doxa.ingest.commit.request import Request
from doxa.ingest.cypher_files import cypher
from doxa.ingest.extraction.by_local_models import LocalModels
from doxa.ingest.extraction.extract import send_in_background
from doxa.ingest.extraction.selection import Target
from doxa.ingest.extraction.tally import Failure
from doxa.models.chat import sends_automatically
from doxa.models.chat_reply import FailureCode
from doxa.queries.snapshot import clock
from doxa.store.background import BackgroundLoop
from doxa.store.database import SHARED, Connection, Database

_log = logging.getLogger(__name__)

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 5.0, 600.0
_LONGEST_FOR_NEW_SECONDS = 60.0
STRIKES = 3
_IDLE_SECONDS = 1.0
_NEWEST, _IN_ONE_STEP = 200, 10
_FAILED, _AFTER_THE_FAILED = "!", '"'
"""A place in the queue that starts with the first sorts before every position in time, and before the second."""
_PASSING = {Code.CONFLICT, *(each for each in FailureCode if each.of_endpoint)}


class BackgroundChat:
    def __init__(self, database: Database, models: LocalModels, give_way: Callable[[], object]) -> None:
        self._database, self._models, self._give_way = database, models, give_way
        self.trouble: str | None = None
        """Why the last attempt failed."""
        self._loop = BackgroundLoop(
            "doxa-extract-chat", self.step, _IDLE_SECONDS, "Extraction by the model failed, and will be tried again."
        )
        self._pause, self._failed_at = 0.0, 0.0
        self._strikes = Counter[str]()
        self._failed_since_an_answer = set[str]()

    def start(self) -> None:
        if sends_automatically():
            self._loop.start()

    def stop(self) -> None:
        self._loop.stop()

    def backlog(self, connection: Connection, space: str | None = SHARED) -> int:
        """With the setting off, none is waited for."""
        if not sends_automatically():
            return 0
        return int(connection.run(_statement("chat_backlog", space), space=space, after="")[0]["observations"])

    def step(self, space: str | None = SHARED) -> bool:
        """Sends some of the newest session that waits, and says whether it did.

        After a failure it pauses, for twice as long each time. What has failed goes to the back of the queue.
        """
        waited = time.monotonic() - self._failed_at
        if not sends_automatically() or waited < min(self._pause, _LONGEST_FOR_NEW_SECONDS):
            return False
        with self._database.connect() as connection:
            after = _AFTER_THE_FAILED if waited < self._pause else ""
            if not (
                rows := connection.run(_statement("newest_for_chat", space), space=space, after=after, limit=_NEWEST)
            ):
                if not after:
                    self.trouble = None
                return False
            space, session = rows[0]["space"], rows[0]["session"]
            ids = [row["id"] for row in rows if (row["space"], row["session"]) == (space, session)][-_IN_ONE_STEP:]
            try:
                failed = self._send(Request.checked(connection, space), ids)
            except DoxaError as error:  # such as a bad setting, or a commit that was refused
                connection.rollback()
                failed = dict.fromkeys(ids, Failure(FailureCode.MISCONFIGURED, error.message))
            kept = self._to_keep(ids, failed)
            last = f"{_FAILED}{10**17 - clock():017}"
            places = [{"id": id, "place": last if id in kept else ""} for id in ids]
            connection.restart_time_limit()
            connection.run(cypher("queue_for_chat"), space=space, places=places)
        self._note(next(iter(kept.values()), None))
        return True

    def _send(self, request: Request, ids: list[str]) -> dict[str, Failure]:
        """Gives those that failed, among them any that it did not try because the endpoint kept failing."""
        after, failed, done = None, dict[str, Failure](), set[str]()
        while True:
            tally = send_in_background(request, Target(ids, None, after), self._models, self._give_way)
            failed = tally.failed | failed
            done |= tally.read | tally.read_before | tally.skipped
            if tally.gave_up or self._loop.stopping.is_set():
                untried = Failure(FailureCode.UNREACHABLE, "The model's endpoint kept failing.")
                return failed | {id: untried for id in ids if id not in done and id not in failed}
            if not (after := tally.next):
                return failed

    def _to_keep(self, ids: list[str], failed: dict[str, Failure]) -> dict[str, Failure]:
        """One that keeps bringing down an endpoint that answers for others is given up, like one that is refused."""
        if len(failed) < len(ids):
            self._failed_since_an_answer.clear()
        kept = {}
        for id, failure in failed.items():
            if failure.code in (FailureCode.TIMED_OUT, FailureCode.SERVER_ERROR):
                self._strikes[id] += id not in self._failed_since_an_answer
                self._failed_since_an_answer.add(id)
            if failure.code in _PASSING and self._strikes[id] < STRIKES:
                kept[id] = failure
            else:
                _log.warning("The model did not read %s (%s). `doxa extract --model` tries again.", id, failure.code)
        for id in set(ids) - kept.keys():
            del self._strikes[id]
        return kept

    def _note(self, failure: Failure | None) -> None:
        if not failure or failure.code == Code.CONFLICT:
            self.trouble, self._pause = None, 0.0
            return
        trouble = f"the language model failed ({failure.code})"  # its message may quote one space's text
        if trouble != self.trouble and not self._loop.stopping.is_set():
            _log.warning("Extraction will be tried again: %s. `doxa doctor` checks its settings.", trouble)
        self.trouble, self._failed_at = trouble, time.monotonic()
        self._pause = min(max(2 * self._pause, FIRST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)


def _statement(name: str, space: str | None) -> str:
    return cypher(name, for_chat="all" if space is SHARED else "one")
