"""Clients that read as known now, recall, close sessions, queue runs and take backups, and remember the answers."""

import random
import threading
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Self

import httpx

from benchmarks.fault_server import Server

CLIENTS = 8
KNOWN_AT = """query($space: String!, $at: Time) { space(name: $space, knownAt: $at) {
    revision claims(first: 20, when: {anytime: true}) { nodes { id validFrom validUntil } } } }"""
_RECALL = "query($space: String!, $q: String!) { space(name: $space) { recall(query: $q) { hits { summary } } } }"
_CLOSE = (
    "mutation($space: String!, $session: String!) { closeSession(space: $space, session: $session) { revision hash } }"
)
_RUN = "mutation($space: String!) { consolidate(space: $space, wait: false) { id } }"


class Clients:
    def __init__(self, server: Server, questions: dict[str, Sequence[str]], talk: str, seed: int) -> None:
        """There are questions for each space. `talk` is the space that has sessions."""
        self._server, self._questions, self._talk = server, questions, talk
        self._stopping = threading.Event()
        self._threads = [threading.Thread(target=self._run, args=(f"{seed} {n}",)) for n in range(CLIENTS)]
        self.sessions: list[str] = []
        """Those that have been imported, and may be closed."""
        self.answered, self.refusals = Counter[str](), Counter[tuple[str, str]]()
        self.reads: list[tuple[str, str, Any]] = []
        self.commits: list[tuple[str, int, str]] = []
        self.runs: list[tuple[str, str]] = []
        self.backups: dict[str, bytes] = {}

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join()

    def _run(self, seed: str) -> None:
        chance = random.Random(seed)
        acts = {self._read: 6, self._recall: 6, self._close_session: 3, self._queue_run: 2, self._back_up: 1}
        while not self._stopping.wait(chance.uniform(0, 0.2)):
            (act,) = chance.choices(list(acts), list(acts.values()))
            try:
                self.answered[act.__name__.strip("_")] += act(chance.choice(list(self._questions)), chance)
            except httpx.TransportError as error:
                if isinstance(error, httpx.ReadTimeout):
                    self.refusals["no answer", act.__name__] += 1

    def _result(self, answer: dict[str, Any]) -> Any:
        for error in answer.get("errors", ()):
            self.refusals[error["extensions"]["code"], f"{error['message'][:60]} ({error.get('path')})"] += 1
        return None if "errors" in answer else next(iter(answer["data"].values()))

    def _read(self, space: str, _: random.Random) -> bool:
        now = datetime.now(UTC).isoformat()
        if found := self._result(self._server.send(KNOWN_AT, space=space, at=now)):
            self.reads.append((space, now, found))
        return bool(found)

    def _recall(self, space: str, chance: random.Random) -> bool:
        return bool(self._result(self._server.send(_RECALL, space=space, q=chance.choice(self._questions[space]))))

    def _close_session(self, _: str, chance: random.Random) -> bool:
        if not self.sessions:
            return False
        if commit := self._result(self._server.send(_CLOSE, space=self._talk, session=chance.choice(self.sessions))):
            self.commits.append((self._talk, commit["revision"], commit["hash"]))
        return bool(commit)

    def _queue_run(self, space: str, _: random.Random) -> bool:
        if run := self._result(self._server.send(_RUN, space=space)):
            self.runs.append((space, run["id"]))
        return bool(run)

    def _back_up(self, space: str, _: random.Random) -> bool:
        response = self._server.http.get("/backup", params={"space": space})
        if response.is_success:
            self.backups[space] = response.content
        else:
            self._result(response.json())
        return response.is_success
